//! A checkpoint: the results of finished jobs, in a log that the threads of one search share.

mod log;
mod record;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::lock::lock;
use crate::error::{Error, ErrorExt, Result};
use log::Log;
#[cfg(feature = "cluster")]
pub(super) use log::VERSION;
pub(super) use record::Record;

pub(crate) struct Checkpoint {
    path: PathBuf,
    log: Mutex<Log>,
    /// The first failure to read or write, after which nothing more is saved.
    failure: OnceLock<Error>,
}

impl Checkpoint {
    /// Opens or creates the checkpoint of the puzzle with this hash. Any other file is left as it is.
    pub fn open(path: &Path, puzzle: u128) -> Result<Self> {
        let log = Log::open(path, puzzle).map_err(|error| about(path, error))?;
        Ok(Self { path: path.into(), log: Mutex::new(log), failure: OnceLock::new() })
    }

    /// Shows `visit` each record of a stage, oldest first, until it returns false.
    pub(super) fn replay(&self, stage: u128, mut visit: impl FnMut(Record) -> bool) {
        for at in 0.. {
            let record =
                self.attempt(|log| log.entries(stage).get(at).copied().map_or(Ok(None), |at| log.read(at)));
            if !record.flatten().is_some_and(&mut visit) {
                return;
            }
        }
    }

    /// The newest record of one job.
    pub(super) fn latest(&self, stage: u128, job: u64) -> Option<Record> {
        self.attempt(|log| {
            let entry = log.entries(stage).iter().rfind(|entry| entry.job == job).copied();
            entry.map_or(Ok(None), |entry| log.read(entry))
        })?
    }

    pub(super) fn save(&self, record: &Record) {
        self.attempt(|log| log.append(record));
    }

    /// Says that of a stage's records, only the newest of each of these jobs is still needed.
    pub(super) fn keep_only(&self, stage: u128, jobs: &[u64]) {
        self.attempt(|log| log.keep_only(stage, jobs));
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Forces all onto the disk, and gives the first failure that there has been.
    pub fn close(self) -> Result<()> {
        self.attempt(Log::sync);
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn attempt<T>(&self, action: impl FnOnce(&mut Log) -> io::Result<T>) -> Option<T> {
        let mut log = Some(lock(&self.log)).filter(|_| !self.has_failed())?;
        action(&mut log).map_err(|error| self.failure.set(about(&self.path, error.into()))).ok()
    }
}

fn about(path: &Path, error: Error) -> Error {
    error.within(format!("checkpoint {}", path.display()))
}

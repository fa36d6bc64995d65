//! The file of a checkpoint: a header, and then records in the order in which they came.
//!
//! ```text
//! header:  "fliptile search\n"  version: u32  puzzle: u128
//! ```
//!
//! Each record stands alone, so to lose one costs only its job. Reading ends at the first that is cut
//! short or damaged, and new records replace the rest of the file. Nothing else is ever overwritten: to be
//! rid of needless records, the others are copied to a new file, which then takes the old one's name.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::record::Record;
use crate::error::{Error, ErrorExt, Result};

const MAGIC: &[u8; 16] = b"fliptile search\n";
/// Raise this whenever the layout changes, or what any stage's job of some number does.
pub(in crate::minimize) const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 36;
/// The system has each record at once, which is enough if the process is killed. This is how often
/// they are forced onto the disk, against a loss of power.
const SYNC_INTERVAL: Duration = Duration::from_secs(15);
/// Fewer needless bytes than this are not worth a new file.
const LITTLE_WASTE: u64 = if cfg!(test) { 64 } else { 1 << 20 };

pub(super) struct Log {
    path: PathBuf,
    file: File,
    /// For each stage, its records, oldest first.
    entries: HashMap<u128, Vec<Entry>>,
    end: u64,
    /// Bytes of the records that are no longer among the entries.
    waste: u64,
    synced: Instant,
}

/// Where a record is.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub job: u64,
    start: u64,
    size: u64,
}

impl Log {
    pub fn open(path: &Path, puzzle: u128) -> Result<Self> {
        let refuse = |why: &str| Err(Error::invalid(why.to_owned()).with_help("name another file"));
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return refuse("it is not a regular file");
        }
        // Some network file systems have no locks. Two searches in one file only damage records.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return refuse("another search is using it");
        }

        let (mut reader, mut header) = (BufReader::new(file.try_clone()?), Vec::new());
        reader.by_ref().take(HEADER_BYTES).read_to_end(&mut header)?;
        let expected = [&MAGIC[..], &VERSION.to_le_bytes(), &puzzle.to_le_bytes()].concat();
        match header.iter().zip(&expected).position(|(found, expected)| found != expected) {
            Some(at) if at < MAGIC.len() => return refuse("this file is something else"),
            Some(at) if at < MAGIC.len() + size_of_val(&VERSION) => {
                return refuse("it is from another version of fliptile");
            }
            Some(_) => return refuse("it is of another puzzle"),
            None => {}
        }

        let (path, entries) = (fs::canonicalize(path)?, HashMap::new());
        let mut log = Self { path, file, entries, end: HEADER_BYTES, waste: 0, synced: Instant::now() };
        while let Some(record) = Record::read(&mut reader)? {
            log.enter(&record);
        }
        if header != expected {
            log.file.rewind()?;
            log.file.write_all(&expected)?;
        }
        log.file.set_len(log.end)?;
        Ok(log)
    }

    pub fn entries(&self, stage: u128) -> &[Entry] {
        self.entries.get(&stage).map_or(&[], Vec::as_slice)
    }

    pub fn read(&mut self, entry: Entry) -> io::Result<Option<Record>> {
        self.file.seek(SeekFrom::Start(entry.start))?;
        Record::read(&mut self.file)
    }

    pub fn append(&mut self, record: &Record) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.end))?;
        let mut writer = BufWriter::new(&self.file);
        record.write(&mut writer)?;
        writer.into_inner()?;
        self.enter(record);
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        self.synced = Instant::now();
        Ok(())
    }

    /// Drops a stage's records, but for the newest of each of these jobs. The file is compacted once half of
    /// it is waste, so copying at most doubles what is written.
    pub fn keep_only(&mut self, stage: u128, jobs: &[u64]) -> io::Result<()> {
        let entries = self.entries.entry(stage).or_default();
        for entry in std::mem::take(entries).into_iter().rev() {
            if jobs.contains(&entry.job) && entries.iter().all(|newer| newer.job != entry.job) {
                entries.insert(0, entry);
            } else {
                self.waste += entry.size;
            }
        }
        if self.waste > LITTLE_WASTE.max(self.end / 2) { self.compact() } else { Ok(()) }
    }

    fn enter(&mut self, record: &Record) {
        let entry = Entry { job: record.job, start: self.end, size: record.size() };
        self.entries.entry(record.stage).or_default().push(entry);
        self.end += entry.size;
    }

    fn compact(&mut self) -> io::Result<()> {
        let mut new_path = self.path.clone().into_os_string();
        new_path.push(".compacting");
        let mut new = File::options().read(true).write(true).create(true).truncate(true).open(&new_path)?;
        _ = new.try_lock();
        let mut copy = |start: u64, size: u64| {
            self.file.seek(SeekFrom::Start(start))?;
            io::copy(&mut (&self.file).take(size), &mut new)
        };
        self.end = copy(0, HEADER_BYTES)?;
        for entry in self.entries.values_mut().flatten() {
            copy(std::mem::replace(&mut entry.start, self.end), entry.size)?;
            self.end += entry.size;
        }
        new.set_permissions(self.file.metadata()?.permissions())?;
        new.sync_data()?;
        // The old file keeps its lock for as long as it has the name.
        fs::rename(new_path, &self.path)?;
        (self.file, self.waste) = (new, 0);
        Ok(())
    }
}

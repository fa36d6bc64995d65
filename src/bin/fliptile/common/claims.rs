//! The files that this command reads and writes. One that it writes may have no other use.
//!
//! Whatever opens a file claims it here first, in any order, and a command opens all its inputs before it
//! replaces a file. Files are compared by identity, so no other path or link gets round a claim.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use super::exit::Failure;
use super::{escape, links};

static CLAIMS: Mutex<Vec<Claim>> = Mutex::new(Vec::new());

struct Claim {
    file: Identity,
    /// `None` if the file is only read.
    writer: Option<Writer>,
}

#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    /// Where it will be made, with all links resolved.
    Future(PathBuf),
}

struct Writer {
    flag: &'static str,
    path: PathBuf,
}

/// Claims a file that is open for reading.
pub fn read(file: &File) -> Result<(), Failure> {
    claim(file.try_clone().and_then(Handle::from_file).ok().map(Identity::Existing), None)
}

/// Claims the file that standard input is redirected from, if any.
pub fn read_stdin() -> Result<(), Failure> {
    claim(Handle::stdin().ok().map(Identity::Existing), None)
}

/// Claims a file, which need not exist, for this flag alone. A device or a pipe has nothing to lose.
pub fn write(flag: &'static str, path: &Path) -> Result<(), Failure> {
    let file = match fs::metadata(path) {
        // If it cannot be opened for reading, it is neither an input nor a checkpoint.
        Ok(old) if old.is_file() => Handle::from_path(path).ok().map(Identity::Existing),
        Ok(_) => None,
        Err(_) => links::resolved(path).map(Identity::Future),
    };
    claim(file, Some(Writer { flag, path: path.into() }))
}

fn claim(file: Option<Identity>, writer: Option<Writer>) -> Result<(), Failure> {
    let Some(file) = file else { return Ok(()) };
    let mut claims = CLAIMS.lock().expect("nothing panics with this lock");
    let Some(earlier) = claims.iter().find(|claim| claim.file == file) else {
        claims.push(Claim { file, writer });
        return Ok(());
    };
    let (writer, other_use) = match (&earlier.writer, &writer) {
        (None, None) => return Ok(()),
        (Some(writer), None) | (None, Some(writer)) => (writer, "this command reads".into()),
        (Some(first), Some(second)) => (second, format!("{} writes", first.flag)),
    };
    let message =
        format!("{} would overwrite {}, which {other_use}", writer.flag, escape::path(&writer.path));
    Err(Failure::new(message).with_help("name another file"))
}

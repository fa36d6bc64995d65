//! Standard output, remarks, and files that are replaced only once the new one is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::exit::Failure;

const BUFFER: usize = 1 << 16;

/// Standard output for data, which passes unchanged. Flush it before returning.
pub fn stdout() -> impl Write {
    BufWriter::with_capacity(BUFFER, io::stdout().lock())
}

/// Standard output for drawings: their colours are dropped off a terminal, or under `NO_COLOR`.
/// Flush it before returning.
pub fn styled_stdout() -> impl Write {
    BufWriter::with_capacity(BUFFER, anstream::stdout().lock())
}

/// Whether a person is looking at standard output.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Remarks on standard error. If that is closed, the work goes on.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

/// A file to be written, which is known to be writable.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that a link stays one.
    path: PathBuf,
}

impl Destination {
    /// Refuses a path that cannot be written, before any work is done. It leaves nothing behind.
    pub fn new(name: &Path) -> Result<Self, Failure> {
        let destination =
            Self { name: name.into(), path: fs::canonicalize(name).unwrap_or_else(|_| name.into()) };
        let probe = || match fs::metadata(&destination.path) {
            Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(old) if !old.is_file() => Ok(()),
            Ok(_) => File::options().write(true).open(&destination.path).and(destination.scratch().map(drop)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => destination.scratch().map(drop),
            Err(error) => Err(error),
        };
        probe().map_err(|error| destination.failure(error.into()))?;
        Ok(destination)
    }

    /// Writes next to the file, and then takes its place. A device or a pipe is written directly.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> fliptile::Result<()>) -> Result<(), Failure> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(BUFFER, file);
            write(&mut out)?;
            Ok(out.flush()?)
        };
        let replace = || -> fliptile::Result<()> {
            let old = fs::metadata(&self.path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return fill(&File::options().write(true).open(&self.path)?);
            }
            let scratch = self.scratch()?;
            let _removal = super::interrupt::remove_on_exit(scratch.path());
            if let Some(old) = old {
                scratch.as_file().set_permissions(old.permissions())?;
            }
            fill(scratch.as_file())?;
            scratch.as_file().sync_all()?;
            scratch.persist(&self.path).map_err(|failed| failed.error)?;
            Ok(())
        };
        replace().map_err(|error| self.failure(error))
    }

    fn scratch(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder =
            self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        // Made as any new file is, so that it has the user's usual permissions.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        tempfile::Builder::new().prefix(".fliptile-").make_in(folder, create)
    }

    fn failure(&self, error: fliptile::Error) -> Failure {
        let cause =
            if error.io_kind() == Some(io::ErrorKind::NotFound) { "no such folder" } else { error.message() };
        Failure::new(format!("cannot write {self}: {cause}"))
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.display().fmt(f)
    }
}

//! Where `--output` goes. A file is replaced only once the new one is whole, and stays the same file
//! to its user: links lead to it as before, and it keeps its owner, permissions and attributes.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::exit::Failure;
use super::{attributes, claims, escape, interrupt, links, output};

/// A place to write to, which is known to be writable.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    kind: Kind,
}

enum Kind {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which is written to and never replaced.
    Stream,
    /// An ordinary file, there or not, at the end of any links.
    File(PathBuf),
}

impl Destination {
    /// Refuses a path that cannot be written, or that the command has another use for, before any work is
    /// done. It leaves nothing behind. `-` is standard output.
    pub fn new(name: &Path) -> Result<Self, Failure> {
        Self::of_flag("--output", name)
    }

    /// As [`new`](Self::new), for a file that another flag asks for.
    pub fn of_flag(flag: &'static str, name: &Path) -> Result<Self, Failure> {
        if name.as_os_str() != "-" {
            claims::write(flag, name)?;
        }
        let kind = Kind::of(name).map_err(|error| cannot_write(name, &error))?;
        Ok(Self { name: name.into(), kind })
    }

    /// Whether this is standard output, under any name.
    pub fn is_stdout(&self) -> bool {
        matches!(self.kind, Kind::Stdout)
    }

    /// Nothing is opened before the first bytes are due, so a long search leaves nothing lying about.
    pub fn writer(&self) -> Writer<'_> {
        Writer(BufWriter::with_capacity(output::BUFFER, Sink { destination: self, opened: None }))
    }

    /// Writes all of it at once.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> fliptile::Result<()>) -> Result<(), Failure> {
        let mut writer = self.writer();
        write(&mut writer)?;
        Ok(writer.finish()?)
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        escape::path(&self.name).fmt(f)
    }
}

impl Kind {
    fn of(name: &Path) -> io::Result<Self> {
        let old = match fs::metadata(name) {
            _ if name.as_os_str() == "-" => return Ok(Self::Stdout),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old?),
        };
        match &old {
            Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Some(old) if is_open_as(old, io::stdout()) => return Ok(Self::Stdout),
            Some(old) if is_open_as(old, io::stderr()) => return Ok(Self::Stderr),
            Some(old) if !old.is_file() => return Ok(Self::Stream),
            _ => {}
        }
        let Some(path) = links::end_of(name) else { return Ok(Self::Stream) };
        if old.is_some() {
            File::options().write(true).open(&path)?;
        }
        scratch_for(&path)?;
        Ok(Self::File(path))
    }
}

/// A temporary file next to `path`, which a signal removes.
fn scratch_for(path: &Path) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    // A new file gets the user's usual permissions. A replacement is private until it gets the old file's.
    #[cfg(unix)]
    if path.exists() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let create = |path: &Path| options.open(path);
    let make = || tempfile::Builder::new().prefix(".fliptile-").make_in(links::folder_of(path), create);
    interrupt::with_removal(make)
}

/// Keeps the kind, by which a closed pipe is known.
fn cannot_write(name: &Path, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "no such folder".into(),
        _ => error.to_string(),
    };
    let name = if name.as_os_str() == "-" { "the output".as_ref() } else { name };
    io::Error::new(error.kind(), format!("cannot write {}: {cause}", escape::path(name)))
}

/// If it is dropped before [`finish`](Self::finish), a file stays as it was.
pub struct Writer<'a>(BufWriter<Sink<'a>>);

impl Writer<'_> {
    /// Hands a whole answer on to a stream, whose reader may be waiting for it.
    pub fn end_answer(&mut self) -> io::Result<()> {
        match self.0.get_ref().destination.kind {
            Kind::File(_) => Ok(()),
            Kind::Stdout => self.0.flush().and_then(|()| output::flush_if_due()),
            Kind::Stderr | Kind::Stream => self.0.flush(),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let (Sink { destination, opened }, _) = self.0.into_parts();
        let (Kind::File(path), Some(Opened::Scratch(scratch))) = (&destination.kind, opened) else {
            return Ok(());
        };
        replace(path, scratch).map_err(|error| cannot_write(&destination.name, &error))
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        self.0.get_mut().with_open(|out| out.flush())
    }
}

struct Sink<'a> {
    destination: &'a Destination,
    opened: Option<Opened>,
}

enum Opened {
    Stream(Box<dyn Write>),
    Scratch(NamedTempFile),
}

impl Sink<'_> {
    fn with_open<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let Destination { name, kind } = self.destination;
        let open = || {
            io::Result::Ok(match kind {
                Kind::Stdout => Opened::Stream(Box::new(output::stdout())),
                Kind::Stderr => Opened::Stream(Box::new(io::stderr())),
                Kind::Stream => Opened::Stream(Box::new(File::options().append(true).open(name)?)),
                Kind::File(path) => Opened::Scratch(scratch_for(path)?),
            })
        };
        let result =
            self.opened.take().map_or_else(open, Ok).and_then(|opened| match self.opened.insert(opened) {
                Opened::Stream(stream) => act(stream),
                Opened::Scratch(scratch) => act(scratch.as_file_mut()),
            });
        result.map_err(|error| cannot_write(name, &error))
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_open(|out| out.write(bytes))
    }

    /// Standard output has a buffer of its own, which only [`Writer::flush`] empties.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Renames the whole new file over the old, unless that would split hard links or lose an attribute.
fn replace(path: &Path, mut scratch: NamedTempFile) -> io::Result<()> {
    let must_stay = |old| has_other_names(&old) || attributes::copy(path, &old, scratch.as_file()).is_err();
    if fs::metadata(path).is_ok_and(must_stay) {
        return interrupt::whole(|| overwrite(path, scratch.as_file_mut()));
    }
    scratch.as_file().sync_all()?;
    scratch.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Copies `new` into the file. The part past the old end goes first, so that a full disk is met while
/// the old text is still whole.
fn overwrite(path: &Path, new: &mut File) -> io::Result<()> {
    let mut old = File::options().write(true).open(path)?;
    let (old_length, length) = (old.metadata()?.len(), new.metadata()?.len());
    let mut copy = |old: &mut File, start: u64, end: u64| {
        new.seek(SeekFrom::Start(start))?;
        old.seek(SeekFrom::Start(start))?;
        io::copy(&mut Read::by_ref(new).take(end - start), old)
    };
    let shared = old_length.min(length);
    if let Err(error) = copy(&mut old, shared, length) {
        return old.set_len(old_length).and(Err(error));
    }
    copy(&mut old, 0, shared)?;
    old.set_len(length)?;
    old.sync_all()
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// There is no way to tell, so it may have.
#[cfg(not(unix))]
fn has_other_names(_file: &Metadata) -> bool {
    true
}

#[cfg(unix)]
fn is_open_as(file: &Metadata, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::MetadataExt;
    let open = stream.as_fd().try_clone_to_owned().and_then(|copy| File::from(copy).metadata());
    open.is_ok_and(|open| (open.dev(), open.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_open_as<S>(_file: &Metadata, _stream: S) -> bool {
    false
}

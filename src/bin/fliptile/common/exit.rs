//! How a command ends: its exit status, or a message.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard};

use fliptile::ErrorKind;

use super::{escape, interrupt, output};

/// How a command that did its work ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// An impossible board, or a wrong answer.
    Negative = 1,
    /// A valid solution whose minimum was asked for but not proved.
    Unproved = 3,
}

/// Records the verdict on one board, before it is written. A negative one outweighs all others.
pub fn reach(verdict: Status) {
    let mut reached = reached();
    if *reached == Status::Done || verdict == Status::Negative {
        *reached = verdict;
    }
}

/// The status of all the verdicts so far.
fn reached() -> MutexGuard<'static, Status> {
    static REACHED: Mutex<Status> = Mutex::new(Status::Done);
    REACHED.lock().expect("nothing panics with this lock")
}

/// Why a command could not do its work.
#[derive(Debug, Default)]
pub struct Failure {
    /// The file or flag at fault.
    source: Option<String>,
    line: Option<usize>,
    message: String,
    excerpt: Option<String>,
    help: Option<String>,
    closed_pipe: bool,
    was_stopped: bool,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// Names the file or flag at fault.
    pub fn within(self, source: impl ToString) -> Self {
        Self { source: Some(source.to_string()), ..self }
    }

    /// Names the board at fault, from 1, if it is one of several.
    pub fn on_board(self, number: u64, is_several: bool) -> Self {
        if is_several { self.within(format!("board {number}")) } else { self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the source, unless one is named already.
    pub fn or_within(self, source: &str) -> Self {
        Self { source: self.source.or_else(|| Some(source.into())), ..self }
    }

    /// Adds help, unless there is some, or a line to look at.
    pub fn or_help(self, help: &str) -> Self {
        Self { help: self.help.or_else(|| self.line.is_none().then(|| help.into())), ..self }
    }

    /// Escapes a path that the library has put in the message as it is.
    pub fn escaping(self, path: &Path) -> Self {
        Self { message: self.message.replace(&*path.to_string_lossy(), &escape::path(path)), ..self }
    }

    /// Whether it is only that a signal ended the wait for input, or the preparing of a solver.
    pub fn is_interruption(&self) -> bool {
        self.was_stopped && interrupt::asked()
    }

    /// The place, the message and any help.
    pub fn in_one_line(&self) -> String {
        let help = self.help.as_ref().map(|help| format!("; {help}"));
        format!("{}{}{}", self.place(), self.message, help.unwrap_or_default())
    }

    fn place(&self) -> String {
        match (&self.source, self.line) {
            (Some(source), Some(line)) => format!("{source}, line {line}: "),
            (Some(source), None) => format!("{source}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let mut lines = vec![format!("error: {}{}", self.place(), self.message)];
        if let (Some(line), Some(excerpt)) = (self.line, &self.excerpt) {
            lines.push(format!("  {line} | {excerpt}"));
        }
        lines.extend(self.help.iter().map(|help| format!("  help: {help}")));
        writeln!(out, "{}", escape::message(&lines.join("\n")))
    }
}

impl From<fliptile::Error> for Failure {
    fn from(error: fliptile::Error) -> Self {
        Self {
            line: error.line(),
            excerpt: error.excerpt().map(Into::into),
            help: error.help().map(Into::into),
            closed_pipe: error.io_kind() == Some(io::ErrorKind::BrokenPipe),
            was_stopped: error.kind() == ErrorKind::Stopped || error.io_kind() == Some(output::INTERRUPTED),
            ..Self::new(error.message())
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        fliptile::Error::from(error).into()
    }
}

pub fn finish(result: Result<(), Failure>) -> ExitCode {
    // The answers that came before a failure are written too.
    let flushed = output::stdout().flush().map_err(Failure::from);
    // After a closed pipe, as with `| head`, the reader has all that it wants, and the verdicts so far stand.
    let Some(failure) = result.and(flushed).err().filter(|failure| !failure.closed_pipe) else {
        return ExitCode::from(*reached() as u8);
    };
    if failure.is_interruption() {
        interrupt::obey();
    }
    // If standard error is closed too, the status is all that can be said.
    let _ = failure.print(&mut io::stderr());
    ExitCode::from(2)
}

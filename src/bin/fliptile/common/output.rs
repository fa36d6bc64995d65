//! Standard output and remarks.
//!
//! Output is buffered, since a million answers must not take a million writes. But no answer is held
//! back for long: the buffer is emptied before the program waits for input, and during long work.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use super::{escape, inherited};

pub const BUFFER: usize = 1 << 16;

/// How long output may wait in the buffer while the program works.
const PROMPTLY: Duration = Duration::from_millis(50);

/// Whether anything was written since the last flush.
static IS_PENDING: AtomicBool = AtomicBool::new(false);

struct Buffer {
    writer: BufWriter<io::Stdout>,
    flushed: Instant,
}

fn buffer() -> MutexGuard<'static, Buffer> {
    static SHARED: LazyLock<Mutex<Buffer>> = LazyLock::new(|| {
        Mutex::new(Buffer { writer: BufWriter::with_capacity(BUFFER, io::stdout()), flushed: Instant::now() })
    });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A handle to the one buffer. Flush it to learn whether all was written.
pub struct Stdout(());

pub fn stdout() -> Stdout {
    Stdout(())
}

/// The style, or none where standard output takes no colours: off a terminal, or under `NO_COLOR`.
pub fn styled(style: Style) -> Style {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);
    if *HAS_COLOUR { style } else { Style::new() }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_open()?;
        IS_PENDING.store(true, Relaxed);
        buffer().writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut buffer = buffer();
        IS_PENDING.store(false, Relaxed);
        buffer.flushed = Instant::now();
        buffer.writer.flush()
    }
}

/// Refuses a standard output that was closed before the program started.
pub fn check_open() -> io::Result<()> {
    if inherited::output_is_closed() { Err(io::Error::other("standard output is closed")) } else { Ok(()) }
}

/// Writes out what has waited for long. It is cheap enough to be called at any time.
pub fn flush_if_due() -> io::Result<()> {
    let is_due = IS_PENDING.load(Relaxed) && buffer().flushed.elapsed() > PROMPTLY;
    if is_due { stdout().flush() } else { Ok(()) }
}

/// Whether a person is looking at standard output.
pub fn is_terminal() -> bool {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
}

/// Remarks on standard error, after the answers so far. If that is closed, the work goes on.
pub fn note(message: impl Display) {
    // A failed flush keeps its bytes, so that the next one fails too and is reported.
    let _ = stdout().flush();
    let _ = writeln!(io::stderr(), "note: {}", escape::message(&message.to_string()));
}

/// How a wait for input fails after a signal. Readers would try again after `ErrorKind::Interrupted`.
pub const INTERRUPTED: io::ErrorKind = io::ErrorKind::ConnectionAborted;

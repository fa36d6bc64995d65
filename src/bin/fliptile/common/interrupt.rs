//! Ctrl-C, SIGTERM and SIGHUP. During a search the first of them asks it to stop, so that its best
//! answer is still written. At any other time they end the program, which leaves no temporary file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::{Duration, Instant};

use signal_hook::consts;

use super::inherited;

static SEARCHING: AtomicBool = AtomicBool::new(false);
/// The signal that asked for a stop, or 0.
static ASKED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static SCRATCH: Mutex<Option<PathBuf>> = Mutex::new(None);

/// A signal this soon after the first is the same request: `timeout` signals the process and then
/// its group, and a terminal that closes sends a hang-up that the shell sends again.
const ECHO: Duration = Duration::from_millis(250);

/// The signals that ask a program to end, but for those that it was told to ignore.
fn signals() -> impl Iterator<Item = i32> {
    #[cfg(unix)]
    let signals = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [consts::SIGINT, consts::SIGTERM];
    signals.into_iter().filter(|&signal| !inherited::ignores(signal))
}

/// Whether a signal has asked for searches to stop.
pub fn asked() -> bool {
    ASKED.load(SeqCst) != 0
}

/// Dies of the signal that [`asked`], for a stop that has left no answer to keep.
pub fn obey() {
    die_of(ASKED.load(SeqCst) as i32);
}

/// Dying of a signal, unlike exiting, also stops the script that runs the program.
fn die_of(signal: i32) {
    let scratch = scratch();
    // The file is gone already if it took its place, or was given up.
    let _ = scratch.as_ref().map(std::fs::remove_file);
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Runs a search that stops when [`asked`].
pub fn during<T>(search: impl FnOnce() -> T) -> T {
    let was_searching = SEARCHING.swap(true, SeqCst);
    listen();
    let result = search();
    SEARCHING.store(was_searching, SeqCst);
    result
}

/// Lets Ctrl-\ ask for a stop too.
#[cfg(unix)]
pub fn hear_quit() -> std::io::Result<()> {
    if !inherited::ignores(consts::SIGQUIT) {
        signal_hook::flag::register_usize(consts::SIGQUIT, ASKED.clone(), consts::SIGQUIT as usize)?;
    }
    Ok(())
}

/// Makes a temporary file, which a signal will remove before it ends the program.
pub fn with_removal<F: AsRef<Path>, E>(make: impl FnOnce() -> Result<F, E>) -> Result<F, E> {
    listen();
    let mut scratch = scratch();
    make().inspect(|file| *scratch = Some(file.as_ref().into()))
}

/// Runs a short step that must not be left half done. A signal waits for it.
pub fn whole<T>(step: impl FnOnce() -> T) -> T {
    let _held = scratch();
    step()
}

fn scratch() -> MutexGuard<'static, Option<PathBuf>> {
    SCRATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If there is no thread to be had, the signals still end the program, which is all that is lost.
fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let (ready, wait) = mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let arrivals = arrivals();
            drop(ready);
            arrivals.map(handle)
        });
        let _ = wait.recv();
    });
}

fn handle(arrivals: impl Iterator<Item = i32>) {
    let mut first: Option<Instant> = None;
    for signal in arrivals {
        match first {
            None if SEARCHING.load(SeqCst) => {
                first = Some(Instant::now());
                ASKED.store(signal as usize, SeqCst);
            }
            Some(first) if first.elapsed() < ECHO => {}
            _ => die_of(signal),
        }
    }
}

#[cfg(unix)]
fn arrivals() -> std::io::Result<impl Iterator<Item = i32>> {
    let mut signals = signal_hook::iterator::Signals::new(signals())?;
    Ok(std::iter::from_fn(move || signals.forever().next()))
}

/// Elsewhere signal-hook only sets a flag.
#[cfg(not(unix))]
fn arrivals() -> std::io::Result<impl Iterator<Item = i32>> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in signals() {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    let look = move || {
        std::thread::sleep(Duration::from_millis(20));
        caught.swap(0, SeqCst) as i32
    };
    Ok(std::iter::repeat_with(look).filter(|&signal| signal != 0))
}

//! Ctrl-C. During a search, the first asks it to stop; at any other time, it ends the program.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, Once};

static SEARCHING: AtomicBool = AtomicBool::new(false);
static ASKED: AtomicBool = AtomicBool::new(false);
static SCRATCH: Mutex<Option<PathBuf>> = Mutex::new(None);

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

fn listen() {
    static ONCE: Once = Once::new();
    // Without a handler Ctrl-C still ends the program, which is all that is lost.
    ONCE.call_once(|| drop(ctrlc::set_handler(handle)));
}

fn handle() {
    if SEARCHING.load(SeqCst) && !ASKED.swap(true, SeqCst) {
        return;
    }
    if let Ok(Some(path)) = SCRATCH.lock().as_deref() {
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(INTERRUPTED);
}

/// Whether Ctrl-C has asked for searches to stop.
pub fn asked() -> bool {
    ASKED.load(SeqCst)
}

/// Runs a search that stops when [`asked`].
pub fn during<T>(search: impl FnOnce() -> T) -> T {
    SEARCHING.store(true, SeqCst);
    listen();
    let result = search();
    SEARCHING.store(false, SeqCst);
    result
}

/// Has Ctrl-C remove a half-written file, for as long as the result is kept.
pub fn remove_on_exit(path: &Path) -> Removal {
    listen();
    set_scratch(Some(path.into()));
    Removal
}

pub struct Removal;

impl Drop for Removal {
    fn drop(&mut self) {
        set_scratch(None);
    }
}

fn set_scratch(path: Option<PathBuf>) {
    if let Ok(mut scratch) = SCRATCH.lock() {
        *scratch = path;
    }
}

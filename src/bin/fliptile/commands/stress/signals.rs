//! Puts off Ctrl-C and its kin until the contestant's program is ended and its folder removed.
//!
//! That program has a process group of its own, so the terminal's signals do not reach it.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of the last signal that came, or 0.
#[derive(Clone)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        #[cfg(unix)]
        let hang_up = Some(signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hang_up = None;
        // Under `nohup` there is no terminal, and a hang-up must stay ignored.
        let hang_up = hang_up.filter(|_| io::stderr().is_terminal());

        let caught = Arc::new(AtomicUsize::new(0));
        for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&hang_up) {
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn any_came(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// If a signal came, dies of it now, as the shell expects.
    pub fn obey(self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

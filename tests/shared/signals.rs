//! For tests that send signals to the program.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

/// Under `nohup`, or in the background, the tests start with signals ignored, which the program would inherit.
/// A handler is not inherited, so this installs one that does as the default does.
pub fn let_children_hear() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(AtomicBool::new(true))).unwrap();
        }
    });
}

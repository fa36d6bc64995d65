//! Tells the logger "fliptile" how a long search stands: when it is first estimated, and then each minute.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fliptile::{Budget, Progress};
use pyo3::prelude::*;

use crate::interrupt::Interrupt;

pub const INTERVAL: Duration = Duration::from_secs(60);

#[derive(Default)]
struct State {
    progress: Option<Progress>,
    logged: Option<Instant>,
}

pub fn logged(budget: Budget, interrupt: Arc<Interrupt>) -> Budget {
    let state = Arc::<Mutex<State>>::default();
    let kept = state.clone();
    let keep = move |now| kept.lock().expect("nothing panics with it").progress = Some(now);
    budget.on_progress(keep).on_estimate(move |left| {
        let mut state = state.lock().expect("nothing panics with it");
        let is_due = state.logged.is_none_or(|then| then.elapsed() >= INTERVAL);
        if let Some(now) = state.progress.filter(|_| is_due) {
            state.logged = Some(Instant::now());
            drop(state);
            let message = "best %d, at least %d; a proof needs about %d s more";
            interrupt.call(|py| {
                let logger = py.import("logging")?.call_method1("getLogger", ("fliptile",))?;
                logger
                    .call_method1("info", (message, now.best(), now.lower_bound(), left.as_secs()))
                    .map(drop)
            });
        }
    })
}

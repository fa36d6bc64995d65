//! The flags that limit a search, and how one is watched and stopped.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fliptile::{Budget, Progress, Rules, Solver};
use indicatif::{ProgressBar, ProgressStyle};

use super::{flags, interrupt};

/// `--time-limit` and `--threads`.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// How long to search each board for the fewest presses, as in 90s or 5m, or none
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = time_limit)]
    time_limit: TimeLimit,
    /// The most threads that a search may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::positive)]
    threads: Option<usize>,
}

#[derive(Clone, Copy)]
struct TimeLimit(Option<Duration>);

fn time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit(None));
    }
    let limit = flags::duration(text).ok_or("give a time such as 500ms, 90s or 5m, or none")?;
    // A century is as good as none, and keeps the clock's arithmetic in range.
    Ok(TimeLimit(Some(limit).filter(|limit| limit.as_secs() < 3_000_000_000)))
}

/// How long a search runs before its progress is shown.
const QUIET: Duration = Duration::from_secs(1);

impl SearchArgs {
    /// The flags alone, with no Ctrl-C and no progress bar.
    pub fn budget(&self) -> Budget {
        let budget = self.time_limit.0.into_iter().fold(Budget::unlimited(), Budget::time_limit);
        self.threads.into_iter().fold(budget, Budget::threads)
    }

    /// Runs a search that Ctrl-C stops, with a progress bar if it is long and someone is watching.
    pub fn watch<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.budget().stop_when(interrupt::asked);
        static WATCHED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| io::stderr().is_terminal());
        if !*WATCHED {
            return interrupt::during(|| search(&budget));
        }
        let latest = Arc::new(Mutex::new(None));
        let reported = Arc::clone(&latest);
        let budget = budget
            .on_progress(move |progress| drop(reported.lock().map(|mut latest| *latest = Some(progress))));
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || self.show_progress(&latest, &ended));
            let _running = running;
            interrupt::during(|| search(&budget))
        })
    }

    /// Why a search ended without a proof, and what to try next. `took` is how long it ran.
    pub fn why_unproved(&self, took: Duration) -> String {
        match self.time_limit.0 {
            _ if interrupt::asked() => "the search was interrupted; let it run longer, or use --any to skip it".into(),
            Some(limit) if took >= limit => format!(
                "the time limit of {} ended the search; try a longer --time-limit, or --time-limit none",
                humantime::format_duration(limit)
            ),
            _ => "a proof for this puzzle would not fit in memory, so more time will not help; --any skips the search".into(),
        }
    }

    /// The bar fills as the bound closes in on the best count.
    fn show_progress(&self, latest: &Mutex<Option<Progress>>, ended: &mpsc::Receiver<()>) {
        let start = Instant::now();
        let runs_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !runs_after(QUIET) {
            return;
        }
        let style = ProgressStyle::with_template("{spinner} [{bar:24}] {wide_msg}");
        let bar = ProgressBar::new(1).with_style(style.expect("the template is valid").progress_chars("=> "));
        let limit = self
            .time_limit
            .0
            .map(|limit| format!(" of {}", humantime::format_duration(limit)))
            .unwrap_or_default();
        loop {
            let time = format!("{}s{limit}", start.elapsed().as_secs());
            match latest.lock().ok().and_then(|latest| *latest) {
                _ if interrupt::asked() => bar.set_message("stopping; Ctrl-C again ends at once"),
                Some(now) => {
                    bar.set_length(now.best());
                    bar.set_position(now.lower_bound());
                    bar.set_message(format!(
                        "best {}, at least {}; {time}; Ctrl-C stops",
                        now.best(),
                        now.lower_bound()
                    ));
                }
                None => bar.set_message(format!("finding a first solution; {time}")),
            }
            bar.tick();
            if !runs_after(Duration::from_millis(100)) {
                return bar.finish_and_clear();
            }
        }
    }
}

/// Keeps one solver for as long as a file's boards have the same rules.
#[derive(Default)]
pub struct Solvers(Option<Solver>);

impl Solvers {
    pub fn get(&mut self, rules: &Rules) -> &Solver {
        self.0.take_if(|solver| solver.rules() != rules);
        self.0.get_or_insert_with(|| Solver::new(rules))
    }
}

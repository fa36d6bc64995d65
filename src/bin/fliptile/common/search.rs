//! The flags that limit a search, and how one is watched and stopped.

use std::num::NonZero;
use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

use fliptile::{Budget, MethodRun, Rules, Solver, Stopped};

use super::{flags, interrupt, output, progress};

/// `--time-limit` and `--threads`.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// How long to search each board for the fewest presses, as in 90s or 5m, or none [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<TimeLimit>,
    /// The most threads that a search may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = flags::positive)]
    threads: Option<usize>,
    /// Hears of each method that has run.
    #[arg(skip)]
    pub on_method: Option<fn(MethodRun)>,
    /// Made once for all the boards of a file.
    #[arg(skip)]
    watched: OnceLock<Budget>,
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

impl SearchArgs {
    fn limit(&self) -> Option<Duration> {
        self.time_limit.map_or(Some(Duration::from_secs(10)), |given| given.0)
    }

    /// Whether a time was given, and so is there to be used.
    pub fn is_timed(&self) -> bool {
        self.time_limit.is_some_and(|given| given.0.is_some())
    }

    /// The flags alone, with no Ctrl-C and no progress bar.
    pub fn budget(&self) -> Budget {
        let budget = self.limit().into_iter().fold(Budget::unlimited(), Budget::time_limit);
        let budget = self.on_method.into_iter().fold(budget, Budget::on_method);
        self.threads.into_iter().for_each(start_pool);
        self.threads.into_iter().fold(budget, Budget::threads)
    }

    /// Runs a search that Ctrl-C stops, with a progress bar if it is long and someone is watching.
    pub fn watch<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.watched.get_or_init(|| progress::reporting(self.stoppable()));
        progress::shown(self.limit(), || interrupt::during(|| search(budget)))
    }

    /// With Ctrl-C but no progress bar, for a series of many searches.
    pub fn stoppable(&self) -> Budget {
        self.budget().stop_when(should_stop)
    }

    /// Solvers that are prepared within these flags.
    pub fn solvers(&self) -> Solvers {
        Solvers::within(self.budget())
    }

    /// What a search that found no list of moves has proved, and what to try next.
    pub fn why_unknown(&self, error: &fliptile::Error) -> String {
        let help = match error.help() {
            _ if interrupt::asked() => self.why(Some(Stopped::Asked)),
            Some(help) if self.limit().is_some() => format!("{help} (see --time-limit)"),
            help => help.map_or_else(|| self.why(None), Into::into),
        };
        format!("{}\n  help: {help}", error.message())
    }

    /// Why a search ended without a proof, and what to try next.
    pub fn why(&self, stopped: Option<Stopped>) -> String {
        match (stopped, self.limit()) {
            (Some(Stopped::Asked), _) => "the search was interrupted; let it run longer".into(),
            (Some(Stopped::TimeLimit), Some(limit)) => format!(
                "the time limit of {} ended the search; try a longer --time-limit, or --time-limit none",
                humantime::format_duration(limit)
            ),
            (Some(Stopped::Memory), _) => {
                "a proof for this puzzle would not fit in memory, so more time will not help".into()
            }
            _ => "the search ended before it had a proof".into(),
        }
    }
}

fn should_stop() -> bool {
    // The answers to earlier boards must not wait for this one. A failure is met again later.
    let _ = output::flush_if_due();
    interrupt::asked()
}

/// Makes this thread one of a pool of that many, in place of rayon's own pool of one for each core.
/// If the system refuses a thread, the others do its share.
fn start_pool(threads: usize) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(cores)).use_current_thread();
        let pool = pool.spawn_handler(|worker| {
            let _ = thread::Builder::new().spawn(|| worker.run());
            Ok(())
        });
        // It serves until the program ends.
        std::mem::forget(pool.build());
    });
}

/// Keeps one solver for as long as a file's boards have the same rules.
pub struct Solvers {
    last: Option<Solver>,
    /// With a progress bar, and stopped by Ctrl-C.
    budget: Budget,
}

impl Solvers {
    fn within(budget: Budget) -> Self {
        Self { last: None, budget: progress::reporting(budget.stop_when(should_stop)) }
    }

    pub fn get(&mut self, rules: &Rules) -> fliptile::Result<&Solver> {
        // The old one is dropped first, to make room.
        let solver = match self.last.take().filter(|solver| solver.rules() == rules) {
            Some(solver) => solver,
            // After a signal, each board that is left still gets some answer.
            None if interrupt::asked() => Solver::new(rules),
            None => progress::shown(None, || interrupt::during(|| Solver::prepare(rules, &self.budget)))?,
        };
        Ok(self.last.insert(solver))
    }
}

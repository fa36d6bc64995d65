//! Many boards under one set of rules, shared among threads.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fliptile::{Budget, ErrorKind, Outcome, Presses, Solver};
use numpy::Element;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{self, array};
use crate::errors::keyword;
use crate::puzzle::Puzzle;
use crate::search::Options;

/// Each thread should get many runs of boards, so that all end together,
const RUNS_PER_THREAD: usize = 64;
/// and a run need be no longer than this to make up for taking it.
const LONGEST_RUN: usize = 1024;
/// How long the caller sleeps between looks for Ctrl-C, once it has no boards left.
const NAP: Duration = Duration::from_millis(20);

/// What is proved of one board: its count and lower bound, or -1 for both; and 1 if it is optimal.
type Figures = [i64; 3];

/// How often a button is pressed.
trait Times: Element + Copy + Default + Send {
    fn copy(presses: &Presses, into: &mut [Self]);
}

impl Times for u8 {
    fn copy(presses: &Presses, into: &mut [Self]) {
        into.copy_from_slice(&presses.to_bytes());
    }
}

impl Times for i32 {
    fn copy(presses: &Presses, into: &mut [Self]) {
        into.iter_mut().zip(arrays::signed(presses)).for_each(|(place, times)| *place = times);
    }
}

pub struct Batch<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    pub boards: &'a [u8],
}

type Arrays<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

impl Batch<'_> {
    /// The figures and the presses of each board.
    pub fn solve<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Arrays<'py>> {
        if arrays::is_wide(self.solver.rules()) {
            self.solve_as::<i32>(py, options)
        } else {
            self.solve_as::<u8>(py, options)
        }
    }

    fn solve_as<'py, T: Times>(&self, py: Python<'py>, options: Options) -> PyResult<Arrays<'py>> {
        let rules = self.solver.rules();
        let (cells, buttons) = (rules.shape().places(), rules.button_shape().places());
        let count = self.boards.len() / cells;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = options.threads.map_or(cores, |most| most.min(cores));
        // Fewer boards than threads take turns, each with all the threads.
        let workers = if count >= threads { threads } else { 1 };
        let run = (count / (workers * RUNS_PER_THREAD)).clamp(1, LONGEST_RUN);

        let (mut figures, mut presses) =
            (vec![Figures::default(); count], vec![T::default(); count * buttons]);
        let runs = Mutex::new(
            (0..).step_by(run).zip(figures.chunks_mut(run).zip(presses.chunks_mut(run * buttons))),
        );
        // Runs are taken in order and each is finished, so the least failure here is the first of all.
        let failures = Mutex::new(Vec::new());
        options.run(py, |budget, interrupt| {
            let budget = if workers > 1 { budget.threads(1) } else { budget };
            let next = || {
                let goes_on = !interrupt.is_raised() && failures.lock().ok()?.is_empty();
                runs.lock().ok()?.next().filter(|_| goes_on)
            };
            let work = || {
                while let Some((first, (figures, presses))) = next() {
                    let boards = (first..).zip(figures.iter_mut().zip(presses.chunks_mut(buttons)));
                    let solved = boards.take_while(|_| !interrupt.is_raised()).try_for_each(
                        |(at, (figures, presses))| {
                            self.solve_one(at, &budget, presses)
                                .map(|own| *figures = own)
                                .map_err(|error| (at, error))
                        },
                    );
                    failures.lock().expect("no thread panics with it").extend(solved.err());
                }
            };
            // Nothing is sent: the channel closes when the last of the other threads ends.
            let (ended, has_ended) = mpsc::channel::<()>();
            thread::scope(|scope| {
                for ended in std::iter::repeat_n(ended, workers - 1) {
                    // If the system refuses a thread, the others do its share.
                    let _ = thread::Builder::new().spawn_scoped(scope, || {
                        work();
                        drop(ended);
                    });
                }
                work();
                while has_ended.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                    interrupt.is_raised();
                }
            });
        })?;
        let failures = failures.into_inner().expect("no thread panics with it");
        if let Some((_, error)) = failures.into_iter().min_by_key(|&(at, _)| at) {
            return Err(error);
        }
        let axes = [vec![count], arrays::axes(rules.button_shape())].concat();
        Ok((array(py, &[count, 3], figures.into_flattened()), array(py, &axes, presses)))
    }

    fn solve_one<T: Times>(&self, at: usize, budget: &Budget, presses: &mut [T]) -> PyResult<Figures> {
        let cells = self.solver.rules().shape().places();
        let refuse = |why: String| PyValueError::new_err(format!("boards[{at}]: {why}"));
        let board = self.puzzle.board_of(&self.boards[at * cells..][..cells]).map_err(refuse)?;
        match self.solver.solve(&board, self.puzzle.own.goal(), budget) {
            Ok(Outcome::Solved(solution)) => {
                T::copy(solution.presses(), presses);
                Ok([solution.count() as i64, solution.lower_bound() as i64, solution.is_optimal().into()])
            }
            Ok(Outcome::Impossible(_)) => Ok([-1, -1, 0]),
            Err(error) if error.kind() == ErrorKind::Internal => {
                Err(PyRuntimeError::new_err(format!("boards[{at}]: {error}")))
            }
            Err(error) => Err(refuse(error.message_with(keyword))),
        }
    }
}

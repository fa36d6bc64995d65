//! Many boards under one set of rules, shared among threads.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fliptile::{Budget, Move, Outcome, Presses, Solver};
use numpy::Element;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, array};
use crate::errors::{exception, keyword};
use crate::puzzle::Puzzle;
use crate::search::Options;

/// Each thread should get many runs of boards, so that all end together,
const RUNS_PER_THREAD: usize = 64;
/// and a run need be no longer than this to make up for taking it.
const LONGEST_RUN: usize = 1024;
/// How long the caller sleeps between looks for Ctrl-C, once it has no boards left.
const NAP: Duration = Duration::from_millis(20);

/// What is proved of one board: its count, cost and lower bound, or -1 for each that it lacks; and 1 if it is optimal.
type Figures = [i64; 4];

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

/// The figures and the presses of each board; and if order matters, the moves.
pub type Answers<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Vec<Option<Bound<'py, PyAny>>>>);

impl Batch<'_> {
    pub fn solve<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Answers<'py>> {
        if arrays::is_wide(self.solver.rules()) {
            self.solve_as::<i32>(py, options)
        } else {
            self.solve_as::<u8>(py, options)
        }
    }

    fn solve_as<'py, T: Times>(&self, py: Python<'py>, options: Options) -> PyResult<Answers<'py>> {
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
        let lists = Mutex::new(vec![None; if rules.is_ordered() { count } else { 0 }]);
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
                            let (own, moves) =
                                self.solve_one(at, &budget, presses).map_err(|error| (at, error))?;
                            *figures = own;
                            if moves.is_some() {
                                lists.lock().expect("no thread panics with it")[at] = moves;
                            }
                            Ok(())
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
        let dicts =
            |moves: Option<Vec<Move>>| moves.map(|moves| self.puzzle.moves_as_dicts(py, &moves)).transpose();
        let lists = lists.into_inner().expect("no thread panics with it").into_iter().map(dicts);
        let moves = rules.is_ordered().then(|| lists.collect()).transpose()?;
        let axes = [vec![count], arrays::axes(rules.button_shape())].concat();
        Ok((array(py, &[count, 4], figures.into_flattened()), array(py, &axes, presses), moves))
    }

    fn solve_one<T: Times>(
        &self,
        at: usize,
        budget: &Budget,
        presses: &mut [T],
    ) -> PyResult<(Figures, Option<Vec<Move>>)> {
        let cells = self.solver.rules().shape().places();
        let refuse = |why: String| PyValueError::new_err(format!("boards[{at}]: {why}"));
        let board = self.puzzle.board_of(&self.boards[at * cells..][..cells]).map_err(refuse)?;
        match self.solver.solve(&board, self.puzzle.own.goal(), budget) {
            Ok(Outcome::Solved(solution)) => {
                T::copy(solution.presses(), presses);
                let figures =
                    [solution.count(), solution.cost(), solution.lower_bound(), solution.is_optimal().into()];
                Ok((figures.map(|figure| figure as i64), solution.moves().map(Vec::from)))
            }
            Ok(Outcome::Impossible(_)) => Ok(([-1, -1, -1, 0], None)),
            Err(error) => match error.lower_bound() {
                Some(lower_bound) => Ok(([-1, -1, lower_bound as i64, 0], None)),
                None => Err(exception(&error, format!("boards[{at}]: {}", error.message_with(keyword)))),
            },
        }
    }
}

//! What the fuzz targets share.

use fliptile::format::{self, Puzzle, Reader};
use fliptile::{Budget, ErrorKind, Outcome, Result, Setting, Solver};

/// A puzzle that is read is also solved if it has no more cells and buttons than this.
const QUICK: usize = 200;

/// A reader with settings as a link has them: `states=3&wrap`.
pub fn with(settings: &str) -> Reader {
    let mut reader = Reader::new();
    for pair in settings.split_terminator('&') {
        let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
        reader.set(Setting::named(name).unwrap(), text).unwrap();
    }
    reader
}

/// Bad input may be refused, but never by a failed self-check, and in one harmless line.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    let error = match result {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    assert_ne!(error.kind(), ErrorKind::Internal, "{error}");
    assert!(!error.message().is_empty() && !error.message().contains(char::is_control), "{error:?}");
    None
}

/// Reads any input, and solves each small puzzle in it.
pub fn read_and_solve(reader: &Reader, input: &[u8]) -> Vec<Puzzle> {
    let puzzles = accepted(reader.read(input)).map(|reading| reading.into_items()).unwrap_or_default();
    puzzles.iter().for_each(solve);
    puzzles
}

/// A small puzzle must get an answer that holds and can be written.
pub fn solve(puzzle: &Puzzle) {
    let rules = puzzle.rules();
    if rules.shape().places().max(rules.button_shape().places()) <= QUICK {
        let outcome = match Solver::new(rules).solve_puzzle(puzzle, &Budget::default().first_solution()) {
            // Where order matters, even a first solution may be out of reach.
            Err(error) if error.lower_bound().is_some() => return,
            outcome => outcome.unwrap(),
        };
        assert_holds(puzzle, &outcome);
        format::write_json(std::io::sink(), puzzle, &outcome).unwrap();
    }
}

/// The presses reach the goal, or the obstruction proves that none do.
pub fn assert_holds(puzzle: &Puzzle, outcome: &Outcome) {
    let (rules, board, goal) = (puzzle.rules(), puzzle.board(), puzzle.goal());
    let holds = match outcome {
        Outcome::Solved(solution) => match solution.moves() {
            Some(moves) => rules
                .play(board, moves)
                .and_then(|played| Ok(played.refusal.is_none() && rules.is_solved(&played.board, goal)?)),
            None => rules.solves(board, goal, solution.presses()),
        },
        Outcome::Impossible(obstruction) if obstruction.reason().is_some() => Ok(rules.is_ordered()),
        Outcome::Impossible(obstruction) => rules.refutes(board, goal, obstruction),
    };
    assert_eq!(holds, Ok(true), "{puzzle:?}: {outcome:?}");
}

//! The public items of the release that are kept, each with its signature and its traits. Most of
//! this test passes by compiling.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use fliptile::format::{Puzzle, Reader, Reading};
use fliptile::generate::Generator;
use fliptile::judge::{Problem, Test};
use fliptile::{
    Board, Budget, Error, ErrorKind, Goal, Obstruction, Outcome, Preset, Presses, Progress, Result, Rules,
    RulesBuilder, Shape, Solution, SolutionCount, Solver, Stencil, Surface, analyze, explain, format,
    generate, judge, solve,
};

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Compiles only if each type meets its bounds.
macro_rules! implements {
    ($($bounds:tt)*) => {
        #[allow(dead_code)]
        fn bounds_hold() where $($bounds)* {}
    };
}

/// Compiles only if a function of each signature can hand its arguments to the item, and return its result.
macro_rules! signatures {
    ($(
        $(#[$condition:meta])?
        $($item:ident)::+: fn $(<$generic:tt>)? ($($argument:ident: $kind:ty),*) -> $result:ty;
    )*) => {$(
        $(#[$condition])?
        #[allow(dead_code)]
        const _: () = {
            fn forward $(<$generic>)? ($($argument: $kind),*) -> $result {
                $($item)::+($($argument),*)
            }
        };
    )*};
}

implements! {
    analyze::ChaseTable: AutoTraits + Clone + Debug + PartialEq + Eq,
    analyze::Summary: AutoTraits + Clone + Debug + PartialEq + Eq,
    explain::Hint: AutoTraits + Clone + Copy + Debug + PartialEq + Eq,
    explain::Edge: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Display + FromStr<Err = Error>,
    explain::Step: AutoTraits + Clone + Debug + PartialEq + Eq,
    explain::Steps<'static>: AutoTraits + Clone + Debug + Iterator<Item = explain::Step> + ExactSizeIterator,
    explain::Leftover: AutoTraits + Clone + Debug + PartialEq + Eq,
    explain::Verdict: AutoTraits + Clone + Debug + PartialEq + Eq,
    format::Answer: AutoTraits + Clone + Debug + PartialEq + Eq,
    Puzzle: AutoTraits + Clone + Debug + PartialEq + Eq,
    Reader: AutoTraits + Clone + Debug + Default,
    Reading<Board>: AutoTraits + Clone + Debug,
    format::Remark: AutoTraits + Clone + Debug + PartialEq + Eq + Display,
    generate::Levels<'static>: Send + Sync + Unpin + Iterator<Item = Result<Board>> + Debug,
    Generator<'static>: Send + Sync + Unpin + Clone + Debug,
    judge::Diagnosis: AutoTraits + Clone + Debug + PartialEq + Eq,
    judge::Verdict: AutoTraits + Clone + Copy + Debug + PartialEq + Eq,
    Test: AutoTraits + Clone + Debug + Display,
    Problem: AutoTraits + Clone + Copy + FromStr<Err = Error> + PartialEq + Eq + Debug,
    Error: AutoTraits + Clone + Debug + PartialEq + Eq + Display + std::error::Error + From<io::Error>,
    ErrorKind: AutoTraits + Clone + Copy + Debug + PartialEq + Eq,
    Board: AutoTraits + FromStr<Err = Error> + Clone + Debug + PartialEq + Eq + Hash + Display,
    Goal: AutoTraits + Clone + Debug + Default + PartialEq + Eq,
    Obstruction: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Display,
    Preset: AutoTraits + Clone + Copy + Debug + FromStr<Err = Error>,
    Presses: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Display,
    Rules: AutoTraits + Clone + Debug + PartialEq + Eq,
    RulesBuilder: AutoTraits + Clone + Debug,
    Shape: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display,
    Stencil: AutoTraits + Clone + Debug + PartialEq + Eq + FromStr<Err = Error> + Display,
    Budget: Send + Sync + Unpin + Clone + Default + Debug,
    Outcome: AutoTraits + Clone + Debug + PartialEq + Eq,
    Progress: AutoTraits + Clone + Copy + Debug + PartialEq + Eq,
    Solution: AutoTraits + Clone + Debug + PartialEq + Eq,
    SolutionCount: AutoTraits + Clone + Debug + PartialEq + Eq + Display,
    Solver: AutoTraits + Debug,
}

signatures! {
    analyze::ChaseTable::entries: fn(this: &analyze::ChaseTable)
        -> impl ExactSizeIterator<Item = (&[u8], &[u8])> + Send + Sync;
    analyze::ChaseTable::is_complete: fn(this: &analyze::ChaseTable) -> bool;

    analyze::Summary::cells: fn(this: &analyze::Summary) -> u64;
    analyze::Summary::buttons: fn(this: &analyze::Summary) -> u64;
    analyze::Summary::nullity: fn(this: &analyze::Summary) -> usize;
    analyze::Summary::solutions: fn(this: &analyze::Summary) -> &SolutionCount;
    analyze::Summary::solvable_one_in: fn(this: &analyze::Summary) -> &SolutionCount;

    explain::Hint::button: fn(this: &explain::Hint) -> usize;
    explain::Hint::remaining: fn(this: &explain::Hint) -> u64;
    explain::Hint::is_fewest: fn(this: &explain::Hint) -> bool;

    explain::Step::line: fn(this: &explain::Step) -> Option<usize>;
    explain::Step::presses: fn(this: &explain::Step) -> &Presses;
    explain::Step::board: fn(this: &explain::Step) -> &Board;

    explain::Steps::is_chase: fn<'a>(this: &explain::Steps<'a>) -> bool;

    explain::Leftover::board: fn(this: &explain::Leftover) -> &Board;
    explain::Leftover::cells: fn(this: &explain::Leftover) -> impl Iterator<Item = usize> + Send + Sync;
    explain::Leftover::count: fn(this: &explain::Leftover) -> u64;

    Puzzle::new: fn(rules: Rules, board: Board, goal: Goal) -> Result<Puzzle>;
    Puzzle::with_board: fn(this: &Puzzle, board: Board) -> Result<Puzzle>;
    Puzzle::with_goal: fn(this: Puzzle, goal: Goal) -> Result<Puzzle>;
    Puzzle::rules: fn(this: &Puzzle) -> &Rules;
    Puzzle::board: fn(this: &Puzzle) -> &Board;
    Puzzle::goal: fn(this: &Puzzle) -> &Goal;
    Puzzle::cell_name: fn(this: &Puzzle, cell: usize) -> Option<&str>;
    Puzzle::button_name: fn(this: &Puzzle, button: usize) -> Option<&str>;
    Puzzle::describe_cell: fn(this: &Puzzle, cell: usize) -> String;
    Puzzle::describe_button: fn(this: &Puzzle, button: usize) -> String;

    Reader::new: fn() -> Reader;
    Reader::read: fn(this: &Reader, input: impl Read) -> Result<Reading<Puzzle>>;
    Reader::read_boards: fn(this: &Reader, input: impl Read, rules: &Rules) -> Result<Reading<Board>>;
    Reader::read_answers: fn(this: &Reader, input: impl Read, puzzles: &[Puzzle])
        -> Result<Reading<format::Answer>>;
    Reader::puzzle: fn(this: &Reader, board: Board) -> Result<Puzzle>;
    Reader::filled: fn(this: &Reader, shape: Option<Shape>, state: u8) -> Result<Puzzle>;
    Reader::rules: fn(this: &Reader, shape: Option<Shape>) -> Result<Rules>;
    Reader::check_options: fn(this: &Reader) -> Result<()>;

    Reading::items: fn<T>(this: &Reading<T>) -> &[T];
    Reading::into_items: fn<T>(this: Reading<T>) -> Vec<T>;
    Reading::remarks: fn<T>(this: &Reading<T>) -> &[format::Remark];

    format::Remark::line: fn(this: &format::Remark) -> Option<usize>;
    format::Remark::message: fn(this: &format::Remark) -> &str;

    Generator::new: fn<'a>(solver: &'a Solver) -> Generator<'a>;
    Generator::goal: fn<'a>(this: Generator<'a>, goal: Goal) -> Generator<'a>;
    Generator::presses: fn<'a>(this: Generator<'a>, par: u64) -> Generator<'a>;
    Generator::impossible: fn<'a>(this: Generator<'a>) -> Generator<'a>;
    Generator::seed: fn<'a>(this: Generator<'a>, seed: u64) -> Generator<'a>;
    Generator::budget: fn<'a>(this: Generator<'a>, budget: Budget) -> Generator<'a>;
    Generator::levels: fn<'a>(this: Generator<'a>, count: u64) -> Result<generate::Levels<'a>>;

    judge::Diagnosis::verdict: fn(this: &judge::Diagnosis) -> judge::Verdict;
    judge::Diagnosis::message: fn(this: &judge::Diagnosis) -> &str;
    judge::Diagnosis::help: fn(this: &judge::Diagnosis) -> Option<&str>;

    Test::diagnose: fn(this: &Test, output: &[u8]) -> Result<judge::Diagnosis>;
    Test::shrink: fn(this: &Test, fails: impl FnMut(&Test) -> Option<bool>) -> Result<Test>;
    Test::input: fn(this: &Test) -> &str;
    Test::expected: fn(this: &Test) -> &str;
    Test::output_limit: fn(this: &Test) -> u64;

    Problem::all: fn() -> &'static [Problem];
    Problem::name: fn(this: &Problem) -> &'static str;
    Problem::aliases: fn(this: &Problem) -> &'static [&'static str];
    Problem::description: fn(this: &Problem) -> &'static str;
    Problem::time_limit: fn(this: &Problem) -> Duration;
    Problem::answer: fn(this: &Problem, input: impl Read, output: impl Write) -> Result<()>;
    Problem::tests: fn(this: &Problem, seed: u64, count: usize) -> Result<Vec<Test>>;

    Error::kind: fn(this: &Error) -> ErrorKind;
    Error::io_kind: fn(this: &Error) -> Option<io::ErrorKind>;
    Error::message: fn(this: &Error) -> &str;
    Error::line: fn(this: &Error) -> Option<usize>;
    Error::excerpt: fn(this: &Error) -> Option<&str>;
    Error::help: fn(this: &Error) -> Option<&str>;

    Board::new: fn(shape: Shape, values: impl IntoIterator<Item = impl Into<Option<u8>>>) -> Result<Board>;
    Board::shape: fn(this: &Board) -> Shape;
    Board::get: fn(this: &Board, place: usize) -> Option<u8>;
    Board::values: fn(this: &Board) -> impl ExactSizeIterator<Item = Option<u8>> + Send + Sync;
    Board::filled: fn(shape: Shape, state: u8) -> Result<Board>;
    Board::from_packed_rows: fn(rows: usize, columns: usize, words: Vec<u64>) -> Result<Board>;

    Obstruction::new: fn(shape: Shape, values: impl IntoIterator<Item = impl Into<Option<u8>>>)
        -> Result<Obstruction>;
    Obstruction::shape: fn(this: &Obstruction) -> Shape;

    Preset::all: fn() -> &'static [Preset];
    Preset::name: fn(this: &Preset) -> &'static str;
    Preset::description: fn(this: &Preset) -> &'static str;
    Preset::rules: fn(this: &Preset) -> Rules;
    Preset::goal: fn(this: &Preset) -> Goal;

    Presses::new: fn(shape: Shape, values: impl IntoIterator<Item = impl Into<Option<u8>>>)
        -> Result<Presses>;
    Presses::shape: fn(this: &Presses) -> Shape;
    Presses::count: fn(this: &Presses) -> u64;

    Rules::apply: fn(this: &Rules, board: &Board, presses: &Presses) -> Result<Board>;
    Rules::press: fn(this: &Rules, board: &Board, button: usize) -> Result<Board>;
    Rules::solves: fn(this: &Rules, board: &Board, goal: &Goal, presses: &Presses) -> Result<bool>;
    Rules::refutes: fn(this: &Rules, board: &Board, goal: &Goal, obstruction: &Obstruction) -> Result<bool>;
    Rules::grid: fn(rows: usize, columns: usize) -> RulesBuilder;
    Rules::for_board: fn(board: &Board) -> RulesBuilder;
    Rules::custom: fn(shape: Shape, buttons: impl IntoIterator<Item = impl IntoIterator<Item = usize>>)
        -> RulesBuilder;
    Rules::graph: fn(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> RulesBuilder;
    Rules::shape: fn(this: &Rules) -> Shape;
    Rules::button_shape: fn(this: &Rules) -> Shape;
    Rules::states: fn(this: &Rules) -> u8;
    Rules::stencil: fn(this: &Rules) -> Option<&Stencil>;
    Rules::filled: fn(this: &Rules, state: u8) -> Result<Board>;

    RulesBuilder::states: fn(this: RulesBuilder, states: u8) -> RulesBuilder;
    RulesBuilder::stencil: fn(this: RulesBuilder, chosen: Stencil) -> RulesBuilder;
    RulesBuilder::wrap: fn(this: RulesBuilder) -> RulesBuilder;
    RulesBuilder::build: fn(this: RulesBuilder) -> Result<Rules>;

    Shape::grid: fn(rows: usize, columns: usize) -> Shape;
    Shape::places: fn(this: Shape) -> usize;
    Shape::row_lengths: fn(this: Shape) -> impl ExactSizeIterator<Item = usize> + Send + Sync;
    Shape::indent: fn(this: Shape, row: usize) -> usize;
    Shape::row_and_column: fn(this: Shape, place: usize) -> (usize, usize);

    Budget::unlimited: fn() -> Budget;
    Budget::any: fn() -> Budget;
    Budget::time_limit: fn(this: Budget, limit: Duration) -> Budget;
    Budget::stop_when: fn(this: Budget, stop: impl Fn() -> bool + Send + Sync + 'static) -> Budget;
    Budget::on_progress: fn(this: Budget, report: impl Fn(Progress) + Send + Sync + 'static) -> Budget;
    Budget::threads: fn(this: Budget, threads: usize) -> Budget;

    Outcome::solution: fn(this: &Outcome) -> Option<&Solution>;

    Progress::best: fn(this: &Progress) -> u64;
    Progress::lower_bound: fn(this: &Progress) -> u64;

    Solution::presses: fn(this: &Solution) -> &Presses;
    Solution::count: fn(this: &Solution) -> u64;
    Solution::lower_bound: fn(this: &Solution) -> u64;
    Solution::is_optimal: fn(this: &Solution) -> bool;
    Solution::solutions: fn(this: &Solution) -> &SolutionCount;

    SolutionCount::to_u64: fn(this: &SolutionCount) -> Option<u64>;

    Solver::new: fn(rules: &Rules) -> Solver;
    Solver::rules: fn(this: &Solver) -> &Rules;
    Solver::solve: fn(this: &Solver, board: &Board, goal: &Goal, budget: &Budget) -> Result<Outcome>;
    Solver::nullity: fn(this: &Solver) -> Result<usize>;
    Solver::solutions: fn(this: &Solver) -> Result<SolutionCount>;
    Solver::quiet_patterns: fn(this: &Solver) -> Result<impl ExactSizeIterator<Item = Presses>>;

    analyze::chase_table: fn(rules: &Rules) -> Result<analyze::ChaseTable>;
    analyze::histogram: fn(rules: &Rules, goal: &Goal) -> Result<Vec<u64>>;
    analyze::summary: fn(solver: &Solver, goal: &Goal) -> Result<analyze::Summary>;

    explain::hint: fn(solution: &Solution) -> Option<explain::Hint>;
    explain::why_impossible: fn(rules: &Rules, board: &Board, goal: &Goal, obstruction: &Obstruction)
        -> Result<String>;
    explain::can_chase: fn(rules: &Rules, from: explain::Edge) -> bool;
    explain::steps: fn<'a>(rules: &'a Rules, board: &Board, presses: &'a Presses, from: explain::Edge)
        -> Result<explain::Steps<'a>>;
    explain::check: fn(solver: &Solver, board: &Board, goal: &Goal, presses: Presses, budget: &Budget)
        -> Result<explain::Verdict>;

    #[cfg(feature = "png")]
    format::write_png: fn(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()>;
    format::check_svg_size: fn(puzzle: &Puzzle) -> Result<()>;
    format::write_pbm: fn(out: impl Write, presses: &Presses) -> Result<()>;
    format::write_svg: fn(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()>;
    format::parse_size: fn(text: &str) -> Result<Shape>;
    format::write_board: fn(out: impl Write, rules: &Rules, board: &Board) -> Result<()>;
    format::write_count: fn(out: impl Write, outcome: &Outcome) -> Result<()>;
    format::write_grid: fn(out: impl Write, outcome: &Outcome) -> Result<()>;
    format::write_json: fn(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()>;
    format::write_json_presses: fn(out: impl Write, presses: &Presses) -> Result<()>;
    format::write_moves: fn(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()>;
    format::write_puzzle: fn(out: impl Write, puzzle: &Puzzle) -> Result<()>;

    generate::solvable: fn(rules: &Rules, goal: &Goal, seed: u64) -> Result<Board>;

    solve: fn(board: &Board) -> Result<Outcome>;
}

const _: Shape = Shape::grid(2, 3);
const _: [Stencil; 5] = [Stencil::PLUS, Stencil::X, Stencil::BOX, Stencil::KNIGHT, Stencil::ROOK];
const _: fliptile::Result<(), u8> = std::result::Result::Ok(());

/// These enums may gain variants.
#[allow(dead_code)]
fn open_enums_keep_their_variants(board: Board, best: Solution, left: explain::Leftover, why: Obstruction) {
    use judge::Verdict::*;
    let _ = [ErrorKind::Invalid, ErrorKind::TooLarge, ErrorKind::Io, ErrorKind::Internal];
    let _ = [Goal::Off, Goal::On, Goal::Uniform, Goal::Board(board)];
    let _ =
        [Shape::Grid { rows: 1_usize, columns: 1_usize }, Shape::List(1_usize), Shape::Hexagon, Shape::Cube];
    let _ = [format::Answer::Presses(best.presses().clone()), format::Answer::Impossible(Some(why))];
    let _ = [explain::Verdict::Fewest, explain::Verdict::NotFewest, explain::Verdict::Unproved]
        .map(|verdict| verdict(best.clone()));
    let _ = explain::Verdict::Wrong(left);
    let _ = [Accepted, Malformed, ImpossibleClaimed, ImpossibleMissed];
    let _ = [DoesNotClear, NotFewest, NotSmallest, WrongCount];
}

/// These may not, since users match them with no wildcard.
#[allow(dead_code)]
#[expect(clippy::result_large_err, reason = "it pins the two cases of an outcome")]
fn closed_enums_gain_none(
    outcome: Outcome,
    edge: explain::Edge,
) -> std::result::Result<Solution, Obstruction> {
    let (explain::Edge::Top | explain::Edge::Bottom | explain::Edge::Left | explain::Edge::Right) = edge;
    match outcome {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Impossible(why) => Err(why),
    }
}

#[test]
fn values_read_and_print_as_released() -> Result<()> {
    assert_eq!(explain::Edge::ALL.map(|edge| edge.to_string()), ["top", "bottom", "left", "right"]);
    assert_eq!((explain::Edge::default(), Goal::default()), (explain::Edge::Top, Goal::Off));
    for name in ["plus", "x", "box", "knight", "rook", "110/010/000"] {
        assert_eq!(name.parse::<Stencil>()?.to_string(), name);
    }
    assert_eq!(format::parse_size("2x3")?, Shape::grid(2, 3));
    assert_eq!(Board::from_packed_rows(2, 3, vec![0b001, 0b110])?.to_string(), "1 0 0\n0 1 1");
    assert_eq!("1_/02".parse::<Board>()?.values().collect::<Vec<_>>(), [Some(1), None, Some(0), Some(2)]);
    assert_eq!("10/1".parse::<Board>().unwrap_err().kind(), ErrorKind::Invalid);

    let rules = Rules::custom(Shape::List(2), [vec![0, 0, 1], vec![1]]).states(3).build()?;
    assert_eq!((rules.steps_of(0), rules.stencil(), rules.surface()), (vec![(0, 2), (1, 1)], None, None));
    assert_eq!(rules.press(&rules.filled(0)?, 0)?.to_string(), "2 1");
    let torus = Rules::grid(3, 3).wrap().build()?;
    assert_eq!(
        (torus.stencil(), torus.surface(), torus.states()),
        (Some(&Stencil::PLUS), Some(Surface::Torus), 2)
    );

    let classic = Rules::grid(5, 5).build()?;
    assert_eq!(
        generate::solvable(&classic, &Goal::Off, 1)?.to_string().replace('\n', "/"),
        "1 0 1 1 0/0 1 0 1 0/1 1 0 1 1/1 0 1 0 1/0 0 0 1 1"
    );
    Ok(())
}

#[test]
fn presses_are_written_in_json_as_released() -> Result<()> {
    let mut text = Vec::new();
    format::write_json_presses(
        &mut text,
        &Presses::new(Shape::grid(2, 2), [Some(1), None, Some(0), Some(3)])?,
    )?;
    assert_eq!(text, b"[[1,null],[0,3]]");
    Ok(())
}

//! The arguments that give a command its puzzles, and their answers.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use fliptile::format::{self, Answer, Reader};
use fliptile::{Goal, Puzzle, Rules, Setting};

use super::argument::{Argument, is_stdin_fed};
use super::exit::Failure;
use super::output::note;
use super::settings::{SettingArgs, value_of};
use super::squares;
use super::stream::Input;

/// `[BOARD | --lit RxC]` with all that goes with it, for `solve` and `explain`.
#[derive(clap::Args)]
pub struct BoardArgs {
    /// A file, - for standard input (the default), or the board itself, as in 1001/0110/0110/1001
    ///
    /// A file holds typed rows, a .pbm or .png picture, a screenshot, a TOML or JSON puzzle, or a game of Flip.
    /// With --graph, the default is all lit.
    board: Option<OsString>,
    /// Take an all-lit board of this size, rows x columns; a preset or --buttons needs no size
    #[arg(long, value_name = "RxC", value_parser = value_of(Setting::Size), conflicts_with = "board")]
    lit: Option<Option<String>>,
    #[command(flatten)]
    settings: SettingArgs,
}

impl BoardArgs {
    /// The puzzles as they arrive.
    pub fn stream(&self) -> Result<Input, Failure> {
        let (settings, has_board) = (&self.settings, self.board.is_some() || self.lit.is_some());
        let from_stdin = (!has_board && settings.get(Setting::Graph).is_none()).then_some("-".as_ref());
        // It cannot be read unasked: in a script, it may belong to a loop, or never be closed.
        if !has_board && from_stdin.is_none() && stdin_users(settings, &[]).is_empty() && is_stdin_fed() {
            note("the graph starts all lit; to take its board from standard input, give - as BOARD");
        }
        stream(settings, self.board.as_deref().or(from_stdin), self.lit.as_ref())
    }

    /// The same, but the size of an all-lit board may be a range.
    pub fn stream_or_squares(&self) -> Result<Input, Failure> {
        let sides = match (&self.lit, self.settings.get(Setting::Size)) {
            (Some(Some(size)), None) => squares::parse(size).map_err(Failure::new)?,
            (Some(None), _) => self.settings.sides(),
            _ => None,
        };
        let (Some(sides), settings) = (sides, self.settings.clone()) else { return self.stream() };
        Input::of_each(sides.map(move |side| {
            let mut lit = stream(&settings.with_side(side), None, Some(&None))?;
            lit.next().expect("an input has at least one puzzle")
        }))
    }
}

/// `[BOARD | --lit RxC] [PRESSES]` with all that goes with it, for `check` and `press`.
#[derive(clap::Args)]
pub struct ClaimArgs {
    /// One board or many: a file, - for standard input, or the board itself; left out with --lit or --graph
    #[arg(required_unless_present_any = ["lit", "graph"])]
    board: Option<OsString>,
    /// An answer for each board, given likewise: a press grid, moves, JSON or IMPOSSIBLE, as solve writes them
    ///
    /// Without it, each board is checked for being solvable, and its fewest presses are given.
    #[arg(conflicts_with = "lit")]
    presses: Option<OsString>,
    /// Take an all-lit board of this size, rows x columns; a preset or --buttons needs no size
    #[arg(long, value_name = "RxC", value_parser = value_of(Setting::Size))]
    lit: Option<Option<String>>,
    /// Read PRESSES as lists of moves, where they could also be a grid; or with =no, as a grid
    #[arg(long, value_name = "yes|no", value_parser = value_of(Setting::Moves))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    moves: Option<String>,
    #[command(flatten)]
    settings: SettingArgs,
}

impl ClaimArgs {
    /// As [`BoardArgs::stream`].
    pub fn stream(&self) -> Result<Input, Failure> {
        let (board, presses) = self.board_and_presses();
        if self.moves.is_some() && presses.is_none() {
            return Err(Failure::new("--moves says how to read PRESSES, but none are given"));
        }
        share_stdin(&self.settings, &[("the board", board), ("the presses", presses)])?;
        stream(&self.settings, board, self.lit.as_ref())
    }

    pub fn has_answers(&self) -> bool {
        self.board_and_presses().1.is_some()
    }

    /// Whether a lone argument is taken for presses, though it may have been meant as a graph's board.
    pub fn may_be_board(&self) -> bool {
        self.lit.is_none() && matches!(self.board_and_presses(), (None, Some(_)))
    }

    /// As [`SubjectArgs::needs_file`].
    pub fn needs_file(&self, puzzle: &Puzzle) -> bool {
        self.board_and_presses().0.is_some() && !is_made_by_flags(&self.settings, puzzle)
    }

    /// One answer for each puzzle, if there are any. With `strict`, no line of them may be skipped.
    pub fn answers(&self, puzzles: &[Puzzle], strict: bool) -> Result<Vec<Answer>, Failure> {
        let (board, Some(presses)) = self.board_and_presses() else { return Ok(Vec::new()) };
        let mut reader = self.settings.reader(board.is_some())?;
        if let Some(moves) = &self.moves {
            reader.set(Setting::Moves, &**moves)?;
        }
        let first_move = presses.to_str().and_then(|text| text.split('/').next()).unwrap_or_default();
        let is_name = |name: &str| name == presses || name == first_move.trim_end_matches(" back");
        let has_name = |puzzle: &Puzzle| (0..).map_while(|button| puzzle.button_name(button)).any(is_name);
        let is_move = first_move.ends_with(" back")
            || ["row ", "column "].iter().any(|line| first_move.starts_with(line))
            || puzzles.iter().any(has_name);
        let argument = if is_move { Argument::or_itself(presses, true) } else { Argument::new(presses) };
        let reading =
            reader.read_answers(argument.open()?, puzzles).map_err(|error| argument.blame(error))?;
        if let Some(skip) = reading.remarks().iter().find(|remark| strict && remark.is_skip()) {
            return Err(argument.blame(Failure::new(format!(
                "an answer that is judged must have nothing to skip ({skip})"
            ))));
        }
        Ok(argument.items(reading))
    }

    /// Where the flags give the board, one argument alone is the presses.
    fn board_and_presses(&self) -> (Option<&OsStr>, Option<&OsStr>) {
        match (self.board.as_deref(), self.presses.as_deref()) {
            (only, None) if self.lit.is_some() || self.settings.get(Setting::Graph).is_some() => (None, only),
            both => both,
        }
    }
}

/// `[BOARD | --size RxC]` with all that goes with it, for `analyze` and `generate`, to which no cell's state matters.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject")
    .args(["board", "size", "preset", "graph", "buttons", "turns"])
    .multiple(true)
    .required(true))]
pub struct SubjectArgs {
    /// A board or a puzzle file to take the size, the holes and the rules from, instead of --size
    board: Option<OsString>,
    #[command(flatten)]
    pub settings: SettingArgs,
}

impl SubjectArgs {
    /// As [`BoardArgs::stream`].
    pub fn stream(&self) -> Result<Input, Failure> {
        stream(&self.settings, self.board.as_deref(), None)
    }

    /// Each side with its square, if the size is a range and there is no board.
    pub fn squares(&self) -> Option<impl Iterator<Item = (usize, Self)>> {
        let sides = self.settings.sides().filter(|_| self.board.is_none())?;
        Some(sides.map(|side| (side, Self { board: None, settings: self.settings.with_side(side) })))
    }

    /// The first puzzle, whose rules all others must share.
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let mut puzzles = self.stream()?;
        let first = puzzles.next().expect("an input has at least one puzzle")?;
        for puzzle in puzzles {
            if puzzle?.rules() != first.rules() {
                return Err(Failure::new(
                    "the boards differ in size or rules, but this command takes one puzzle",
                ));
            }
        }
        Ok(first)
    }

    /// The rules and the goal, if they can be had without memory for a board.
    pub fn without_board(&self) -> Result<Option<(Rules, Goal)>, Failure> {
        let has_file = self.board.is_some() || self.settings.get(Setting::Graph).is_some();
        // Any state may be called off or on.
        let has_names = self.settings.get(Setting::StateNames).is_some();
        let Some(goal) = self.settings.named_goal().filter(|_| !has_file && !has_names) else {
            return Ok(None);
        };
        Ok(Some((self.settings.reader(false)?.rules(None)?, goal)))
    }

    /// Whether the rules come from a file, so that the same flags would not make this puzzle of its board alone.
    pub fn needs_file(&self, puzzle: &Puzzle) -> bool {
        self.board.is_some() && !is_made_by_flags(&self.settings, puzzle)
    }
}

fn is_made_by_flags(settings: &SettingArgs, puzzle: &Puzzle) -> bool {
    let again = || {
        let again = settings.reader(false).ok()?.puzzle(puzzle.board().clone()).ok()?;
        if settings.get(Setting::Goal).is_some() { again.with_goal_of(puzzle).ok() } else { Some(again) }
    };
    again().is_some_and(|again| again.rules() == puzzle.rules() && again.goal() == puzzle.goal())
}

/// The puzzles of the board; or else of the graphs; or else the one that is all lit, or all off.
fn stream(
    settings: &SettingArgs,
    board: Option<&OsStr>,
    lit: Option<&Option<String>>,
) -> Result<Input, Failure> {
    share_stdin(settings, &[("the board", board)])?;
    if settings.get(Setting::Crop).is_some() && board.is_none() {
        return Err(Failure::new("--crop is for a screenshot, but none is given"));
    }
    let mut reader = settings.reader(board.is_some())?;
    if let Some(size) = lit {
        if let (Some(size), Some(other)) = (size, settings.get(Setting::Size)) {
            return Err(Failure::new(format!(
                "--lit {size} and --size {} both give the size",
                other.display()
            ))
            .with_help("leave out one"));
        }
        size.iter().try_for_each(|size| squares::admit_one(Setting::Size, size))?;
        reader.set(Setting::Lit, true)?;
        size.iter().try_for_each(|size| reader.set(Setting::Size, &**size).map(drop))?;
    }
    // The flags' own mistakes are not the file's.
    reader.check_options()?;
    let mut input = match (board, settings.get(Setting::Graph)) {
        (Some(board), _) => {
            let board = Argument::of_cells(board, reader.state_names().unwrap_or_default(), None);
            Input::open(board, |input| reader.puzzles(input))?
        }
        (None, Some(file)) => {
            Input::open(Argument::of_flag(Setting::Graph, file), |input| reader.graphs(input))?
        }
        (None, None) => Input::of(reader.to_puzzle(None)?.0),
    };
    // A goal that is a board is read last, since the puzzle gives its layout and its states.
    if let Some(goal) = settings.goal_board() {
        input.aim(|puzzle| read_goal(&reader, goal, puzzle))?;
    }
    Ok(input)
}

/// What the arguments that are standard input are called.
fn stdin_users<'a>(settings: &SettingArgs, others: &[(&'a str, Option<&OsStr>)]) -> Vec<&'a str> {
    let files = [
        ("the goal", settings.get(Setting::Goal)),
        ("the table", settings.get(Setting::Steps).or(settings.get(Setting::Turns))),
        ("the graph", settings.get(Setting::Graph)),
        ("the costs", settings.get(Setting::Costs)),
    ];
    let users = others.iter().chain(&files).filter(|(_, argument)| *argument == Some("-".as_ref()));
    users.map(|&(name, _)| name).collect()
}

/// Refuses two arguments that are both standard input.
fn share_stdin(settings: &SettingArgs, others: &[(&str, Option<&OsStr>)]) -> Result<(), Failure> {
    let [one, other, ..] = stdin_users(settings, others)[..] else { return Ok(()) };
    Err(Failure::new(format!("{one} and {other} cannot both be standard input")))
}

/// The goal that an argument means if it is a state's name, and no file's.
fn goal_of_state(goal: &OsStr, puzzle: &Puzzle) -> Option<Goal> {
    let word = goal.to_str().filter(|_| !Path::new(goal).is_file())?;
    Some(match format::state_named(puzzle.rules(), word)? {
        0 => Goal::Off,
        1 => Goal::On,
        state => Goal::State(state),
    })
}

fn read_goal(reader: &Reader, goal: &OsStr, puzzle: Puzzle) -> Result<Puzzle, Failure> {
    let names = puzzle.rules().state_names().unwrap_or_default();
    let has_names = !names.is_empty();
    let argument = Argument::of_cells(goal, names, Some(Setting::Goal));
    if let Some(state) = goal_of_state(goal, &puzzle) {
        return Ok(puzzle.with_goal(state)?);
    }
    let read = argument
        .open()
        .and_then(|input| reader.read_goal(input, puzzle).map_err(|error| argument.blame(error)));
    read.map(|reading| argument.items(reading).swap_remove(0)).map_err(|failure| {
        let is_word = goal.to_str().is_some_and(|goal| goal.chars().all(char::is_alphabetic));
        let is_misspelt = is_word && !has_names && !Path::new(goal).exists();
        let failure = if is_misspelt {
            Failure::new(format!("there is no goal or file named {goal:?}"))
        } else {
            failure
        };
        failure
            .or_within("--goal")
            .or_help("--goal takes off, on, uniform or a board, or one state for all cells")
    })
}

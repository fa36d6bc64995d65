//! The arguments that give a command its puzzles, and their answers.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use fliptile::format::{Answer, Reader};
use fliptile::{Goal, Puzzle, Rules, Setting};

use super::argument::Argument;
use super::exit::Failure;
use super::rules::{RulesArgs, value_of};
use super::stream::Input;

/// `[BOARD | --lit RxC]` with all that goes with it, for `solve` and `explain`.
#[derive(clap::Args)]
pub struct BoardArgs {
    /// A file, - for standard input (the default), or the board itself, as in 1001/0110/0110/1001
    ///
    /// A file holds typed rows, a .pbm or .png picture, a screenshot, a TOML or JSON puzzle, or a game of Flip.
    board: Option<OsString>,
    /// Take an all-lit board of this size, rows x columns; a preset or --buttons needs no size
    #[arg(long, value_name = "RxC", value_parser = value_of(Setting::Size), conflicts_with = "board")]
    lit: Option<Option<String>>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl BoardArgs {
    /// The puzzles as they arrive. `before_wait` is called whenever reading may have to wait for more.
    pub fn stream(&self, before_wait: impl FnMut() -> io::Result<()> + 'static) -> Result<Input, Failure> {
        let from_stdin = (self.lit.is_none() && !self.puzzle.has_graph()).then_some("-".as_ref());
        self.puzzle.stream(self.board.as_deref().or(from_stdin), self.lit.as_ref(), before_wait)
    }

    /// All of them: at least one.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        self.stream(|| Ok(()))?.collect()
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
    /// Read PRESSES as lists of moves, where they could also be a grid
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl ClaimArgs {
    /// As [`BoardArgs::stream`].
    pub fn stream(&self, before_wait: impl FnMut() -> io::Result<()> + 'static) -> Result<Input, Failure> {
        let (board, presses) = self.board_and_presses();
        if self.moves && presses.is_none() {
            return Err(Failure::new("--moves says how to read PRESSES, but none are given"));
        }
        self.puzzle.share_stdin(&[("the board", board), ("the presses", presses)])?;
        self.puzzle.stream(board, self.lit.as_ref(), before_wait)
    }

    pub fn has_answers(&self) -> bool {
        self.board_and_presses().1.is_some()
    }

    /// One answer for each puzzle, if there are any. With `strict`, no line of them may be skipped.
    pub fn answers(&self, puzzles: &[Puzzle], strict: bool) -> Result<Option<Vec<Answer>>, Failure> {
        let (board, Some(presses)) = self.board_and_presses() else { return Ok(None) };
        let mut reader = self.puzzle.reader(board.is_some())?;
        if self.moves {
            reader.set(Setting::Moves, true)?;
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
        Ok(Some(argument.items(reading)))
    }

    /// Where the flags give the board, one argument alone is the presses.
    fn board_and_presses(&self) -> (Option<&OsStr>, Option<&OsStr>) {
        match (self.board.as_deref(), self.presses.as_deref()) {
            (only, None) if self.lit.is_some() || self.puzzle.has_graph() => (None, only),
            both => both,
        }
    }
}

/// The goal, how boards are read, and `RULES`, for a command that declares its own `BOARD`.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The board to reach: off (the default), on, uniform (all alike), a state for all cells, or a board with ? where any state will do
    #[arg(long, value_name = "off|on|uniform|K|FILE")]
    goal: Option<OsString>,
    /// The board's size, rows x columns; a text's cells are cut into such boards, however its lines break, and a screenshot must show such a grid
    #[arg(long, value_name = "RxC", value_parser = value_of(Setting::Size))]
    size: Option<String>,
    /// The part of a screenshot that holds the board: its left, top, width and height, in pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = value_of(Setting::Crop))]
    crop: Option<String>,
    /// The symbols that are lit, in a board typed with others than digits, b and w, or dots; in a picture, the lit colour, a colour for each state as in navy,green,red, or light or dark
    #[arg(long, value_name = "CHARS|COLOURS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    on: Option<String>,
    /// Whether the first line is the board's size, where it could also be a row
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    size_line: Option<bool>,
    /// Whether the first line of a table or an edge list is a heading, or the counts that a contest puts there
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    header: Option<bool>,
    /// What an empty field of a sheet stands for; no margin is then skipped
    #[arg(long, value_name = "off|hole", value_parser = value_of(Setting::Blank))]
    blank: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Made once, since a table or a graph may come from standard input.
    #[arg(skip)]
    reader: OnceCell<Reader>,
}

impl PuzzleArgs {
    /// The puzzles of the board; or else of the graphs; or else the one that is all lit, or all off.
    pub(super) fn stream(
        &self,
        board: Option<&OsStr>,
        lit: Option<&Option<String>>,
        before_wait: impl FnMut() -> io::Result<()> + 'static,
    ) -> Result<Input, Failure> {
        self.share_stdin(&[("the board", board)])?;
        if self.crop.is_some() && board.is_none() {
            return Err(Failure::new("--crop is for a screenshot, but none is given"));
        }
        let mut reader = self.reader(board.is_some())?;
        if let Some(size) = lit {
            if let (Some(size), Some(other)) = (size, &self.size) {
                return Err(Failure::new(format!("--lit {size} and --size {other} both give the size"))
                    .with_help("leave out one"));
            }
            reader.set(Setting::Lit, true)?;
            size.iter().try_for_each(|size| reader.set(Setting::Size, &**size).map(drop))?;
        }
        // The flags' own mistakes are not the file's.
        reader.check_options()?;
        let mut input = match (board, &self.rules.graph) {
            (Some(board), _) => {
                Input::open(Argument::new(board), before_wait, |input| reader.puzzles(input))?
            }
            (None, Some(graphs)) => {
                Input::open(Argument::of_flag(Setting::Graph, graphs), before_wait, |input| {
                    reader.graphs(input)
                })?
            }
            (None, None) => Input::of(reader.read_settings()?.into_items().swap_remove(0)),
        };
        // A goal that is a board is read last, since the puzzle gives its layout and its states.
        if let Some(goal) = self.goal.as_deref().filter(|&goal| short_goal(goal).is_none()) {
            input.aim(|puzzle| read_goal(&reader, goal, puzzle))?;
        }
        Ok(input)
    }

    pub(super) fn has_piped_graphs(&self) -> bool {
        self.rules.graph.as_ref().is_some_and(|graph| graph == "-")
    }

    pub(super) fn has_graph(&self) -> bool {
        self.rules.graph.is_some()
    }

    /// The rules and the goal that the flags give, if those can be had with no memory for a board.
    pub(super) fn without_board(&self) -> Result<Option<(Rules, Goal)>, Failure> {
        let goal = self.goal.as_deref().map_or_else(|| Some(self.rules.goal()), named_goal);
        let Some(goal) = goal.filter(|_| !self.has_graph()) else { return Ok(None) };
        Ok(Some((self.reader(false)?.rules(None)?, goal)))
    }

    /// Whether these flags make this very puzzle of its board alone, names aside.
    pub(super) fn gives(&self, puzzle: &Puzzle) -> bool {
        let own = self.reader(false).ok().and_then(|reader| reader.puzzle(puzzle.board().clone()).ok());
        let own = if self.goal.is_some() { own.and_then(|own| own.with_goal_of(puzzle).ok()) } else { own };
        own.is_some_and(|own| own.rules() == puzzle.rules() && own.goal() == puzzle.goal())
    }

    fn reader(&self, with_graph: bool) -> Result<Reader, Failure> {
        if let Some(reader) = self.reader.get() {
            return Ok(reader.clone());
        }
        let (mut reader, goal) = (Reader::new(), self.goal.as_deref().and_then(short_goal));
        let said = |yes: Option<bool>| yes.map(|yes| if yes { "yes" } else { "no" });
        for (setting, text) in [
            (Setting::Size, self.size.as_deref()),
            (Setting::Crop, self.crop.as_deref()),
            (Setting::On, self.on.as_deref()),
            (Setting::SizeLine, said(self.size_line)),
            (Setting::Header, said(self.header)),
            (Setting::Blank, self.blank.as_deref()),
            (Setting::Goal, goal),
        ] {
            text.into_iter().try_for_each(|text| reader.set(setting, text).map(drop))?;
        }
        let reader = self.rules.given_to(reader, with_graph)?;
        Ok(self.reader.get_or_init(|| reader).clone())
    }

    /// Refuses two arguments that are both standard input.
    fn share_stdin(&self, others: &[(&str, Option<&OsStr>)]) -> Result<(), Failure> {
        let [(_, steps), (_, turns), (_, graph)] = self.rules.files();
        let own = [("the goal", self.goal.as_deref()), ("the table", steps.or(turns)), ("the graph", graph)];
        let mut users = others.iter().chain(&own).filter(|(_, argument)| *argument == Some("-".as_ref()));
        match (users.next(), users.next()) {
            (Some((one, _)), Some((other, _))) => {
                Err(Failure::new(format!("{one} and {other} cannot both be standard input")))
            }
            _ => Ok(()),
        }
    }
}

fn named_goal(name: &OsStr) -> Option<Goal> {
    let goals = [("off", Goal::Off), ("on", Goal::On), ("uniform", Goal::Uniform)];
    goals.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, goal)| goal)
}

/// A goal that is a name or a state's number, and no file.
fn short_goal(goal: &OsStr) -> Option<&str> {
    let is_state = |text: &str| text.parse::<u8>().is_ok() && !Path::new(text).exists();
    goal.to_str().filter(|text| named_goal(goal).is_some() || is_state(text))
}

fn read_goal(reader: &Reader, goal: &OsStr, puzzle: Puzzle) -> Result<Puzzle, Failure> {
    let argument = Argument::of_flag(Setting::Goal, goal);
    let read = argument
        .open()
        .and_then(|input| reader.read_goal(input, puzzle).map_err(|error| argument.blame(error)));
    read.map(|reading| argument.items(reading).swap_remove(0)).map_err(|failure| {
        let is_word = goal.to_str().is_some_and(|goal| goal.chars().all(char::is_alphabetic));
        let is_misspelt = is_word && !Path::new(goal).exists();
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

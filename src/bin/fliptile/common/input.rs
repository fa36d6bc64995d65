//! Where boards, goals and answers come from: a file, standard input, or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use fliptile::format::{Answer, Puzzle, Reader, Reading};
use fliptile::{Goal, Rules, Shape};

use super::exit::Failure;
use super::output::note;
use super::rules::{self, RulesArgs};

/// `[BOARD | --lit RxC]` with all that goes with it, for `solve` and `explain`.
#[derive(clap::Args)]
pub struct BoardArgs {
    /// A file, - for standard input (the default), or the board itself, as in 1001/0110/0110/1001
    ///
    /// A file holds typed rows, a .pbm or .png picture, a TOML or JSON puzzle, or Flip game IDs.
    board: Option<OsString>,
    /// Take an all-lit board of this size, rows x columns; a preset needs no size
    #[arg(long, value_name = "RxC", value_parser = rules::size, conflicts_with = "board")]
    lit: Option<Option<Shape>>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl BoardArgs {
    /// At least one puzzle. Remarks go to standard error.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        match self.lit {
            Some(size) => self.puzzle.with_goal(false, |reader| Ok(vec![reader.filled(size, 1)?])),
            None => self.puzzle.puzzles(self.board.as_deref().unwrap_or("-".as_ref())),
        }
    }
}

/// `--goal`, `--on`, `--size-line` and `RULES`, for a command that declares its own `BOARD`.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The board to reach: off (all 0, the default), on (all 1), uniform (all alike), or a board
    #[arg(long, value_name = "off|on|uniform|FILE")]
    goal: Option<OsString>,
    /// The symbols that are lit, in a board typed with others than digits, b and w, or dots
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    on: Option<String>,
    /// Whether the first line is the board's size, where it could also be a row
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    size_line: Option<bool>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl PuzzleArgs {
    /// At least one puzzle. Remarks go to standard error.
    pub fn puzzles(&self, board: &OsStr) -> Result<Vec<Puzzle>, Failure> {
        self.with_goal(board == "-", |reader| {
            // The flags' own mistakes are not the file's.
            reader.check_options()?;
            read(board, |input| reader.read(input))
        })
    }

    /// One answer for each puzzle. `moves` is a `--moves` flag, which a remark may ask for.
    pub fn answers(&self, presses: &OsStr, puzzles: &[Puzzle], moves: bool) -> Result<Vec<Answer>, Failure> {
        let reader = if moves { self.reader().moves() } else { self.reader() };
        let is_name = |puzzle: &Puzzle| {
            (0..).map_while(|button| puzzle.button_name(button)).any(|name| name == presses)
        };
        if !Path::new(presses).exists() && puzzles.iter().any(is_name) {
            return Ok(reader.read_answers(presses.as_encoded_bytes(), puzzles)?.into_items());
        }
        read(presses, |input| reader.read_answers(input, puzzles))
    }

    /// The puzzle of this size, or else the preset's, with every cell off.
    pub fn blank(&self, size: Option<Shape>) -> Result<Puzzle, Failure> {
        Ok(self.with_goal(false, |reader| Ok(vec![reader.filled(size, 0)?]))?.swap_remove(0))
    }

    /// The rules and the goal of that puzzle, with no memory for a board, unless the goal is one.
    pub fn without_board(&self, size: Option<Shape>) -> Result<Option<(Rules, Goal)>, Failure> {
        let rules = self.reader().rules(size)?;
        let goal = self.goal.as_deref().map_or_else(|| Some(self.rules.goal()), named_goal);
        Ok(goal.map(|goal| (rules, goal)))
    }

    /// Whether these flags make this very puzzle of its board alone, names aside.
    pub fn gives(&self, puzzle: &Puzzle) -> bool {
        self.reader().puzzle(puzzle.board().clone()).is_ok_and(|own| {
            own.rules() == puzzle.rules() && (self.goal.is_some() || own.goal() == puzzle.goal())
        })
    }

    fn reader(&self) -> Reader {
        let reader = self.on.as_deref().into_iter().fold(self.rules.reader(), Reader::on);
        self.size_line.into_iter().fold(reader, Reader::size_line)
    }

    /// A goal that is a board is read last, since the puzzle gives its layout and its states.
    fn with_goal(
        &self,
        uses_stdin: bool,
        puzzles: impl FnOnce(&Reader) -> Result<Vec<Puzzle>, Failure>,
    ) -> Result<Vec<Puzzle>, Failure> {
        let reader = self.reader();
        let Some(goal) = &self.goal else { return puzzles(&reader) };
        if let Some(goal) = named_goal(goal) {
            return puzzles(&reader.goal(goal));
        }
        if goal == "-" && uses_stdin {
            return Err(Failure::new("the board and the goal cannot both be standard input"));
        }
        let puzzles = puzzles(&reader)?;
        let boards =
            read(goal, |input| reader.read_boards(input, puzzles[0].rules())).map_err(|failure| {
                let help = "--goal takes off, on, uniform or a board";
                let is_word = goal.to_str().is_some_and(|goal| goal.chars().all(char::is_alphabetic));
                let is_misspelt = is_word && !Path::new(goal).exists();
                if is_misspelt {
                    Failure::new(format!("there is no goal or file named {goal:?}"))
                } else {
                    failure
                }
                .or_within("--goal")
                .or_help(help)
            })?;
        let [board] = <[_; 1]>::try_from(boards).map_err(|boards| {
            Failure::new(format!("the goal must be one board, not {}", boards.len())).within("--goal")
        })?;
        let goal = Goal::Board(board);
        Ok(puzzles.into_iter().map(|puzzle| puzzle.with_goal(goal.clone())).collect::<Result<_, _>>()?)
    }
}

fn named_goal(name: &OsStr) -> Option<Goal> {
    let goals = [("off", Goal::Off), ("on", Goal::On), ("uniform", Goal::Uniform)];
    goals.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, goal)| goal)
}

/// Opens what an argument names or is, and reports the remarks and errors under its name.
fn read<T>(
    argument: &OsStr,
    parse: impl FnOnce(&mut dyn Read) -> fliptile::Result<Reading<T>>,
) -> Result<Vec<T>, Failure> {
    let path = Path::new(argument);
    let (name, result) = if argument == "-" {
        if io::stdin().is_terminal() {
            note(format_args!(
                "type the rows, then press {} on an empty line",
                if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" }
            ));
        }
        (Some("standard input".into()), parse(&mut io::stdin().lock()))
    } else if path.symlink_metadata().is_ok() || is_file_name(argument) {
        let name = path.display().to_string();
        (Some(name.clone()), parse(&mut open(path).map_err(|failure| failure.within(name))?))
    } else {
        (None, parse(&mut argument.as_encoded_bytes()))
    };
    let reading = result.map_err(|error| name.iter().fold(Failure::from(error), Failure::within))?;
    const MOST_REMARKS: usize = 10;
    for remark in reading.remarks().iter().take(MOST_REMARKS) {
        match &name {
            Some(name) => {
                note(format_args!("{name}{} {remark}", if remark.line().is_some() { ',' } else { ':' }))
            }
            None => note(remark),
        }
    }
    if let Some(more @ 1..) = reading.remarks().len().checked_sub(MOST_REMARKS) {
        note(format_args!("and {more} more like these"));
    }
    Ok(reading.into_items())
}

fn open(path: &Path) -> Result<File, Failure> {
    if path.is_dir() {
        return Err(Failure::new("this is a folder, not a file"));
    }
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Failure::new("no such file"),
        _ => error.into(),
    })
}

/// Whether an argument that names no file was meant to. Boards have few letters, and no extension.
fn is_file_name(argument: &OsStr) -> bool {
    let Some(text) = argument.to_str() else { return true };
    let is_game_id = text.contains("flip.html#")
        || text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '#']);
    if is_game_id || text.contains(['\n', '[', '{']) || text.eq_ignore_ascii_case("impossible") {
        return false;
    }
    let is_cell_word = |word: &str| ["true", "false"].iter().any(|known| known.eq_ignore_ascii_case(word));
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !is_cell_word(word));
    let mut letters: Vec<char> = words.flat_map(str::chars).flat_map(char::to_lowercase).collect();
    letters.sort_unstable();
    letters.dedup();
    let rows: Vec<usize> = text.split('/').map(|row| row.chars().count()).collect();
    let is_rectangle = rows.len() > 1 && rows.iter().all(|&length| length == rows[0]);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        ["txt", "in", "out", "csv", "tsv", "pbm", "png", "json", "toml"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(end))
    });
    let mixes = !letters.is_empty()
        && text.contains(|c: char| c.is_ascii_digit())
        && text.starts_with(char::is_alphabetic);
    let is_relative =
        text.strip_prefix("./").is_some_and(|name| name.len() == 1 && name != "." && name != "#");
    has_extension || is_relative || !is_rectangle && (letters.len() > 2 || mixes && rows.len() == 1)
}

//! Puzzles, one at a time as they arrive.

use super::assemble::{self, Expected};
use super::draft::{Draft, Parser};
use super::flip::{self, GameIds};
use super::graph::{self, Graphs};
use super::puzzle_file::{JsonFiles, TomlFile};
use super::reading::{Reading, Remark};
use super::sniff::{Kind, Opened};
use super::source::{Guess, Source};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Board, BoardExt, Puzzle, RulesExt};
use crate::settings::Settings;
use crate::wording::{Setting, phrase};

/// The puzzles of one input, each yielded as soon as it is complete. An error is the last item.
///
/// ```
/// let mut puzzles = fliptile::format::Reader::new().puzzles("Level 1\n10/00\n11/11\n".as_bytes())?;
/// assert_eq!(puzzles.next().unwrap()?.board().to_string(), "1 0\n0 0");
/// assert_eq!(puzzles.take_remarks()[0].line(), Some(1));
/// assert_eq!(puzzles.count(), 1);
/// # Ok::<(), fliptile::Error>(())
/// ```
pub struct Puzzles<'a> {
    /// `None` after the end or an error.
    parser: Option<Box<dyn Parser + 'a>>,
    settings: Settings,
    remarks: Vec<Remark>,
    guess: Guess,
    has_told_guess: bool,
    /// Whether it is a typed text that has not yet proved to hold a board.
    is_unproved: bool,
    /// A small puzzle, whose rules and goal the next board is likely to share.
    last: Option<Puzzle>,
    done: usize,
    /// The pairs of a button and a cell that the input itself has listed.
    wires: u64,
}

impl<'a> Puzzles<'a> {
    pub(super) fn new(Opened { kind, source }: Opened<'a>, settings: &Settings) -> Result<Self> {
        let is_whole = matches!(kind, Kind::Json | Kind::Toml | Kind::FlipIds | Kind::FlipSave);
        if is_whole && (settings.on.is_some() || settings.size_line.is_some()) {
            return Err(Error::invalid(phrase![
                Setting::On,
                " and ",
                Setting::SizeLine,
                " are for typed boards, and this is not one"
            ]));
        }
        if settings.crop.is_some() && !matches!(kind, Kind::Png | Kind::Jpeg) {
            return Err(Error::invalid(phrase![
                Setting::Crop,
                " is for a PNG or JPEG screenshot, and this is not one"
            ]));
        }
        let (guess, mut remarks) = (source.guess.clone(), Vec::new());
        let parser: Box<dyn Parser> = match kind {
            Kind::Json => Box::new(JsonFiles::new(source)),
            Kind::Toml => Box::new(TomlFile::new(source)),
            Kind::FlipIds => Box::new(GameIds::new(source)),
            Kind::FlipSave => Box::new(Some(flip::saved_game(source, &mut remarks)?)),
            Kind::Typed | Kind::Pbm | Kind::Png | Kind::Jpeg => {
                Expected::boards(settings).parser(kind, source, &mut remarks)?
            }
        };
        Ok(Self { is_unproved: kind == Kind::Typed, remarks, ..Self::of(parser, settings, guess) })
    }

    pub(super) fn of_graphs(source: Source<'a>, settings: &Settings) -> Result<Self> {
        let guess = source.guess.clone();
        Ok(Self::of(Box::new(Graphs::new(source, settings)?), settings, guess))
    }

    fn of(parser: Box<dyn Parser + 'a>, settings: &Settings, guess: Guess) -> Self {
        let (parser, settings, remarks) = (Some(parser), settings.clone(), Vec::new());
        Self {
            parser,
            settings,
            remarks,
            guess,
            has_told_guess: false,
            is_unproved: false,
            last: None,
            done: 0,
            wires: 0,
        }
    }

    /// What has been skipped or assumed since this was last called. Call it after each puzzle, and at the end.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    /// All of them, within the limits on what is held at once.
    pub(super) fn into_reading(mut self) -> Result<Reading<Puzzle>> {
        let mut items = Vec::new();
        while let Some(puzzle) = self.next() {
            items.push(puzzle?);
            limits::at_most(items.len() as u64, limits::BOARDS as u64, "boards")?;
            if items.len() > 1 {
                limits::at_most(self.wires, limits::HELD_WIRES, "links from a button to a cell")?;
            }
        }
        Ok(Reading { items, remarks: self.remarks })
    }

    fn read(&mut self, parser: &mut dyn Parser) -> Result<Option<Puzzle>> {
        let Some(mut draft) = parser.next(&mut self.remarks)? else { return Ok(None) };
        self.done += 1;
        let puzzle = match draft.stated.take() {
            Some(stated) => {
                let puzzle = assemble::stated_puzzle(&self.settings, draft.board, *stated, &mut self.remarks);
                let puzzle = puzzle.map_err(|error| parser.locate(error))?;
                self.wires += if puzzle.rules().stencil().is_none() { puzzle.rules().wires() } else { 0 };
                puzzle
            }
            None => self.of_board(draft).map_err(|error| match self.done {
                1 => error,
                done => error.within(format!("board {done}")),
            })?,
        };
        Ok(Some(puzzle))
    }

    fn of_board(&mut self, mut draft: Draft) -> Result<Puzzle> {
        /// Past this many cells, keeping a copy of the board costs more than building the rules again.
        const SMALL: usize = 1 << 16;
        let is_like = |last: &Puzzle, board: &Board| {
            last.board().shape() == board.shape()
                && last.board().place_values().holes() == board.place_values().holes()
        };
        if let (Some(last), None) = (&self.last, &draft.labels)
            && let Some(board) = draft.board.take_if(|board| is_like(last, board))
        {
            return last.with_board(board);
        }
        let puzzle = assemble::puzzle(&self.settings, draft, &mut self.remarks)?;
        self.last = (puzzle.board().shape().places() <= SMALL).then(|| puzzle.clone());
        Ok(puzzle)
    }

    /// Adds what may lie behind an error: another encoding, or a graph given as a board.
    fn explain(&self, mut error: Error) -> Error {
        if let Some(encoding) = self.guess.get() {
            error = error.with_more_help(format!(
                "the text was read as {}: if that is wrong, save it as UTF-8",
                encoding.name()
            ));
        }
        if self.is_unproved
            && self.settings.wiring.is_none()
            && error.excerpt().is_some_and(graph::may_be_a_line_of_one)
        {
            error = error.with_more_help(phrase!["if this is a graph, give it with ", Setting::Graph]);
        }
        error
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let mut parser = self.parser.take()?;
        let puzzle = match self.read(&mut *parser) {
            Ok(puzzle) => puzzle,
            Err(error) => return Some(Err(self.explain(error))),
        };
        if let Some(encoding) = self.guess.get().filter(|_| !self.has_told_guess) {
            self.remarks.push(Remark::guessed(encoding.name()));
            self.has_told_guess = true;
        }
        (self.parser, self.is_unproved) = (puzzle.is_some().then_some(parser), false);
        puzzle.map(Ok)
    }
}

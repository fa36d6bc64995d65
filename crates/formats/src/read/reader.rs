//! The one way in: reads any format, and joins what it holds with the rules that were asked for.

use std::io::Read;
use std::ops::{Deref, DerefMut};

use super::answers::{self, Answer};
use super::assemble::{self, Expected};
use super::draft::Draft;
use super::reading::Reading;
use super::sniff::{self, Opened};
use super::source::Source;
use super::stream::Puzzles;
use super::text;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Board, Puzzle, PuzzleExt, Rules, Shape};
use crate::settings::Settings;

/// Reads typed boards, nested lists, PBM and PNG pictures, TOML and JSON puzzle files, and the games
/// of Simon Tatham's Flip. It tells them apart by their content.
///
/// It dereferences to its [`Settings`]. Those that contradict each other, or a puzzle file, are an error when something is read.
///
/// ```
/// use fliptile::format::Reader;
///
/// let mut reader = Reader::new();
/// reader.set_keys([("wrap", true.into()), ("states", 3.into())])?;
/// let puzzles = reader.read("012/1_1/210".as_bytes())?.into_items();
/// assert_eq!(puzzles[0].rules().surface(), Some(fliptile::Surface::Torus));
///
/// let error = Reader::new().read("XO/OX".as_bytes()).unwrap_err();
/// assert_eq!(error.help(), Some("say so with --on X or --on O"));
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader(Settings);

impl From<Settings> for Reader {
    fn from(settings: Settings) -> Self {
        Self(settings)
    }
}

impl Deref for Reader {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.0
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.0
    }
}

impl Reader {
    /// A reader with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The puzzles of an input, each as soon as it has arrived. Only the one at hand takes memory.
    ///
    /// # Errors
    /// If the options contradict each other, or the input is of no known format.
    pub fn puzzles<'a>(&self, input: impl Read + 'a) -> Result<Puzzles<'a>> {
        self.check_options()?;
        Puzzles::new(sniff::open(input)?, &self.0)
    }

    /// As [`puzzles`](Self::puzzles), for graphs in graph6, sparse6, DIMACS or Matrix Market, or as an edge list
    /// or an adjacency matrix. Each starts all lit, and its cells and buttons have the file's labels.
    ///
    /// ```
    /// let petersen = fliptile::format::Reader::new().graphs("IheA@GUAo\n".as_bytes())?.next().unwrap()?;
    /// assert_eq!(petersen.rules().steps_of(0), [(0, 1), (1, 1), (4, 1), (5, 1)]);
    /// assert_eq!(petersen.button_name(0), Some("0"));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the options contradict each other, or reading fails.
    pub fn graphs<'a>(&self, input: impl Read + 'a) -> Result<Puzzles<'a>> {
        self.check_options()?;
        Puzzles::of_graphs(text::decoded(Source::new(input)), &self.0)
    }

    /// Every puzzle in the input. It is read piece by piece, and needs no buffer.
    ///
    /// # Errors
    /// If the input is malformed, ambiguous or past the limits, or does not fit the options.
    pub fn read(&self, input: impl Read) -> Result<Reading<Puzzle>> {
        self.puzzles(input)?.into_reading()
    }

    /// As [`read`](Self::read), for what is text already. A program that reads nothing else is built
    /// without the tables of code pages.
    ///
    /// # Errors
    /// As for `read`.
    pub fn read_text(&self, text: &str) -> Result<Reading<Puzzle>> {
        self.check_options()?;
        Puzzles::new(sniff::open_text(Source::of(text))?, &self.0)?.into_reading()
    }

    /// The one puzzle that the settings make with no input. Without a [board](crate::wording::Setting::Board) it starts all
    /// off, or all lit if it is [asked to](crate::wording::Setting::Lit) or is a graph.
    ///
    /// # Errors
    /// If the settings contradict each other, or do not tell the board's size.
    pub fn read_settings(&self) -> Result<Reading<Puzzle>> {
        self.to_puzzle(None).map(|(puzzle, remarks)| Reading { items: vec![puzzle], remarks })
    }

    /// This puzzle, with the one board of an input as its goal. A `?` in it is a cell that does not matter.
    ///
    /// # Errors
    /// As for [`read_boards`](Self::read_boards) and [`Puzzle::with_goal`].
    pub fn read_goal(&self, input: impl Read, puzzle: Puzzle) -> Result<Reading<Puzzle>> {
        let (Opened { kind, source }, mut remarks) = (sniff::open(input)?, Vec::new());
        let mut parser = Expected::under(puzzle.rules(), &self.0, true).parser(kind, source, &mut remarks)?;
        let draft = assemble::only_board(&mut *parser, &mut remarks)?;
        let pattern = assemble::pattern(draft, puzzle.rules(), puzzle.cell_names())?;
        Ok(Reading { items: vec![puzzle.towards(pattern)?], remarks })
    }

    /// Typed boards or pictures in the layout and the states of these rules, such as a goal.
    ///
    /// # Errors
    /// As for [`read`](Self::read), and if the input is a whole puzzle.
    pub fn read_boards(&self, input: impl Read, rules: &Rules) -> Result<Reading<Board>> {
        let (Opened { kind, source }, mut remarks, mut items) = (sniff::open(input)?, Vec::new(), Vec::new());
        let mut parser = Expected::under(rules, &self.0, false).parser(kind, source, &mut remarks)?;
        while let Some(draft) = parser.next(&mut remarks)? {
            items.push(assemble::cells(draft, Some(rules), self.0.cell_names.as_deref())?.0);
            limits::at_most(items.len() as u64, limits::BOARDS as u64, "boards")?;
        }
        Ok(Reading { items, remarks })
    }

    /// One answer for each of these puzzles: a press grid, a list of moves, JSON or a picture, as
    /// the `write_` functions make them.
    ///
    /// ```
    /// use fliptile::format::{Answer, Reader};
    ///
    /// let puzzles = Reader::new().read("110/100".as_bytes())?.into_items();
    /// let answers = Reader::new().read_answers("1 1".as_bytes(), &puzzles)?.into_items();
    /// assert!(matches!(&answers[0], Answer::Presses(presses) if presses.to_string() == "1 0 0\n0 0 0"));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input is malformed, or holds more or fewer answers, or answers of other shapes.
    pub fn read_answers(&self, input: impl Read, puzzles: &[Puzzle]) -> Result<Reading<Answer>> {
        answers::read(input, puzzles, &self.0)
    }

    /// The puzzle that these options make of a board.
    ///
    /// # Errors
    /// If the options contradict each other, or the board does not fit them.
    pub fn puzzle(&self, board: Board) -> Result<Puzzle> {
        assemble::puzzle(&self.0, Draft::of(board), &mut Vec::new())
    }

    /// The puzzle whose cells are all in one state, with this shape or else the preset's.
    ///
    /// # Errors
    /// As for [`puzzle`](Self::puzzle), and if there is neither a shape nor a preset.
    pub fn filled(&self, shape: Option<Shape>, state: u8) -> Result<Puzzle> {
        let mut settings = self.0.clone();
        let board = settings.fill(shape, state)?;
        assemble::puzzle(&settings, Draft::of(board), &mut Vec::new())
    }

    /// The rules for this shape or else the preset's, with no holes. It takes no memory for a board.
    ///
    /// # Errors
    /// If the options contradict each other or the shape, or there is neither a shape nor a preset.
    pub fn rules(&self, shape: Option<Shape>) -> Result<Rules> {
        self.0.rules(shape)
    }

    /// Checks the options against each other, as every other method does first.
    ///
    /// # Errors
    /// If one contradicts the preset, or there are fewer than two states.
    pub fn check_options(&self) -> Result<()> {
        self.0.check()
    }
}

//! Yields each board of a text as soon as its end, and the meaning of its symbols, are known.

use std::collections::VecDeque;

use super::alphabet::Meanings;
use super::grids::Grids;
use super::options::Options;
use super::scanner::Scanner;
use super::shaped::{self, Shaped};
use super::words;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Shape, ShapeExt};
use crate::read::draft::{Draft, Parser};
use crate::read::reading::Remark;
use crate::read::source::Source;
use crate::read::store::Store;
use crate::wording::{Setting, counted, phrase};

/// What is known of the boards' shape beforehand.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Layout {
    /// Grids of any size, whose shape makes the puzzle.
    Free,
    /// Grids of any size, which only hold the cells.
    Any,
    /// They should have this shape. Grids still end where the text ends them, but may be typed flat.
    Expected(Shape),
    /// Grids of this size.
    Cut(Shape),
    /// This many cells: a grid if they are typed as one, and else a list.
    Cells(usize),
}

enum Finder {
    Grids(Box<Grids>),
    Shaped(Shaped),
}

/// A board whose symbols have no meaning yet.
struct Coded {
    codes: Store,
    shape: Shape,
    labels: Option<Vec<String>>,
}

impl Coded {
    fn new(codes: Store, shape: Shape, scanner: &mut Scanner) -> Self {
        Self { codes, shape, labels: scanner.labels(shape.places()) }
    }

    fn into_draft(self, meanings: &Meanings) -> Draft {
        let ignored = meanings.wildcard.map(|code| self.codes.places_of(code)).unwrap_or_default();
        Draft {
            ignored,
            labels: self.labels,
            ..Draft::of(Board::of(self.codes.into_field(self.shape, &meanings.values)))
        }
    }
}

pub(in crate::read) struct Boards<'a> {
    scanner: Scanner<'a>,
    layout: Layout,
    finder: Finder,
    /// Boards that are complete. Several wait only while their symbols could still mean something else.
    held: VecDeque<Coded>,
    meanings: Option<Meanings>,
    has_ended: bool,
    /// Whether a board has been called a likely matrix, which is said once.
    has_hinted: bool,
}

impl<'a> Boards<'a> {
    pub fn new(input: Source<'a>, mut options: Options, layout: Layout) -> Self {
        let finder = match layout {
            Layout::Free | Layout::Any => Finder::Grids(Grids::new(false, layout == Layout::Free).into()),
            Layout::Expected(Shape::Grid { .. }) => Finder::Grids(Grids::new(true, false).into()),
            Layout::Cut(shape) | Layout::Expected(shape) => Finder::Shaped(Shaped::new(shape)),
            Layout::Cells(cells) => Finder::Shaped(Shaped::new(Shape::List(cells))),
        };
        options.packed_rows = matches!((&finder, layout), (Finder::Grids(_), _) | (_, Layout::Cut(_)));
        // Beside names, it can only be the colours of a picture.
        options.on.take_if(|_| options.state_names.is_some());
        let (scanner, held) = (Scanner::new(input, options), VecDeque::new());
        Self { scanner, layout, finder, held, meanings: None, has_ended: false, has_hinted: false }
    }

    fn find(&mut self) -> Result<Option<Coded>> {
        let (scanner, layout) = (&mut self.scanner, self.layout);
        let (cells, width) = match &mut self.finder {
            Finder::Grids(grids) => {
                let Some(grid) = grids.next(scanner)? else { return Ok(None) };
                (grid, None)
            }
            Finder::Shaped(shaped) => {
                let help = || {
                    matches!(layout, Layout::Cut(_)).then(|| phrase![Setting::Size, " is rows, then columns"])
                };
                if !shaped.start(scanner)? {
                    return Ok(None);
                }
                shaped::gather(scanner, shaped.shape, help)?
            }
        };
        let (found, count) = (Shape::grid(cells.rows(), cells.columns()), cells.rows() * cells.columns());
        let is_flat = cells.rows().min(cells.columns()) == 1;
        let shape = match (layout, width) {
            (Layout::Cells(_), Some(width @ 2..)) if width < count => Shape::grid(count / width, width),
            (Layout::Cells(_), _) => Shape::List(count),
            (Layout::Expected(shape), _) if is_flat && shape.places() == count => shape,
            _ => found,
        };
        let cells = if shape.extent() == found.extent() { cells } else { cells.wrapped(shape.extent().1)? };
        Ok(Some(Coded::new(cells, shape, scanner)))
    }

    fn has_meanings(&self) -> bool {
        self.meanings.as_ref().is_some_and(|known| known.values.len() == self.scanner.alphabet.len())
    }

    /// Reads one more board, or to the end.
    fn read_on(&mut self) -> Result<()> {
        match self.find()? {
            Some(board) => self.held.push_back(board),
            None if self.scanner.alphabet.len() > 0 => self.has_ended = true,
            None => {
                let error = Error::invalid("there is no board here: the text has no row of cells");
                return Err(error.with_help("a board is rows of cells, as in 1001/0110/0110/1001"));
            }
        }
        limits::at_most(self.held.len() as u64, limits::BOARDS as u64, "boards")?;
        if !self.has_meanings() && (self.has_ended || self.scanner.alphabet.is_settled()) {
            self.meanings = Some(self.scanner.alphabet.meanings()?);
        }
        Ok(())
    }
}

/// Whether a board is symmetric with an empty diagonal, and too large to be so by chance.
fn is_like_a_matrix(board: &PlaceValues) -> bool {
    const LEAST_SIDE: usize = 6;
    let (rows, columns) = board.shape().extent();
    let is_mirrored = |(place, value): (usize, u8)| {
        let (row, column) = (place / rows, place % rows);
        row != column && board.get(column * rows + row) == Some(value)
    };
    rows == columns && rows >= LEAST_SIDE && board.nonzero().all(is_mirrored) && board.sum() > 0
}

impl Parser for Boards<'_> {
    fn next(&mut self, remarks: &mut Vec<Remark>) -> Result<Option<Draft>> {
        while !self.has_ended && (self.held.is_empty() || !self.has_meanings()) {
            self.read_on()?;
        }
        remarks.append(&mut self.scanner.sheet.remarks);
        let draft = self
            .held
            .pop_front()
            .zip(self.meanings.as_ref())
            .map(|(board, meanings)| board.into_draft(meanings));
        let board = draft.as_ref().and_then(|draft| draft.board.as_ref());
        if self.layout == Layout::Free
            && !self.has_hinted
            && board.is_some_and(|board| is_like_a_matrix(board.place_values()))
        {
            self.has_hinted = true;
            let hint = "read as a board; if it is a graph's adjacency matrix, give it with ";
            remarks.push(Remark::new(phrase![hint, Setting::Graph]));
        }
        Ok(draft)
    }
}

/// At most one press grid for each shape; `None` where the text says that there is none.
pub(in crate::read) fn read_answers(
    text: &str,
    options: Options,
    shapes: impl Iterator<Item = Shape>,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Option<Draft>>> {
    let options = Options { are_presses: true, ..options };
    let (mut scanner, mut grids) = (Scanner::new(Source::of(text), options), Vec::new());
    for shape in shapes {
        if !shaped::start(&mut scanner)? {
            break;
        } else if scanner.sheet.ahead.row(0)?.is_some_and(|row| words::is_impossible(&row.text)) {
            scanner.sheet.take()?;
            grids.push(None);
        } else {
            shaped::skip_size_line(&mut scanner, shape)?;
            grids.push(Some(Coded::new(
                shaped::gather(&mut scanner, shape, || None)?.0,
                shape,
                &mut scanner,
            )));
        }
    }
    if shaped::start(&mut scanner)? {
        scanner.sheet.take()?;
        let message =
            format!("this row is left over after the presses for {}", counted(grids.len(), "board"));
        return Err(scanner.sheet.row.error(message));
    }
    remarks.append(&mut scanner.sheet.remarks);
    let meanings = scanner.alphabet.meanings()?;
    Ok(grids.into_iter().map(|grid| grid.map(|grid| grid.into_draft(&meanings))).collect())
}

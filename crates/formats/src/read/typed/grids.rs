//! Finds where grids end, from the text alone.
//!
//! A grid ends with the rows that its size line promises, with its line of slashes, or with its
//! brackets. Blank lines part grids that are square, or that a first line counts. Counted grids
//! with nothing between them share the rows equally.

use std::collections::VecDeque;

use super::first_line::{self, Count, FirstLine};
use super::scanner::{Scanner, measure};
use super::shaped;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Shape, ShapeExt};
use crate::read::doubt::either;
use crate::read::store::Store;
use crate::read::table::{Form, Next, Row};
use crate::wording::{Phrase, Setting, SettingExt, counted, phrase};

#[derive(Default)]
pub(super) struct Grids {
    /// Whether the rules tell what size to expect.
    is_expected: bool,
    /// Whether a row of 9 or 16 cells may be a square that was typed flat.
    doubts_flat: bool,
    count: Option<Count>,
    done: usize,
    /// The first line, if the boards have size lines.
    size_line: Option<Row>,
    /// Whether a blank line or a title ended the last grid.
    are_parted: bool,
    ready: VecDeque<Store>,
}

impl Grids {
    pub fn new(is_expected: bool, doubts_flat: bool) -> Self {
        Self { is_expected, doubts_flat, ..Self::default() }
    }

    pub fn next(&mut self, scanner: &mut Scanner) -> Result<Option<Store>> {
        let grid = self.ready.pop_front().map_or_else(|| self.read(scanner), |grid| Ok(Some(grid)));
        self.done += 1;
        grid
    }

    fn read(&mut self, scanner: &mut Scanner) -> Result<Option<Store>> {
        let mut more = scanner.sheet.start(self.is_expected || self.size_line.is_some())?;
        while more && self.done == 0 {
            match first_line::read(scanner)? {
                FirstLine::Count if self.count.is_none() => {
                    more = scanner.skip_line(self.is_expected)?;
                    self.count = Some(Count::new(scanner.sheet.row.excerpt(), scanner));
                }
                FirstLine::Row | FirstLine::Count => break,
                FirstLine::Size => {
                    self.size_line = scanner.sheet.ahead.row(0)?.cloned();
                    break;
                }
            }
        }
        self.count.iter().try_for_each(|count| count.check(self.done, more))?;
        if more && self.size_line.is_some() {
            return self.sized(scanner).map(Some);
        }
        let Some(first) = scanner.sheet.ahead.row(0)?.filter(|_| more).map(Row::excerpt) else {
            return Ok(None);
        };
        scanner.start_board(false);
        match self.count.as_ref().map_or(1, |count| count.boards) {
            1 => self.bare(scanner, &first).map(Some),
            _ => self.counted(scanner, &first).map(Some),
        }
    }

    /// A grid under a size line.
    fn sized(&mut self, scanner: &mut Scanner) -> Result<Store> {
        let (top, line) =
            (self.size_line.as_ref().expect("it is set"), scanner.sheet.ahead.row(0)?.expect("it is next"));
        // The side of the first square may count the squares too, as `5` does above five of 5 x 5.
        let may_count = self.count.as_ref().map_or(self.done == 1, |count| count.line.line == top.line);
        let is_row = |side: &usize| {
            measure(&line.text, &scanner.options).is_some_and(|row| row.are_states && row.width == *side)
        };
        let (number, side) =
            (line.line, may_count.then(|| top.lone_number()).flatten().filter(|&side| side > 1));
        let give_size = || phrase!["if there are several boards of one size, give it with ", Setting::Size];
        let (rows, columns) = match (side.filter(is_row), line.size()) {
            (Some(side), _) => {
                self.count = self.count.take().or_else(|| Some(Count::new(top.clone(), scanner)));
                return Ok(shaped::gather(scanner, Shape::grid(side, side), || Some(give_size()))?.0);
            }
            (None, Some(size)) => size,
            (None, None) => {
                return Err(line.error("more rows follow than the size line says").with_help(give_size()));
            }
        };
        Shape::grid(rows, columns).validate().map_err(|error| line.blame(error))?;
        if !scanner.skip_line(true)? {
            let (message, help) = match self.done {
                0 => (
                    "no rows follow this size line",
                    phrase!["a size alone goes after ", Setting::Lit, " or ", Setting::Size],
                ),
                _ => ("more rows follow than the size line says", give_size()),
            };
            return Err(scanner.sheet.row.error(message).with_help(help));
        }
        let help = || {
            Some(phrase![
                format!(
                    "line {number} was read as the size: rows, then columns; if it is none, remove it and give the "
                ),
                Setting::Size
            ])
        };
        Ok(shaped::gather(scanner, Shape::grid(rows, columns), help)?.0)
    }

    /// A grid under a line that counts them, which may prove to be all of them.
    fn counted(&mut self, scanner: &mut Scanner, first: &Row) -> Result<Store> {
        let (count, mut grid) = (self.count.as_ref().expect("there is a count"), Store::default());
        let mut end = block(scanner, &mut grid)?;
        while end == Next::Gap
            && (grid.rows() == 1 || self.are_parted)
            && scanner.sheet.skip_gaps()? == Next::Row
        {
            // A blank line follows each row.
            self.are_parted = true;
            end = block(scanner, &mut grid)?;
        }
        scanner.check_blanks(&grid, first)?;
        if end == Next::End || self.done > 0 || scanner.sheet.start(self.is_expected)? {
            return Ok(grid);
        }
        let (rows, columns, height) = (grid.rows(), grid.columns(), grid.rows() / count.boards);
        // Above one square, it is as likely the level's number.
        if !rows.is_multiple_of(count.boards) || height < 2 || rows == columns {
            let question = format!(
                "what this number is, above {} of {}",
                counted(rows, "row"),
                counted(columns, "cell")
            );
            let help = phrase![
                "if it counts boards, give their ",
                Setting::Size,
                "; if it is a row, mend its length"
            ];
            return Err(count.line.unclear(question, help));
        }
        self.ready = grid.split(height)?;
        Ok(self.ready.pop_front().expect("there are several"))
    }

    /// A grid with nothing above it that tells its size.
    fn bare(&mut self, scanner: &mut Scanner, first: &Row) -> Result<Store> {
        let (mut grid, mut gaps) = (Store::default(), 0);
        let mut end = block(scanner, &mut grid)?;
        // If this square were the top of a board, that would be no square. So no later row can join it.
        let (height, is_parted) = (grid.rows(), is_square(&grid) && matches!(end, Next::Gap | Next::Words));
        while !is_parted && end == Next::Gap && scanner.sheet.skip_gaps()? == Next::Row {
            gaps += 1;
            end = block(scanner, &mut grid)?;
        }
        // In one column, or typed by hand, a row of empty fields is a blank line.
        scanner.sheet.has_margins |= (grid.columns() == 1 || scanner.options.blank.is_some()) && gaps > 0;
        scanner.check_blanks(&grid, first)?;
        let is_closed = end == Next::End && (first.form != Form::Line || !self.are_parted);
        let are_gaps_idle = gaps == 0 || is_square(&grid) || gaps + 1 == grid.rows();
        // A footer that is rather a mistyped row is refused here, before the board above it is answered.
        let is_cut_short = (end == Next::Words || !is_parted && !is_closed && end != Next::Nothing)
            && scanner.sheet.start(self.is_expected)?
            && scanner.sheet.ahead.row(0)?.is_some_and(|next| next.form == Form::Line && !is_parted);
        if !are_gaps_idle || is_cut_short || self.are_parted && !is_closed && !(is_square(&grid) && gaps == 0)
        {
            let between = if end == Next::Words { "the words part" } else { "the blank lines part" };
            return Err(first.unclear(
                format!("whether {between} boards, since these rows make no square"),
                sizes(&grid, height),
            ));
        }
        self.check_flat(&grid, first)?;
        self.are_parted = is_parted;
        Ok(grid)
    }

    /// Refuses one line of cells that may as well be several rows.
    fn check_flat(&self, grid: &Store, first: &Row) -> Result<()> {
        if grid.rows().min(grid.columns()) > 1 || !matches!(first.form, Form::Line | Form::List) {
            return Ok(());
        }
        let cells = grid.rows() * grid.columns();
        let (side, size) = (cells.isqrt(), |rows: usize| format!("{rows}x{}", cells / rows));
        let is_pair = |part: &str| part.trim().len() == "1,0".len() && part.contains(',');
        if self.doubts_flat && side > 2 && side * side == cells {
            let question = format!("whether these {cells} cells are a square, or lie in one line");
            Err(first.unclear(question, either(Setting::Size, size(side), size(grid.rows()))))
        } else if first.text.contains(';') && first.text.split(';').all(is_pair) {
            let question = "whether the commas are decimal points, or the semicolons end rows";
            Err(first.unclear(question, "write / between rows, or leave out the decimals"))
        } else {
            Ok(())
        }
    }
}

/// Adds the next row and those that follow with no gap, and says what ended them.
fn block(scanner: &mut Scanner, grid: &mut Store) -> Result<Next> {
    let above = grid.rows();
    loop {
        scanner.take()?;
        if grid.rows() > 0 && scanner.codes.len() != grid.columns() {
            scanner.check_spaces(grid)?;
            return Err(scanner.sheet.row.blame(ragged(scanner.codes.len(), grid, grid.rows() == above)));
        }
        grid.push(&scanner.codes).map_err(|error| scanner.sheet.row.blame(error))?;
        match scanner.sheet.next()? {
            Next::Row => {}
            end => return Ok(end),
        }
    }
}

fn is_square(grid: &Store) -> bool {
    grid.rows() == grid.columns() && grid.rows() > 1
}

/// The sizes that would settle a grid whose first block has this height.
fn sizes(grid: &Store, height: usize) -> Phrase {
    let size = |rows| Setting::Size.with(format!("{rows}x{}", grid.columns()));
    match height < grid.rows() && grid.rows().is_multiple_of(height) {
        true => phrase!["say so with ", size(height), " for several, or ", size(grid.rows()), " for one"],
        false => phrase!["give the boards' ", Setting::Size, ", or a size line above each"],
    }
}

fn ragged(cells: usize, grid: &Store, follows_gap: bool) -> Error {
    let (width, above) = (grid.columns(), if grid.rows() == 1 { "row above has" } else { "rows above have" });
    let error = Error::invalid(format!("this row has {}, but the {above} {width}", counted(cells, "cell")));
    let preset = |name| Setting::Preset.with(name);
    let help = match (grid.rows(), width, cells) {
        _ if follows_gap => "if a new board starts here, give each board a size line".into(),
        (1, 4, 5) | (1, 5, 6) => {
            phrase!["if this is a hexagon, add ", preset("arrow-hard"), " or ", preset("arrow-expert")]
        }
        (3, 3, 12) => phrase!["if this is a cube, add ", preset("cube")],
        _ => return error,
    };
    error.with_help(help)
}

//! Finds where grids end, from the text alone.
//!
//! A grid ends with the rows that its size line promises, with its line of slashes, or with its
//! brackets. Blank lines part grids that are square, or that a first line counts. Counted grids
//! with nothing between them share the rows equally.

use std::collections::VecDeque;

use super::first_line::{self, Count, FirstLine};
use super::scanner::{Scanner, measure};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Shape, ShapeExt};
use crate::read::store::Store;
use crate::read::table::{Declared, Form, Next, Row, unclear_blanks};
use crate::wording::{Phrase, Setting, SettingExt, counted, phrase};

#[derive(Default)]
pub(super) struct Grids {
    /// Whether the rules tell what size to expect.
    is_expected: bool,
    /// Whether a row of 9 or 16 cells may be a square that was typed flat.
    doubts_flat: bool,
    /// `None` until the text has begun.
    first_line: Option<FirstLine>,
    count: Option<Count>,
    done: usize,
    /// The last size line, and its size.
    size: Option<(Row, (usize, usize))>,
    /// Whether a blank line or a title ended the last grid.
    are_parted: bool,
    ready: VecDeque<Store>,
}

impl Grids {
    pub fn new(is_expected: bool, doubts_flat: bool) -> Self {
        Self { is_expected, doubts_flat, ..Self::default() }
    }

    pub fn next(&mut self, scanner: &mut Scanner) -> Result<Option<Store>> {
        if self.ready.is_empty() {
            self.read(scanner)?;
        }
        self.done += 1;
        Ok(self.ready.pop_front())
    }

    /// Makes one grid ready or more, unless the text has ended.
    fn read(&mut self, scanner: &mut Scanner) -> Result<()> {
        let mut more = scanner.sheet.start(self.is_expected || self.size.is_some())?;
        if more && self.first_line.is_none() {
            let first_line = *self.first_line.insert(first_line::read(scanner)?);
            if matches!(first_line, FirstLine::Count | FirstLine::CountOfSized) {
                let line;
                (line, more) = scanner.take_line(self.is_expected)?;
                self.count = Some(Count::new(line, scanner));
            }
        }
        self.count.iter().try_for_each(|count| count.check(self.done, more))?;
        let Some(first) = scanner.sheet.ahead.row(0)?.filter(|_| more) else { return Ok(()) };
        let first = first.excerpt();
        scanner.start_board();
        match (self.first_line, first.declared) {
            (Some(FirstLine::Size | FirstLine::CountOfSized), _) => self.sized(scanner, first),
            (_, Some(size)) => self.declared(scanner, &first, size),
            (Some(FirstLine::Count), None) => self.counted(scanner, &first),
            (_, None) => self.bare(scanner, &first),
        }
    }

    fn sized(&mut self, scanner: &mut Scanner, first: Row) -> Result<()> {
        match (self.size.as_ref(), next_size(scanner, self.size.as_ref().map(|(_, size)| size.1))?) {
            (_, Some((rows, columns))) => {
                if rows.max(columns) == usize::MAX {
                    let error =
                        Error::too_large(format!("this size is more than the limit of {}", limits::SIDE));
                    return Err(first.blame(error));
                }
                Shape::grid(rows, columns).validate().map_err(|error| first.blame(error))?;
                self.size = Some((scanner.take_line(true)?.0, (rows, columns)));
            }
            // The side of the first square may count the squares too, as `5` does above five of 5 x 5.
            (Some((line, _)), None)
                if self.first_line == Some(FirstLine::Size)
                    && line.lone_number() > Some(1)
                    && (self.done == 1 || self.count.is_some()) =>
            {
                self.count = self.count.take().or_else(|| Some(Count::new(line.clone(), scanner)));
            }
            (size, None) => {
                let rows = counted(size.map_or(0, |(_, size)| size.0), "row");
                let error = Error::invalid(format!("the size line says {rows}, but more follow"));
                return Err(first.blame(error.with_help(give_size())));
            }
        }
        let (size_line, (rows, columns)) =
            self.size.as_ref().map(|(line, size)| (line, *size)).expect("it is set");
        let mut grid = Store::default();
        while grid.rows() < rows {
            if !scanner.goes_on()? {
                return Err(size_line.blame(too_few_rows(rows, grid.rows())));
            }
            scanner.take()?;
            let (width, row) = (scanner.codes.len(), &scanner.sheet.row);
            if width != columns && (grid.rows() > 0 || width != rows * columns) {
                let (found, line) = (counted(width, "cell"), size_line.line);
                let error = Error::invalid(format!(
                    "this row has {found}, but the size on line {line} says {columns}"
                ));
                let help = (grid.rows() == 0 && width == rows).then_some("a size line is rows, then columns");
                return Err(row.blame(help.into_iter().fold(error, Error::with_help)));
            }
            scanner
                .codes
                .chunks(columns)
                .try_for_each(|codes| grid.push(codes))
                .map_err(|error| row.blame(error))?;
        }
        // Slashes show where the board was meant to end.
        if size_line.form == Form::Part
            && scanner.sheet.next()? == Next::Row
            && next_size(scanner, Some(columns))?.is_none()
        {
            return self.read(scanner);
        }
        self.ready.push_back(grid);
        Ok(())
    }

    /// Cuts an array's cells as its declaration says.
    fn declared(&mut self, scanner: &mut Scanner, first: &Row, size: Declared) -> Result<()> {
        let mut cells = Vec::new();
        while scanner.sheet.next()? == Next::Row {
            scanner.take()?;
            cells.extend(&scanner.codes);
            limits::at_most(cells.len() as u64, limits::HELD_BYTES as u64, "cells in an array")?;
        }
        let (rows, columns) = (size.rows.unwrap_or(cells.len().div_ceil(size.columns)), size.columns);
        let each = rows.saturating_mul(columns);
        if cells.len() != each && !(size.several && cells.len().is_multiple_of(each)) {
            let held = counted(cells.len(), "cell");
            let error =
                Error::invalid(format!("the array is declared as {rows} x {columns}, but holds {held}"));
            return Err(first.blame(
                error.with_help(phrase!["write out every cell, or give the board's ", Setting::Size]),
            ));
        }
        self.ready = cells.chunks(each).map(|grid| Store::of(grid, columns)).collect::<Result<_>>()?;
        Ok(())
    }

    /// A grid under a line that counts them, which may prove to be all of them.
    fn counted(&mut self, scanner: &mut Scanner, first: &Row) -> Result<()> {
        let count = self.count.as_ref().expect("there is a count");
        if count.boards == 1 {
            return self.bare(scanner, first);
        }
        // A number that could be a row, and counts nothing, was a row of the wrong length.
        let as_row =
            measure(&count.line.text, &scanner.options).filter(|row| row.are_states && self.done == 0);
        let mut grid = Store::default();
        let mut end = block(scanner, &mut grid)?;
        while end == Next::Gap
            && (grid.rows() == 1 || self.are_parted)
            && scanner.sheet.skip_gaps()? == Next::Row
        {
            // A blank line follows each row.
            self.are_parted = true;
            end = block(scanner, &mut grid)?;
        }
        check_blanks(scanner, &grid, first)?;
        if end == Next::End || self.done > 0 || scanner.sheet.start(self.is_expected)? {
            self.ready.push_back(grid);
            return Ok(());
        }
        let (rows, columns, height) = (grid.rows(), grid.columns(), grid.rows() / count.boards);
        // Above one square, it is as likely the level's number.
        if !rows.is_multiple_of(count.boards) || height < 2 || rows == columns {
            let (rows, cells) = (counted(rows, "row"), counted(columns, "cell"));
            let error = Error::invalid(format!("cannot tell what this number is, above {rows} of {cells}"));
            let error = count.line.blame(error.with_help(phrase![
                "if it counts boards, give their ",
                Setting::Size,
                "; if not, remove it"
            ]));
            return Err(as_row.map_or(error, |above| first.blame(ragged(columns, (1, above.width)))));
        }
        self.ready = grid.split(height)?;
        Ok(())
    }

    /// A grid with nothing above it that tells its size.
    fn bare(&mut self, scanner: &mut Scanner, first: &Row) -> Result<()> {
        let (mut grid, mut gaps) = (Store::default(), Vec::new());
        let mut end = block(scanner, &mut grid)?;
        // If this square were the top of a board, that would be no square. So no later row can join it.
        let is_parted = is_square(&grid) && matches!(end, Next::Gap | Next::Words);
        while !is_parted && end == Next::Gap && scanner.sheet.skip_gaps()? == Next::Row {
            gaps.push(grid.rows());
            end = block(scanner, &mut grid)?;
        }
        // In one column, or typed by hand, a row of empty fields is a blank line.
        scanner.sheet.has_margins |=
            (grid.columns() == 1 || scanner.options.blank.is_some()) && !gaps.is_empty();
        check_blanks(scanner, &grid, first)?;
        let is_closed = end == Next::End && (first.form != Form::Line || !self.are_parted);
        let are_gaps_idle = gaps.is_empty() || is_square(&grid) || gaps.len() + 1 == grid.rows();
        let is_cut_short = !is_parted
            && !is_closed
            && end != Next::Nothing
            && scanner.sheet.start(self.is_expected)?
            && scanner.sheet.ahead.row(0)?.is_some_and(|next| next.form == Form::Line);
        if is_cut_short && end == Next::Words {
            let error =
                Error::invalid("a line of words parts these rows from the next, but they make no square");
            return Err(first.blame(error.with_help(give_size())));
        }
        if !are_gaps_idle
            || is_cut_short
            || self.are_parted && !is_closed && !(is_square(&grid) && gaps.is_empty())
        {
            return Err(first.blame(unclear_gap(&grid, gaps.first().copied())));
        }
        if end == Next::Words && is_parted {
            // A footer that is rather a mistyped row is refused before the board above it is answered.
            scanner.sheet.start(self.is_expected)?;
        }
        self.check_flat(&grid, first)?;
        self.are_parted = is_parted;
        self.ready.push_back(grid);
        Ok(())
    }

    /// Refuses one line of cells that may as well be several rows.
    fn check_flat(&self, grid: &Store, first: &Row) -> Result<()> {
        let cells = grid.rows() * grid.columns();
        let is_flat = grid.rows().min(grid.columns()) == 1 && matches!(first.form, Form::Line | Form::List);
        let side = cells.isqrt();
        if is_flat && self.doubts_flat && side > 2 && side * side == cells {
            let size = |rows: usize| Setting::Size.with(format!("{rows}x{}", cells / rows));
            let error = Error::invalid(format!(
                "cannot tell whether these {cells} cells are a square, or lie in one line"
            ));
            return Err(first.blame(error.with_help(phrase![
                "say so with ",
                size(side),
                " or ",
                size(grid.rows())
            ])));
        }
        if is_flat
            && grid.rows() == 1
            && first.text.contains(';')
            && first.text.split(';').all(|part| part.trim().len() == "1,0".len() && part.contains(','))
        {
            let error = Error::invalid(
                "cannot tell whether the commas are decimal points, or the semicolons end rows",
            );
            return Err(first.blame(error.with_help("write / between rows, or leave out the decimals")));
        }
        Ok(())
    }
}

/// The size that the next row gives, unless it is rather one more row of a board this wide.
fn next_size(scanner: &mut Scanner, width: Option<usize>) -> Result<Option<(usize, usize)>> {
    let (ahead, options) = (&mut scanner.sheet.ahead, &scanner.options);
    let Some((row, (rows, columns))) = ahead.row(0)?.and_then(|row| Some((row, row.size()?))) else {
        return Ok(None);
    };
    let is_row = measure(&row.text, options).is_some_and(|row| row.are_states && Some(row.width) == width);
    let is_announced = |next: &Row| {
        next.has_words
            || measure(&next.text, options)
                .is_some_and(|next| [columns, rows.saturating_mul(columns)].contains(&next.width))
    };
    Ok((!is_row || ahead.row(1)?.is_some_and(is_announced)).then_some((rows, columns)))
}

/// Adds the next row and those that follow with no gap, and says what ended them.
fn block(scanner: &mut Scanner, grid: &mut Store) -> Result<Next> {
    let above = grid.rows();
    loop {
        scanner.take()?;
        if grid.rows() > 0 && scanner.codes.len() != grid.columns() {
            scanner.check_spaces(grid)?;
            let error = ragged(scanner.codes.len(), (grid.rows(), grid.columns()));
            let help =
                (grid.rows() == above).then_some("if a new board starts here, give each board a size line");
            return Err(scanner.sheet.row.blame(help.into_iter().fold(error, Error::with_help)));
        }
        grid.push(&scanner.codes).map_err(|error| scanner.sheet.row.blame(error))?;
        match scanner.sheet.next()? {
            Next::Row => {}
            end => return Ok(end),
        }
    }
}

/// Refuses a grid whose spaces or empty fields may be cells.
fn check_blanks(scanner: &Scanner, grid: &Store, first: &Row) -> Result<()> {
    let is_named = scanner.sheet.head.names.is_some() && scanner.sheet.head.label.is_some();
    if scanner.sheet.has_margins
        && !is_named
        && (!scanner.alphabet.has_off() || scanner.options.blank.is_some())
    {
        return Err(unclear_blanks(first));
    }
    scanner.check_grid(first)?;
    scanner.check_spaces(grid)
}

fn is_square(grid: &Store) -> bool {
    grid.rows() == grid.columns() && grid.rows() > 1
}

fn give_size() -> Phrase {
    phrase!["if there are several boards of one size, give it with ", Setting::Size]
}

/// `height` is that of the first block, if the grid has several.
fn unclear_gap(grid: &Store, height: Option<usize>) -> Error {
    let size = |rows| Setting::Size.with(format!("{rows}x{}", grid.columns()));
    let help = match height.filter(|&height| grid.rows().is_multiple_of(height)) {
        Some(height) => {
            phrase!["say so with ", size(height), " for several, or ", size(grid.rows()), " for one"]
        }
        None => phrase!["give the boards' ", Setting::Size, ", or a size line above each"],
    };
    Error::invalid("cannot tell whether the blank lines part boards, since these rows make no square")
        .with_help(help)
}

fn too_few_rows(promised: usize, found: usize) -> Error {
    let follow = if found == 1 { "follows" } else { "follow" };
    let error =
        Error::invalid(format!("the size line says {}, but {found} {follow}", counted(promised, "row")));
    error.with_help(match found {
        0 => phrase!["a size alone goes after ", Setting::Lit, " or ", Setting::Size],
        _ => phrase!["if this is no size line, remove it and give the ", Setting::Size],
    })
}

fn ragged(cells: usize, (rows, width): (usize, usize)) -> Error {
    let above = if rows == 1 { "row above has" } else { "rows above have" };
    let error = Error::invalid(format!("this row has {}, but the {above} {width}", counted(cells, "cell")));
    let preset = |name| Setting::Preset.with(name);
    match (rows, width, cells) {
        (1, 4, 5) => error.with_help(phrase![
            "if this is a hexagon, add ",
            preset("arrow-hard"),
            " or ",
            preset("arrow-expert")
        ]),
        (3, 3, 12) => error.with_help(phrase!["if this is a cube, add ", preset("cube")]),
        _ => error,
    }
}

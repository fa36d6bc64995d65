//! Ways of writing that are put into the plain one before a line is split into cells.

use super::cells::one_cell;
use super::options::Options;
use crate::read::decimal;

/// Undoes what web pages, word processors and East Asian keyboards do to plain text.
pub(super) fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => {
            return None;
        }
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0)?,
        '、' => ',',
        '│' | '┃' | '║' => '|',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\t' => '\t',
        space if space.is_whitespace() => ' ',
        other => other,
    })
}

/// The cells of a line that has each in a box of its own, as in `[X] [ ]`. An empty box is a dot.
pub(super) fn unboxed(line: &str, options: &Options) -> Option<String> {
    let (mut rest, mut cells) = (line.trim(), String::new());
    if rest == "[]" || !rest.starts_with(|open| matches!(open, '[' | '(') && !options.lights(open)) {
        return None;
    }
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix('/') {
            cells.push('/');
            rest = after.trim_start();
            continue;
        }
        let (inside, after) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']')?,
            None => rest.strip_prefix('(')?.split_once(')')?,
        };
        let cell = if inside.trim().is_empty() { "." } else { inside.trim() };
        if cell.contains([',', '[', '(']) {
            return None;
        }
        one_cell(cell, options, !options.written_apart())?;
        cells.extend([cell, " "]);
        rest = after.trim_start_matches([' ', '\t', ',']);
    }
    Some(cells)
}

/// The size in a declaration such as `int board[3][4] =`.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    /// `None` if it is left out, or is a name.
    pub rows: Option<usize>,
    pub columns: usize,
    /// Whether there is a third index, which counts boards.
    pub several: bool,
}

pub(super) fn declared(line: &str) -> Option<Declared> {
    let (name, indices) = line.split_once('=')?.0.trim().strip_suffix(']')?.split_once('[')?;
    // Without a type before the name, it is an assignment to one item.
    name.split_whitespace().nth(1)?;
    let side = |side: &str| side.trim_matches([']', ' ']).parse().ok().filter(|&side| side > 0);
    let mut sides = indices.rsplit('[');
    let (columns, rows) = (side(sides.next()?)?, side(sides.next()?));
    Some(Declared { rows, columns, several: sides.next().is_some() })
}

/// The rows of a line such as `101,100,001`: runs of cells, all of one length. Spaces part them only
/// if they make a square, since long rows are often written in groups.
pub(super) fn packed_rows<'t>(line: &'t str, options: &Options) -> Option<Vec<&'t str>> {
    let line = line.trim_matches([' ', ',', ';']);
    let separator = [';', ',', ' '].into_iter().find(|&c| line.contains(c) && !options.lights(c))?;
    let runs = line.split(separator).map(|run| run.trim_matches([' ', '"', '\'']));
    let length = runs.clone().next()?.chars().count();
    let is_run = |run: &str| {
        let is_decimal = decimal::parse(run).is_some() && !run.bytes().all(|byte| byte.is_ascii_digit());
        run.chars().count() == length
            && !run.contains([' ', '\t', ',', ';', '|'])
            && !is_decimal
            && one_cell(run, options, true).is_none()
    };
    let is_board = length > 1 && runs.clone().all(is_run);
    is_board
        .then(|| runs.collect())
        .filter(|runs: &Vec<_>| separator != ' ' || runs.len() == length && length > 2)
}

/// The rows of a line such as `1,0,1;0,1,0`: parts that each have the same number of cells, two or more.
pub(super) fn semicolon_rows<'t>(line: &'t str, options: &Options) -> Option<Vec<&'t str>> {
    let line = line.trim_matches([' ', ';']);
    if !line.contains(';') || options.lights(';') || line.contains('"') {
        return None;
    }
    let width = |part: &str| part.split([',', ' ']).filter(|cell| !cell.is_empty()).count();
    let first = width(line.split(';').next()?);
    (first > 1 && line.split(';').all(|part| width(part) == first))
        .then(|| line.split(';').map(str::trim).collect())
}

/// Whether each of these parts is also a whole number with a decimal comma, as `1,0` is.
pub(super) fn are_decimals(parts: &[&str], options: &Options) -> bool {
    parts.iter().all(|part| one_cell(part, options, false).is_some())
}

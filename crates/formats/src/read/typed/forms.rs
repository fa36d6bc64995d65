//! Boards that are typed in boxes, or on one line without slashes.

use super::cells::one_cell;
use super::options::Options;
use crate::read::table::size_of;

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

/// What parts a line such as `101,100,001` or `1,0,1;0,1,0` into rows, where it cannot be parting cells.
pub(super) fn row_separator(line: &str, options: &Options) -> Option<char> {
    let separator = [';', ','].into_iter().find(|&c| line.contains(c) && !options.lights(c))?;
    let parts = line.trim_matches([' ', separator]).split(separator);
    let (first, count) = (parts.clone().next()?, parts.clone().count());
    let cells = |part: &str| part.split([',', ' ']).filter(|cell| !cell.is_empty()).count();
    if separator == ';' && cells(first) > 1 && !line.contains('"') {
        // `1,0` is also a number with a decimal comma.
        let is_decimal = |part: &str| one_cell(part.trim(), options, false).is_some();
        let are_rows = !parts.clone().all(is_decimal);
        return (count > 1 && are_rows && parts.clone().all(|part| cells(part) == cells(first)))
            .then_some(';');
    }
    let length = |run: &str| {
        let run = run.trim_matches([' ', '"', '\'']);
        let is_decimal = run.parse::<f64>().is_ok() && !run.bytes().all(|byte| byte.is_ascii_digit());
        let is_run =
            one_cell(run, options, true).is_none() && !is_decimal && !run.contains([' ', '\t', ',', '|']);
        is_run.then(|| run.chars().count())
    };
    let width = length(first).filter(|&width| width > 1 && count > 1 && !options.written_apart())?;
    (size_of(line).is_none() && parts.clone().all(|run| length(run) == Some(width))).then_some(separator)
}

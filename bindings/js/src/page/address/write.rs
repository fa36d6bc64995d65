//! The shortest parameters that read back as a puzzle.

use fliptile::{Preset, Shape, Stencil, Value, format};

use super::read::read_link;
use super::reading::{Parameters, parameter};
use crate::page::problem::Result;
use crate::page::puzzle::{Cells, Puzzle, Target};

pub fn write(puzzle: &Puzzle) -> Result<Parameters> {
    let game = puzzle.game()?;
    if puzzle.table.is_some() {
        return Ok(vec![parameter("board", file(&game)?.trim_end())]);
    }
    let mut parameters = Parameters::from_iter(board(puzzle, game.rules().shape()));
    parameters.extend(rules(puzzle));
    if !puzzle.broken.is_empty() {
        parameters.push(parameter("broken", puzzle.broken_in(&game).join("/")));
    }
    let preset = puzzle.preset.as_deref().map(str::parse::<Preset>).transpose()?;
    let has_free_cells = (0..puzzle.cells.len()).any(|cell| game.rules().is_ignored(cell));
    if has_free_cells || *game.goal() != preset.map(|preset| preset.goal()).unwrap_or_default() {
        parameters.push(parameter("goal", typed(&puzzle.goal, puzzle, game.rules().shape())));
    }
    // The first row of a few narrow boards could be a size line, as in 1/1.
    let reads_back = |read: &Puzzle| read.cells == puzzle.cells && read.goal == puzzle.goal;
    if !read_link(parameters.clone()).is_ok_and(|reading| reads_back(&reading.puzzle)) {
        parameters.push(parameter("size-line", "no"));
    }
    Ok(parameters)
}

/// A JSON puzzle file.
pub fn file(game: &fliptile::Puzzle) -> Result<String> {
    let mut text = Vec::new();
    format::write_puzzle(&mut text, game)?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// The preset, or else whatever differs from Lights Out; but no broken buttons, which need one size.
pub(super) fn rules(puzzle: &Puzzle) -> Parameters {
    let mut all = vec![puzzle.preset.as_ref().map(|name| parameter("preset", name))];
    if let (None, Some(grid)) = (&puzzle.preset, &puzzle.grid) {
        let stencil = grid.stencil.parse::<Stencil>().ok().filter(|stencil| *stencil != Stencil::PLUS);
        all.extend([
            stencil.map(|stencil| parameter("stencil", stencil)),
            grid.wrap
                .as_ref()
                .map(|surface| parameter("wrap", if surface == "torus" { "" } else { surface })),
            (puzzle.states != 2).then(|| parameter("states", puzzle.states)),
        ]);
    }
    all.extend([
        (puzzle.first_state != 0).then(|| parameter("first-state", puzzle.first_state)),
        puzzle.two_way.then(|| parameter("two-way", "")),
        puzzle.neighbours_only.then(|| parameter("neighbours-only", "")),
    ]);
    all.into_iter().flatten().collect()
}

fn board(puzzle: &Puzzle, shape: Shape) -> Option<(String, String)> {
    if let Some(id) = &puzzle.flip {
        return Some(parameter("board", game_id(id, &puzzle.cells)));
    }
    let is_all = |state| puzzle.cells.iter().all(|&cell| cell == Some(state));
    match puzzle.grid.as_ref().map(|grid| format!("{}x{}", grid.rows, grid.columns)) {
        _ if is_all(0) && puzzle.preset.is_some() => None,
        Some(size) if is_all(0) => Some(parameter("size", size)),
        Some(size) if is_all(1) => Some(parameter("lit", size)),
        _ => {
            let cells = Target::Pattern(puzzle.cells.iter().map(|cell| cell.map(Into::into)).collect());
            Some(parameter("board", typed(&cells, puzzle, shape)))
        }
    }
}

/// A goal's name, or rows of cells with `/` between them.
fn typed(cells: &Target, puzzle: &Puzzle, shape: Shape) -> String {
    let word = |value| match value {
        Value::Number(state) => state.to_string(),
        Value::Text(text) => text,
        _ => "_".into(),
    };
    let mut cells = match cells.value(puzzle.first_state) {
        Value::List(cells) => cells.into_iter().map(word),
        name => return word(name),
    };
    let between = if u16::from(puzzle.states) + u16::from(puzzle.first_state) > 10 { "," } else { "" };
    let rows = shape.row_lengths().map(|length| Vec::from_iter(cells.by_ref().take(length)).join(between));
    Vec::from_iter(rows).join("/")
}

/// The ID with these cells after its comma: four to a hex digit, high bit first.
fn game_id(id: &str, cells: &Cells) -> String {
    let buttons = id.rsplit_once(',').map_or(id, |(buttons, _)| buttons);
    let digit = |four: &[Option<u8>]| {
        let value = four.iter().zip([8, 4, 2, 1]).map(|(cell, bit)| cell.unwrap_or(0) * bit).sum::<u8>();
        format!("{value:x}")
    };
    format!("{buttons},{}", cells.chunks(4).map(digit).collect::<String>())
}

//! Writes the shortest parameters that read back as a puzzle.

use super::read::{Parameters, read};
use crate::error::Result;
use crate::puzzle::{Goal, GoalExt, Level, Puzzle, PuzzleExt, Rules, RulesExt, Shape, Stencil};
use crate::settings::state_names;
use crate::write::{LevelFile, listed_preset, write_report};

/// The parameters of a link to the puzzle, with its name and its par last. A level's solution is left out.
/// They are settings if those can say it all, and else its puzzle file.
///
/// # Errors
/// If no puzzle file can hold the puzzle.
pub fn write(puzzle: &Puzzle) -> Result<Parameters> {
    let mut bare = puzzle.clone();
    bare.set_level(Level::default());
    let whole = file(&bare)?;
    let reads_back =
        |link: &Parameters| read(link).and_then(|(again, _)| file(&again)).is_ok_and(|again| again == whole);
    let mut link = settings(&bare);
    // The first row of a few narrow boards could be a size line, as in 1/1.
    if !reads_back(&link) {
        link.push(("size-line".into(), "no".into()));
        if !reads_back(&link) {
            link = vec![("board".into(), whole)];
        }
    }
    link.extend(puzzle.name().map(|name| ("name".into(), name.into())));
    link.extend(puzzle.stated_par().map(|par| ("par".into(), par.to_string())));
    Ok(link)
}

fn file(puzzle: &Puzzle) -> Result<String> {
    let mut json = Vec::new();
    write_report(&mut json, &LevelFile::whole(puzzle)?)?;
    Ok(String::from_utf8_lossy(&json).trim_end().into())
}

/// Whatever differs from Lights Out, or from the preset. Only the names of cells and buttons have no place here.
fn settings(puzzle: &Puzzle) -> Parameters {
    let (rules, mut link) = (puzzle.rules(), Parameters::new());
    let mut state = |name: &str, value: Option<String>| link.extend(value.map(|value| (name.into(), value)));
    let yes = |holds: bool| holds.then(String::new);
    let (preset, spares_own_cell) = listed_preset(rules).unzip();
    let is_all = |state| puzzle.board().values().all(|cell| cell == Some(state));
    match rules.shape() {
        _ if preset.is_some() && is_all(0) => {}
        Shape::Grid { rows, columns } if rules.stencil().is_some() && (is_all(0) || is_all(1)) => {
            state(if is_all(0) { "size" } else { "lit" }, Some(format!("{rows}x{columns}")));
        }
        _ if rules.stencil().is_none() && preset.is_none() => state("board", game_id(puzzle)),
        _ => state("board", Some(typed(rules, &|cell| puzzle.board().get(cell).map(|own| word(rules, own))))),
    }
    state("preset", preset.map(|preset| preset.name().into()));
    state("stencil", rules.stencil().filter(|&stencil| *stencil != Stencil::PLUS).map(ToString::to_string));
    state("wrap", rules.surface().map(|surface| surface.to_string().replace("torus", "")));
    let has_own_states = rules.states() > 2 && preset.is_none() && rules.state_names().is_none();
    state("states", has_own_states.then(|| rules.states().to_string()));
    state("state-names", rules.state_names().map(|names| names.join(",")));
    state("first-state", (rules.first_state() > 0).then(|| rules.first_state().to_string()));
    state("two-way", yes(rules.is_two_way()));
    state("neighbours-only", yes(spares_own_cell.unwrap_or(rules.is_neighbours_only())));
    state("only", rules.only().map(|only| only.name().into()));
    state("stops", yes(rules.has_stops()));
    state("broken", Some(broken(rules)).filter(|list| !list.is_empty()));
    state("costs", rules.has_costs().then(|| costs(rules)));
    let usual = preset.map(|preset| preset.goal()).unwrap_or_default();
    state("goal", (*puzzle.goal() != usual || rules.ignored().is_some()).then(|| goal(puzzle)));
    link
}

fn word(rules: &Rules, state: u8) -> String {
    rules
        .state_names()
        .map_or_else(|| rules.written(state).to_string(), |names| names[usize::from(state)].clone())
}

/// Cells are run together if each is one character.
fn typed(rules: &Rules, cell: &dyn Fn(usize) -> Option<String>) -> String {
    let are_characters =
        rules.state_names().map_or(rules.written(rules.states() - 1) < 10, state_names::are_characters);
    in_rows(rules.shape(), if are_characters { "" } else { "," }, cell)
}

/// With `/` between the rows, and `_` for a place that has no word.
fn in_rows(shape: Shape, between: &str, word: &dyn Fn(usize) -> Option<String>) -> String {
    let mut text = String::new();
    for place in 0..shape.places() {
        if place > 0 {
            text += if shape.row_and_column(place).1 == 0 { "/" } else { between };
        }
        text += word(place).as_deref().unwrap_or("_");
    }
    text
}

fn goal(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let ending = puzzle.goal().endings(rules.states()).next().expect("every goal has an ending");
    let wanted = |cell| if rules.is_ignored(cell) { "?".into() } else { word(rules, ending.state(cell)) };
    match (puzzle.goal(), rules.ignored()) {
        (Goal::Uniform, _) => "uniform".into(),
        (Goal::Board(_), _) | (_, Some(_)) => {
            typed(rules, &|cell| puzzle.board().get(cell).map(|_| wanted(cell)))
        }
        (Goal::Off, _) if rules.state_names().is_none() => "off".into(),
        (Goal::On, _) if rules.state_names().is_none() => "on".into(),
        _ => wanted(0),
    }
}

fn broken(rules: &Rules) -> String {
    let shape = rules.button_shape();
    let point = |button: usize| match (shape, shape.row_and_column(button)) {
        (Shape::List(_), _) => (button + 1).to_string(),
        (_, (row, column)) => format!("{},{}", row + 1, column + 1),
    };
    Vec::from_iter((0..shape.places()).filter(|&button| rules.is_broken(button)).map(point)).join("/")
}

fn costs(rules: &Rules) -> String {
    let cost =
        |place| (rules.has_button(place) || rules.is_broken(place)).then(|| rules.cost_of(place).to_string());
    in_rows(rules.button_shape(), ",", &cost)
}

/// Simon Tatham's Flip writes `WxH:MATRIX,GRID`, where both parts are bits, four to a hex digit, high bit first.
fn game_id(puzzle: &Puzzle) -> Option<String> {
    let rules = puzzle.rules();
    let Shape::Grid { rows, columns } = rules.button_shape() else { return None };
    let (cells, mended) = (rows * columns, rules.to_builder().mended().build().ok()?);
    let mut matrix = vec![0; cells * cells];
    for button in 0..cells {
        mended.steps_of(button).iter().for_each(|&(cell, _)| matrix[button * cells + cell] = 1);
    }
    let hex = |bits: &[u8]| -> String {
        let digit =
            |four: &[u8]| (0..4).fold(0, |digit, at| 2 * digit + four.get(at).map_or(0, |bit| bit & 1));
        bits.chunks(4).filter_map(|four| char::from_digit(digit(four).into(), 16)).collect()
    };
    Some(format!("{columns}x{rows}:{},{}", hex(&matrix), hex(&puzzle.board().to_bytes())))
}

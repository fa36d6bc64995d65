//! A puzzle as a JSON puzzle file.

use std::borrow::Cow;
use std::io::Write;

use serde::{Serialize, Serializer};

use super::json::{Grid, write_report};
use super::preset::listed_preset;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Goal, GoalExt, Move, Only, Preset, Puzzle, Rules, RulesExt, Shape, Stencil};
use crate::settings::state_names;

/// A puzzle as the keys of its file. Rows, columns, cells and buttons count from 1.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct PuzzleFile<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u8>,
    #[cfg_attr(feature = "typescript", ts(type = "number | Array<number>"))]
    states: Value<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(type = "Grid | (string | null)[] | (string | null)[][]"))]
    board: Option<Cells<'a>>,
    #[cfg_attr(
        feature = "typescript",
        ts(
            type = r#""off" | "on" | "uniform" | string | number | (number | string | null)[] | (number | string | null)[][]"#
        )
    )]
    goal: Cells<'a>,
    /// The cells of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    buttons: Option<Vec<Vec<usize>>>,
    #[serde(flatten)]
    more: MoreRules<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_names: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button_names: Option<&'a [String]>,
}

/// A level's puzzle file.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Level", optional_fields))]
pub struct LevelFile<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    name: Option<&'a str>,
    /// Left out, with the solution, if the level is impossible or its par is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(flatten)]
    puzzle: PuzzleFile<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Grid"))]
    solution: Option<Cells<'a>>,
}

/// The keys of version 2, each left out where it would have its default. A release refuses one that it does not know.
#[derive(Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct MoreRules<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Array<Array<number>>"))]
    steps: Option<StepTable<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stencil: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_state: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state_names: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    two_way: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbours_only: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Array<number | [number, number]>"))]
    broken: Vec<Value<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Grid"))]
    costs: Option<Value<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "typescript",
        ts(optional, type = r#""lit" | "unlit" | "alternate" | "alternate-unlit""#)
    )]
    only: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stops: Option<bool>,
}

/// A board, a goal or a solution. It is written from its packed cells, if those say all.
#[derive(Serialize)]
#[serde(untagged)]
enum Cells<'a> {
    Value(Value<'a>),
    Board(Grid<'a>),
}

/// A small value that takes more than one form.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
enum Value<'a> {
    Hole,
    Word(&'a str),
    Number(i32),
    List(Vec<Self>),
}

/// A row for each button and a column for each cell.
#[derive(PartialEq)]
struct StepTable<'a>(Cow<'a, Rules>);

impl Serialize for StepTable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.button_shape().places()).map(|button| {
            let mut row = vec![0; self.0.shape().places()];
            self.0.steps_of(button).into_iter().for_each(|(cell, step)| row[cell] = step);
            row
        }))
    }
}

/// Writes a JSON puzzle file on one line, which a [`Reader`](crate::read::Reader) with no settings reads
/// as the same puzzle. Only a hexagon or a cube needs its preset to be more than a list again.
///
/// # Errors
/// If writing fails, or the goal is uniform and some cells do not matter, which no file can say.
pub fn write_puzzle(out: impl Write, puzzle: &Puzzle) -> Result<()> {
    write_report(out, &puzzle_file(puzzle)?)
}

impl<'a> PuzzleFile<'a> {
    /// What [`write_puzzle`] writes. With the preset that the puzzle was read with, the file names that, and so keeps
    /// the shape of a hexagon or a cube.
    pub fn new(puzzle: &'a Puzzle, preset: Option<Preset>) -> Result<Self> {
        let mut file = puzzle_file(puzzle)?;
        let Some(preset) = preset else { return Ok(file) };
        file.preset = Some(preset.name());
        // Listed buttons must be the preset's own, from which a puzzle's differ only by sparing their cells.
        if let Some(buttons) = &mut file.buttons {
            let own = std::mem::replace(buttons, cells_of_buttons(&preset.rules()));
            file.more.neighbours_only = (own != *buttons).then_some(true);
        }
        file.more.broken = broken(puzzle.rules(), !matches!(puzzle.rules().button_shape(), Shape::List(_)));
        Ok(file)
    }

    /// For a face that stores arrays: all the keys but `board`, and but `steps`, whose table is dense here. If there
    /// is such a table, the rules that have its steps come apart.
    pub fn without_tables(puzzle: &'a Puzzle) -> Result<(Self, Option<Cow<'a, Rules>>)> {
        let mut file = Self { board: None, ..Self::new(puzzle, preset_of_layout(puzzle.rules()))? };
        let steps = file.more.steps.take();
        Ok((file, steps.map(|table| table.0)))
    }
}

impl<'a> LevelFile<'a> {
    /// With the name, the par and the solution that the puzzle states. A hexagon or a cube with the buttons of a
    /// preset names that preset.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let listed = preset_of_layout(puzzle.rules()).and_then(|_| listed_preset(puzzle.rules()));
        Self::naming(puzzle, listed.map(|(preset, _)| preset))
    }

    /// The same, but it names any preset whose buttons are listed.
    pub fn whole(puzzle: &'a Puzzle) -> Result<Self> {
        Self::naming(puzzle, listed_preset(puzzle.rules()).map(|(preset, _)| preset))
    }

    fn naming(puzzle: &'a Puzzle, preset: Option<Preset>) -> Result<Self> {
        Ok(Self {
            name: puzzle.name(),
            par: puzzle.stated_par(),
            puzzle: PuzzleFile::new(puzzle, preset)?,
            solution: puzzle
                .stated_moves()
                .map(moves)
                .or_else(|| Some(Cells::Board(puzzle.stated_solution()?.into()))),
        })
    }
}

/// Only a preset can say that the cells form a hexagon or a cube.
fn preset_of_layout(rules: &Rules) -> Option<Preset> {
    if matches!(rules.shape(), Shape::Grid { .. } | Shape::List(_)) || rules.has_mixed_states() {
        return None;
    }
    let layout = |rules: &Rules| (rules.shape(), rules.states());
    Preset::all().iter().copied().find(|preset| layout(&preset.rules()) == layout(rules))
}

fn puzzle_file(puzzle: &Puzzle) -> Result<PuzzleFile<'_>> {
    let rules = puzzle.rules();
    // The library takes any names, but a file only those that a board can be typed in.
    rules.state_names().map(|names| state_names::parse(&names.to_vec().into())).transpose()?;
    let is_listed = rules.stencil().is_none();
    let broken = broken(rules, matches!(rules.button_shape(), Shape::Grid { .. }));
    // A broken button keeps its steps, so that it can be mended.
    let whole = match is_listed && !broken.is_empty() {
        true => Cow::Owned(rules.to_builder().mended().build()?),
        false => Cow::Borrowed(rules),
    };
    // A list of cells says a step by repeating its cell.
    let is_repeatable = |button| whole.steps_of(button).iter().all(|&(_, step)| u8::try_from(step).is_ok());
    let has_table = is_listed && !(0..rules.button_shape().places()).all(is_repeatable);
    let buttons = (is_listed && !has_table).then(|| cells_of_buttons(&whole));
    let more = MoreRules {
        steps: has_table.then_some(StepTable(whole)),
        stencil: rules.stencil().filter(|&stencil| *stencil != Stencil::PLUS).map(ToString::to_string),
        wrap: rules.surface().map(|surface| surface.to_string()),
        first_state: Some(rules.first_state()).filter(|&first| first > 0),
        state_names: rules.state_names(),
        two_way: rules.is_two_way().then_some(true),
        neighbours_only: rules.is_neighbours_only().then_some(true),
        broken,
        costs: rules.has_costs().then(|| costs(rules)),
        only: rules.only().map(Only::name),
        stops: rules.has_stops().then_some(true),
    };
    let is_first_version = more == MoreRules::default()
        && !rules.has_mixed_states()
        && rules.ignored().is_none()
        && !matches!(puzzle.goal(), Goal::State(_));
    Ok(PuzzleFile {
        preset: None,
        version: (!is_first_version).then_some(2),
        states: states(rules),
        board: Some(match rules.state_names() {
            Some(_) => Cells::Value(laid_out(rules.shape(), |cell| {
                puzzle.board().get(cell).map_or(Value::Hole, |state| written(rules, state))
            })),
            None => Cells::Board(Grid::of_board(puzzle.board(), rules.first_state())),
        }),
        goal: match puzzle.goal() {
            Goal::Board(goal) if rules.ignored().is_none() && rules.state_names().is_none() => {
                Cells::Board(Grid::of_board(goal, rules.first_state()))
            }
            _ => Cells::Value(goal(puzzle)?),
        },
        buttons,
        more,
        cell_names: puzzle.cell_names(),
        button_names: puzzle.button_names(),
    })
}

fn states(rules: &Rules) -> Value<'static> {
    if !rules.has_mixed_states() {
        return Value::Number(rules.states().into());
    }
    Value::List((0..rules.shape().places()).map(|cell| Value::Number(rules.states_of(cell).into())).collect())
}

fn cells_of_buttons(rules: &Rules) -> Vec<Vec<usize>> {
    let repeated = |(cell, step): (usize, i32)| std::iter::repeat_n(cell + 1, step as usize);
    let cells = |button| rules.steps_of(button).into_iter().flat_map(repeated).collect();
    (0..rules.button_shape().places()).map(cells).collect()
}

/// By row and column if the file gives its buttons rows, and else by number.
fn broken(rules: &Rules, has_rows: bool) -> Vec<Value<'static>> {
    let (shape, from_one) = (rules.button_shape(), |index: usize| Value::Number(index as i32 + 1));
    let point = |button| match shape.row_and_column(button) {
        (row, column) if has_rows => Value::List(vec![from_one(row), from_one(column)]),
        _ => from_one(button),
    };
    (0..shape.places()).filter(|&button| rules.is_broken(button)).map(point).collect()
}

/// A broken button keeps its cost, so that it can be mended.
fn costs(rules: &Rules) -> Value<'static> {
    laid_out(rules.button_shape(), |place| match rules.has_button(place) || rules.is_broken(place) {
        true => Value::Number(rules.cost_of(place).into()),
        false => Value::Hole,
    })
}

/// Each by its button's number from 1, negative if it is turned backward.
fn moves(moves: &[Move]) -> Cells<'static> {
    Cells::Value(Value::List(
        moves.iter().map(|one| Value::Number((one.button as i32 + 1) * one.times())).collect(),
    ))
}

fn written(rules: &Rules, state: u8) -> Value<'_> {
    match rules.state_names() {
        Some(names) => Value::Word(&names[usize::from(state)]),
        None => Value::Number(rules.written(state).into()),
    }
}

fn goal(puzzle: &Puzzle) -> Result<Value<'_>> {
    let rules = puzzle.rules();
    let written = |state| written(rules, state);
    match (puzzle.goal(), rules.ignored()) {
        // Any state may be called off or on.
        (Goal::Off, None) if rules.state_names().is_some() => return Ok(written(0)),
        (Goal::On, None) if rules.state_names().is_some() => return Ok(written(1)),
        (Goal::Off, None) => return Ok(Value::Word("off")),
        (Goal::On, None) => return Ok(Value::Word("on")),
        (Goal::Uniform, None) => return Ok(Value::Word("uniform")),
        (Goal::State(state), None) => return Ok(written(*state)),
        (Goal::Uniform, Some(_)) => {
            return Err(Error::invalid("a puzzle file cannot say that only some cells must end alike"));
        }
        _ => {}
    }
    let ending = puzzle.goal().endings(rules.states()).next().expect("every goal has an ending");
    let value = |cell| match puzzle.board().get(cell) {
        None => Value::Hole,
        Some(_) if rules.is_ignored(cell) => Value::Word("?"),
        Some(_) => written(ending.state(cell)),
    };
    Ok(laid_out(rules.shape(), value))
}

/// A list of rows for a grid, and else one flat list.
fn laid_out<'a>(shape: Shape, value: impl Fn(usize) -> Value<'a>) -> Value<'a> {
    let cells: Vec<Value> = (0..shape.places()).map(value).collect();
    Value::List(match shape {
        Shape::Grid { columns, .. } => cells.chunks(columns).map(|row| Value::List(row.to_vec())).collect(),
        _ => cells,
    })
}

//! A puzzle as a JSON puzzle file.

use std::io::Write;

use serde::{Serialize, Serializer};

use super::json::{Grid, write_report};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Goal, GoalExt, Preset, Puzzle, Rules, RulesExt, Shape, Stencil};

/// A puzzle as the keys of its file. Rows, columns, cells and buttons count from 1.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct PuzzleFile<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u8>,
    states: Value,
    board: Grid<'a>,
    goal: Value,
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
    name: &'a str,
    /// Left out, with the solution, if the level is impossible or its par is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<&'static str>,
    #[serde(flatten)]
    puzzle: PuzzleFile<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Grid<'a>>,
}

/// The keys of version 2, each left out where it would have its default.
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
    two_way: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbours_only: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Value>>", optional))]
    broken: Vec<Value>,
}

/// A small value that takes more than one form.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FileValue"))]
#[serde(untagged)]
enum Value {
    Hole,
    Word(&'static str),
    Number(u32),
    List(Vec<Value>),
}

/// A row for each button and a column for each cell.
#[derive(PartialEq)]
struct StepTable<'a>(&'a Rules);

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
    write_report(out, &PuzzleFile::new(puzzle)?)
}

impl<'a> PuzzleFile<'a> {
    /// What [`write_puzzle`] writes.
    ///
    /// # Errors
    /// If the goal is uniform and some cells do not matter, which no file can say.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        puzzle_file(puzzle)
    }
}

impl<'a> LevelFile<'a> {
    /// With the name, the par and the solution that the puzzle states. A hexagon or a cube with the buttons of a
    /// preset names that preset.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        Ok(Self {
            name: puzzle.name().unwrap_or_default(),
            par: puzzle.stated_par(),
            preset: preset_of_layout(puzzle.rules()),
            puzzle: PuzzleFile::new(puzzle)?,
            solution: puzzle.stated_solution().map(Grid::from),
        })
    }
}

/// Only a preset can say that the cells form a hexagon or a cube.
fn preset_of_layout(rules: &Rules) -> Option<&'static str> {
    if matches!(rules.shape(), Shape::Grid { .. } | Shape::List(_)) || rules.has_mixed_states() {
        return None;
    }
    let has_same_rules = |candidate: Rules| {
        (candidate.shape(), candidate.button_shape(), candidate.states())
            == (rules.shape(), rules.button_shape(), rules.states())
            && (0..candidate.button_shape().places())
                .all(|button| candidate.steps_of(button) == rules.steps_of(button))
    };
    Preset::all().iter().find(|preset| has_same_rules(preset.rules())).map(Preset::name)
}

fn puzzle_file(puzzle: &Puzzle) -> Result<PuzzleFile<'_>> {
    let rules = puzzle.rules();
    let buttons = 0..rules.button_shape().places();
    // A list of cells says a step by repeating its cell.
    let is_repeatable = |button| rules.steps_of(button).iter().all(|&(_, step)| u8::try_from(step).is_ok());
    let is_listed = rules.stencil().is_none();
    let has_table = is_listed && !buttons.clone().all(is_repeatable);
    let more = MoreRules {
        steps: has_table.then_some(StepTable(rules)),
        stencil: rules.stencil().filter(|&stencil| *stencil != Stencil::PLUS).map(ToString::to_string),
        wrap: rules.surface().map(|surface| surface.to_string()),
        first_state: Some(rules.first_state()).filter(|&first| first > 0),
        two_way: rules.is_two_way().then_some(true),
        neighbours_only: rules.is_neighbours_only().then_some(true),
        broken: buttons.clone().filter(|&at| rules.is_broken(at)).map(|at| button(rules, at)).collect(),
    };
    let is_first_version = more == MoreRules::default()
        && !rules.has_mixed_states()
        && rules.ignored().is_none()
        && !matches!(puzzle.goal(), Goal::State(_));
    let repeated = |(cell, step): (usize, i32)| std::iter::repeat_n(cell + 1, step as usize);
    let from_one = |button| rules.steps_of(button).into_iter().flat_map(repeated).collect();
    Ok(PuzzleFile {
        version: (!is_first_version).then_some(2),
        states: states(rules),
        board: Grid::of_board(puzzle.board(), rules.first_state()),
        goal: goal(puzzle)?,
        buttons: (is_listed && !has_table).then(|| buttons.map(from_one).collect()),
        more,
        cell_names: puzzle.cell_names(),
        button_names: puzzle.button_names(),
    })
}

fn states(rules: &Rules) -> Value {
    if !rules.has_mixed_states() {
        return Value::Number(rules.states().into());
    }
    Value::List((0..rules.shape().places()).map(|cell| Value::Number(rules.states_of(cell).into())).collect())
}

fn button(rules: &Rules, button: usize) -> Value {
    let from_one = |index: usize| Value::Number(index as u32 + 1);
    match rules.button_shape() {
        Shape::Grid { columns, .. } => {
            Value::List(vec![from_one(button / columns), from_one(button % columns)])
        }
        _ => from_one(button),
    }
}

fn goal(puzzle: &Puzzle) -> Result<Value> {
    let rules = puzzle.rules();
    let written = |state| Value::Number(rules.written(state).into());
    match (puzzle.goal(), rules.ignored()) {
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
    let cells: Vec<Value> = (0..rules.shape().places()).map(value).collect();
    Ok(Value::List(match rules.shape() {
        Shape::Grid { columns, .. } => cells.chunks(columns).map(|row| Value::List(row.to_vec())).collect(),
        _ => cells,
    }))
}

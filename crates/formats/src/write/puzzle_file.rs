//! A puzzle as a JSON puzzle file.

use std::io::Write;

use serde::{Serialize, Serializer};

use super::json::{self, Lists};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{BoardExt, Goal, GoalExt, Preset, Puzzle, Rules, RulesExt, Shape, Stencil};
use crate::solver::Solution;

/// The keys of version 1, which every release reads. Rows, columns, cells and buttons count from 1.
#[derive(Serialize)]
struct PuzzleFile<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u8>,
    states: Value,
    board: Lists<'a>,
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

#[derive(Serialize)]
struct Level<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<&'static str>,
    #[serde(flatten)]
    puzzle: PuzzleFile<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Lists<'a>>,
}

/// The keys of version 2, each left out where it would have its default.
#[derive(Default, PartialEq, Serialize)]
struct MoreRules<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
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
    broken: Vec<Value>,
}

/// A small value that takes more than one form.
#[derive(Clone, PartialEq, Serialize)]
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
pub fn write_puzzle(mut out: impl Write, puzzle: &Puzzle) -> Result<()> {
    json::write_line(&mut out, &puzzle_file(puzzle)?)
}

/// As [`write_puzzle`], for a level: with a name and, from a solution, its presses and their number as the par.
/// The par is left out unless it is proved. A hexagon or a cube with the buttons of a preset names that preset.
///
/// # Errors
/// As for `write_puzzle`.
pub fn write_level(
    mut out: impl Write,
    puzzle: &Puzzle,
    name: &str,
    solution: Option<&Solution>,
) -> Result<()> {
    let level = Level {
        name,
        par: solution.filter(|solution| solution.is_fewest()).map(Solution::count),
        preset: preset_of_layout(puzzle.rules()),
        puzzle: puzzle_file(puzzle)?,
        solution: solution.map(|solution| Lists { values: solution.presses().place_values(), first: 0 }),
    };
    json::write_line(&mut out, &level)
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
        board: Lists { values: puzzle.board().place_values(), first: rules.first_state() },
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

//! A puzzle as the page holds it, and as the library takes it.

use fliptile::format::Reader;
use fliptile::{Board, Goal, Preset, Presses, Rules, Setting, Shape, Value};
use serde::{Deserialize, Serialize};

use super::limits;
use super::problem::{Problem, Result};

/// A state from 0 for each place in reading order; `None` in a hole.
pub type Cells = Vec<Option<u8>>;
/// A button, and how many times it is pressed: backward, if that is negative.
pub type Press = (usize, i32);
/// In a goal's pattern, a cell that may end in any state.
pub const ANY: i16 = -1;

/// The buttons come from `grid`, `table` or `flip`, whichever is there, or else from the preset.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    pub preset: Option<String>,
    /// A game ID of Simon Tatham's Flip. Only its buttons count.
    pub flip: Option<String>,
    pub grid: Option<Grid>,
    pub table: Option<Table>,
    /// The most that a cell has.
    pub states: u8,
    pub first_state: u8,
    pub two_way: bool,
    pub neighbours_only: bool,
    pub broken: Vec<usize>,
    pub cells: Cells,
    pub goal: Target,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub stencil: String,
    /// The surface.
    pub wrap: Option<String>,
}

/// Dials, and what each button does to them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    /// If the dials stand in a grid.
    pub columns: Option<usize>,
    pub states: Vec<i64>,
    /// A row for each button, and a column for each dial.
    pub steps: Vec<Vec<i64>>,
    pub cell_names: Option<Vec<String>>,
    pub button_names: Option<Vec<String>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Off,
    On,
    Uniform,
    #[serde(untagged)]
    Pattern(Vec<Option<i16>>),
}

impl Puzzle {
    /// Refuses a puzzle that the page would hold as another.
    pub fn of(read: &fliptile::Puzzle, preset: Option<Preset>, flip: Option<String>) -> Result<Self> {
        let rules = read.rules();
        let is_mixed = (0..rules.shape().places()).any(|cell| rules.states_of(cell) != rules.states());
        let is_table = is_mixed || rules.stencil().is_none() && preset.is_none() && flip.is_none();
        let grid = match (rules.shape(), rules.stencil()) {
            (Shape::Grid { rows, columns }, Some(stencil)) if !is_table => {
                let wrap = rules.surface().map(|surface| surface.to_string());
                Some(Grid { rows, columns, stencil: stencil.to_string(), wrap })
            }
            _ => None,
        };
        let buttons = 0..rules.button_shape().places();
        let puzzle = Self {
            preset: preset.map(|preset| preset.name().into()),
            flip,
            grid,
            table: is_table.then(|| Table::of(read)).transpose()?,
            states: rules.states(),
            first_state: rules.first_state(),
            two_way: rules.is_two_way(),
            neighbours_only: rules.is_neighbours_only() && !is_table,
            broken: buttons.filter(|&button| rules.is_broken(button)).collect(),
            cells: cells(read.board()),
            goal: Target::of(read)?,
        };
        // A table is the rules written out, so only the other forms can lose something.
        let held = puzzle.game()?;
        if !is_table && held.rules() != rules { Err(limits::unshown()) } else { Ok(puzzle) }
    }

    pub fn game(&self) -> Result<fliptile::Puzzle> {
        let mut reader = self.reader()?;
        let whole = self.read_with(&reader)?;
        if self.broken.is_empty() {
            return Ok(whole);
        }
        reader.set(Setting::Broken, self.broken_in(&whole))?;
        self.read_with(&reader)
    }

    /// The broken buttons as the setting points at them: by name, by number, or by row and column.
    pub fn broken_in(&self, game: &fliptile::Puzzle) -> Vec<String> {
        let point = |&button: &usize| match (game.button_name(button), game.rules().button_shape()) {
            (Some(name), _) => name.into(),
            (None, Shape::List(_)) => (button + 1).to_string(),
            (None, shape) => {
                let (row, column) = shape.row_and_column(button);
                format!("{},{}", row + 1, column + 1)
            }
        };
        self.broken.iter().map(point).collect()
    }

    fn read_with(&self, reader: &Reader) -> Result<fliptile::Puzzle> {
        let board = |shape| Board::new(shape, self.cells.iter().copied());
        if let Some(id) = &self.flip {
            let original = reader.read_text(id)?.into_items().swap_remove(0);
            return Ok(original.with_board(board(original.rules().shape())?)?);
        }
        let shape = match (&self.grid, &self.table) {
            (Some(grid), _) => Shape::grid(grid.rows, grid.columns),
            (_, Some(Table { columns: Some(columns @ 1..), .. })) => {
                Shape::grid(self.cells.len() / columns, *columns)
            }
            (_, Some(_)) => Shape::List(self.cells.len()),
            (None, None) => self.preset.as_deref().unwrap_or("").parse::<Preset>()?.rules().shape(),
        };
        limits::admit_shape(shape)?;
        Ok(reader.puzzle(board(shape)?)?)
    }

    /// All the settings but the board and the broken buttons.
    fn reader(&self) -> Result<Reader> {
        let mut settings: Vec<(Setting, Value)> = vec![
            (Setting::Preset, or_null(self.preset.clone())),
            (Setting::States, i64::from(self.states).into()),
            (Setting::FirstState, i64::from(self.first_state).into()),
            (Setting::TwoWay, self.two_way.into()),
            (Setting::NeighboursOnly, self.neighbours_only.into()),
            (Setting::Goal, self.goal.value(self.first_state)),
        ];
        if let Some(grid) = &self.grid {
            limits::stencil(&grid.stencil)?;
            settings.push((Setting::Stencil, grid.stencil.as_str().into()));
            settings.push((Setting::Wrap, or_null(grid.wrap.clone())));
        }
        if let Some(table) = &self.table {
            limits::admit_table(self.cells.len(), table.steps.len())?;
            settings.push((Setting::States, table.states.clone().into()));
            settings.push((Setting::Steps, table.steps.clone().into()));
            settings.push((Setting::CellNames, or_null(table.cell_names.clone())));
            settings.push((Setting::ButtonNames, or_null(table.button_names.clone())));
        }
        let mut reader = Reader::new();
        for (setting, value) in settings {
            reader.set(setting, value)?;
        }
        Ok(reader)
    }
}

fn or_null(value: Option<impl Into<Value>>) -> Value {
    value.map_or(Value::Null, Into::into)
}

impl Table {
    fn of(read: &fliptile::Puzzle) -> Result<Self> {
        let rules = read.rules();
        let (dials, buttons) = (rules.shape().places(), rules.button_shape().places());
        limits::admit_table(dials, buttons)?;
        let row = |button| {
            let mut row = vec![0; dials];
            rules.steps_of(button).into_iter().for_each(|(dial, step)| row[dial] = step.into());
            row
        };
        Ok(Self {
            columns: match rules.shape() {
                Shape::Grid { columns, .. } => Some(columns),
                _ => None,
            },
            states: (0..dials).map(|dial| rules.states_of(dial).into()).collect(),
            steps: (0..buttons).map(row).collect(),
            cell_names: (0..dials).map(|dial| read.cell_name(dial).map(Into::into)).collect(),
            button_names: (0..buttons).map(|button| read.button_name(button).map(Into::into)).collect(),
        })
    }
}

impl Target {
    fn of(read: &fliptile::Puzzle) -> Result<Self> {
        let rules = read.rules();
        let pattern = match read.goal() {
            Goal::Off => return Ok(Self::Off),
            Goal::On => return Ok(Self::On),
            Goal::Uniform => return Ok(Self::Uniform),
            Goal::Board(pattern) => pattern.clone(),
            Goal::State(state) => rules.filled(*state)?,
            _ => return Err(limits::unshown()),
        };
        let cell = |(cell, state): (_, Option<u8>)| {
            if rules.is_ignored(cell) { Some(ANY) } else { state.map(Into::into) }
        };
        Ok(Self::Pattern(pattern.values().enumerate().map(cell).collect()))
    }

    /// As the setting takes it.
    pub fn value(&self, first_state: u8) -> Value {
        let written = |cell: &Option<i16>| match *cell {
            None => Value::Null,
            Some(ANY) => "?".into(),
            Some(state) => (i64::from(state) + i64::from(first_state)).into(),
        };
        match self {
            Self::Off => "off".into(),
            Self::On => "on".into(),
            Self::Uniform => "uniform".into(),
            Self::Pattern(cells) => Value::List(cells.iter().map(written).collect()),
        }
    }
}

/// Adds up a list in which a button may stand many times.
pub fn presses(rules: &Rules, list: &str) -> Result<Presses> {
    let shape = rules.button_shape();
    let mut totals = vec![0; shape.places()];
    for (button, times) in serde_json::from_str::<Vec<Press>>(list)? {
        let total = totals.get_mut(button).ok_or_else(|| Problem::new("there is no such button"))?;
        *total = (*total + times) % i32::from(rules.period(button));
    }
    Ok(Presses::from_signed(shape, totals)?)
}

pub fn cells(board: &Board) -> Cells {
    board.values().collect()
}

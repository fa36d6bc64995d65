//! A puzzle, and other boards under its rules.

use std::sync::Arc;

use fliptile::format::Sheet;
use fliptile::tasks::{self, Claim, PressRequest};
use fliptile::{Board, Move, Only, Presses, Rules};
use numpy::PyReadonlyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{self, array, axes};
use crate::errors::{raise, raise_about, worded};
use crate::json;
use crate::settings::{self, Steps};

/// A notebook is slow to show a drawing of more cells or buttons than this.
const MOST_PLACES_DRAWN: usize = 128 * 128;

/// A user's presses.
#[derive(FromPyObject)]
pub enum Given<'py> {
    /// How often each button is pressed. A place with no button holds 0.
    Counts(PyReadonlyArrayDyn<'py, i32>),
    /// As JSON.
    Moves(String),
}

pub type Times<'py> = Option<Given<'py>>;

/// The puzzle that presses leave, their number, whether it is solved, their cost, and whose turn it is.
type Pressed = (Puzzle, u64, bool, Option<u64>, Option<&'static str>);

#[pyclass(frozen, module = "fliptile._native")]
#[derive(Clone)]
pub struct Puzzle {
    pub own: Arc<fliptile::Puzzle>,
    /// The places with no cell, rising.
    holes: Arc<[usize]>,
}

impl Puzzle {
    pub fn new(puzzle: fliptile::Puzzle) -> Self {
        Self { holes: puzzle.board().holes().collect(), own: puzzle.into() }
    }

    pub fn with(&self, board: Board) -> fliptile::Result<Self> {
        Ok(Self { own: self.own.with_board(board)?.into(), holes: self.holes.clone() })
    }

    /// The board whose states are written so, with 0 in each hole.
    pub fn board_of(&self, written: &[u8]) -> Result<Board, String> {
        let rules = self.own.rules();
        let (shape, first) = (rules.shape(), rules.first_state());
        if first == 0 && self.holes.is_empty() {
            return Board::from_bytes(shape, written.into()).map_err(|error| error.to_string());
        }
        let state = |(cell, &number): (usize, &u8)| {
            let refuse = |why: String| format!("it has {number} at {}, {why}", self.own.describe_cell(cell));
            match self.holes.binary_search(&cell) {
                Ok(_) if number == 0 => Ok(None),
                Ok(_) => Err(refuse("which is a hole".into())),
                Err(_) => match number.checked_sub(first).filter(|&state| state < rules.states_of(cell)) {
                    None => {
                        let last = u32::from(first) + u32::from(rules.states_of(cell)) - 1;
                        Err(refuse(format!("but the states are {first} to {last}")))
                    }
                    state => Ok(state),
                },
            }
        };
        let states = written.iter().enumerate().map(state).collect::<Result<Vec<_>, _>>()?;
        Board::new(shape, states).map_err(|error| error.to_string())
    }

    pub fn checked_board(&self, written: &PyReadonlyArrayDyn<u8>) -> PyResult<Board> {
        self.board_of(written.as_slice()?).map_err(|why| PyValueError::new_err(format!("board: {why}")))
    }

    /// The SVG that `write` makes, unless this puzzle is too large for a notebook.
    pub fn draw(&self, write: impl FnOnce(&mut Vec<u8>) -> fliptile::Result<()>) -> PyResult<Option<String>> {
        let (rules, mut svg) = (self.own.rules(), Vec::new());
        if rules.shape().places().max(rules.button_shape().places()) > MOST_PLACES_DRAWN {
            return Ok(None);
        }
        write(&mut svg).map_err(raise)?;
        Ok(Some(String::from_utf8(svg)?))
    }

    pub fn moves_as_dicts<'py>(&self, py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyAny>> {
        json::object(py, &tasks::Move::all(&self.own, moves))
    }

    pub fn claim(&self, times: Times) -> PyResult<Option<Claim>> {
        let times = match &times {
            None => return Ok(None),
            Some(Given::Counts(times)) => times.as_slice()?,
            Some(Given::Moves(moves)) => {
                // The place would be one in JSON that the caller never saw.
                let unplaced =
                    |text: &str| format!("presses: {}", text.split(" at line ").next().unwrap_or(text));
                return serde_json::from_str(moves)
                    .map_err(|error| PyValueError::new_err(unplaced(&error.to_string())));
            }
        };
        let shape = self.own.rules().button_shape();
        let presses = match times.iter().fold(0, |any, times| any | times) {
            0..=255 => Presses::from_bytes(shape, times.iter().map(|&times| times as u8).collect()),
            _ => Presses::from_signed(shape, times.iter().copied()),
        };
        Ok(Some(presses.map_err(refuse_presses)?.into()))
    }
}

fn refuse_presses(error: fliptile::Error) -> PyErr {
    raise_about(Some("presses"), &error)
}

#[pymethods]
impl Puzzle {
    #[getter]
    fn shape(&self) -> Vec<usize> {
        axes(self.own.rules().shape())
    }

    #[getter]
    fn button_shape(&self) -> Vec<usize> {
        axes(self.own.rules().button_shape())
    }

    #[getter]
    fn first_state(&self) -> u8 {
        self.own.rules().first_state()
    }

    #[getter]
    fn holes(&self) -> Vec<usize> {
        self.holes.to_vec()
    }

    /// From 0.
    #[getter]
    fn states<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        array(py, &self.shape(), self.own.board().to_bytes())
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.own.name()
    }

    #[getter]
    fn par(&self) -> Option<u64> {
        self.own.stated_par()
    }

    #[getter]
    fn solution<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        // It has not been checked, so it may not fit the type that the rules need.
        let presses = self.own.stated_solution()?;
        Some(array(py, &self.button_shape(), arrays::signed(presses).collect()))
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.own.stated_moves().map(|moves| self.moves_as_dicts(py, moves)).transpose()
    }

    #[getter]
    fn is_ordered(&self) -> bool {
        self.own.rules().is_ordered()
    }

    #[getter]
    fn has_costs(&self) -> bool {
        self.own.rules().has_costs()
    }

    #[getter]
    fn state_names(&self) -> Option<&[String]> {
        self.own.rules().state_names()
    }

    #[getter]
    fn cell_names(&self) -> Option<&[String]> {
        self.own.cell_names()
    }

    #[getter]
    fn button_names(&self) -> Option<&[String]> {
        self.own.button_names()
    }

    fn press(&self, py: Python, times: Times) -> PyResult<Pressed> {
        let request = PressRequest { presses: self.claim(times)? };
        let report = py.detach(|| tasks::press(&self.own, request)).map_err(refuse_presses)?;
        let after = self.with(report.board.cells).map_err(raise)?;
        Ok((after, report.count, report.solved, report.cost, report.only.map(Only::name)))
    }

    fn svg(&self, caption: &str) -> PyResult<Option<String>> {
        self.draw(|svg| {
            let mut sheet = Sheet::new(caption);
            sheet.add(caption, &self.own, None)?;
            sheet.write_svg(svg)
        })
    }

    fn settings<'py>(&self, py: Python<'py>) -> PyResult<(Vec<u8>, Option<Steps<'py>>)> {
        settings::describe(py, &self.own)
    }

    fn model(&self) -> PyResult<String> {
        tasks::export(&self.own, Default::default()).map(|report| report.model).map_err(raise)
    }

    /// Whether the rules and the goal are the same, however they were stated.
    fn plays_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.own.rules(), other.own.rules());
        let outline =
            |rules: &Rules| (rules.shape(), rules.button_shape(), rules.first_state(), rules.is_two_way());
        let limits = |rules: &Rules| (rules.only(), rules.has_stops(), rules.has_costs());
        let cell = |rules: &Rules, at| (rules.states_of(at), rules.is_ignored(at));
        let button =
            |rules: &Rules, at| (rules.has_button(at).then(|| rules.cost_of(at)), rules.steps_of(at));
        let act_alike = || {
            outline(ours) == outline(theirs)
                && limits(ours) == limits(theirs)
                && ours.state_names() == theirs.state_names()
                && (0..ours.shape().places()).all(|at| cell(ours, at) == cell(theirs, at))
                && (0..ours.button_shape().places()).all(|at| button(ours, at) == button(theirs, at))
        };
        self.own.goal() == other.own.goal() && (ours == theirs || act_alike())
    }

    /// The one board in a text or a file, with the remarks on reading it.
    fn read_board(
        &self,
        name: &str,
        source: &Bound<'_, PyAny>,
        given: &Bound<'_, PyDict>,
    ) -> PyResult<(Self, Vec<String>)> {
        let (refuse, (reader, _)) = (|error| raise_about(Some(name), &error), settings::reader(given, None)?);
        let reading = reader.read_boards(settings::input(name, source)?, self.own.rules()).map_err(refuse)?;
        let [board] = reading.items() else {
            let count = reading.items().len();
            return Err(PyValueError::new_err(format!("{name}: the input holds {count} boards, not one")));
        };
        Ok((self.with(board.clone()).map_err(refuse)?, reading.remarks().iter().map(worded).collect()))
    }
}

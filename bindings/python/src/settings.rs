//! Keywords as the library's settings, and a puzzle as keywords again. The library judges every value.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use fliptile::format::{Reader, Remark};
use fliptile::{Goal, Preset, Puzzle, Rules, Setting, Shape, Value};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyString, PyTuple};

use crate::errors::{raise, raise_about};

/// No setting has lists this deep, and a list that holds itself has no end.
const DEEPEST: usize = 8;

/// A sparse table: the numbers of buttons and cells, and rows of a button, a cell and a step.
pub type Steps<'py> = (usize, usize, Bound<'py, PyArray2<i64>>);

#[pyfunction]
pub fn setting_names() -> Vec<&'static str> {
    Setting::all().iter().map(|setting| setting.name()).collect()
}

/// A reader with these settings, and the remarks on reading them.
pub fn reader(settings: &Bound<'_, PyDict>, steps: Option<Steps>) -> PyResult<(Reader, Vec<Remark>)> {
    let (mut values, mut files) = (Vec::new(), Vec::new());
    for (name, given) in settings.items().extract::<Vec<(String, Bound<PyAny>)>>()? {
        match Setting::named(&name) {
            Some(setting) if is_file(&given)? => files.push((setting, given)),
            _ => values.push((name.clone(), value(&name, &given, 0)?)),
        }
    }
    // The values come first, since some say how a file is read.
    let mut reader = Reader::new();
    let mut remarks = reader.set_keys(values).map_err(raise)?;
    for (setting, file) in files {
        let own = reader.set_from(setting, input(setting.name(), &file)?);
        remarks.extend(own.map_err(|error| raise_about(Some(setting.name()), &error))?);
    }
    if let Some((buttons, cells, entries)) = steps {
        let entries = entries.try_readonly()?;
        // The Python side has seen to it that each step fits.
        let entry = |&[button, cell, step]: &[i64; 3]| (button as usize, cell as usize, step as i32);
        reader
            .set_steps(buttons, cells, entries.as_slice()?.as_chunks().0.iter().map(entry))
            .map_err(raise)?;
    }
    Ok((reader, remarks))
}

/// Whether the object is a path, or the bytes of a file.
pub fn is_file(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.is_instance_of::<PyBytes>() || object.hasattr("__fspath__")?)
}

/// What there is to read in a text, in bytes, or at a path.
pub fn input<'a>(name: &str, object: &'a Bound<'_, PyAny>) -> PyResult<Box<dyn Read + Send + 'a>> {
    if let Ok(bytes) = object.cast::<PyBytes>() {
        return Ok(Box::new(bytes.as_bytes()));
    }
    if object.is_instance_of::<PyString>() {
        return Ok(Box::new(io::Cursor::new(text(name, object)?)));
    }
    let path: PathBuf = object.extract()?;
    let blame =
        |error: io::Error| io::Error::new(error.kind(), format!("{name}: {}: {error}", path.display()));
    Ok(Box::new(File::open(&path).map_err(blame)?))
}

pub fn text(name: &str, object: &Bound<'_, PyAny>) -> PyResult<String> {
    object.extract().map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}

fn value(name: &str, object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    let refuse = |why: &str| PyValueError::new_err(format!("{name}: {why}"));
    let is_list = || {
        let is_set = object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>();
        object.is_instance_of::<PyList>()
            || object.is_instance_of::<PyTuple>()
            || object.is_instance_of::<PyRange>()
            // A set has no order, which only these can do without.
            || is_set && matches!((name, depth), ("broken", 0) | ("buttons", 1) | ("edges", 0 | 1))
    };
    if depth > DEEPEST {
        Err(refuse("the lists are nested too deeply"))
    } else if object.is_none() {
        Ok(Value::Null)
    } else if object.is_instance_of::<PyBool>() && matches!(name, "broken" | "buttons" | "edges") {
        // A mask's True would be the first button or cell.
        Err(PyTypeError::new_err(format!("{name}: numbers from 1 or names are wanted, not a mask")))
    } else if object.is_instance_of::<PyInt>() {
        object.extract().map(Value::Number).map_err(|_| refuse("a number is too large"))
    } else if object.is_instance_of::<PyString>() {
        text(name, object).map(Value::Text)
    } else if is_list() {
        let items = object.try_iter()?.map(|item| value(name, &item?, depth + 1));
        items.collect::<PyResult<_>>().map(Value::List)
    } else if object.hasattr("as_integer_ratio")? {
        // Any real number, NumPy's `longdouble` too, which `tolist` would leave as it is.
        match object.call_method0("as_integer_ratio").and_then(|ratio| ratio.extract::<(Bound<PyAny>, u8)>())
        {
            Ok((number, 1)) => value(name, &number, depth),
            _ => Err(refuse(&format!("{object} is not a whole number"))),
        }
    } else if object.hasattr("tolist")? {
        // NumPy's arrays and numbers. What is masked becomes None.
        value(name, &object.call_method0("tolist")?, depth + 1)
    } else {
        let kind = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("{name}: a number, a text or a list is wanted, not {kind}")))
    }
}

/// The settings that make this puzzle of its board, but for the names. Unlike a puzzle file, they keep a table
/// of steps sparse, and have no limit on their length.
pub fn describe<'py>(py: Python<'py>, puzzle: &Puzzle) -> PyResult<(Bound<'py, PyDict>, Option<Steps<'py>>)> {
    let (rules, settings, mut steps) = (puzzle.rules(), PyDict::new(py), None);
    if let Some(stencil) = rules.stencil() {
        settings.set_item(Setting::Stencil.name(), stencil.to_string())?;
        settings.set_item(Setting::Wrap.name(), rules.surface().map(|surface| surface.to_string()))?;
        settings.set_item(Setting::NeighboursOnly.name(), rules.is_neighbours_only())?;
    } else if let Some(preset) = preset_of_layout(rules) {
        let turns_itself = |button| rules.steps_of(button).iter().any(|&(cell, _)| cell == button);
        settings.set_item(Setting::Preset.name(), preset.name())?;
        settings.set_item(Setting::NeighboursOnly.name(), !(0..rules.shape().places()).any(turns_itself))?;
    } else {
        steps = Some(table(py, rules)?);
    }
    let states = (0..rules.shape().places()).map(|cell| u16::from(rules.states_of(cell)));
    if states.clone().all(|own| own == u16::from(rules.states())) {
        settings.set_item(Setting::States.name(), rules.states())?;
    } else {
        settings.set_item(Setting::States.name(), Vec::from_iter(states))?;
    }
    settings.set_item(Setting::FirstState.name(), Some(rules.first_state()).filter(|&first| first > 0))?;
    settings.set_item(Setting::TwoWay.name(), rules.is_two_way())?;
    let broken = (0..rules.button_shape().places()).filter(|&button| rules.is_broken(button));
    let broken = Vec::from_iter(broken.map(|button| name_of_button(puzzle, button)));
    settings.set_item(Setting::Broken.name(), Some(broken).filter(|broken| !broken.is_empty()))?;
    settings.set_item(Setting::Goal.name(), goal(py, puzzle)?)?;
    Ok((settings, steps))
}

/// Only a preset can say that the cells form a hexagon or a cube.
fn preset_of_layout(rules: &Rules) -> Option<&'static Preset> {
    if matches!(rules.shape(), Shape::Grid { .. } | Shape::List(_)) {
        return None;
    }
    let layout = |rules: &Rules| (rules.shape(), rules.states());
    Preset::all().iter().find(|preset| layout(&preset.rules()) == layout(rules))
}

fn table<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Steps<'py>> {
    let (buttons, mut entries) = (rules.button_shape().places(), Vec::new());
    for button in 0..buttons {
        for (cell, step) in rules.steps_of(button) {
            entries.extend([button as i64, cell as i64, step.into()]);
        }
    }
    let axes = [entries.len() / 3, 3];
    Ok((buttons, rules.shape().places(), entries.into_pyarray(py).reshape(axes)?))
}

/// As `broken` takes it.
fn name_of_button(puzzle: &Puzzle, button: usize) -> String {
    match (puzzle.button_name(button), puzzle.rules().button_shape()) {
        (Some(name), _) => name.into(),
        (None, Shape::List(_)) => (button + 1).to_string(),
        (None, shape) => {
            let (row, column) = shape.row_and_column(button);
            format!("{},{}", row + 1, column + 1)
        }
    }
}

fn goal<'py>(py: Python<'py>, puzzle: &Puzzle) -> PyResult<Bound<'py, PyAny>> {
    let rules = puzzle.rules();
    let written = |state: u8| state + rules.first_state();
    match puzzle.goal() {
        Goal::Off => "off".into_bound_py_any(py),
        Goal::On => "on".into_bound_py_any(py),
        Goal::Uniform => "uniform".into_bound_py_any(py),
        Goal::State(state) => written(*state).into_bound_py_any(py),
        Goal::Board(board) => {
            let cells = PyList::new(py, board.values().map(|state| state.map(written)))?;
            for cell in (0..cells.len()).filter(|&cell| rules.is_ignored(cell)) {
                cells.set_item(cell, "?")?;
            }
            Ok(cells.into_any())
        }
        _ => Err(PyRuntimeError::new_err("this kind of goal has no keyword")),
    }
}

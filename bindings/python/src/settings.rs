//! Keywords as the library's settings, and a puzzle as keywords again. The library judges every value.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use fliptile::format::{Reader, Remark};
use fliptile::{Board, Puzzle, Rules, Setting, Shape, Value};
use fliptile_formats::write::PuzzleFile;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyString, PyTuple};

use crate::errors::{raise, raise_about};
use crate::json;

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
fn is_file(object: &Bound<'_, PyAny>) -> PyResult<bool> {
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
        let mut items = with_room(name, object.len()?)?;
        for item in object.try_iter()? {
            items.push(value(name, &item?, depth + 1)?);
        }
        Ok(Value::List(items))
    } else if let (Ok(array), "board" | "goal", 0) = (object.cast(), name, depth) {
        cells(name, array)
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

/// A grid of bytes, which may be masked.
fn cells(name: &str, array: &Bound<'_, PyArray2<u8>>) -> PyResult<Value> {
    let (shape, written) = (Shape::grid(array.shape()[0], array.shape()[1]), array.try_readonly()?);
    let board = if let Some(mask) = array.getattr_opt("mask")? {
        let mask: PyReadonlyArray2<bool> = mask.extract()?;
        Board::new(
            shape,
            written
                .as_slice()?
                .iter()
                .zip(mask.as_array())
                .map(|(&cell, &is_hole)| (!is_hole).then_some(cell)),
        )
    } else {
        let mut bytes = with_room(name, array.len())?;
        bytes.extend_from_slice(written.as_slice()?);
        Board::from_bytes(shape, bytes)
    };
    Ok(Value::Cells(board.map_err(|error| raise_about(Some(name), &error))?.into()))
}

/// Rust would end the interpreter if a list could not grow.
fn with_room<T>(name: &str, length: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|error| PyMemoryError::new_err(format!("{name}: {error}")))?;
    Ok(list)
}

/// The keys of the puzzle's file as JSON, but for its board; and apart from them any table of steps.
pub fn describe<'py>(py: Python<'py>, puzzle: &Puzzle) -> PyResult<(Vec<u8>, Option<Steps<'py>>)> {
    let (file, steps) = PuzzleFile::without_tables(puzzle).map_err(raise)?;
    Ok((json::report(&file).map_err(raise)?, steps.map(|rules| table(py, &rules)).transpose()?))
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

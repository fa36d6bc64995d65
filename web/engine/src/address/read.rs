//! Hands an address's parameters to the library's reader.

use fliptile::format::{self, Reader};
use fliptile::{Goal, Preset, Rules, Shape};

use super::{Parameters, Reading};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::puzzle::Puzzle;

/// The board that the page opens with.
const FIRST_SHAPE: Shape = Shape::grid(5, 5);

/// Where the cells come from.
enum Source {
    Text(String),
    Filled(Option<Shape>, u8),
}

#[derive(Default)]
struct Request {
    reader: Reader,
    preset: Option<Preset>,
    source: Option<Source>,
    goal: Option<String>,
    remarks: Vec<String>,
}

pub fn read(parameters: Parameters) -> Result<Reading> {
    let mut request = Request::default();
    for (name, value) in parameters {
        request = request.with(&name, value).map_err(|problem| problem.within(&name))?;
    }
    let Request { reader, preset, source, goal, mut remarks } = request;

    let mut flip = None;
    let mut read = match source.unwrap_or(Source::Filled(preset.is_none().then_some(FIRST_SHAPE), 0)) {
        Source::Filled(shape, state) => reader.filled(shape, state)?,
        Source::Text(text) => {
            let read = only_one(reader.read_without_puzzle_files(limits::admit_text(&text)?)?, &mut remarks)?;
            // Only a game ID brings its own buttons.
            if preset.is_none() && read.rules().stencil().is_none() {
                flip = Some(text.trim().into());
            }
            read
        }
    };
    limits::admit_shape(read.rules().shape())?;
    if let Some(text) = goal {
        let goal = read_goal(&text, &reader, read.rules(), &mut remarks)
            .map_err(|problem| problem.within("goal"))?;
        read = read.with_goal(goal)?;
    }
    Ok(Reading { puzzle: Puzzle::of(&read, preset, flip), remarks })
}

impl Request {
    fn with(mut self, name: &str, value: String) -> Result<Self> {
        match name {
            "board" => self.set_source(Source::Text(value))?,
            "lit" | "size" => {
                let shape = limits::size(&value)?;
                self.set_source(Source::Filled(Some(shape), u8::from(name == "lit")))?;
            }
            "preset" => {
                let preset = value.parse()?;
                (self.reader, self.preset) = (self.reader.preset(preset), Some(preset));
            }
            "stencil" => self.reader = self.reader.stencil(limits::stencil(&value)?),
            "wrap" if is_yes(&value)? => self.reader = self.reader.wrap(),
            "wrap" => {}
            "states" => {
                let states = value.trim().parse().map_err(|_| Problem::new("a cell has 2 to 255 states"))?;
                self.reader = self.reader.states(states);
            }
            "goal" => self.goal = Some(value),
            "on" => self.reader = self.reader.on(&value),
            "size-line" => self.reader = self.reader.size_line(is_yes(&value)?),
            // Not an error: sites add their own parameters to the links that pass through them.
            _ => self.remarks.push(format!("the parameter \"{name:.40}\" is not known, and was ignored")),
        }
        Ok(self)
    }

    fn set_source(&mut self, source: Source) -> Result<()> {
        match self.source.replace(source) {
            Some(_) => Err(Problem::new("only one of board, lit and size may be given")),
            None => Ok(()),
        }
    }
}

/// A name with no value is a yes.
fn is_yes(value: &str) -> Result<bool> {
    match value.to_ascii_lowercase().as_str() {
        "" | "yes" | "true" | "1" => Ok(true),
        "no" | "false" | "0" => Ok(false),
        _ => Err(Problem::new(format!("\"{value:.40}\" is neither yes nor no"))),
    }
}

fn read_goal(text: &str, reader: &Reader, rules: &Rules, remarks: &mut Vec<String>) -> Result<Goal> {
    Ok(match text.to_ascii_lowercase().as_str() {
        "off" => Goal::Off,
        "on" => Goal::On,
        "uniform" => Goal::Uniform,
        word if word.chars().all(char::is_alphabetic) && rules.shape().row_lengths().len() > 1 => {
            return Err(Problem::new(format!("there is no goal named \"{text:.40}\""))
                .with_help("use off, on or uniform, or give a board"));
        }
        _ => Goal::Board(only_one(reader.read_boards(limits::admit_text(text)?, rules)?, remarks)?),
    })
}

fn only_one<T>(reading: format::Reading<T>, remarks: &mut Vec<String>) -> Result<T> {
    remarks.extend(reading.remarks().iter().map(ToString::to_string));
    match <[T; 1]>::try_from(reading.into_items()) {
        Ok([item]) => Ok(item),
        Err(items) => {
            Err(Problem::new(format!("the text holds {} boards, but the page shows one", items.len())))
        }
    }
}

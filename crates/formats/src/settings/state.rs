//! The settings themselves, and how each is given by name.

use std::collections::HashMap;
use std::sync::Arc;

use super::cells::{Scale, Target};
use super::costs::Costs;
use super::size::parse_size;
use super::value::Value;
use super::wiring::{Table, Wiring};
use super::{places, state_names};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Level, Only, Preset, Rules, Shape, Stencil, Surface};
use crate::wording::{Setting, phrase};

/// All that has been said about a puzzle, by flags, keywords, a link or a file: a value for each [`Setting`].
///
/// With none, a board is played under the rules of Lights Out, and the goal is all off.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) board: Option<Arc<Value>>,
    pub(crate) lit: Option<bool>,
    pub(crate) size: Option<Shape>,
    /// Whether `lit` gave the size.
    pub(crate) is_size_lit: bool,
    pub(crate) goal: Option<Target>,
    /// A puzzle file's goal, which no other may replace.
    pub(crate) stated_goal: Option<Target>,
    /// With its rules, which are built once.
    pub(crate) preset: Option<(Preset, Rules)>,
    pub(crate) stencil: Option<Stencil>,
    pub(crate) wrap: Option<Option<Surface>>,
    pub(crate) states: Option<States>,
    /// The lengths of the rows that the cells' states were given in.
    pub(crate) state_rows: Option<Arc<[usize]>>,
    pub(crate) first_state: Option<u8>,
    pub(crate) state_names: Option<Arc<[String]>>,
    pub(crate) two_way: Option<bool>,
    pub(crate) neighbours_only: Option<bool>,
    pub(crate) broken: Vec<Value>,
    pub(crate) costs: Option<Arc<Costs>>,
    pub(crate) only: Option<Only>,
    pub(crate) stops: Option<bool>,
    /// The one of `buttons`, `edges`, `steps` and `graph` that was given.
    pub(crate) wiring: Option<(Setting, Arc<Wiring>)>,
    /// Whether it was read from a text, which `header` and `blank` come too late for.
    pub(crate) is_wiring_read: bool,
    pub(crate) cell_names: Option<Arc<[String]>>,
    /// The words of a comment above the wiring's table. They name the cells only if a board's labels are these.
    pub(crate) noted_names: Option<Arc<[String]>>,
    pub(crate) button_names: Option<Arc<[String]>>,
    pub(crate) on: Option<String>,
    pub(crate) size_line: Option<bool>,
    pub(crate) blank: Option<Blank>,
    pub(crate) header: Option<bool>,
    pub(crate) moves: Option<bool>,
    pub(crate) crop: Option<[usize; 4]>,
    /// A level's name and par, if they came with its settings.
    pub(crate) level: Level,
    /// Its solution, which can be read only once the buttons are known.
    pub(crate) solution: Option<Value>,
    /// Whether that is from a file in whose own rules order does not matter, and so is no list of moves.
    pub(crate) is_solution_unordered: bool,
}

/// What an empty field of a sheet stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blank {
    Off,
    Hole,
}

/// How many states the cells have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum States {
    All(u8),
    Each(Arc<[u8]>),
}

impl Settings {
    /// Gives a setting its value. The text of a graph or of a table must have been parsed already.
    pub(crate) fn store(&mut self, setting: Setting, value: Value) -> Result<()> {
        if value == Value::Null {
            return Ok(());
        }
        self.assign(setting, value).map_err(|error| error.about(setting, &[]))
    }

    fn assign(&mut self, setting: Setting, value: Value) -> Result<()> {
        match setting {
            Setting::Board => self.board = Some(value.into()),
            Setting::Lit => match value.yes_or_no() {
                Ok(lit) => self.lit = Some(lit),
                Err(_) if self.size.is_some() && !self.is_size_lit => return Err(two_sizes()),
                Err(_) => (self.lit, self.size, self.is_size_lit) = (Some(true), Some(size(&value)?), true),
            },
            Setting::Size if self.is_size_lit => return Err(two_sizes()),
            Setting::Size => self.size = Some(size(&value)?),
            Setting::Goal => self.goal = Some(Target::new(value)),
            Setting::Preset => self.set_preset(value.text()?.parse()?),
            Setting::Stencil => self.stencil = Some(stencil(&value)?),
            Setting::Wrap => {
                self.wrap = Some(match value.yes_or_no() {
                    Ok(wraps) => wraps.then_some(Surface::Torus),
                    Err(_) => Some(value.text()?.parse()?),
                });
            }
            Setting::States => {
                (self.states, self.state_rows) = (Some(States::new(&value)?), row_lengths(&value))
            }
            Setting::FirstState => {
                let first = value.number().and_then(|first| first.try_into().ok());
                let refusal =
                    || Error::invalid(format!("the first state is a number such as 0 or 1, not {value}"));
                self.first_state = Some(first.ok_or_else(refusal)?);
            }
            Setting::StateNames => self.state_names = Some(state_names::parse(&value)?),
            Setting::Costs => self.costs = Some(Costs::new(&value)?.into()),
            Setting::Only => self.only = Some(value.text()?.trim().parse()?),
            Setting::Stops => self.stops = Some(value.yes_or_no()?),
            Setting::TwoWay => self.two_way = Some(value.yes_or_no()?),
            Setting::NeighboursOnly => self.neighbours_only = Some(value.yes_or_no()?),
            Setting::Broken => self.broken.push(value),
            Setting::Buttons | Setting::Turns => self.set_wiring(setting, Wiring::Buttons(value))?,
            Setting::Edges => self.set_wiring(setting, Wiring::Edges(value))?,
            Setting::Steps => self.set_wiring(setting, Wiring::Table(Table::new(&value)?))?,
            Setting::Graph => {
                let error = Error::invalid(format!("a graph is the text of its file, not {value}"));
                return Err(error.with_help(phrase!["give a list of pairs as ", Setting::Edges]));
            }
            Setting::CellNames => rename(setting, &mut self.cell_names, places::names(setting, &value)?)?,
            Setting::ButtonNames => rename(setting, &mut self.button_names, places::names(setting, &value)?)?,
            Setting::On => self.on = Some(value.text()?),
            Setting::SizeLine => self.size_line = Some(value.yes_or_no()?),
            Setting::Blank | Setting::Header if self.is_wiring_read => {
                return Err(Error::invalid(phrase![
                    setting,
                    " must be given before the table that it speaks of"
                ]));
            }
            Setting::Blank => {
                self.blank = Some(match &*value.text()?.trim().to_ascii_lowercase() {
                    "off" => Blank::Off,
                    "hole" => Blank::Hole,
                    _ => {
                        return Err(Error::invalid(format!(
                            "an empty field stands for off or hole, not {value}"
                        )));
                    }
                });
            }
            Setting::Header => self.header = Some(value.yes_or_no()?),
            Setting::Crop => self.crop = Some(crop(&value)?),
            Setting::Moves => self.moves = Some(value.yes_or_no()?),
            _ => unreachable!("{setting:?} has no arm here"),
        }
        Ok(())
    }

    pub(crate) fn set_preset(&mut self, preset: Preset) {
        self.preset = Some((preset, preset.rules()));
    }

    pub(crate) fn set_wiring(&mut self, setting: Setting, wiring: impl Into<Arc<Wiring>>) -> Result<()> {
        if let Some((other, _)) = self.wiring.as_ref().filter(|(other, _)| *other != setting) {
            return Err(Error::invalid(phrase!["a puzzle has ", *other, " or ", setting, ", not both"]));
        }
        self.wiring = Some((setting, wiring.into()));
        Ok(())
    }

    /// Takes the wiring that a text gave, with its names, unless others have been given.
    pub(crate) fn take_wiring(&mut self, read: Self) -> Result<()> {
        read.wiring.into_iter().try_for_each(|(setting, wiring)| self.set_wiring(setting, wiring))?;
        (self.is_wiring_read, self.noted_names) = (true, read.noted_names);
        let given = std::mem::replace(&mut self.cell_names, read.cell_names);
        given.map_or(Ok(()), |given| rename(Setting::CellNames, &mut self.cell_names, given))?;
        let given = std::mem::replace(&mut self.button_names, read.button_names);
        given.map_or(Ok(()), |given| rename(Setting::ButtonNames, &mut self.button_names, given))
    }

    /// A file that lists its buttons' names puts each in quotes, so there a bare number is a position, though
    /// another button may have it as its name.
    pub(crate) fn name_broken_numbers(&mut self) {
        let names = self.button_names.as_deref().unwrap_or_default();
        let has_numbers = names.iter().any(|name| name.parse::<i64>().is_ok());
        let lists = self
            .broken
            .iter_mut()
            .filter_map(|value| if let Value::List(items) = value { Some(items) } else { None });
        for item in lists.flatten() {
            if let Value::Number(number) = *item
                && has_numbers
                && let Some(name) = usize::try_from(number - 1).ok().and_then(|position| names.get(position))
            {
                *item = name.as_str().into();
            }
        }
    }

    /// The names that cells with none take from a board's labels, so that the buttons or a goal can mention them.
    pub(crate) fn names_from(&self, labels: &[String]) -> Option<Vec<String>> {
        let (_, wiring) = self.wiring.as_ref().filter(|_| self.cell_names.is_none())?;
        let label = |name: &String| labels.iter().find(|label| label.eq_ignore_ascii_case(name)).cloned();
        let noted = self.noted_names.as_deref().filter(|noted| noted.len() <= labels.len() + 1);
        let noted = Vec::from_iter(noted.unwrap_or_default().iter().filter_map(label));
        let are_words =
            labels.iter().all(|label| label.len() > 1 && !label.ends_with(|c: char| c.is_ascii_digit()));
        let own = (wiring.has_names() || are_words && !wiring.is_graph()).then_some(labels);
        (noted.len() == labels.len()).then_some(noted).or(own.map(Vec::from))
    }

    pub(crate) fn preset_rules(&self) -> Option<&Rules> {
        self.preset.as_ref().map(|(_, rules)| rules)
    }

    /// When a button works: as it was said, or else as in the preset.
    pub(super) fn only(&self) -> Option<Only> {
        self.only.or_else(|| self.preset_rules()?.only())
    }

    pub(super) fn is_ordered(&self) -> bool {
        self.only().is_some() || self.stops == Some(true)
    }

    /// The numbers by which cells are written.
    pub(crate) fn scale(&self) -> Scale {
        let states = match (&self.states, &self.state_names) {
            (Some(States::All(states)), _) => *states,
            (Some(States::Each(states)), _) => states.iter().copied().max().unwrap_or(2),
            (None, Some(names)) => names.len() as u8,
            (None, None) => self.preset_rules().map_or(2, Rules::states),
        };
        Scale { first: self.first_state.unwrap_or(0), states }
    }

    /// The shape that every board must have, if the settings give one. A list fixes only the cells' number.
    pub(crate) fn shape(&self) -> Option<Shape> {
        let wired = || self.wiring.as_ref()?.1.cells().map(Shape::List);
        self.size.or(self.preset_rules().map(Rules::shape)).or_else(wired)
    }
}

impl States {
    fn new(value: &Value) -> Result<Self> {
        let mut states = Vec::new();
        gather_states(value, &mut Vec::new(), &mut states)?;
        match states[..] {
            [] => Err(Error::invalid(format!("a cell has 2 to 255 states, not {value}"))),
            [states] => Ok(Self::All(states)),
            _ => Ok(Self::Each(states.into())),
        }
    }
}

/// As it is typed.
impl std::fmt::Display for States {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::All(states) => write!(f, "{states}"),
            Self::Each(states) => f.write_str(&crate::wording::clipped(
                &Vec::from_iter(states.iter().map(u8::to_string)).join(","),
            )),
        }
    }
}

/// The numbers in a text such as `3,4,5`, in a list, or in a list of rows with `null` in the holes.
fn gather_states(value: &Value, path: &mut Vec<usize>, states: &mut Vec<u8>) -> Result<()> {
    let mut push = |one: &Value| {
        let number = one.number().filter(|number| (2..=limits::STATES.into()).contains(number));
        let refusal = || Error::invalid(format!("a cell has 2 to 255 states, not {one}"));
        states.push(number.ok_or_else(|| refusal().about(Setting::States, path))? as u8);
        Ok(())
    };
    match value {
        Value::Null => Ok(()),
        Value::Text(text) => {
            let numbers = text.split([',', ' ', '/']).filter(|number| !number.is_empty());
            numbers.map(|text| text.parse().map_or(text.into(), Value::Number)).try_for_each(|one| push(&one))
        }
        Value::List(items) if path.len() < 2 => items.iter().enumerate().try_for_each(|(at, item)| {
            path.push(at);
            gather_states(item, path, states)?;
            path.pop();
            Ok(())
        }),
        _ => push(value),
    }
}

/// The lengths of a list's lists, or of a text's parts between slashes.
fn row_lengths(value: &Value) -> Option<Arc<[usize]>> {
    let numbers = |row: &str| row.split([',', ' ']).filter(|number| !number.is_empty()).count();
    match value {
        Value::List(rows) => rows.iter().map(|row| row.list("").ok().map(<[_]>::len)).collect(),
        Value::Text(text) if text.contains('/') => Some(text.split('/').map(numbers).collect()),
        _ => None,
    }
}

/// New names replace the old by position, so none of the old may stand at another.
pub(super) fn rename(setting: Setting, old: &mut Option<Arc<[String]>>, new: Arc<[String]>) -> Result<()> {
    let places: HashMap<&String, usize> = old.iter().flat_map(|old| old.iter()).zip(0..).collect();
    if let Some((name, _)) =
        new.iter().zip(0..).find(|&(name, at)| places.get(name).is_some_and(|&place| place != at))
    {
        let name = crate::wording::clipped(name);
        return Err(Error::invalid(phrase![
            setting,
            format!(" has {name:?} at another place than the wiring has")
        ]));
    }
    *old = Some(new);
    Ok(())
}

fn two_sizes() -> Error {
    let error = Error::invalid(phrase![Setting::Lit, " and ", Setting::Size, " both give the size"]);
    error.with_help(phrase![Setting::Lit, " makes every cell lit; to light some, write the ", Setting::Board])
}

fn size(value: &Value) -> Result<Shape> {
    match value {
        Value::List(sides) if sides.len() == 2 => {
            parse_size(&format!("{}x{}", sides[0].text()?, sides[1].text()?))
        }
        _ => parse_size(&value.text()?),
    }
}

fn crop(value: &Value) -> Result<[usize; 4]> {
    let text = match value {
        Value::List(numbers) => numbers.iter().map(Value::text).collect::<Result<Vec<_>>>()?.join(","),
        _ => value.text()?,
    };
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => Ok([x, y, width, height]),
        _ => Err(Error::invalid(format!("a crop is X,Y,W,H in pixels, as in 20,240,380,380, not {value}"))),
    }
}

/// A name, a drawing, or a list of a drawing's rows.
fn stencil(value: &Value) -> Result<Stencil> {
    let Value::List(rows) = value else { return value.text()?.parse() };
    // Run together with its neighbours, a cell of 10 would be read as two.
    let cell = |cell: &Value| match cell.text()? {
        digit if digit.len() == 1 => Ok(digit),
        _ => Err(Error::invalid(format!("a stencil is drawn with 0 and 1, not {cell}"))),
    };
    let row = |row: &Value| match row {
        Value::List(cells) => cells.iter().map(cell).collect(),
        _ => row.text(),
    };
    rows.iter().map(row).collect::<Result<Vec<_>>>()?.join("/").parse()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The compiler cannot check this, since `Setting` is another crate's and not exhaustive.
    #[test]
    fn every_setting_has_an_arm() {
        for &setting in Setting::all() {
            let _ = Settings::default().store(setting, "1".into());
        }
    }
}

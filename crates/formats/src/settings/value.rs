//! The value of a setting, before it is known to make sense.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::Board;
use crate::wording::clipped;

/// What a [`Setting`](crate::wording::Setting) is given: a text as typed after a flag, or what JSON can hold,
/// less objects. It is judged by the setting, so every face gets the same messages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: it leaves a setting as it is, and in a board it is a hole.
    Null,
    /// A whole number. Yes is 1, and no is 0.
    Number(i64),
    /// A text.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// The rows of a board, a goal or presses, with the numbers as they are written. A list takes 32 bytes for each.
    Cells(Arc<Board>),
    /// The one object that is taken, a report's move: its button from 1, negative if it is turned backward.
    Move(i64),
}

impl Value {
    /// A number that is whole, though it may be written as `1.0`.
    pub(crate) fn whole(number: f64) -> Option<Self> {
        /// Up to here a float holds every whole number.
        const EXACT: f64 = 1e15;
        (number.fract() == 0.0 && number.abs() <= EXACT).then_some(Self::Number(number as i64))
    }

    /// The number, even if it stands in quotes.
    pub(crate) fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// The text that would be typed for it.
    pub(crate) fn text(&self) -> Result<String> {
        match self {
            Self::Number(number) => Ok(number.to_string()),
            Self::Text(text) => Ok(text.clone()),
            _ => Err(Error::invalid(format!("a text is wanted here, not {self}"))),
        }
    }

    /// An empty text is a yes, as a link's parameter with no value is.
    pub(crate) fn yes_or_no(&self) -> Result<bool> {
        match self.text().unwrap_or("?".into()).trim().to_ascii_lowercase().as_str() {
            "" | "yes" | "true" | "1" => Ok(true),
            "no" | "false" | "0" => Ok(false),
            _ => Err(Error::invalid(format!("{self} is neither yes nor no"))),
        }
    }

    /// Its items. `what` names it if it is no list.
    pub(crate) fn list(&self, what: impl fmt::Display) -> Result<&[Self]> {
        match self {
            Self::List(items) => Ok(items),
            other => Err(Error::invalid(format!("{what} must be a list, not {other}"))),
        }
    }
}

/// As a message shows it: a text is quoted and cut short, and a list is only called one.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{:?}", clipped(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Cells(_) => f.write_str("a board"),
            Self::Move(_) => f.write_str("a move"),
            Self::Null => f.write_str("null"),
        }
    }
}

impl From<bool> for Value {
    fn from(yes: bool) -> Self {
        Self::Number(yes.into())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, a string or a list")
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Value, E> {
        Ok(yes.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        number.try_into().map(Value::Number).map_err(|_| E::custom(format!("{number} is too large")))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        Value::whole(number).ok_or_else(|| E::invalid_type(de::Unexpected::Float(number), &self))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Value, A::Error> {
        /// Its other keys say the same again.
        #[derive(Deserialize)]
        struct Move {
            button: Option<u32>,
            backward: Option<bool>,
        }
        let Move { button, backward } = Move::deserialize(de::value::MapAccessDeserializer::new(entries))?;
        let button = i64::from(button.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))?);
        Ok(Value::Move(if backward == Some(true) { -button } else { button }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list: Vec<Value> =
            std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>()?;
        list.shrink_to_fit();
        Ok(Value::List(list))
    }
}

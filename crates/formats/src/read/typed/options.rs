//! What the reader of typed boards is told beforehand.

use std::sync::Arc;

use crate::settings::{Blank, Scale, state_names};

#[derive(Clone, Default)]
pub(in crate::read) struct Options {
    /// `None` admits any value, and takes digits that are run together for several cells.
    pub scale: Option<Scale>,
    pub on: Option<String>,
    pub size_line: Option<bool>,
    pub header: Option<bool>,
    /// Of the puzzle's cells.
    pub names: Option<Arc<[String]>>,
    /// With these, a cell is written by its name alone.
    pub state_names: Option<Arc<[String]>>,
    pub blank: Option<Blank>,
    /// Whether `?` is a cell that does not matter, as in a goal.
    pub wildcards: bool,
    /// Whether they are presses, whose grids are never flat, since moves may look so.
    pub are_presses: bool,
    /// Whether `101,100` is two rows, and not two cells.
    pub packed_rows: bool,
    /// Whether `101 100` is six cells, as the faces of a cube are typed.
    pub groups: bool,
}

impl Options {
    /// Whether this character is named as lit or as a state, which makes it a cell, whatever else it usually is.
    pub(super) fn lights(&self, symbol: char) -> bool {
        self.on.as_ref().is_some_and(|on| on.contains(symbol))
            || self.state_named(symbol.encode_utf8(&mut [0; 4])).is_some()
    }

    pub(super) fn state_named(&self, word: &str) -> Option<u8> {
        state_names::find(self.state_names.as_ref()?, word)
    }

    /// Whether `12` alone is one cell, not two.
    pub(super) fn written_apart(&self) -> bool {
        match &self.state_names {
            Some(names) => !state_names::are_characters(names),
            None => self.scale.is_some_and(|scale| u16::from(scale.first) + u16::from(scale.states) > 10),
        }
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale.unwrap_or(Scale { first: 0, states: u8::MAX })
    }

    pub(super) fn admits(&self, value: u32) -> bool {
        self.state_names.is_none()
            && (self.on.is_some() && value < 10 || self.scale().state(value.into()).is_some())
    }
}

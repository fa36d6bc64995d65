//! Buttons that work only while their own cell is lit, or unlit.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorExt, Result};

/// When a button works, by the state of its own cell: see [`RulesBuilder::only`](crate::RulesBuilder::only).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Only {
    /// While it is lit.
    Lit,
    /// While it is off.
    Unlit,
    /// The first press is on a lit cell, the second on one that is off, and so on.
    Alternate,
    /// The same, but starting on a cell that is off, as such a game goes on after an odd number of moves.
    AlternateUnlit,
}

impl Only {
    /// As the setting names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lit => "lit",
            Self::Unlit => "unlit",
            Self::Alternate => "alternate",
            Self::AlternateUnlit => "alternate-unlit",
        }
    }

    /// Whether lit and unlit cells take turns.
    pub fn alternates(self) -> bool {
        matches!(self, Self::Alternate | Self::AlternateUnlit)
    }

    /// The rule for the rest of a game, after so many moves.
    pub fn after(self, played: usize) -> Self {
        match (self, played % 2) {
            (Self::Alternate, 1) => Self::AlternateUnlit,
            (Self::AlternateUnlit, 1) => Self::Alternate,
            _ => self,
        }
    }

    /// The state that a button's own cell must have, after so many moves.
    pub fn state(self, played: usize) -> u8 {
        matches!(self.after(played), Self::Lit | Self::Alternate).into()
    }
}

impl fmt::Display for Only {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Only {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = [Self::Lit, Self::Unlit, Self::Alternate, Self::AlternateUnlit]
            .into_iter()
            .find(|only| only.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            Error::invalid("give lit, unlit, alternate for the toggle mode, or alternate-unlit")
        })
    }
}

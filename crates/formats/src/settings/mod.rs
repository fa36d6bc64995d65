//! All that can be said about a puzzle, whether by a flag, a puzzle file, a link or a keyword.
//!
//! `state` holds the settings and takes each by name. `agree` finds contradictions, and `build` makes
//! the rules and the puzzle. The other files each make sense of one kind of value.

mod agree;
mod build;
mod cells;
mod costs;
mod places;
mod size;
mod state;
pub(crate) mod state_names;
mod value;
mod wiring;

pub(crate) use cells::Scale;
pub(crate) use costs::Costs;
pub(crate) use places::{admit_name, distinct_names, line_named, place_at};
pub use size::parse_size;
pub use state::Settings;
pub(crate) use state::{Blank, States};
pub use state_names::state_named;
pub use value::Value;
pub(crate) use wiring::{Graph, Table, Wiring};

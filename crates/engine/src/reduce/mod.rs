//! From a system to one solution and its kernel, or else to an obstruction. Nothing here counts presses.

pub(crate) mod rectangle;
pub(crate) mod regular;
pub(crate) mod shifts;
pub(crate) mod wired;

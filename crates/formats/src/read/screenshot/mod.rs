//! Reads a board from a screenshot of a game.
//!
//! ```text
//! pixels -> patches -> grids -> the Lattice -> a colour for each cell -> Classes -> Board
//! ```
//!
//! The picture's edges enclose `patches`. Patches that repeat at one pitch make `grids`, which are
//! found without regard to the size that was asked for, so that a wrong size shows. `find` takes the
//! largest grid if it is a whole board, or else a rectangle that `seamless` can cut into cells.
//! `classes` groups the cells by colour. A wrong board is worse than none, so each step refuses when
//! in doubt.
#![cfg_attr(not(any(feature = "png", feature = "jpeg")), allow(dead_code))]

pub(super) mod classes;
pub(super) mod colour;
mod face;
mod find;
mod grids;
mod lattice;
mod patches;
mod pixels;
mod seamless;

pub use face::Screenshot;
pub use lattice::Lattice;

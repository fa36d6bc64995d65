//! Packed bits, polynomials, elimination and vector kernels. Nothing here knows of puzzles.

pub(crate) mod affine;
pub mod band;
pub mod bits;
pub(crate) mod coset;
pub mod costs;
pub(crate) mod counting_sort;
pub(crate) mod echelon;
pub(crate) mod fibonacci;
pub mod howell;
pub mod modulus;
pub(crate) mod poly;
pub(crate) mod preparation;
pub mod sets;
pub mod simd;
pub mod sparse;
pub(crate) mod threads;

/// Asked now and then by a long computation, which gives up if the answer is true.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

//! Packed bits, polynomials, elimination and vector kernels. Nothing here knows of puzzles.

pub(crate) mod affine;
pub(crate) mod band;
pub(crate) mod bits;
pub(crate) mod coset;
pub(crate) mod costs;
pub(crate) mod counting_sort;
pub(crate) mod echelon;
pub(crate) mod fibonacci;
pub(crate) mod howell;
pub(crate) mod modulus;
pub(crate) mod poly;
pub(crate) mod preparation;
pub(crate) mod sets;
pub(crate) mod simd;
pub(crate) mod sparse;
pub(crate) mod threads;

/// Asked now and then by a long computation, which gives up if the answer is true.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

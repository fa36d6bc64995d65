//! Packed bits, polynomials, elimination and vector kernels. Nothing here knows of puzzles.

pub(crate) mod bits;
pub(crate) mod simd;

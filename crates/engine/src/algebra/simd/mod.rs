//! Vector kernels: one source, compiled for each instruction set, and dispatched at run time.
//!
//! A hot loop is written once, as a `VectorKernel` over any `Simd`. `Backend::run` compiles it for
//! each back end, and calls one. Whatever a kernel calls must be `#[inline(always)]`, or it is compiled
//! without the wide instructions. A closure is compiled apart too, unless it has that attribute.

mod backend;
mod portable;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
pub(crate) use backend::on_each_backend;
pub(crate) use backend::{Backend, run};
pub use backend::{backend, widened};
pub(crate) use vector::{Aligned, LANES, Line, Simd, VectorKernel};

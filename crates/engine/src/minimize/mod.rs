//! The lightest member of a coset, and among those the smallest. Nothing here knows of grids.
//!
//! A solution's *weight* is its number of presses. Finding the least is decoding a linear code, which is
//! NP-hard, so there are several methods, each quick on some kind of coset. Every one of them reports to a
//! `Standing`, and `schedule` runs whichever is estimated to be cheapest.
//!
//! | problem | is | exact methods | probe |
//! |---|---|---|---|
//! | `component` | a sparse system, modulo any k | `elimination`, `trellis`, or the parts of its kernel as below | `light`, `regions` |
//! | `light_coset` | a light board on a plain rectangle | the parts of its kernel | `light` |
//! | `by_kernel` | a large grid with few solutions | those of its kernel, as below | as below |
//! | `binary` | a coset modulo 2, merged into `terms` | `transform`, `quarters`; before any planning, `walk` | `information_sets` |
//! | `modular` | a coset modulo more | `branch_and_bound`, `modular_transform` | `branch_and_bound` |
//!
//! `light` runs two methods, `row_generation` and `ordered_statistics`.
//!
//! The methods are in `methods/`. Beside that folder stand the problems above, the forms in which the methods see
//! them (`terms`, `planes`, `positions`, `lanes`, `tanner`), and the machinery (`schedule`, `standing`, `jobs`, `checkpoint`).

pub(crate) mod binary;
pub(crate) mod by_kernel;
pub(crate) mod checkpoint;
pub(crate) mod component;
pub(crate) mod forecast;
pub(crate) mod jobs;
mod lanes;
pub(crate) mod light;
pub(crate) mod light_coset;
#[cfg(feature = "cluster")]
pub(crate) mod link;
pub(crate) mod lock;
mod merge;
mod methods;
mod modular;
mod parts;
mod planes;
mod positions;
pub(crate) mod schedule;
pub(crate) mod standing;
pub(crate) mod statistics;
pub(crate) mod tanner;
mod terms;
#[cfg(test)]
mod tests;
pub(crate) mod watch;
#[cfg(feature = "cluster")]
pub(crate) mod workshop;

//! The search methods, a file or a folder each. The header of each gives its mathematics.

pub(super) mod branch_and_bound;
pub(super) mod elimination;
pub(super) mod information_sets;
pub(super) mod modular_transform;
pub(super) mod ordered_statistics;
pub(super) mod quarters;
pub(super) mod regions;
pub(super) mod row_generation;
pub(super) mod transform;
pub(super) mod trellis;
pub(super) mod walk;

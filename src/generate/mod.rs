//! Levels that can be solved, with a known par.

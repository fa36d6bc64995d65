//! What several commands share.

pub mod exit;

//! What every layer shares: the one error type, the words of its messages, and the limits.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod error;
pub mod limits;
pub mod wording;

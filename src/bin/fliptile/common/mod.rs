//! What several commands share.

pub mod argument;
mod attributes;
pub mod claims;
pub mod destination;
pub mod draw;
pub mod escape;
pub mod exit;
pub mod flags;
pub mod inherited;
pub mod input;
pub mod interrupt;
pub mod levels;
pub mod links;
pub mod output;
pub mod progress;
pub mod search;
pub mod settings;
mod squares;
pub mod stream;
pub mod unknown;
pub mod words;

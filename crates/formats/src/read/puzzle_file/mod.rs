//! Puzzle files: one schema, in TOML or JSON. Files that are read today must be read for ever.

mod json;
mod keys;
mod toml;

pub(super) use json::JsonFiles;
pub(super) use keys::Keys;
pub(super) use toml::TomlFile;

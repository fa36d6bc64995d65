//! Keeps control characters, which a file's name may hold, from reaching the terminal.

use std::path::Path;

/// A path as messages show it.
pub fn path(path: &Path) -> String {
    word(&path.to_string_lossy())
}

/// With each control character as its escape, such as `\n` or `\u{1b}`.
pub fn word(text: &str) -> String {
    all_but(text, &[])
}

/// As [`word`], for a whole message, which keeps its lines and tabs.
pub fn message(text: &str) -> String {
    all_but(text, &['\n', '\t'])
}

fn all_but(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !kept.contains(&character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

//! Tells from its start what an input holds.

use std::io::Read;

use super::lines::is_fence;
use super::source::{CHUNK, Source};
use super::{flip, foreign, text};
use crate::error::Result;
use crate::wording::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Pbm,
    Png,
    Jpeg,
    Json,
    Toml,
    FlipIds,
    FlipSave,
    Typed,
}

/// An input of a known kind, from its start. Any text is UTF-8.
pub(super) struct Opened<'a> {
    pub kind: Kind,
    pub source: Source<'a>,
}

pub(super) fn open<'a>(input: impl Read + 'a) -> Result<Opened<'a>> {
    let mut source = Source::new(input);
    let magic = source.peek_line(0, foreign::MAGIC)?;
    foreign::admit_bytes(magic)?;
    match picture(magic) {
        Some(kind) => Ok(Opened { kind, source }),
        None => open_text(text::decoded(source)),
    }
}

/// Looks as far as the first line that is neither a comment nor an assignment.
pub(super) fn open_text(mut source: Source) -> Result<Opened> {
    let mut seen = 0;
    loop {
        let head = source.peek_line(seen, CHUNK)?;
        if head.len() == seen || is_telling(&String::from_utf8_lossy(&head[seen..])) {
            let kind = picture(head).map_or_else(|| kind_of(&String::from_utf8_lossy(head)), Ok)?;
            return Ok(Opened { kind, source });
        }
        seen = head.len();
    }
}

fn picture(head: &[u8]) -> Option<Kind> {
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some(Kind::Png),
        [0xff, 0xd8, 0xff, ..] => Some(Kind::Jpeg),
        [b'P', b'1' | b'4', b'#' | b' ' | b'\t'..=b'\r', ..] => Some(Kind::Pbm),
        _ => None,
    }
}

fn is_telling(line: &str) -> bool {
    let line = line.trim_start();
    // A row may start with `#` too, and then has dots or slashes and no word.
    let has_word = || line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some());
    let is_comment = line.starts_with("//")
        || line.starts_with("/*")
        || line.starts_with(['#', '*']) && (has_word() || !line.contains(['.', '/']));
    let is_brackets = line.chars().all(|c| c.is_whitespace() || "[{".contains(c));
    !(is_comment || is_brackets || is_fence(line) || assigned_key(line).is_some())
}

fn kind_of(head: &str) -> Result<Kind> {
    if head.bytes().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) {
        return Err(foreign::binary());
    }
    let body = past_comments(head);
    let in_list = body.strip_prefix('[').map_or(body, past_comments);
    let is_object = in_list.strip_prefix('{').map(past_comments).is_some_and(|rest| {
        rest.starts_with('}') || rest.split([',', '}']).next().unwrap_or(rest).contains(':')
    });
    Ok(if is_object {
        Kind::Json
    } else if flip::is_saved_game(body) {
        Kind::FlipSave
    } else if flip::is_game_id(body) {
        Kind::FlipIds
    } else if is_toml(head) {
        Kind::Toml
    } else {
        foreign::admit_markup(body)?;
        Kind::Typed
    })
}

/// The text from where it is no longer blank, a comment or a code fence.
fn past_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let (line, rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
        text = match text.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            None if line.starts_with('#') || line.starts_with("//") || is_fence(line) => rest,
            None => return text,
        };
    }
}

/// One assignment alone may be a list pasted from a program, unless its key is a puzzle file's.
fn is_toml(text: &str) -> bool {
    let mut keys = text.split(['\n', '\r']).filter_map(assigned_key);
    keys.next().is_some_and(|first| {
        Setting::named(first).is_some()
            || ["name", "par", "solution", "version"].contains(&first)
            || keys.next().is_some()
    })
}

fn assigned_key(line: &str) -> Option<&str> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    (is_key && key != "dtype" && !value.contains("array(")).then_some(key)
}

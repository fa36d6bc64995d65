//! Formats that are not read. Each is refused by name, since parts of it could pass for a board.

use crate::error::{Error, ErrorExt, Result};
use crate::wording::{Phrase, Setting, phrase};

/// How many of a file's first bytes tell its format.
pub(super) const MAGIC: usize = 12;

pub(super) fn refusal(what: &str, help: impl Into<Phrase>) -> Error {
    Error::invalid(format!("this is {what}, which cannot be read")).with_help(help)
}

pub(super) fn binary() -> Error {
    refusal("binary data, or text in UTF-32 or in UTF-16 without its mark", "save text as UTF-8")
}

/// Refuses a file by its first bytes.
pub(super) fn admit_bytes(magic: &[u8]) -> Result<()> {
    const AS_PICTURE: &str = "save it as a .png or a .jpg";
    Err(match magic {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            refusal("a workbook or an archive", "save the sheet as CSV")
        }
        [0x1f, 0x8b, ..] => refusal("a compressed file", "unpack it first"),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            refusal("a binary NumPy file", "save it with numpy.savetxt")
        }
        [b'%', b'P', b'D', b'F', ..] => refusal("a PDF document", "take a screenshot, or type the board"),
        [b'{', b'\\', b'r', b't', b'f', ..] => refusal("rich text", "save it as plain text"),
        [b'R', b'I', b'F', b'F', ..] => refusal("a WebP picture or other media", AS_PICTURE),
        [b'G', b'I', b'F', b'8', ..] => refusal("a GIF picture", AS_PICTURE),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => refusal("a BMP picture", AS_PICTURE),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => refusal("a TIFF picture", AS_PICTURE),
        [0, _, _, _, b'f', b't', b'y', b'p', ..] => refusal("a HEIC or AVIF picture, or a video", AS_PICTURE),
        [b'P', b'2' | b'3' | b'5'..=b'7', b'\n' | b'\r', ..] => {
            refusal("a grey or colour Netpbm picture", AS_PICTURE)
        }
        _ => return Ok(()),
    })
}

/// Refuses a line of markup, or one that starts a file of matrices.
pub(super) fn admit_markup(line: &str) -> Result<()> {
    let line = line.trim();
    // A board of arrows may start with `<`, and its only letter is `v`.
    let are_arrows = line.chars().all(|c| c.is_whitespace() || "<>^vV/_?,".contains(c));
    let is_tag = line.starts_with("<?xml")
        || line.starts_with("<!")
        || line.strip_prefix('<').is_some_and(|tag| {
            tag.bytes().take_while(u8::is_ascii_alphabetic).count() > 2 || tag.contains("</")
        });
    Err(if line.starts_with('<') && line.contains(" sparse ") {
        refusal("a sparse matrix as SciPy prints it", "save it with scipy.io.mmwrite, or print its toarray()")
    } else if is_tag && !are_arrows {
        refusal("XML, HTML or an SVG drawing", "copy the cells alone, a row on each line")
    } else if line.contains("\\begin{") || line.contains('&') && line.ends_with("\\\\") {
        refusal("LaTeX", "copy the cells alone, a row on each line")
    } else if is_machine(line) {
        Error::invalid("this is a machine from Advent of Code 2025, day 10, not a board")
            .with_help("pipe it to `fliptile judge factory` for the lights, or `factory2` for the counters")
    } else if line.starts_with("%%MatrixMarket") {
        Error::invalid("this is a Matrix Market file, not a board").with_help(phrase![
            "give it with ",
            Setting::Graph,
            " or ",
            Setting::Steps
        ])
    } else {
        return Ok(());
    })
}

/// Whether it starts with lights and a button, as `[.##.] (3)` does.
fn is_machine(line: &str) -> bool {
    let after_lights =
        line.strip_prefix('[').and_then(|rest| rest.trim_start_matches(['.', '#']).strip_prefix(']'));
    let button = after_lights.and_then(|rest| rest.trim_start().strip_prefix('('));
    button.is_some_and(|button| button.starts_with(|c: char| c.is_ascii_digit()))
}

/// Refuses a line that would be skipped as a title, but may say something about the puzzle.
pub(super) fn admit_title(line: &str) -> Result<()> {
    const KEYWORDS: [&str; 9] =
        ["#define", "#include", "const", "def", "function", "import", "let", "return", "var"];
    admit_markup(line)?;
    let (line, setting) = (line.trim(), |key: &str| Setting::named(&key.trim().to_lowercase()));
    let stated = line.split_once([':', '=']).filter(|(_, value)| value.contains(char::is_alphanumeric));
    match stated.and_then(|(key, _)| setting(key)) {
        // These tell nothing that the cells do not.
        Some(
            Setting::Board | Setting::Size | Setting::Lit | Setting::On | Setting::Moves | Setting::Steps,
        )
        | None => {}
        Some(setting) => {
            let help = phrase!["remove the line and give ", setting, ", or write a puzzle file"];
            return Err(
                Error::invalid("this line states a setting, which typed cells cannot").with_help(help)
            );
        }
    }
    let is_code = line.split(' ').next().is_some_and(|word| KEYWORDS.contains(&word))
        || line.ends_with('{')
        || line.ends_with(");")
        || line.split_once('=').is_some_and(|(_, value)| value.contains(['[', '{', '(']));
    if is_code { Err(source_code()) } else { Ok(()) }
}

/// Refuses the heading of a table that says where the lit cells are.
pub(super) fn admit_heading(line: &str) -> Result<()> {
    let names = Vec::from_iter(
        line.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty()).map(str::to_lowercase),
    );
    match names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["row", "col" | "column", ..]
        | ["col" | "column", "row", ..]
        | ["x" | "y" | "i" | "r", "y" | "x" | "j" | "c", "state" | "value" | "val" | "lit" | "on"]
            if names.len() < 4 && !line.contains(|c: char| c.is_ascii_digit()) =>
        {
            Err(refusal(
                "a list of cells by row and column",
                "write the board itself, a row on each line; or if these are moves, remove this line",
            ))
        }
        _ => Ok(()),
    }
}

pub(super) fn source_code() -> Error {
    refusal("source code", "copy the board's own list alone, or write a puzzle file")
}

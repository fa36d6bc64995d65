//! Where boards, goals, graphs and answers come from: a file, standard input, or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use fliptile::format::{Reading, Remark};
use fliptile::{Setting, Surface};

use super::exit::Failure;
use super::output::note;
use super::{claims, escape};

pub struct Argument {
    text: OsString,
    origin: Origin,
    /// What messages call it.
    name: Option<String>,
    /// The flag that it is the value of.
    setting: Option<Setting>,
    /// Whether it would be cells, had their states been given names.
    lacks_names: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    StandardInput,
    File,
    Itself,
}

impl Argument {
    pub fn new(text: &OsStr) -> Self {
        Self::or_itself(text, !is_file_name(text))
    }

    /// A board or a goal, which may be typed in these names of states.
    pub fn of_cells(text: &OsStr, names: &[String], setting: Option<Setting>) -> Self {
        let argument = Self::or_itself(text, !is_file_name(text) || has_named_states(text, names));
        let is_words = text.to_string_lossy().chars().all(|c| c.is_alphabetic() || " ,".contains(c));
        let name = argument.name.or_else(|| setting.map(Setting::flag));
        Self { name, setting, lacks_names: is_words && names.is_empty(), ..argument }
    }

    /// The value of a flag, under whose name it goes if it names no file.
    pub fn of_flag(setting: Setting, text: &OsStr) -> Self {
        let argument = match setting {
            // A word such as K5 is often valid graph6, but of another graph than the one that it names.
            Setting::Graph => Self::or_itself(text, text.as_encoded_bytes().contains(&b'\n')),
            _ => Self::new(text),
        };
        Self { name: argument.name.or_else(|| Some(setting.flag())), setting: Some(setting), ..argument }
    }

    /// `is_itself` says what it is if there is no such file.
    pub fn or_itself(text: &OsStr, is_itself: bool) -> Self {
        let path = Path::new(text);
        let (origin, name) = if text == "-" {
            (Origin::StandardInput, Some("standard input".into()))
        } else if path.symlink_metadata().is_ok() || !is_itself {
            (Origin::File, Some(escape::path(path)))
        } else {
            (Origin::Itself, None)
        };
        Self { text: text.into(), origin, name, setting: None, lacks_names: false }
    }

    /// Whether reading it may have to wait for a writer, as with a pipe or a terminal.
    pub fn may_wait(&self) -> bool {
        let is_file = |path: &OsStr| fs::metadata(path).is_ok_and(|file| file.is_file());
        match self.origin {
            Origin::StandardInput => !is_file("/dev/stdin".as_ref()),
            Origin::File => !is_file(&self.text),
            Origin::Itself => false,
        }
    }

    /// A file that is opened is claimed, so that the command cannot overwrite it.
    pub fn open(&self) -> Result<Box<dyn Read>, Failure> {
        let path = Path::new(&self.text);
        Ok(match self.origin {
            Origin::Itself => Box::new(Cursor::new(self.text.clone().into_encoded_bytes())),
            Origin::StandardInput => {
                claims::read_stdin()?;
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                    note(format_args!("type the rows, then press {end} on an empty line"));
                }
                Box::new(io::stdin())
            }
            Origin::File if path.is_dir() => {
                return Err(self.blame(Failure::new("this is a folder, not a file")));
            }
            Origin::File => {
                let file = File::open(path).map_err(|error| self.blame(self.unopened(error)))?;
                claims::read(&file)?;
                Box::new(file)
            }
        })
    }

    fn unopened(&self, error: io::Error) -> Failure {
        if error.kind() != io::ErrorKind::NotFound {
            return error.into();
        }
        let text = self.text.to_string_lossy();
        let help = match text.parse::<Surface>() {
            Ok(surface) => Some(format!("a surface goes after an equals sign: --wrap={surface}")),
            Err(_) if self.setting == Some(Setting::Graph) && !text.contains(['.', '/']) => {
                Some("--graph takes a file, not a graph's name; pipe graph6 in with --graph -".into())
            }
            Err(_) => self.lacks_names.then(|| "if these are states, list them with --state-names".into()),
        };
        help.into_iter().fold(Failure::new("no such file"), Failure::with_help)
    }

    /// Reports a failure under its name.
    pub fn blame(&self, failure: impl Into<Failure>) -> Failure {
        self.name.iter().fold(failure.into(), Failure::within)
    }

    /// What was read from it, once the remarks have been shown under its name.
    pub fn items<T>(&self, reading: Reading<T>) -> Vec<T> {
        Remarks::new(self).show_all(reading.remarks());
        reading.into_items()
    }
}

/// Whether standard input is a pipe, or a file with something in it.
pub fn is_stdin_fed() -> bool {
    let Ok(stdin) = fs::metadata("/dev/stdin") else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&stdin.file_type()) {
        return true;
    }
    stdin.is_file() && stdin.len() > 0
}

/// Shows the first few remarks on one input, on standard error.
pub struct Remarks {
    name: Option<String>,
    seen: usize,
}

impl Remarks {
    const MOST: usize = 10;

    pub fn new(argument: &Argument) -> Self {
        Self { name: argument.name.clone(), seen: 0 }
    }

    pub fn show(&mut self, remarks: &[Remark]) {
        for remark in remarks.iter().take(Self::MOST.saturating_sub(self.seen)) {
            match &self.name {
                Some(name) => {
                    note(format_args!("{name}{} {remark}", if remark.line().is_some() { ',' } else { ':' }))
                }
                None => note(remark),
            }
        }
        self.seen += remarks.len();
    }

    /// Shows the last ones, and how many were left out.
    pub fn show_all(&mut self, remarks: &[Remark]) {
        self.show(remarks);
        if let Some(more @ 1..) = self.seen.checked_sub(Self::MOST) {
            note(format_args!("and {more} more like these"));
        }
    }
}

/// Whether an argument that names no file was meant to. Boards have few letters, and no extension.
fn is_file_name(argument: &OsStr) -> bool {
    let Some(text) = argument.to_str() else { return true };
    if has_extension(text) {
        return true;
    }
    let is_game_id = text.contains("flip.html#")
        || text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '#']);
    if is_game_id || text.contains(['\n', '[', '{']) || text.eq_ignore_ascii_case("impossible") {
        return false;
    }
    let is_cell_word = |word: &str| ["true", "false"].iter().any(|known| known.eq_ignore_ascii_case(word));
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !is_cell_word(word));
    let mut letters: Vec<char> = words.flat_map(str::chars).flat_map(char::to_lowercase).collect();
    letters.sort_unstable();
    letters.dedup();
    let mixes = !letters.is_empty()
        && text.contains(|c: char| c.is_ascii_digit())
        && text.starts_with(char::is_alphabetic);
    let is_relative =
        text.strip_prefix("./").is_some_and(|name| name.len() == 1 && name != "." && name != "#");
    is_relative || !is_rectangle(text) && (letters.len() > 2 || mixes && !text.contains('/'))
}

/// Whether it has a state's name, and is rather a board than a missing file, though it may have a slip.
fn has_named_states(argument: &OsStr, names: &[String]) -> bool {
    let text = argument.to_string_lossy().to_lowercase();
    let has_dot = names.iter().any(|name| name.contains('.'));
    names.iter().any(|name| text.contains(&name.to_lowercase())) && (has_dot || !text.contains('.'))
}

/// Whether it ends as a file's name does, and not as a board of dots and letters, such as `.x./x.x`.
fn has_extension(text: &str) -> bool {
    let Some((stem, extension)) = text.rsplit_once('.') else { return false };
    let is_word =
        extension.chars().all(|c| c.is_ascii_alphanumeric()) && extension.contains(char::is_alphabetic);
    if !is_word || text.contains('\n') {
        return false;
    }
    let has_two_symbols = |part: &str| {
        let mut symbols = part.chars().filter(|c| c.is_alphanumeric());
        symbols.next().is_some_and(|first| symbols.any(|other| other != first))
    };
    if !text.contains('/') {
        return has_two_symbols(text);
    }
    let has_new_letter = extension.contains(|c: char| c.is_alphabetic() && !stem.contains(c));
    has_two_symbols(extension) && (has_new_letter || !is_rectangle(text))
}

/// Whether slashes part it into several rows of one length.
fn is_rectangle(text: &str) -> bool {
    let rows: Vec<usize> = text.split('/').map(|row| row.chars().count()).collect();
    rows.len() > 1 && rows.iter().all(|&length| length == rows[0])
}

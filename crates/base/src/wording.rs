//! The names of the settings, and sentences that mention them.
//!
//! A sentence keeps each mention apart from its words, so that every face can put it in its own way:
//! `--states 3` in a shell, `states=3` in Python, "States" on a page.

use std::ops::Range;

macro_rules! settings {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// Something that can be said about a puzzle. It has one [name](Self::name) as a key of a puzzle
        /// file, a parameter of a link and a keyword, and most have it, with hyphens, as a [flag](Self::flag).
        ///
        /// `Settings::set` gives it a value. Each takes a text, as typed after
        /// its flag, and most take numbers and lists too. Rows, columns, cells and buttons count from 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[$doc])* $variant,)*
        }

        impl Setting {
            /// Every setting.
            pub fn all() -> &'static [Self] {
                &[$(Self::$variant,)*]
            }

            /// Its name, such as `first_state`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

settings! {
    /// Where the puzzle starts: a list of states, a list of rows, or a typed board.
    Board "board",
    /// Whether a puzzle with no board starts all lit. A size says yes, and gives [`Size`](Self::Size).
    Lit "lit",
    /// The rows and columns of each board: `3x5`, or a list of the two.
    Size "size",
    /// `off`, `on`, `uniform`, a state for every cell, or a board, with `?` for a cell that does not matter.
    Goal "goal",
    /// The name of a `Preset`.
    Preset "preset",
    /// The name or the drawing of a `Stencil`.
    Stencil "stencil",
    /// The name of the surface that joined edges make. Yes is a torus.
    Wrap "wrap",
    /// How many states a cell has, or a list with a number for each cell.
    States "states",
    /// The number by which boards and goals write the first state.
    FirstState "first_state",
    /// A name for each state, by which boards and goals write it: `N,E,S,W`, or a list.
    StateNames "state_names",
    /// Whether a button also turns backward.
    TwoWay "two_way",
    /// Whether a press leaves its own cell or vertex alone.
    NeighboursOnly "neighbours_only",
    /// A button that cannot be pressed, as `row,column`, a number or a name; or a list of them. They add up.
    Broken "broken",
    /// What one press of each button costs, from 0 to 65,535: lists laid out as the presses are, or a sheet's text.
    Costs "costs",
    /// A button works only while its own cell is `lit` or `unlit`, or with `alternate` or `alternate-unlit` each in turn.
    Only "only",
    /// Whether cells stop at their first and last states, so that a press past them is not allowed.
    Stops "stops",
    /// For each button, a list of the cells that it advances, by number or name.
    Buttons "buttons",
    /// Pairs of cells. Each cell is a button that advances itself and its neighbours.
    Edges "edges",
    /// A table of signed steps, with a row for each button and a column for each cell.
    Steps "steps",
    /// A text with a line for each button: its name and a colon, if any, and the cells that it advances.
    Turns "turns",
    /// The text of a graph's file.
    Graph "graph",
    /// A name for each cell.
    CellNames "cell_names",
    /// A name for each button.
    ButtonNames "button_names",
    /// The symbols that are lit in a typed board; or in a picture the lit colour, each state's, `light` or `dark`.
    On "on",
    /// Whether typed boards start with a size line.
    SizeLine "size_line",
    /// What an empty field of a sheet stands for: `off` or `hole`.
    Blank "blank",
    /// Whether the first line of a table or an edge list is a heading, or holds counts.
    Header "header",
    /// Whether typed answers are lists of moves.
    Moves "moves",
    /// The part of a screenshot that holds the board, in pixels: `x,y,width,height`, or a list of the four.
    Crop "crop",
}

impl Setting {
    /// The setting of this name, which may have hyphens for underscores.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace('-', "_");
        Self::all().iter().copied().find(|setting| setting.name() == name)
    }

    /// How the program takes it, such as `--first-state`. What only a puzzle file can say has its key.
    pub fn flag(self) -> String {
        match self {
            // The flag takes the file that describes the buttons.
            Self::Steps => "--buttons".into(),
            Self::Board | Self::Buttons | Self::Edges | Self::CellNames | Self::ButtonNames => {
                self.name().into()
            }
            _ => format!("--{}", self.name().replace('_', "-")),
        }
    }
}

/// What the inner crates ask of a [`Setting`].
pub trait SettingExt {
    /// Whether its text is a wiring in a format of its own.
    fn is_wiring_text(&self) -> bool;

    /// A mention of the setting with a value.
    fn with(self, value: impl ToString) -> Phrase;
}

impl SettingExt for Setting {
    fn is_wiring_text(&self) -> bool {
        matches!(self, Self::Graph | Self::Steps | Self::Turns)
    }

    fn with(self, value: impl ToString) -> Phrase {
        Phrase::mention(self, Some(value.to_string()))
    }
}

/// Words with settings among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    /// With each setting worded as a flag.
    text: String,
    mentions: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mention {
    bytes: Range<usize>,
    setting: Setting,
    value: Option<String>,
}

/// Joins texts, settings and phrases into one [`Phrase`].
#[macro_export]
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => { $crate::wording::Phrase::default()$(.and($part))+ };
}
pub use phrase;

impl Phrase {
    fn mention(setting: Setting, value: Option<String>) -> Self {
        let flag = setting.flag();
        let is_plain = |c: char| c.is_alphanumeric() || !c.is_ascii() || ",/:".contains(c);
        let text = match &value {
            None => flag,
            // Its value is optional, so it is not the next word.
            Some(value) if matches!(setting, Setting::Wrap | Setting::Moves) => format!("{flag}={value}"),
            Some(value) if value.split('-').all(|word| !word.is_empty() && word.chars().all(is_plain)) => {
                format!("{flag} {value}")
            }
            Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
        };
        Self { mentions: vec![Mention { bytes: 0..text.len(), setting, value }], text }
    }

    /// This, and then `more`.
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        let (more, shift) = (more.into(), self.text.len());
        self.text += &more.text;
        for mention in more.mentions {
            self.mentions
                .push(Mention { bytes: mention.bytes.start + shift..mention.bytes.end + shift, ..mention });
        }
        self
    }

    /// The text, with each setting worded as a flag.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text, with each setting and its value as `word` puts them.
    pub fn worded(&self, word: impl Fn(Setting, Option<&str>) -> String) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for mention in &self.mentions {
            text += &self.text[done..mention.bytes.start];
            text += &word(mention.setting, mention.value.as_deref());
            done = mention.bytes.end;
        }
        text + &self.text[done..]
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Phrase {
    fn from(setting: Setting) -> Self {
        Self::mention(setting, None)
    }
}

/// A number with its noun, as in `1 row` and `2 presses`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let (count, plural) = (count.to_string(), if noun.ends_with('s') { "es" } else { "s" });
    format!("{count} {noun}{}", if count == "1" { "" } else { plural })
}

/// The start of a text, made safe to show on one line of a terminal.
pub fn clipped(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).into_iter().flat_map(|_| "...".chars())).collect()
}

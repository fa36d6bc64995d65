//! The flags that are settings: the goal, how boards are read, and what a press does.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::Path;

use clap::builder::{NonEmptyStringValueParser, PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use fliptile::format::Reader;
use fliptile::{Goal, Preset, Setting};

use super::argument::{Argument, Remarks};
use super::exit::Failure;
use super::squares;

fn reading_flags() -> [Arg; 7] {
    [
        file("goal", "off|on|uniform|K|FILE")
            .help("The board to reach: off (the default), on, uniform (all alike), a state for all cells, or a board with ? where any state will do"),
        flag("size", "RxC")
            .help("The board's size, rows x columns; a text's cells are cut into such boards, however its lines break, and a screenshot must show such a grid"),
        flag("crop", "X,Y,W,H")
            .help("The part of a screenshot that holds the board: its left, top, width and height, in pixels"),
        flag("on", "CHARS|COLOURS").allow_hyphen_values(true).value_parser(NonEmptyStringValueParser::new())
            .help("The symbols that are lit, in a board typed with others than digits, b and w, or dots; in a picture, the lit colour, a colour for each state as in navy,green,red, or light or dark"),
        flag("size-line", "yes|no")
            .help("Whether the first line is the board's size, where it could also be a row"),
        flag("header", "yes|no")
            .help("Whether the first line of a table or an edge list is a heading, or the counts that a contest puts there"),
        flag("blank", "off|hole")
            .help("What an empty field of a sheet stands for; no margin is then skipped"),
    ]
}

fn rule_flags() -> [Arg; 15] {
    let presets =
        Preset::all().iter().map(|preset| PossibleValue::new(preset.name()).help(preset.description()));
    [
        flag("preset", "NAME").value_parser(PossibleValuesParser::new(presets)).ignore_case(true)
            .help("A well-known puzzle, with its rules, size and goal"),
        flag("stencil", "NAME|PATTERN")
            .help("The cells that a press reaches: plus (the default), x, box, knight, rook, lines, block:RxC, or a drawing such as 010/101/010"),
        flag("wrap", "SURFACE").num_args(0..=1).require_equals(true).default_missing_value("torus")
            .help("Join opposite edges, making a torus; or =cylinder, =moebius, =klein or =projective"),
        flag("states", "K")
            .help("How many states a cell has, from 2 (the default) to 255; or a number for each cell, as in 3,4,5"),
        flag("first-state", "N")
            .help("The number by which boards and goals write the first state, as 1 on a dial [default: 0]"),
        flag("state-names", "N,E,S,W").allow_hyphen_values(true)
            .help("A name for each state, by which boards and goals write it; names of one character may be run together"),
        switch("stops").help("Cells do not go round: a press that would take any past its first or last state is not allowed"),
        flag("only", "lit|unlit|alternate")
            .help("A button works only while its own cell is so; alternate starts with a lit one, and alternate-unlit does not"),
        switch("two-way").help("A button also turns backward, for one press"),
        switch("neighbours-only").help("A press leaves its own cell or vertex alone"),
        flag("broken", "R,C").action(ArgAction::Append)
            .help("A button that cannot be pressed: its row and column, or in a list its number or name; may be repeated"),
        file("buttons", "FILE").allow_hyphen_values(true)
            .help("A table of signed steps, with a row for each button and a column for each cell: typed, or in Matrix Market"),
        file("turns", "FILE").conflicts_with("buttons")
            .help("A line for each button: its name and a colon, if any, then the cells that it turns, by name or number from 1"),
        file("graph", "FILE").conflicts_with_all(["buttons", "turns"])
            .help("Play on a graph, which is all lit unless a board is given: graph6, sparse6, DIMACS, Matrix Market, an edge list or an adjacency matrix; - is standard input"),
        file("costs", "FILE")
            .help("What one press of each button costs, from 0 to 65535, laid out as the presses are; the best solution is then the cheapest"),
    ]
}

fn switch(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}

fn flag(name: &'static str, value: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).value_parser(value_of(setting_of(name)))
}

fn file(name: &'static str, value: &'static str) -> Arg {
    flag(name, value).value_parser(value_parser!(OsString))
}

fn setting_of(flag: &str) -> Setting {
    if flag == "buttons" { Setting::Steps } else { Setting::named(flag).expect("the flag is a setting's") }
}

/// Lets a flag's value through if its setting can have it.
pub fn value_of(setting: Setting) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |text| match Reader::new().set(setting, text) {
        _ if setting == Setting::Size && squares::parse(text)?.is_some() => Ok(text.into()),
        Ok(_) => Ok(text.into()),
        Err(error) => Err(error.help().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))),
    }
}

/// The settings that were given, with files last.
#[derive(Clone)]
pub struct SettingArgs {
    given: Vec<(Setting, OsString)>,
    /// Made once, since a table or a graph may come from standard input.
    reader: OnceCell<Reader>,
}

impl clap::Args for SettingArgs {
    fn augment_args(command: Command) -> Command {
        command.args(reading_flags()).next_help_heading("Rules").args(rule_flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in reading_flags().iter().chain(&rule_flags()).map(|flag| flag.get_id().as_str()) {
            if matches.value_source(flag) == Some(ValueSource::CommandLine) {
                let values = matches.get_raw(flag).into_iter().flatten();
                given.extend(values.map(|value| (setting_of(flag), value.into())));
            }
        }
        Ok(Self { given, reader: OnceCell::new() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl SettingArgs {
    pub fn get(&self, setting: Setting) -> Option<&OsStr> {
        self.given.iter().find(|given| given.0 == setting).map(|(_, value)| &**value)
    }

    /// The sides, if the size is a range.
    pub fn sides(&self) -> Option<RangeInclusive<usize>> {
        squares::parse(self.get(Setting::Size)?.to_str()?).ok()?
    }

    /// The same settings, for a square.
    pub fn with_side(&self, side: usize) -> Self {
        let others = self.given.iter().filter(|given| given.0 != Setting::Size).cloned();
        let given = [(Setting::Size, side.to_string().into())].into_iter().chain(others).collect();
        Self { given, reader: OnceCell::new() }
    }

    /// The goal, if it is one that needs no rules to be read: a name, or else the preset's.
    pub fn named_goal(&self) -> Option<Goal> {
        let Some(name) = self.get(Setting::Goal) else {
            let preset = self.get(Setting::Preset).and_then(|name| name.to_str()?.parse::<Preset>().ok());
            return Some(preset.map(|preset| preset.goal()).unwrap_or_default());
        };
        let goals = [("off", Goal::Off), ("on", Goal::On), ("uniform", Goal::Uniform)];
        goals.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, goal)| goal)
    }

    /// The goal, if it is a board: no name, and no state's number unless that names a file.
    pub fn goal_board(&self) -> Option<&OsStr> {
        let is_state = |text: &str| text.parse::<u8>().is_ok() && !Path::new(text).exists();
        self.get(Setting::Goal)
            .filter(|goal| self.named_goal().is_none() && !goal.to_str().is_some_and(is_state))
    }

    /// A reader with all but a goal that is a board. Without `with_graph`, the graphs are left to be read as puzzles.
    pub fn reader(&self, with_graph: bool) -> Result<Reader, Failure> {
        if let Some(reader) = self.reader.get() {
            return Ok(reader.clone());
        }
        let mut reader = Reader::new();
        for &(setting, ref value) in &self.given {
            squares::admit_one(setting, &value.to_string_lossy())?;
            match setting {
                Setting::Goal if self.goal_board().is_some() => {}
                Setting::Graph if !with_graph => {}
                Setting::Steps | Setting::Turns | Setting::Graph | Setting::Costs => {
                    let file = Argument::of_flag(setting, value);
                    let remarks =
                        reader.set_from(setting, file.open()?).map_err(|error| file.blame(error))?;
                    Remarks::new(&file).show_all(&remarks);
                }
                _ => drop(reader.set(setting, &*value.to_string_lossy())?),
            }
        }
        Ok(self.reader.get_or_init(|| reader).clone())
    }
}

//! The flags that say what a press does.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fliptile::format::Reader;
use fliptile::{Goal, Preset, Setting};

use super::argument::{Argument, Remarks};
use super::exit::Failure;

/// `RULES` in every command's usage.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// A well-known puzzle, with its rules, size and goal
    #[arg(long, value_name = "NAME", value_parser = presets(), ignore_case = true)]
    preset: Option<Preset>,
    /// The cells that a press reaches: plus (the default), x, box, knight, rook, lines, block:RxC, or a drawing such as 010/101/010
    #[arg(long, value_name = "NAME|PATTERN", value_parser = value_of(Setting::Stencil))]
    stencil: Option<String>,
    /// Join opposite edges, making a torus; or =cylinder, =moebius, =klein or =projective
    #[arg(long, value_name = "SURFACE", value_parser = value_of(Setting::Wrap))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "torus")]
    wrap: Option<String>,
    /// How many states a cell has, from 2 (the default) to 255; or a number for each cell, as in 3,4,5
    #[arg(long, value_name = "K", value_parser = value_of(Setting::States))]
    states: Option<String>,
    /// The number by which boards and goals write the first state, as 1 on a dial [default: 0]
    #[arg(long, value_name = "N", value_parser = value_of(Setting::FirstState))]
    first_state: Option<String>,
    /// A button also turns backward, for one press
    #[arg(long)]
    two_way: bool,
    /// A press leaves its own cell or vertex alone
    #[arg(long)]
    neighbours_only: bool,
    /// A button that cannot be pressed: its row and column, or in a list its number or name; may be repeated
    #[arg(long, value_name = "R,C")]
    broken: Vec<String>,
    /// A table of signed steps, with a row for each button and a column for each cell: typed, or in Matrix Market
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    buttons: Option<OsString>,
    /// A line for each button: its name and a colon, if any, then the cells that it turns, by name or number from 1
    #[arg(long, value_name = "FILE", conflicts_with = "buttons")]
    turns: Option<OsString>,
    /// Play on a graph, which is all lit unless a board is given; - is standard input
    ///
    /// The file is graph6, sparse6, DIMACS, Matrix Market, an edge list or an adjacency matrix.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["buttons", "turns"])]
    pub graph: Option<OsString>,
}

impl RulesArgs {
    /// The preset's goal, or else all off.
    pub fn goal(&self) -> Goal {
        self.preset.as_ref().map(Preset::goal).unwrap_or_default()
    }

    /// The flags that name files.
    pub fn files(&self) -> [(Setting, Option<&OsStr>); 3] {
        [(Setting::Steps, &self.buttons), (Setting::Turns, &self.turns), (Setting::Graph, &self.graph)]
            .map(|(setting, file)| (setting, file.as_deref()))
    }

    /// Gives a reader these rules. Without `with_graph`, the graphs are left to be read as puzzles.
    pub fn given_to(&self, mut reader: Reader, with_graph: bool) -> Result<Reader, Failure> {
        self.preset.iter().try_for_each(|preset| reader.set(Setting::Preset, preset.name()).map(drop))?;
        let texts = [
            (Setting::Stencil, &self.stencil),
            (Setting::Wrap, &self.wrap),
            (Setting::States, &self.states),
            (Setting::FirstState, &self.first_state),
        ];
        let texts = texts.into_iter().filter_map(|(setting, text)| Some((setting, text.as_deref()?)));
        let switches = [(Setting::TwoWay, self.two_way), (Setting::NeighboursOnly, self.neighbours_only)];
        let switches = switches.into_iter().filter_map(|(setting, is_on)| is_on.then_some((setting, "yes")));
        for (setting, text) in
            texts.chain(switches).chain(self.broken.iter().map(|button| (Setting::Broken, &**button)))
        {
            reader.set(setting, text)?;
        }
        for (setting, file) in self.files() {
            let Some(file) = file.filter(|_| with_graph || setting != Setting::Graph) else { continue };
            let argument = Argument::of_flag(setting, file);
            let remarks =
                reader.set_from(setting, argument.open()?).map_err(|error| argument.blame(error))?;
            Remarks::new(&argument).show_all(&remarks);
        }
        Ok(reader)
    }
}

/// Lets a flag's value through if its setting can have it.
pub fn value_of(setting: Setting) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |text| match Reader::new().set(setting, text) {
        Ok(_) => Ok(text.into()),
        Err(error) => Err(error.help().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))),
    }
}

fn presets() -> impl TypedValueParser<Value = Preset> {
    let values =
        Preset::all().iter().map(|preset| PossibleValue::new(preset.name()).help(preset.description()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Preset>())
}

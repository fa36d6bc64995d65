//! The flags that say what a press does.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fliptile::format::Reader;
use fliptile::{Goal, Preset, Shape, Stencil};

/// `RULES` in every command's usage.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// A well-known puzzle, with its rules, size and goal
    #[arg(long, value_name = "NAME", value_parser = presets(), ignore_case = true)]
    preset: Option<Preset>,
    /// The cells that a press reaches: plus (the default), x, box, knight, rook, or a drawing such as 010/101/010
    #[arg(long, value_name = "NAME|PATTERN", value_parser = stencil)]
    stencil: Option<Stencil>,
    /// Join opposite edges, making a torus
    #[arg(long)]
    wrap: bool,
    /// How many states a cell has, from 2 (the default) to 255
    #[arg(long, value_name = "K", value_parser = states)]
    states: Option<u8>,
}

impl RulesArgs {
    /// The preset's goal, or else all off.
    pub fn goal(&self) -> Goal {
        self.preset.as_ref().map(Preset::goal).unwrap_or_default()
    }

    /// A reader with these rules. Without a board, ask it for `rules(size)` or `filled(size, 0)`.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new();
        reader = self.preset.into_iter().fold(reader, Reader::preset);
        reader = self.stencil.iter().cloned().fold(reader, Reader::stencil);
        reader = self.states.into_iter().fold(reader, Reader::states);
        if self.wrap { reader.wrap() } else { reader }
    }
}

/// Parses the value of a flag such as `--size RxC`.
pub fn size(text: &str) -> Result<Shape, String> {
    fliptile::format::parse_size(text).map_err(one_line)
}

fn presets() -> impl TypedValueParser<Value = Preset> {
    let values =
        Preset::all().iter().map(|preset| PossibleValue::new(preset.name()).help(preset.description()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Preset>())
}

fn stencil(text: &str) -> Result<Stencil, String> {
    text.parse().map_err(one_line)
}

fn states(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&states| states >= 2).ok_or("a cell has 2 to 255 states")
}

fn one_line(error: fliptile::Error) -> String {
    error.help().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))
}

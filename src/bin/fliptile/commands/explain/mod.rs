//! `fliptile explain`.

mod picture;
mod text;

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fliptile::explain::Edge;
use fliptile::format;
use fliptile::tasks::{self, ExplainReport, ExplainRequest};

use crate::common::exit::{self, Failure, Status};
use crate::common::flags::TextOrJson;
use crate::common::input::BoardArgs;
use crate::common::search::SearchArgs;
use crate::common::{output, unknown};

/// Show the best solution step by step, or why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The edge at which the chase starts [default: top]
    #[arg(long, value_name = "EDGE", value_parser = edges(), ignore_case = true)]
    from: Option<Edge>,
    /// Show the contest method instead: each first row, what it leaves in the last row, its presses, and the winner
    #[arg(long, conflicts_with = "output")]
    first_rows: bool,
    /// How to print the steps
    #[arg(long, value_enum, default_value_t = TextOrJson::Text, conflicts_with = "output")]
    format: TextOrJson,
    /// Draw the steps in an .svg file, instead of printing them
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Examples:
  fliptile explain 1001/0110/0110/1001
  fliptile explain --lit 5x5 --from left
  fliptile explain --lit 4x4 --first-rows
  fliptile explain 01000/00100/11000/00100/01110
  fliptile explain --lit 5x5 --output steps.svg
  fliptile explain 100/010/000 --preset merlin";

fn edges() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(["top", "bottom", "left", "right"]).try_map(|name| name.parse::<Edge>())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let picture = args.output.as_deref().map(picture::destination).transpose()?;
    let puzzles = args.board.stream()?.collect::<Result<Vec<_>, _>>()?;
    if picture.is_some() {
        picture::admit(&puzzles)?;
    }
    let (mut out, mut solvers) = (output::stdout(), args.search.solvers());
    for (index, puzzle) in puzzles.iter().enumerate() {
        let solver = solvers.get(puzzle.rules())?;
        let request =
            ExplainRequest { from: args.from, first_rows: args.first_rows, ..ExplainRequest::default() };
        let report = args.search.watch(|budget| tasks::explain(solver, puzzle, request, budget));
        let bound = report.as_ref().err().and_then(fliptile::Error::lower_bound);
        if puzzles.len() > 1 && args.format == TextOrJson::Text && (report.is_ok() || bound.is_some()) {
            writeln!(out, "{}Board {} of {}", if index == 0 { "" } else { "\n" }, index + 1, puzzles.len())?;
        }
        if let (Err(error), Some(bound)) = (&report, bound) {
            unknown::write(&mut out, bound, args.format == TextOrJson::Json)?;
            out.flush()?;
            output::note(args.search.why_unknown(error));
            continue;
        }
        let report = report?;
        let explained = match &report {
            ExplainReport::Explained(explained) => Some(explained),
            ExplainReport::Impossible(_) => None,
        };
        exit::reach(match explained {
            None => Status::Negative,
            Some(explained) if explained.proved => Status::Done,
            Some(_) => Status::Unproved,
        });
        if let Some(from) = args.from.filter(|_| explained.is_some_and(|explained| explained.from.is_none()))
        {
            output::note(format!(
                "these rules cannot be chased from the {from}, so the presses are shown one by one"
            ));
        }
        match (&picture, args.format) {
            (Some(file), _) => file.write(|file| picture::write(file, puzzle, &report))?,
            (None, TextOrJson::Text) => text::write(&mut out, puzzle, &report)?,
            (None, TextOrJson::Json) => format::write_report(&mut out, &report)?,
        }
        out.flush()?;
        if let Some(unproved) = explained.filter(|explained| !explained.proved) {
            output::note(args.search.why(unproved.stopped));
        }
    }
    Ok(())
}

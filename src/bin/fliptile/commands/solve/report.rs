//! Which form the answers take, and how each is written.

use std::io::Write;
use std::path::Path;

use anstyle::Style;
use fliptile::format::{self, Puzzle};
use fliptile::tasks::{Hinted, Move};
use fliptile::{Outcome, Shape, Solution, Stopped};

use super::hint;
use crate::common::draw::{self, Marks};
use crate::common::exit::Failure;
use crate::common::{flags, output, words};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Rows of press counts
    Grid,
    /// The number of presses alone
    Count,
    /// What the presses cost, under --costs
    Cost,
    /// A line for each press: row and column from 1, or the button's number or name
    Moves,
    /// One object on one line for each board
    Json,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    Text(Format),
    /// For a person at a terminal.
    Drawing,
    Pbm,
    Png,
    Svg,
}

impl Report {
    pub fn choose(format: Option<Format>, file: Option<&Path>, hint: bool) -> Result<Self, Failure> {
        let named = [
            ("txt", Self::Text(Format::Grid)),
            ("json", Self::Text(Format::Json)),
            ("pbm", Self::Pbm),
            ("png", Self::Png),
            ("svg", Self::Svg),
        ];
        let usual = if output::is_terminal() { Self::Drawing } else { Self::Text(Format::Grid) };
        let report = flags::format_of(file, format.map(Self::Text), &named)?.unwrap_or(usual);
        if hint
            && matches!(report, Self::Text(Format::Count | Format::Cost) | Self::Pbm | Self::Png | Self::Svg)
        {
            return Err(Failure::new("a hint is neither a count nor a picture")
                .with_help("leave out --hint, or use --format moves or --format json"));
        }
        Ok(report)
    }

    /// Refuses a second board, or answer, where there is room for one.
    pub fn admit_several(self, what: &str) -> Result<(), Failure> {
        if self == Self::Png {
            return Err(Failure::new(format!("a .png holds one {what}, not several"))
                .with_help("write a .svg for a sheet of them, or a .txt or a .json"));
        }
        Ok(())
    }

    /// Refuses a puzzle whose answer this form could not hold.
    pub fn admit(self, puzzle: &Puzzle) -> Result<(), Failure> {
        let rules = puzzle.rules();
        match self {
            Self::Pbm if rules.states() > 2 || !matches!(rules.button_shape(), Shape::Grid { .. }) => {
                Err(Failure::new("a .pbm holds only a grid with two states")
                    .with_help("write a .png or a .svg instead"))
            }
            Self::Pbm if rules.is_ordered() => Err(Failure::new("a .pbm cannot hold the order of the moves")
                .with_help("write a .png or a .svg instead")),
            Self::Svg => Ok(format::check_svg_size(puzzle)?),
            _ => Ok(()),
        }
    }

    /// Whether what is written of this puzzle depends on which of the best solutions it is.
    pub fn needs_tie_break(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Text(Format::Count) => puzzle.rules().has_costs(),
            Self::Text(Format::Cost) => false,
            _ => true,
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Pbm | Self::Png | Self::Svg)
    }

    /// Whether a blank line separates one answer from the next.
    pub fn has_blank_lines(self) -> bool {
        matches!(self, Self::Text(Format::Grid | Format::Moves) | Self::Drawing)
    }

    pub fn write(
        self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        outcome: &Outcome,
        hint: bool,
    ) -> fliptile::Result<()> {
        match (self, outcome.solution()) {
            (_, Some(solution)) if hint => self.write_hint(out, puzzle, solution),
            (Self::Text(Format::Grid), _) => format::write_grid(out, outcome),
            (Self::Text(Format::Count), _) => format::write_count(out, outcome),
            (Self::Text(Format::Cost), _) => format::write_cost(out, outcome),
            (Self::Text(Format::Moves), _) => format::write_moves(out, puzzle, outcome),
            (Self::Text(Format::Json), _) => format::write_json(out, puzzle, outcome),
            (Self::Drawing, _) => draw(out, puzzle, outcome),
            (Self::Pbm, solution) => {
                solution.map_or(Ok(()), |solution| format::write_pbm(out, solution.presses()))
            }
            (Self::Png, _) => format::write_png(out, puzzle, outcome),
            (Self::Svg, _) => unreachable!("drawings are gathered, since several make a sheet"),
        }
    }

    fn write_hint(self, out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> fliptile::Result<()> {
        let report = Hinted::new(puzzle, solution);
        match self {
            Self::Text(Format::Json) => return format::write_report(out, &report),
            Self::Text(Format::Moves) => {
                let write =
                    |hint: &Move| format::write_move(&mut *out, puzzle, hint.button - 1, hint.times() < 0);
                return report.hint.iter().try_for_each(write);
            }
            Self::Drawing => hint::draw(out, puzzle, solution, &report)?,
            _ => {}
        }
        Ok(writeln!(out, "{}", report.sentence(puzzle))?)
    }
}

fn draw(out: &mut dyn Write, puzzle: &Puzzle, outcome: &Outcome) -> fliptile::Result<()> {
    let (marks, reason) = match outcome {
        Outcome::Solved(solution) => {
            (solution.moves().map_or(Marks::Presses(solution.presses()), Marks::Moves), None)
        }
        Outcome::Impossible(obstruction) => (Marks::of_obstruction(obstruction), obstruction.reason()),
    };
    draw::board(out, puzzle, puzzle.board(), marks)?;
    let (bold, faint) = (output::styled(Style::new().bold()), draw::faint());
    writeln!(out, "\n{bold}{}{bold:#}", summary(puzzle, outcome))?;
    if let Some(legend) = draw::legend(puzzle, marks) {
        writeln!(out, "{faint}{legend}{faint:#}")?;
    }
    if let Some(reason) = reason {
        words::paragraph(out, reason)?;
    } else if outcome.solution().is_none() {
        writeln!(out, "{faint}fliptile explain says why the marked cells settle it{faint:#}")?;
    } else if !draw::fits(puzzle, marks) {
        let format = if puzzle.rules().is_ordered() { "moves" } else { "grid" };
        writeln!(out, "{faint}for the whole answer, use --output FILE or --format {format}{faint:#}")?;
    }
    Ok(())
}

pub fn summary(puzzle: &Puzzle, outcome: &Outcome) -> String {
    let Some(solution) = outcome.solution() else { return "impossible".into() };
    let (rules, count, bound) = (puzzle.rules(), solution.count(), solution.lower_bound());
    let (presses, best) = (words::presses(rules, count, solution.cost()), words::best(rules));
    // The number of solutions takes no account of order.
    match solution.solutions().to_u64().filter(|_| !rules.is_ordered()) {
        _ if count == 0 => "solved already".into(),
        _ if !solution.is_fewest() && solution.stopped() == Some(Stopped::Skipped) => presses,
        _ if !solution.is_fewest() => format!("{presses}; not proved the {best}, which is at least {bound}"),
        Some(1) => format!("{presses}, the only solution"),
        Some(solutions) => format!("{presses}, the {best} possible among {solutions} solutions"),
        None => format!("{presses}, the {best} possible"),
    }
}

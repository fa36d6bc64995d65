//! A puzzle as an integer program, in CPLEX's LP format.
//!
//! A cell of k states gets one equation: its buttons' steps, less k times its *laps*, are the way from the board to the
//! goal. With two states and few buttons it gets the facets of the parity polytope instead (Jeroslow, 1975): one
//! inequality against each set of its buttons that has the wrong parity. Their relaxation is far tighter.
//!
//! The file keeps to what all the format's readers take. Lines have at most 255 bytes. Names are our own, and none starts
//! as a number or a keyword can; a user's names stand in comments. No row is empty, nor is the objective, nor the list of rows.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::algebra::sparse::Sparse;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Goal, GoalExt, Puzzle, Rules, RulesExt, Shape};

/// A cell with n buttons has 2^(n - 1) facets.
const MOST_FACET_BUTTONS: usize = 8;
/// A sum goes on in a new line after this many bytes.
const LINE: usize = 100;
/// The bytes of a user's name that are shown.
const NAME: usize = 200;
/// The state in which all cells end, if any one will do.
const ENDING: &str = "u";
/// Fixed at 0, it keeps a sum from being empty.
const ZERO: &str = "zero";

const LEGEND: &str = "\
\\ A puzzle from fliptile. The minimum is its fewest presses, or its least cost; it is infeasible if the puzzle is impossible.
\\ x: a button's presses; b: those backward; k: how often a cell goes round; u: the state in which all cells end.
\\ Buttons and cells have their row and column, or their number, from 1.
";

/// Writes an integer program whose minimum is the puzzle's fewest presses, or its least cost, for another solver to
/// confirm. It is infeasible if the puzzle is impossible, and has no tie-break.
///
/// # Errors
/// If order matters, the puzzle is too large, or writing fails.
pub fn write_lp(mut out: impl Write, puzzle: &Puzzle) -> Result<()> {
    write_model(&mut out, puzzle)
}

fn write_model(out: &mut dyn Write, puzzle: &Puzzle) -> Result<()> {
    let rules = puzzle.rules();
    if rules.is_ordered() {
        return Err(Error::invalid(
            "order matters in this puzzle, and a model of presses alone would be of another",
        )
        .with_help("export it without that restriction, which gives a lower bound"));
    }
    limits::at_most(rules.shape().places() as u64, limits::WIRED_CELLS, "cells, in a model,")?;
    limits::at_most(rules.wires(), limits::WIRES, "links from a button to a cell, in a model,")?;
    // The wiring both ways, and a variable for each place.
    limits::afford(12 * rules.wires() + 128 * rules.button_shape().places() as u64)?;
    let mut model = Model { out, puzzle, variables: Vec::new() };
    model.out.write_all(LEGEND.as_bytes())?;
    model.write_names()?;
    model.write_objective()?;
    writeln!(model.out, "Subject To")?;
    let (by_cell, mut cells) =
        (steps_by_cell(rules), (0..rules.shape().places()).filter(|&cell| rules.matters(cell)).peekable());
    if cells.peek().is_none() {
        model.write_sum("c", Vec::new(), " = 0")?;
    }
    cells.try_for_each(|cell| model.write_cell(cell, &by_cell))?;
    Ok(model.write_variables()?)
}

struct Model<'a> {
    out: &'a mut dyn Write,
    puzzle: &'a Puzzle,
    /// Each is a whole number between two bounds.
    variables: Vec<(String, i64, i64)>,
}

impl Model<'_> {
    fn write_names(&mut self) -> io::Result<()> {
        let (puzzle, rules) = (self.puzzle, self.puzzle.rules());
        puzzle.name().into_iter().try_for_each(|name| writeln!(self.out, "\\ name: {}", commented(name)))?;
        let lists =
            [('x', rules.button_shape(), puzzle.button_names()), ('c', rules.shape(), puzzle.cell_names())];
        for (letter, shape, names) in lists {
            for (place, name) in names.unwrap_or_default().iter().enumerate() {
                writeln!(self.out, "\\ {}: {}", label(letter, shape, place), commented(name))?;
            }
        }
        Ok(())
    }

    fn write_objective(&mut self) -> io::Result<()> {
        let (rules, mut costs) = (self.puzzle.rules(), Vec::new());
        for button in (0..rules.button_shape().places()).filter(|&place| rules.has_button(place)) {
            for (name, _, most) in ways(rules, button) {
                costs.push((rules.cost_of(button).into(), name.clone()));
                self.variables.push((name, 0, most));
            }
        }
        if *self.puzzle.goal() == Goal::Uniform && rules.cells_that_matter() > 0 {
            self.variables.push((ENDING.into(), 0, i64::from(rules.states()) - 1));
        }
        writeln!(self.out, "Minimize")?;
        self.write_sum(if rules.has_costs() { "cost" } else { "presses" }, costs, "")
    }

    fn write_cell(&mut self, cell: usize, by_cell: &Sparse) -> io::Result<()> {
        let (rules, goal) = (self.puzzle.rules(), self.puzzle.goal());
        let (name, states) = (label('c', rules.shape(), cell), i64::from(rules.states_of(cell)));
        // Each with its coefficient, and the most that it can be.
        let mut terms = Vec::new();
        for (button, step) in by_cell.row(cell) {
            let step = i64::from(step) - if 2 * i64::from(step) > states { states } else { 0 };
            terms.extend(ways(rules, button).map(|(name, way, most)| (way * step, name, most)));
        }
        if *goal == Goal::Uniform {
            terms.push((-1, ENDING.into(), states - 1));
        }
        let first_ending = goal.endings(rules.states()).next().map_or(0, |ending| ending.state(cell));
        let way = (i64::from(first_ending) - i64::from(self.puzzle.board().get(cell).unwrap_or(0)))
            .rem_euclid(states);

        if states == 2
            && (1..=MOST_FACET_BUTTONS).contains(&terms.len())
            && terms.iter().all(|term| term.2 == 1)
        {
            let wrong = (0..1u32 << terms.len()).filter(|set| i64::from(set.count_ones() % 2) != way);
            return wrong.zip(1..).try_for_each(|(set, number)| {
                let signed = terms
                    .iter()
                    .zip(0..)
                    .map(|(term, at)| (2 * i64::from(set >> at & 1) - 1, term.1.clone()));
                let end = format!(" <= {}", i64::from(set.count_ones()) - 1);
                self.write_sum(&format!("{name}_{number}"), signed.collect(), &end)
            });
        }
        let reach = |pick: fn(i64, i64) -> i64| {
            terms.iter().map(|(step, _, most)| pick(0, step * most)).sum::<i64>() - way
        };
        let laps = label('k', rules.shape(), cell);
        // Rounded down both, so that they never cross.
        self.variables.push((
            laps.clone(),
            reach(i64::min).div_euclid(states),
            reach(i64::max).div_euclid(states),
        ));
        let terms = terms.into_iter().map(|(step, name, _)| (step, name)).chain([(-states, laps)]);
        self.write_sum(&name, terms.collect(), &format!(" = {way}"))
    }

    fn write_sum(&mut self, name: &str, mut terms: Vec<(i64, String)>, end: &str) -> io::Result<()> {
        if terms.is_empty() {
            terms.push((1, ZERO.into()));
            if self.variables.iter().all(|variable| variable.0 != ZERO) {
                self.variables.push((ZERO.into(), 0, 0));
            }
        }
        let mut line = format!(" {name}:");
        for (coefficient, variable) in terms {
            if line.len() > LINE {
                writeln!(self.out, "{line}")?;
                line = " ".into();
            }
            let sign = if coefficient < 0 { '-' } else { '+' };
            let _ = match coefficient.abs() {
                1 => write!(line, " {sign} {variable}"),
                size => write!(line, " {sign} {size} {variable}"),
            };
        }
        writeln!(self.out, "{line}{end}")
    }

    fn write_variables(&mut self) -> io::Result<()> {
        writeln!(self.out, "Bounds")?;
        self.variables
            .iter()
            .try_for_each(|(name, least, most)| writeln!(self.out, " {least} <= {name} <= {most}"))?;
        writeln!(self.out, "General")?;
        self.variables.iter().try_for_each(|(name, ..)| writeln!(self.out, " {name}"))?;
        writeln!(self.out, "End")
    }
}

/// A row for each cell: the buttons that turn it, with their steps modulo its states.
fn steps_by_cell(rules: &Rules) -> Sparse {
    let (mut by_button, mut steps) =
        (Sparse::new(rules.shape().places(), rules.wires() as usize), Vec::new());
    for button in 0..rules.button_shape().places() {
        rules.list_steps(button, &mut steps);
        by_button.push_row(
            steps.iter().map(|&(cell, step)| (cell, step.rem_euclid(rules.states_of(cell).into()) as u16)),
        );
    }
    by_button.transposed()
}

/// A button's variables, each with its direction and the most presses that a best solution can have.
fn ways(rules: &Rules, button: usize) -> impl Iterator<Item = (String, i64, i64)> {
    let (shape, period) = (rules.button_shape(), i64::from(rules.period(button)));
    let backward = if rules.is_two_way() { (period - 1) / 2 } else { 0 };
    let forward = (label('x', shape, button), 1, period - 1 - backward);
    [forward].into_iter().chain((backward > 0).then(|| (label('b', shape, button), -1, backward)))
}

fn label(letter: char, shape: Shape, place: usize) -> String {
    match (shape, shape.row_and_column(place)) {
        (Shape::List(_), _) => format!("{letter}_{}", place + 1),
        (_, (row, column)) => format!("{letter}_{}_{}", row + 1, column + 1),
    }
}

/// A name as part of one line, in quotes. Nothing in it can end the comment.
fn commented(name: &str) -> String {
    let mut quoted = format!("{name:?}");
    if let Some((cut, _)) = quoted.char_indices().find(|&(at, _)| at >= NAME) {
        quoted.replace_range(cut.., "...");
    }
    quoted
}

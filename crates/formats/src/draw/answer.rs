//! Puts an answer's picture together: the board, its goal, a caption and a key.

use super::figure::{Anchor, Figure, MARGIN, TextSize, wrapped};
use super::painter::{Drawn, has_numbers, paint};
use super::symbols::{FAINT, INK, Mark};
use crate::puzzle::{BoardExt, Goal, Presses, Puzzle, Rules, RulesExt};
use crate::solver::{Outcome, Solution};
use crate::wording::{clipped, counted};

/// A goal as a picture shows it.
pub(super) struct Aim {
    goal: Goal,
    pub line: String,
    /// If the goal is a board of its own.
    pub board: Option<Figure>,
}

impl Aim {
    pub fn new(puzzle: &Puzzle, can_show: fn(&str) -> bool) -> Self {
        let board = match puzzle.goal() {
            Goal::Board(board) => puzzle.with_board(board.clone()).ok(),
            _ => None,
        };
        let board = board.map(|goal| paint(&goal, None, None, can_show).figure);
        Self { goal: puzzle.goal().clone(), line: goal_line(puzzle, can_show), board }
    }

    pub fn is_that_of(&self, puzzle: &Puzzle) -> bool {
        self.goal == *puzzle.goal() && self.line == goal_line(puzzle, |_| true)
    }
}

fn goal_line(puzzle: &Puzzle, can_show: fn(&str) -> bool) -> String {
    let rules = puzzle.rules();
    let state = match *puzzle.goal() {
        Goal::Off => 0,
        Goal::On => 1,
        Goal::State(state) => state,
        Goal::Uniform => return "Goal: all the cells alike".into(),
        _ => return "Goal: the board on the right".into(),
    };
    let name = rules.state_names().map(|names| clipped(&names[usize::from(state)]));
    let state = match name.filter(|name| can_show(name)) {
        Some(name) => name,
        None if has_numbers(rules) => rules.written(state).to_string(),
        None => ["off", "lit"][usize::from(state)].into(),
    };
    format!("Goal: every cell {state}")
}

/// The whole picture of one answer.
pub(super) fn figure(puzzle: &Puzzle, outcome: &Outcome, can_show: fn(&str) -> bool) -> Figure {
    let (Drawn { mut figure, key, rules }, aim) =
        (answered(puzzle, outcome, can_show), Aim::new(puzzle, can_show));
    if let Some(goal) = &aim.board {
        figure.paste(goal, (figure.extent.0 + MARGIN, 0.0));
    }
    write_key(
        &mut figure,
        &[wrapped(reason(outcome).unwrap_or_default()), vec![aim.line], key, rules].concat(),
    );
    figure
}

fn reason(outcome: &Outcome) -> Option<&str> {
    if let Outcome::Impossible(obstruction) = outcome { obstruction.reason() } else { None }
}

/// A board with its presses or its obstruction. Its title says what they come to.
pub(super) fn answered(puzzle: &Puzzle, outcome: &Outcome, can_show: fn(&str) -> bool) -> Drawn {
    let (marks, title) = match outcome {
        Outcome::Solved(solution) => {
            (Some((Mark::Press, solution.presses().place_values())), caption(puzzle.rules(), solution))
        }
        Outcome::Impossible(_) if reason(outcome).is_some() => {
            (None, "Impossible with the moves that are allowed".into())
        }
        Outcome::Impossible(obstruction) => (
            Some((Mark::Weight, obstruction.place_values())),
            "Impossible: no press changes the marked sum".into(),
        ),
    };
    let drawn = paint(puzzle, marks, outcome.solution().and_then(Solution::moves), can_show);
    Drawn { figure: Figure { title, ..drawn.figure }, ..drawn }
}

fn caption(rules: &Rules, solution: &Solution) -> String {
    let (cost, best) = match rules.has_costs() {
        true => (format!(" at a cost of {}", solution.cost()), "cheapest"),
        false => (String::new(), "fewest"),
    };
    let proof =
        if solution.is_fewest() { format!("the {best} possible") } else { format!("not proved the {best}") };
    format!("{}{cost}, {proof}", counted(solution.count(), "press"))
}

/// A board with any presses, and no title.
pub(super) fn pressed(puzzle: &Puzzle, presses: Option<&Presses>) -> Drawn {
    paint(puzzle, presses.map(|presses| (Mark::Press, presses.place_values())), None, |_| true)
}

/// Writes the figure's title and these lines below all that it has.
pub(super) fn write_key(figure: &mut Figure, lines: &[String]) {
    figure.text(figure.title.clone(), (MARGIN, figure.extent.1 + 22.0), TextSize::Normal, Anchor::Start, INK);
    write_lines(figure, lines.iter());
}

/// Writes small print below all that the figure has.
pub(super) fn write_lines<'a>(figure: &mut Figure, lines: impl Iterator<Item = &'a String>) {
    for line in lines {
        figure.text(line, (MARGIN, figure.extent.1 + 13.0), TextSize::Small, Anchor::Start, FAINT);
    }
}

//! The whole trick of a chase: its rule, and how its first line is found.

use serde::Serialize;

use super::steps::Steps;
use crate::error::Result;
use crate::explain::{self, Chase, Edge};
use crate::puzzle::{Board, Goal, Presses, Puzzle};
use crate::solver::Solution;
use crate::tasks::press::WrittenBoard;
use crate::tasks::words;
use crate::write::Grid;

/// The longest side of a board whose first line is worked out for the reader. The table must fit a terminal.
const LONGEST_SIDE: usize = 24;

/// How a chase from an empty first line tells which first line is right. Each text leads to the field after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Lesson {
    /// The row or the column at which the chase starts, from 1.
    pub first_line: usize,
    /// The one at which it ends.
    pub last_line: usize,
    /// Introduces the trial.
    pub trial_text: String,
    /// The presses that an empty first line forces.
    #[serde(serialize_with = "Grid::serialize_presses")]
    #[cfg_attr(feature = "typescript", ts(type = "Grid"))]
    pub trial: Presses,
    /// Introduces the board, unless the trial comes out right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaves_text: Option<String>,
    /// What the trial leaves, which is right but for its last line.
    pub board: WrittenBoard,
    /// Introduces the effects, unless the trial comes out right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects_text: Option<String>,
    /// For each button of the first line: how far one press of it, and the chase, advance each cell of the last.
    pub effects: Vec<Vec<u8>>,
    /// How far each cell of the last line must still advance after the trial.
    pub needed: Vec<u8>,
    /// The solution's presses of each button of the first line, whose effects add up to that.
    pub chosen: Vec<i32>,
    /// Says so.
    pub conclusion: String,
}

impl Lesson {
    /// `None` if the board is too large, or the solution's first line is empty too. The steps lead to `ending`, and
    /// are those of `best` if the solver found them.
    pub(super) fn new(
        steps: &Steps,
        chase: Chase,
        ending: &Board,
        best: Option<&Solution>,
    ) -> Result<Option<Self>> {
        let (rules, from, (_, pressed)) =
            (steps.puzzle.rules(), steps.from, steps.turns().next().unwrap_or_default());
        if chase.lines().max(chase.width()) > LONGEST_SIDE || pressed.is_empty() {
            return Ok(None);
        }
        let trial = explain::trial(rules, steps.puzzle.board(), ending, from)?;
        let (first_line, last_line) = (chase.row_or_column(0), chase.row_or_column(chase.lines() - 1));
        let (first, last, (line, _)) = (steps.line(first_line), steps.line(last_line), from.nouns());
        let chosen = steps.listed(&pressed);
        let is_wrong = trial.needed().iter().any(|&needed| needed != 0);
        let (effect, outcome) = match rules.states() {
            2 => ("flips the same cells of", "flips just the cells that are wrong".into()),
            states => (
                "adds the same numbers to",
                format!("adds just what is needed, going round after {}", states - 1),
            ),
        };
        let choice = match best {
            Some(best) if best.solutions().to_u64() == Some(1) => format!(" No other first {line} does."),
            Some(best) if best.is_fewest() && rules.has_costs() => {
                format!(" No other first {line} costs less in all.")
            }
            Some(best) if best.is_fewest() => format!(" No other first {line} takes fewer presses in all."),
            _ => String::new(),
        };
        let conclusion = if is_wrong {
            format!("So pressing {chosen} {outcome}.{choice}")
        } else {
            let length = |presses: &Presses| words::presses(rules, presses.count(), rules.cost(presses));
            let count =
                if rules.has_costs() { length(&steps.presses) } else { steps.presses.count().to_string() };
            let tried = length(trial.presses());
            format!(
                "That comes out right, in {tried}. But so does a chase from {chosen} in {first}, \
                 which has no effect on {last}, and that takes {count}."
            )
        };
        Ok(Some(Self {
            first_line: first_line + 1,
            last_line: last_line + 1,
            trial_text: format!("To find the first {line}, try a chase with nothing pressed in it:"),
            trial: trial.presses().clone(),
            leaves_text: is_wrong.then(|| format!("That leaves {last} wrong:")),
            board: WrittenBoard::new(rules, trial.board().clone()),
            effects_text: is_wrong
                .then(|| format!("On any board, a press in {first} and the chase after it {effect} {last}:")),
            effects: trial.effects().map(Into::into).collect(),
            needed: trial.needed().into(),
            chosen: chase.places(0).map(|button| steps.presses.signed(button).unwrap_or(0)).collect(),
            conclusion,
        }))
    }
}

/// The rule of a chase towards `ending`, in a paragraph.
pub(super) fn method(puzzle: &Puzzle, ending: &Board, from: Edge) -> String {
    let (rules, goal, (line, _)) = (puzzle.rules(), puzzle.goal(), from.nouns());
    let beside = match from {
        Edge::Top => "below",
        Edge::Bottom => "above",
        Edge::Left => "to the right of",
        Edge::Right => "to the left of",
    };
    let has_lights = rules.states() == 2 && rules.first_state() == 0 && rules.state_names().is_none();
    let cell = match goal {
        Goal::Off if has_lights => "lit",
        Goal::On if has_lights => "unlit",
        _ => "wrong",
    };
    let until = if rules.states() == 2 { "" } else { " until it is right" };
    let aim = match goal {
        Goal::Uniform => {
            format!(" This solution makes every cell {}.", words::state(rules, ending.get(0).unwrap_or(0)))
        }
        _ => String::new(),
    };
    format!(
        "Chase from the {from}.{aim} Only the first {line} is a choice. After it, press {beside} each {cell} cell of \
         the {line} before{until}, since no later press reaches that cell. With the right first {line}, the \
         last comes out right too."
    )
}

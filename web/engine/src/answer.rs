//! The library's answers, as the page takes them.

use fliptile::explain::{self, Edge};
use fliptile::{Budget, Outcome, Presses, Solver};
use serde::Serialize;

use crate::problem::Result;
use crate::puzzle::{Game, Press};

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    Optimal(Solution),
    Feasible(Solution),
    Impossible { weights: Vec<(usize, u8)>, reason: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    count: u64,
    lower_bound: u64,
    solutions: String,
    presses: Vec<Press>,
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Hint {
    button: usize,
    remaining: u64,
    proved: bool,
}

#[derive(Serialize)]
pub struct Step {
    line: Option<usize>,
    presses: Vec<Press>,
}

pub fn find(Game { rules, board, goal }: &Game, budget: &Budget) -> Result<Answer> {
    let found = match Solver::new(rules).solve(board, goal, budget)? {
        Outcome::Solved(found) => found,
        Outcome::Impossible(why) => {
            let reason = explain::why_impossible(rules, board, goal, &why)?;
            return Ok(Answer::Impossible { weights: why.cells().collect(), reason });
        }
    };
    let solution = Solution {
        count: found.count(),
        lower_bound: found.lower_bound(),
        solutions: found.solutions().to_string(),
        presses: found.presses().buttons().collect(),
        hint: explain::hint(&found).map(|hint| Hint {
            button: hint.button(),
            remaining: hint.remaining(),
            proved: hint.is_fewest(),
        }),
    };
    Ok(if found.is_optimal() { Answer::Optimal(solution) } else { Answer::Feasible(solution) })
}

pub fn steps(game: &Game, presses: &Presses, from: Edge) -> Result<Vec<Step>> {
    // `explain::steps` would make a board for each of what may be thousands of buttons.
    if !explain::can_chase(&game.rules, from) {
        return Ok(presses.buttons().map(|press| Step { line: None, presses: vec![press] }).collect());
    }
    let steps = explain::steps(&game.rules, &game.board, presses, from)?;
    Ok(steps.map(|step| Step { line: step.line(), presses: step.presses().buttons().collect() }).collect())
}

//! Lists the boards where order matters or presses cost: Dijkstra's algorithm over all of them, backward from the goal.
//!
//! A board is numbered in mixed radix. Where presses alternate, one more digit says whose turn it is.

use std::collections::BTreeMap;

use crate::algebra::bits;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, CheckExt, Goal, GoalExt, Only, Rules, RulesExt};
use crate::solver::Budget;

/// Boards between two questions whether to stop.
const RUN: usize = 1 << 14;

struct Boards<'a> {
    rules: &'a Rules,
    /// The cells that have a digit. An ignored one has only if it can forbid a press.
    cells: Vec<usize>,
    /// For each place, what its digit counts for, or 0.
    strides: Vec<u32>,
    count: u32,
}

/// A press, undone.
struct Undo {
    button: usize,
    cost: u64,
    steps: Vec<(usize, i32)>,
}

impl<'a> Boards<'a> {
    fn new(rules: &'a Rules) -> Result<Self> {
        let counts = |&cell: &usize| rules.matters(cell) || rules.is_ordered() && rules.is_ignored(cell);
        let (mut cells, mut strides, mut count) = (Vec::new(), Vec::new(), 1);
        for cell in (0..rules.shape().places()).filter(counts) {
            strides.resize(cell, 0);
            strides.push(count as u32);
            cells.push(cell);
            count *= u64::from(rules.states_of(cell));
            if count > limits::HISTOGRAM_BOARDS {
                let limit = limits::HISTOGRAM_BOARDS;
                return Err(Error::too_large(format!(
                    "with costs, or where order matters, a histogram goes through all boards, and there are more than {limit}"
                )));
            }
        }
        limits::at_most(count * rules.buttons(), limits::HISTOGRAM_MOVES, "boards times buttons")?;
        Ok(Self { rules, cells, strides, count: count as u32 })
    }

    fn undos(&self) -> Vec<Undo> {
        let (rules, has_digit) =
            (self.rules, |cell: usize| self.strides.get(cell).is_some_and(|&stride| stride > 0));
        let undo = |(button, way): (usize, i32)| {
            let steps = rules.steps_of(button).into_iter().filter(|&(cell, _)| has_digit(cell));
            Undo {
                button,
                cost: rules.cost_of(button).into(),
                steps: steps.map(|(cell, step)| (cell, -way * step)).collect(),
            }
        };
        let buttons = (0..rules.button_shape().places()).filter(|&button| rules.has_button(button));
        buttons
            .flat_map(|button| {
                [(button, 1), (button, -1)].into_iter().take(1 + usize::from(rules.is_two_way()))
            })
            .map(undo)
            .collect()
    }

    /// Writes a board's digits by place.
    fn spell(&self, mut board: u32, states: &mut [i32]) {
        for &cell in &self.cells {
            let radix = u32::from(self.rules.states_of(cell));
            (states[cell], board) = ((board % radix) as i32, board / radix);
        }
    }

    /// The board from which this press leads to the given one, if it is allowed there after so many moves.
    fn before(&self, mut board: u32, states: &[i32], undo: &Undo, played: usize) -> Option<u32> {
        let mut own = states.get(undo.button).copied();
        for &(cell, step) in &undo.steps {
            let (turned, radix) = (states[cell] + step, self.rules.states_of(cell).into());
            let earlier = if (0..radix).contains(&turned) {
                turned
            } else {
                (!self.rules.has_stops()).then(|| turned.rem_euclid(radix))?
            };
            board = board.wrapping_add_signed((earlier - states[cell]) * self.strides[cell] as i32);
            own = if cell == undo.button { Some(earlier) } else { own };
        }
        self.rules.only().is_none_or(|only| own == Some(only.state(played).into())).then_some(board)
    }

    /// Those that count as solved.
    fn solved(&self, goal: &Goal) -> Vec<u32> {
        let mut solved = Vec::new();
        for ending in goal.endings(self.rules.states()) {
            let add_digit = |boards: Vec<u32>, &cell: &usize| {
                let states = if self.rules.matters(cell) {
                    ending.state(cell)..ending.state(cell) + 1
                } else {
                    0..self.rules.states_of(cell)
                };
                states
                    .flat_map(|state| {
                        boards.iter().map(move |board| board + u32::from(state) * self.strides[cell])
                    })
                    .collect()
            };
            solved.extend(self.cells.iter().fold(vec![0], add_digit));
        }
        solved
    }
}

pub(crate) struct Listed {
    /// At each index, how many boards have that least cost.
    pub counts: Vec<u64>,
    /// One that has the last.
    pub farthest: Board,
    /// If it was stopped, more boards may have that cost, or a higher one.
    pub is_complete: bool,
}

pub(crate) fn list(rules: &Rules, goal: &Goal, budget: &Budget) -> Result<Listed> {
    rules.admit_goal(goal)?;
    let boards = Boards::new(rules)?;
    let (undos, turns) = (boards.undos(), 1 + u32::from(rules.only().is_some_and(Only::alternates)));
    let positions = (boards.count * turns) as usize;
    // Each position's cost so far, and at worst as much again in the queue.
    limits::afford(8 * positions as u64)?;
    let (mut costs, mut is_final) = (vec![u32::MAX; positions], vec![0; bits::words_for(positions)]);
    let solved =
        boards.solved(goal).into_iter().flat_map(|board| (0..turns).map(move |turn| board * turns + turn));
    let (mut queue, mut counts) = (BTreeMap::from([(0, Vec::from_iter(solved))]), Vec::new());
    let (mut states, mut farthest, mut is_complete) = (vec![0; boards.strides.len()], 0, true);
    'search: while let Some((cost, reached)) = queue.pop_first() {
        for (at, position) in reached.into_iter().enumerate() {
            if at.is_multiple_of(RUN) && !counts.is_empty() && budget.is_asked_to_stop() {
                is_complete = false;
                break 'search;
            } else if bits::get(&is_final, position as usize) {
                continue;
            }
            bits::flip(&mut is_final, position as usize);
            if position % turns == 0 {
                limits::at_most(cost, limits::HISTOGRAM_COST, "as the cost of a board in a histogram")?;
                counts.resize(cost as usize + 1, 0);
                counts[cost as usize] += 1;
                farthest = position / turns;
            }
            let (board, turn_before) = (position / turns, (position + 1) % turns);
            boards.spell(board, &mut states);
            for undo in &undos {
                if let Some(earlier) = boards
                    .before(board, &states, undo, turn_before as usize)
                    .map(|board| board * turns + turn_before)
                    && cost + undo.cost < costs[earlier as usize].into()
                {
                    costs[earlier as usize] = (cost + undo.cost) as u32;
                    queue.entry(cost + undo.cost).or_default().push(earlier);
                }
            }
        }
    }
    boards.spell(farthest, &mut states);
    let mut cells = Vec::from_iter(states.into_iter().map(|state| state as u8));
    cells.resize(rules.shape().places(), 0);
    let farthest = Board::of(PlaceValues::from_bytes(rules.shape(), cells, rules.holes().clone()));
    Ok(Listed { counts, farthest, is_complete })
}

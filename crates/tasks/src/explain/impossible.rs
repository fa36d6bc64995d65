//! An obstruction in plain words.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Board, BoardExt, Ending, Goal, GoalExt, Obstruction, Rules, RulesExt, weighted_sum};

/// Why the obstruction settles that the board cannot reach the goal, as one paragraph of English.
/// It speaks of *marked cells*, which are [`Obstruction::weights`]: show them beside it.
///
/// ```
/// use fliptile::{Board, Goal, Obstruction, Rules, explain};
///
/// let rules = Rules::grid(1, 2).build()?;
/// let (board, both) = (Board::new(rules.shape(), [1, 0])?, Obstruction::new(rules.shape(), [1, 1])?);
/// let words = explain::why_impossible(&rules, &board, &Goal::Off, &both)?;
/// assert!(words.starts_with("Every press flips an even number of the 2 marked cells"));
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If something does not fit the rules, or the obstruction does not prove the board impossible.
pub fn why_impossible(
    rules: &Rules,
    board: &Board,
    goal: &Goal,
    obstruction: &Obstruction,
) -> Result<String> {
    if let Some(reason) = obstruction.reason().filter(|_| rules.is_ordered()) {
        return Ok(reason.into());
    } else if !rules.refutes(board, goal, obstruction)? {
        return Err(Error::invalid("this obstruction does not show that the board is impossible"));
    }
    let (weights, total) = (obstruction.place_values(), obstruction.place_values().sum());
    // A reader adds up the states as they are written.
    let sum = |states| weighted_sum(obstruction, states) + u64::from(rules.first_state()) * total;
    let (now, wanted) = (sum(Ending::Board(board)), Vec::from_iter(goal.endings(rules.states()).map(sum)));
    let goal = if wanted.len() > 1 { "a board all in one state" } else { "the goal" };
    let reason = if rules.states() == 2 && rules.first_state() == 0 && rules.state_names().is_none() {
        by_parity(total, now, goal, &wanted)
    } else {
        by_remainder(rules, weights.bits().is_none(), now, goal, &wanted)
    };
    let is_broken = rules.button_holes().is_some()
        && (0..rules.button_shape().places()).any(|button| rules.is_broken(button));
    let numbered =
        rules.state_names().into_iter().flatten().zip(0..).map(|(name, state)| format!("{name} as {state}"));
    let numbering = Some(Vec::from_iter(numbered).join(", ")).filter(|list| !list.is_empty());
    let numbering = numbering.map_or(String::new(), |list| format!("Count {list}. "));
    let provisos = [
        (is_broken, " A broken button is never pressed."),
        (rules.ignored().is_some(), " The cells that may end in any state are not marked."),
    ];
    let provisos: String = provisos.iter().filter(|(holds, _)| *holds).map(|(_, proviso)| *proviso).collect();
    Ok(format!("{numbering}{reason}{provisos} So no presses lead from one to the other."))
}

fn by_parity(marked: u64, now: u64, goal: &str, wanted: &[u64]) -> String {
    if marked == 1 {
        let (is, needs) = if now == 1 { ("lit", "off") } else { ("off", "lit") };
        return format!(
            "No press flips the marked cell. On this board it is {is}, and in {goal} it is {needs}."
        );
    }
    let parity = |number: u64| if number.is_multiple_of(2) { "even" } else { "odd" };
    format!(
        "Every press flips an even number of the {marked} marked cells, so the number of them that are lit \
         stays odd or stays even, whatever is pressed. On this board it is {now}, which is {}. In {goal} it \
         is {}, which is {}.",
        parity(now),
        alternatives(wanted),
        parity(wanted[0]),
    )
}

fn by_remainder(rules: &Rules, weighted: bool, now: u64, goal: &str, wanted: &[u64]) -> String {
    let sum = if weighted {
        "Multiply the state of each marked cell by its weight, and add up the results."
    } else {
        "Add up the states of the marked cells."
    };
    let modulus = u64::from(rules.modulus());
    let press = if rules.is_two_way() { "Every press, forward or backward," } else { "Every press" };
    let mut remainders: Vec<u64> = wanted.iter().map(|sum| sum % modulus).collect();
    remainders.sort_unstable();
    remainders.dedup();
    format!(
        "{sum} {press} changes that sum by a multiple of {modulus}, or not at all, so its remainder on \
         division by {modulus} never changes. On this board the sum is {now}, which leaves {}. In {goal} it \
         leaves {}.",
        now % modulus,
        alternatives(&remainders),
    )
}

fn alternatives(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" or ")
}

//! An obstruction in plain words.

use crate::algebra::modulus::gcd;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{
    Board, BoardExt, Ending, Goal, GoalExt, Obstruction, Puzzle, Rules, RulesExt, Shape, weighted_sum,
};

/// More marked cells than this are not named one by one.
const MOST_NAMED: usize = 12;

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
    in_words(rules, board, goal, obstruction, None)
}

/// As [`why_impossible`], but it calls dials by their names. If one dial alone is to blame, the obstruction
/// becomes that dial's.
pub(crate) fn why_by_name(puzzle: &Puzzle, obstruction: &mut Obstruction) -> Result<String> {
    let (rules, board, goal) = (puzzle.rules(), puzzle.board(), puzzle.goal());
    let are_dials = matches!(rules.shape(), Shape::List(_)) || puzzle.cell_names().is_some();
    if !are_dials || rules.stencil().is_some() || obstruction.reason().is_some() {
        return why_impossible(rules, board, goal, obstruction);
    }
    if let Some((own, reason)) = stuck_dial(puzzle)? {
        *obstruction = own;
        return Ok(reason);
    }
    let term = |(cell, weight): (usize, u16)| match weight {
        1 => puzzle.describe_cell(cell),
        _ => format!("{weight} times {}", puzzle.describe_cell(cell)),
    };
    let terms = Vec::from_iter(obstruction.weights().take(MOST_NAMED + 1).map(term));
    let listed = match terms.split_last() {
        Some((last, rest)) if !rest.is_empty() && terms.len() <= MOST_NAMED => {
            Some(format!("{} and {last}", rest.join(", ")))
        }
        _ => None,
    };
    in_words(rules, board, goal, obstruction, listed)
}

/// The first dial whose goal is not a multiple of its stride away, where the stride is the greatest common divisor
/// of its number of states and of all its steps.
fn stuck_dial(puzzle: &Puzzle) -> Result<Option<(Obstruction, String)>> {
    let (rules, cells) = (puzzle.rules(), puzzle.rules().shape().places());
    let mut endings = puzzle.goal().endings(rules.states());
    let (Some(ending), None) = (endings.next(), endings.next()) else { return Ok(None) };
    let mut strides = Vec::from_iter((0..cells).map(|cell| u64::from(rules.states_of(cell))));
    for button in (0..rules.button_shape().places()).filter(|&button| rules.has_button(button)) {
        for (cell, step) in rules.steps_of(button) {
            strides[cell] = gcd(strides[cell], step.unsigned_abs().into());
        }
    }
    let start = |cell| puzzle.board().get(cell).unwrap_or(0);
    let is_stuck = |&cell: &usize| {
        !rules.is_ignored(cell) && u64::from(start(cell).abs_diff(ending.state(cell))) % strides[cell] != 0
    };
    let Some(cell) = (0..cells).find(is_stuck) else { return Ok(None) };
    let word = |state: u8| match rules.state_names() {
        Some(names) => names[usize::from(state)].clone(),
        None => rules.written(state).to_string(),
    };
    let (name, stride) = (puzzle.describe_cell(cell), strides[cell]);
    let cause = match stride == u64::from(rules.states_of(cell)) {
        true => format!("No button that works moves {name}"),
        false => format!("{name} moves only in steps of {stride}"),
    };
    let reason =
        format!("{cause}, so from {} it never reaches {}.", word(start(cell)), word(ending.state(cell)));
    let weight = |other| if other == cell { i32::from(rules.modulus()) / stride as i32 } else { 0 };
    let obstruction =
        Obstruction::of(PlaceValues::from_wide(rules.shape(), (0..cells).map(weight).collect(), None));
    Ok(rules.refutes(puzzle.board(), puzzle.goal(), &obstruction)?.then_some((obstruction, reason)))
}

/// `named` lists the marked cells, each with any weight.
fn in_words(
    rules: &Rules,
    board: &Board,
    goal: &Goal,
    obstruction: &Obstruction,
    named: Option<String>,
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
        by_parity(total, named, now, goal, &wanted)
    } else {
        let sum = match named {
            Some(named) => format!("Add up {named}."),
            None if weights.bits().is_some() => "Add up the states of the marked cells.".into(),
            None => "Multiply the state of each marked cell by its weight, and add up the results.".into(),
        };
        by_remainder(rules, &sum, now, goal, &wanted)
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

fn by_parity(marked: u64, named: Option<String>, now: u64, goal: &str, wanted: &[u64]) -> String {
    if marked == 1 {
        let (is, needs) = if now == 1 { ("lit", "off") } else { ("off", "lit") };
        return format!(
            "No press flips the marked cell. On this board it is {is}, and in {goal} it is {needs}."
        );
    }
    let cells = named.unwrap_or_else(|| format!("the {marked} marked cells"));
    let parity = |number: u64| if number.is_multiple_of(2) { "even" } else { "odd" };
    format!(
        "Every press flips an even number of {cells}, so the number of them that are lit \
         stays odd or stays even, whatever is pressed. On this board it is {now}, which is {}. In {goal} it \
         is {}, which is {}.",
        parity(now),
        alternatives(wanted),
        parity(wanted[0]),
    )
}

fn by_remainder(rules: &Rules, sum: &str, now: u64, goal: &str, wanted: &[u64]) -> String {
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

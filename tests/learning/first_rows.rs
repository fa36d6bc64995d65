//! The table of first rows, against a slow chase of every one.

use fliptile::explain::{self, Edge};
use fliptile::tasks::{self, ExplainReport, ExplainRequest, FirstRows, Listed};
use fliptile::{Budget, Goal, Puzzle, Rules, Shape, Solver, Surface};

use crate::model::{Cells, Dice, Model, Times, best_of, count, reading_rank};
use crate::slow::grid;

fn table(puzzle: &Puzzle, from: Edge) -> fliptile::Result<FirstRows> {
    let request = ExplainRequest { from: Some(from), first_rows: true, ..ExplainRequest::default() };
    Ok(match tasks::explain(&Solver::new(puzzle.rules()), puzzle, request, &Budget::unlimited())? {
        ExplainReport::Explained(report) => report.first_rows.unwrap(),
        ExplainReport::Impossible(report) => report.first_rows.unwrap(),
    })
}

/// The places of each line, from the edge.
fn lines(rows: usize, columns: usize, from: Edge) -> Vec<Vec<usize>> {
    let mut lines: Vec<Vec<usize>> = match from {
        Edge::Top | Edge::Bottom => {
            (0..rows).map(|r| (0..columns).map(|c| r * columns + c).collect()).collect()
        }
        Edge::Left | Edge::Right => {
            (0..columns).map(|c| (0..rows).map(|r| r * columns + c).collect()).collect()
        }
    };
    if matches!(from, Edge::Bottom | Edge::Right) {
        lines.reverse();
    }
    lines
}

/// Presses the first line as the digits of `number` say, and each later button until the cell behind it is right.
fn chase(model: &Model, start: &Cells, ending: &Cells, lines: &[Vec<usize>], mut number: i32) -> Times {
    let (mut cells, mut times) = (start.clone(), vec![0; start.len()]);
    for &button in lines[0].iter().rev() {
        (times[button], number) = (number % model.modulus(), number / model.modulus());
        model.press(&mut cells, button, times[button]);
    }
    for (&behind, &button) in lines.concat().iter().zip(&lines[1..].concat()) {
        while cells[behind] != ending[behind] {
            model.press(&mut cells, button, 1);
            times[button] += 1;
        }
    }
    model.shortest(&times)
}

#[test]
fn the_table_is_what_a_chase_of_every_first_line_finds() {
    let (mut dice, mut seen) = (Dice::new(11), Vec::new());
    for states in [2, 2, 3, 4].into_iter().cycle().take(4000) {
        let model = Model::new(dice.settings(&[states], 16, 1e10));
        let Shape::Grid { rows, columns } = model.shape else { continue };
        for from in Edge::ALL.into_iter().filter(|&from| explain::can_chase(&model.rules, from)) {
            let lines = lines(rows, columns, from);
            let Some(first_lines @ ..=256) = model.modulus().checked_pow(lines[0].len() as u32) else {
                continue;
            };
            for (index, goal) in model.goals(&mut dice).into_iter().enumerate() {
                let start = match (index + seen.len()) % 3 {
                    0 => model.random_cells(&mut dice),
                    _ => model.scrambled(&goal, &mut dice),
                };
                let mut chased = Vec::new();
                for ending in model.endings(&goal) {
                    for number in 0..first_lines {
                        let times = chase(&model, &start, &ending, &lines, number);
                        let after = model.after(&start, &times);
                        chased.push((after == ending, times, after, ending[0]));
                    }
                }
                let working = Vec::from_iter(chased.iter().filter(|one| one.0).map(|one| one.1.clone()));
                let best = best_of(&working).into_iter().min_by_key(reading_rank);
                let listed = if chased.len() <= 64 { Listed::All } else { Listed::Working };
                chased.retain(|one| one.0 || listed == Listed::All);

                let puzzle = Puzzle::new(model.rules.clone(), model.board(&start), goal.clone()).unwrap();
                let (found, written) = (table(&puzzle, from).unwrap(), u16::from(model.rules.first_state()));
                assert_eq!((found.listed, found.rows.len()), (listed, chased.len()), "{puzzle:?}");
                for (row, (works, times, after, aim)) in found.rows.iter().zip(chased) {
                    assert!(lines[0].iter().map(|&button| &times[button]).eq(&row.first), "{puzzle:?}");
                    let last = lines[lines.len() - 1].iter().map(|&cell| after[cell] as u16 + written);
                    assert_eq!(row.leaves, Vec::from_iter(last));
                    assert_eq!(row.goal, (goal == Goal::Uniform).then_some(aim as u16 + written));
                    let wins = Some(&times) == best.as_ref() && works;
                    assert_eq!((row.count, row.works, row.wins), (count(&times), works, wins), "{puzzle:?}");
                }
                seen.push((listed, goal == Goal::Uniform, best.is_some()));
            }
        }
    }
    for listed in [Listed::All, Listed::Working] {
        for (is_uniform, is_solvable) in [(false, false), (false, true), (true, false), (true, true)] {
            assert!(
                seen.contains(&(listed, is_uniform, is_solvable)),
                "{listed:?} {is_uniform} {is_solvable}"
            );
        }
    }
}

fn lit(rules: Rules, goal: Goal) -> Puzzle {
    Puzzle::new(rules.clone(), rules.filled(1).unwrap(), goal).unwrap()
}

#[test]
fn the_largest_flip_board_is_listed_whole_and_a_longer_list_keeps_its_winner() {
    let flip = table(&lit(grid(16, 16), Goal::Uniform), Edge::Top).unwrap();
    assert_eq!((flip.listed, flip.rows.len()), (Listed::Working, 512));

    let cut = table(&lit(grid(19, 19), Goal::Off), Edge::Top).unwrap();
    let winners = Vec::from_iter(cut.rows.iter().filter(|row| row.wins).map(|row| row.count));
    assert_eq!((cut.listed, winners), (Listed::Some, vec![141]));
}

#[test]
fn rules_that_cannot_be_chased_are_refused() {
    let cylinder = lit(Rules::grid(3, 3).surface(Surface::Cylinder).build().unwrap(), Goal::Off);
    let error = table(&cylinder, Edge::Left).unwrap_err();
    assert_eq!(error.message(), "these rules cannot be chased from the left");
    assert_eq!(error.help(), Some("they can be from the top"));
}

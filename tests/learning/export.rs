//! Exported models, read back and solved by brute force.

use std::collections::HashMap;

use fliptile::tasks::{self, ExportRequest};
use fliptile::{Budget, ErrorKind, Goal, Only, Puzzle, Rules, Settings, Solver};

use crate::model::Dice;
use crate::slow::{self, Small, grid};

/// Coefficients, each with its variable's number.
type Sum = Vec<(i64, usize)>;

#[derive(Default)]
struct Program {
    objective: Sum,
    /// Each with whether it is an equation, and its right-hand side.
    rows: Vec<(Sum, bool, i64)>,
    variables: Vec<(String, i64, i64)>,
}

/// It is strict about all that some reader of the format is.
fn parse(text: &str) -> Program {
    assert!(text.lines().all(|line| line.len() <= 255 && !line.contains(char::is_control)));
    let code = Vec::from_iter(text.lines().filter(|line| !line.starts_with('\\'))).join("\n");
    let (objective, rest) = code.strip_prefix("Minimize\n").unwrap().split_once("\nSubject To\n").unwrap();
    let (rows, rest) = rest.split_once("\nBounds\n").unwrap();
    let (bounds, integers) = rest.strip_suffix("\nEnd").unwrap().split_once("\nGeneral\n").unwrap();
    let mut program = Program::default();
    for (line, integer) in bounds.lines().zip(integers.lines()) {
        let [least, "<=", name, "<=", most] = Vec::from_iter(line.split_whitespace())[..] else {
            panic!("{line}")
        };
        assert!(name == integer.trim() && name.starts_with(['x', 'b', 'k', 'u', 'z']));
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        program.variables.push((name.into(), least.parse().unwrap(), most.parse().unwrap()));
    }
    let numbers: HashMap<_, _> =
        program.variables.iter().map(|variable| variable.0.clone()).zip(0..).collect();
    assert!(numbers.len() == bounds.lines().count() && numbers.len() == integers.lines().count());
    let sum = |words: &[&str]| {
        assert!(words[0].ends_with(':') && words.len() > 1);
        let terms = words[1..].split_inclusive(|word| numbers.contains_key(*word)).map(|term| match term {
            [sign, name] => (format!("{sign}1").parse().unwrap(), numbers[*name]),
            [sign, size, name] => (format!("{sign}{size}").parse().unwrap(), numbers[*name]),
            _ => panic!("{term:?}"),
        });
        Sum::from_iter(terms)
    };
    program.objective = sum(&Vec::from_iter(objective.split_whitespace()));
    for row in Vec::from_iter(rows.split_whitespace()).chunk_by(|_, next| !next.ends_with(':')) {
        let [left @ .., sense @ ("=" | "<="), right] = row else { panic!("{row:?}") };
        program.rows.push((sum(left), *sense == "=", right.parse().unwrap()));
    }
    program
}

impl Program {
    /// Laps stand last in one row each, and are tried there. Every value of the others is tried.
    fn choices(&self) -> Vec<(usize, i64, i64)> {
        let all = self.variables.iter().enumerate().filter(|(_, variable)| !variable.0.starts_with('k'));
        all.map(|(at, &(_, least, most))| (at, least, most - least + 1)).collect()
    }

    fn ways(&self) -> i64 {
        self.choices().iter().map(|choice| choice.2).product()
    }

    fn minimum(&self) -> Option<u64> {
        let (choices, mut values) = (self.choices(), vec![0; self.variables.len()]);
        let cost = |mut way: i64| {
            for &(at, least, count) in &choices {
                (values[at], way) = (least + way % count, way / count);
            }
            let value =
                |sum: &Sum| sum.iter().map(|&(coefficient, at)| coefficient * values[at]).sum::<i64>();
            let holds = |(sum, is_equation, right): &(Sum, bool, i64)| {
                let ((states, last), left) = (sum[sum.len() - 1], value(sum));
                match &self.variables[last] {
                    (name, least, most) if name.starts_with('k') => {
                        (*least..=*most).any(|laps| left + states * laps == *right)
                    }
                    _ => left == *right || !is_equation && left < *right,
                }
            };
            self.rows.iter().all(holds).then(|| value(&self.objective) as u64)
        };
        (0..self.ways()).filter_map(cost).min()
    }
}

fn exported(puzzle: &Puzzle) -> String {
    tasks::export(puzzle, ExportRequest::default()).unwrap().model
}

#[test]
fn the_minimum_of_a_model_is_ours() {
    let (mut dice, mut counts) = (Dice::new(5), [0; 2]);
    for small @ Small { model, goal, .. } in slow::small_puzzles() {
        let cells =
            if dice.one_in(2) { model.random_cells(&mut dice) } else { model.scrambled(goal, &mut dice) };
        let costs = Vec::from_iter(model.buttons.iter().map(|_| dice.below(5) as u16));
        let priced = dice.one_in(3).then(|| model.rules.to_builder().costs(costs).build().unwrap());
        let puzzle =
            Puzzle::new(priced.unwrap_or(model.rules.clone()), model.board(&cells), goal.clone()).unwrap();
        let program = parse(&exported(&puzzle));
        if program.ways() <= 4000 {
            let outcome = Solver::new(puzzle.rules()).solve_puzzle(&puzzle, &Budget::unlimited()).unwrap();
            assert_eq!(program.minimum(), outcome.solution().map(|best| best.cost()), "{cells:?} {small}");
            counts[usize::from(outcome.solution().is_some())] += 1;
        }
    }
    assert!(counts[0] > 50 && counts[1] > 300, "{counts:?}");
}

#[test]
fn no_sum_is_empty_and_no_line_too_long() {
    let minimum = |rules: Rules| {
        parse(&exported(&Puzzle::new(rules.clone(), rules.filled(1).unwrap(), Goal::Off).unwrap()))
    };
    assert_eq!(minimum(Rules::grid(1, 1).broken([0]).build().unwrap()).minimum(), None);
    assert_eq!(minimum(Rules::grid(1, 1).broken([0]).ignored([0]).build().unwrap()).minimum(), Some(0));
    assert_eq!(minimum(grid(30, 30)).objective.len(), 900);
}

#[test]
fn names_stay_in_comments() {
    let long = "é".repeat(300);
    let file = serde_json::json!({
        "name": "End", "board": [1, 1], "buttons": [[1], [1, 2]],
        "cell_names": ["e1: x_1 >= 1", long], "button_names": ["Subject To\u{2028}\\", "*\\ 3 inf"],
    });
    let text = exported(&Settings::default().to_puzzle(Some(&file.to_string())).unwrap().0);
    assert!(text.contains("\n\\ c_1: \"e1: x_1 >= 1\"\n") && text.contains("Subject To\\u{2028}"), "{text}");
    assert_eq!(parse(&text).minimum(), Some(1));
}

#[test]
fn a_puzzle_in_which_order_matters_has_no_model() {
    for rules in [Rules::grid(2, 2).only(Only::Lit), Rules::grid(2, 2).stops()] {
        let rules = rules.build().unwrap();
        let puzzle = Puzzle::new(rules.clone(), rules.filled(1).unwrap(), Goal::Off).unwrap();
        let error = tasks::export(&puzzle, ExportRequest::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.message().starts_with("order matters"));
    }
}

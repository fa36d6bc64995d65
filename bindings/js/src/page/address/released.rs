//! Links that version 0.1.0 opened, which every later version must open as the same puzzles.
//!
//! Each line of `released.tsv` was recorded from that version, and is never rewritten: a link's query,
//! its board, and the best presses, which show its rules and its goal. From `board=1011` on, the queries
//! are those that its `write` made.

use fliptile::{Budget, Solver};

use super::read::read_link;
use super::reading::Parameters;
use super::write::write;

/// The board and the presses of a link, and the link that the page would write for it.
fn open(parameters: Parameters) -> (String, Parameters) {
    let puzzle = read_link(parameters).ok().expect("the link opens").puzzle;
    let game = puzzle.game().ok().expect("the page can play it");
    let outcome = Solver::new(game.rules()).solve(game.board(), game.goal(), &Budget::unlimited()).unwrap();
    let presses = outcome.solution().map_or("impossible".into(), |best| best.presses().to_string());
    (format!("{}\t{presses}", game.board()).replace('\n', "/"), write(&puzzle).ok().expect("it has a link"))
}

#[test]
fn a_released_link_opens_the_same_puzzle_and_is_written_again() {
    for line in include_str!("released.tsv").lines() {
        let (query, recorded) = line.split_once('\t').unwrap();
        let pairs = query.split_terminator('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let (shown, written) = open(pairs.map(|(name, value)| (name.into(), value.into())).collect());
        assert_eq!(shown, recorded, "{query}");
        assert_eq!(open(written).0, recorded, "{query}, as the page writes it");
    }
}

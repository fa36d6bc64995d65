//! What the web page needs beyond the package's calls. None of it is promised to anyone else.
//!
//! `web/src/engine/types.ts` has the page's side of the types.

mod address;
mod answer;
mod layout;
mod limits;
mod problem;
mod puzzle;
mod screenshot;

use fliptile::generate::{Generator, solvable};
use fliptile::{Budget, Preset, Solver};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use problem::{Problem, Result};
use puzzle::Puzzle;

use crate::watcher::Watcher;

/// The presets, and the page's limits.
#[wasm_bindgen]
pub fn catalog() -> Result<String> {
    #[derive(Serialize)]
    struct Entry {
        name: &'static str,
        description: &'static str,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Catalog {
        presets: Vec<Entry>,
        longest_side: usize,
        most_dials: usize,
    }
    let entry = |preset: &Preset| Entry { name: preset.name(), description: preset.description() };
    reply(&Catalog {
        presets: Preset::all().iter().map(entry).collect(),
        longest_side: limits::SIDE,
        most_dials: limits::TABLE_SIDE,
    })
}

/// The puzzle that an address's parameters describe.
#[wasm_bindgen]
pub fn read(parameters: &str) -> Result<String> {
    reply(&address::read_link(serde_json::from_str(parameters)?)?)
}

/// A pasted board, with as much of this puzzle's rules and goal as fits it.
#[wasm_bindgen]
pub fn read_onto(puzzle: &str, text: &str, options: &str) -> Result<String> {
    reply(&address::read_onto(&serde_json::from_str(puzzle)?, text, &serde_json::from_str(options)?)?)
}

/// This puzzle, with a pasted pattern as its goal.
#[wasm_bindgen]
pub fn read_goal(puzzle: &str, text: &str, options: &str) -> Result<String> {
    reply(&address::read_goal(&serde_json::from_str(puzzle)?, text, &serde_json::from_str(options)?)?)
}

/// The grid in a picture, and its cells.
#[wasm_bindgen]
pub fn read_screenshot(rgba: &[u8], request: &str) -> Result<String> {
    reply(&screenshot::read(rgba, &serde_json::from_str(request)?)?)
}

/// The text of a puzzle file.
#[wasm_bindgen]
pub fn file(puzzle: &str) -> Result<String> {
    reply(&address::file(&game(puzzle)?)?)
}

/// The parameters that describe this puzzle.
#[wasm_bindgen]
pub fn write(puzzle: &str) -> Result<String> {
    reply(&address::write(&serde_json::from_str(puzzle)?)?)
}

/// Where the cells are drawn.
#[wasm_bindgen]
pub fn layout(puzzle: &str) -> Result<String> {
    reply(&layout::of(&serde_json::from_str(puzzle)?)?)
}

/// The cells that a button turns.
#[wasm_bindgen]
pub fn reach(puzzle: &str, button: usize) -> Result<String> {
    reply(&Vec::from_iter(game(puzzle)?.rules().steps_of(button).into_iter().map(|(cell, _)| cell)))
}

/// The cells after these presses.
#[wasm_bindgen]
pub fn pressed(puzzle: &str, presses: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&puzzle::cells(&game.rules().apply(game.board(), &puzzle::presses(game.rules(), presses)?)?))
}

/// Whether the board is at its goal.
#[wasm_bindgen]
pub fn is_solved(puzzle: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&game.rules().solves(game.board(), game.goal(), &puzzle::presses(game.rules(), "[]")?)?)
}

/// Some solution, or the obstruction.
#[wasm_bindgen]
pub fn any_answer(puzzle: &str) -> Result<String> {
    reply(&answer::find(&game(puzzle)?, &Budget::any())?)
}

/// The best solution that is found before the watcher stops the search, or the obstruction.
#[wasm_bindgen]
pub fn best_answer(puzzle: &str, watcher: Watcher) -> Result<String> {
    reply(&answer::find(&game(puzzle)?, &watcher.budget())?)
}

/// A solution's presses as the steps of a chase from an edge.
#[wasm_bindgen]
pub fn chase(puzzle: &str, presses: &str, from: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&answer::steps(&game, &puzzle::presses(game.rules(), presses)?, from.parse()?)?)
}

/// The cells of a solvable board; with a par, of one whose proved minimum is that.
#[wasm_bindgen]
pub fn level(puzzle: &str, par: Option<u32>, seed: u32, watcher: Watcher) -> Result<String> {
    let game = game(puzzle)?;
    let (rules, goal) = (game.rules(), game.goal());
    let Some(par) = par else {
        return reply(&puzzle::cells(&solvable(rules, goal, seed.into())?));
    };
    let solver = Solver::new(rules);
    let request = Generator::new(&solver)
        .goal(goal.clone())
        .presses(par.into())
        .seed(seed.into())
        .budget(watcher.budget());
    let level = request.levels(1)?.next().ok_or_else(|| Problem::new("no level was found"))??;
    reply(&puzzle::cells(&level))
}

fn game(puzzle: &str) -> Result<fliptile::Puzzle> {
    serde_json::from_str::<Puzzle>(puzzle)?.game()
}

fn reply(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

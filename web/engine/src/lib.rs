//! The `fliptile` library, bound for the web page.
//!
//! Nothing is kept between calls. Each takes and returns JSON, and throws a [`Problem`] as JSON, so that
//! results can pass between the page and its worker. `src/engine/types.ts` has the page's side of the types.

mod address;
mod answer;
mod layout;
mod limits;
mod problem;
mod puzzle;

use fliptile::generate::{self, Generator};
use fliptile::{Budget, Preset, Solver};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use problem::{Problem, Result};
use puzzle::{Game, Puzzle};

#[wasm_bindgen]
extern "C" {
    /// Stands in for the clock and the other threads that WebAssembly lacks.
    pub type Watcher;

    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Watcher) -> bool;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, best: f64, lower_bound: f64);
}

/// The presets, and the page's limit.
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
    }
    let entry = |preset: &Preset| Entry { name: preset.name(), description: preset.description() };
    reply(&Catalog { presets: Preset::all().iter().map(entry).collect(), longest_side: limits::SIDE })
}

/// The puzzle that an address's parameters describe.
#[wasm_bindgen]
pub fn read(parameters: &str) -> Result<String> {
    reply(&address::read(serde_json::from_str(parameters)?)?)
}

/// A pasted board, with as much of this puzzle's rules and goal as fits it.
#[wasm_bindgen]
pub fn read_onto(puzzle: &str, text: &str, options: &str) -> Result<String> {
    reply(&address::read_onto(&serde_json::from_str(puzzle)?, text, &serde_json::from_str(options)?)?)
}

/// The parameters that describe this puzzle.
#[wasm_bindgen]
pub fn write(puzzle: &str) -> Result<String> {
    reply(&address::write(&serde_json::from_str(puzzle)?)?)
}

/// Where the cells are drawn.
#[wasm_bindgen]
pub fn layout(puzzle: &str) -> Result<String> {
    reply(&layout::of(game(puzzle)?.rules.shape()))
}

/// The cells that a button advances.
#[wasm_bindgen]
pub fn reach(puzzle: &str, button: usize) -> Result<String> {
    reply(&game(puzzle)?.rules.cells_of(button))
}

/// The cells after these presses.
#[wasm_bindgen]
pub fn pressed(puzzle: &str, presses: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&puzzle::cells(&game.rules.apply(&game.board, &game.presses(presses)?)?))
}

/// Whether the board is at its goal.
#[wasm_bindgen]
pub fn is_solved(puzzle: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&game.rules.solves(&game.board, &game.goal, &game.presses("[]")?)?)
}

/// Some solution, or the obstruction.
#[wasm_bindgen]
pub fn any_answer(puzzle: &str) -> Result<String> {
    reply(&answer::find(&game(puzzle)?, &Budget::any())?)
}

/// The best solution that is found before the watcher stops the search, or the obstruction.
#[wasm_bindgen]
pub fn best_answer(puzzle: &str, watcher: Watcher) -> Result<String> {
    reply(&answer::find(&game(puzzle)?, &budget(watcher))?)
}

/// A solution's presses as the steps of a chase from an edge.
#[wasm_bindgen]
pub fn chase(puzzle: &str, presses: &str, from: &str) -> Result<String> {
    let game = game(puzzle)?;
    reply(&answer::steps(&game, &game.presses(presses)?, from.parse()?)?)
}

/// The cells of a solvable board; with a par, of one whose proved minimum is that.
#[wasm_bindgen]
pub fn level(puzzle: &str, par: Option<u32>, seed: u32, watcher: Watcher) -> Result<String> {
    let Game { rules, goal, .. } = game(puzzle)?;
    let Some(par) = par else {
        return reply(&puzzle::cells(&generate::solvable(&rules, &goal, seed.into())?));
    };
    let solver = Solver::new(&rules);
    let request =
        Generator::new(&solver).goal(goal).presses(par.into()).seed(seed.into()).budget(budget(watcher));
    let level = request.levels(1)?.next().ok_or_else(|| Problem::new("no level was found"))??;
    reply(&puzzle::cells(&level))
}

fn game(puzzle: &str) -> Result<Game> {
    serde_json::from_str::<Puzzle>(puzzle)?.game()
}

fn reply(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

fn budget(watcher: Watcher) -> Budget {
    let listener: Watcher = watcher.clone().unchecked_into();
    Budget::unlimited()
        .stop_when(move || watcher.should_stop())
        .on_progress(move |now| listener.report(now.best() as f64, now.lower_bound() as f64))
}

//! The library's tasks, by name. `calls.js` turns their arguments into JSON, and their reports back.

use fliptile::{Puzzle, Setting, Settings, Solver, Value, tasks};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::refusal::{Refusal, Result};
use crate::watcher::Watcher;

/// Runs a task on the puzzle of a text, as a file would hold it, or else of the options alone. `options` is
/// a list of keywords, each with its value as JSON.
#[wasm_bindgen]
pub fn run(task: &str, text: Option<String>, options: &str, watcher: Watcher) -> Result<String> {
    let call = Call { text, options: serde_json::from_str(options)? };
    let (budget, solver) = (&watcher.budget(), |puzzle: &Puzzle| Solver::new(puzzle.rules()));
    match task {
        "solve" => {
            call.run(|puzzle, request| reply(&tasks::solve(&solver(puzzle), puzzle, request, budget)?))
        }
        "hint" => call.run(|puzzle, request| reply(&tasks::hint(&solver(puzzle), puzzle, request, budget)?)),
        "check" => {
            call.run(|puzzle, request| reply(&tasks::check(&solver(puzzle), puzzle, request, budget)?))
        }
        "press" => call.run(|puzzle, request| reply(&tasks::press(puzzle, request)?)),
        "explain" => {
            call.run(|puzzle, request| reply(&tasks::explain(&solver(puzzle), puzzle, request, budget)?))
        }
        "analyze" => call.run(|puzzle, request| reply(&tasks::analyze(&solver(puzzle), puzzle, request)?)),
        "generate" => call.run(|puzzle, request| {
            let solver = solver(puzzle);
            reply(&tasks::generate(&solver, puzzle, request, budget)?.collect::<fliptile::Result<Vec<_>>>()?)
        }),
        _ => Err(Refusal::new(format!("there is no task {task:?}"))),
    }
}

pub fn reply(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(report)?)
}

struct Call {
    text: Option<String>,
    options: Vec<(String, String)>,
}

impl Call {
    /// The request takes the keywords that it knows, and the rest are settings.
    fn run<Request: DeserializeOwned>(
        self,
        task: impl FnOnce(&Puzzle, Request) -> Result<String>,
    ) -> Result<String> {
        let (mut fields, mut keys) = (Vec::new(), Vec::new());
        for (keyword, value) in &self.options {
            let blame = |error| Refusal::from(error).about(keyword);
            // Each is tried alone, since serde does not say which field has the wrong type.
            let field = format!("{}:{value}", reply(keyword)?);
            match serde_json::from_str::<Request>(&format!("{{{field}}}")) {
                Ok(_) => fields.push(field),
                Err(error) if error.to_string().starts_with("unknown field") => {
                    let value = serde_json::from_str::<Value>(value).map_err(blame)?;
                    // The library names a setting that is at fault, but no other key.
                    if Setting::named(keyword).is_none() {
                        let alone = Settings::default().set_keys([(keyword, value.clone())]);
                        alone.map_err(|error| Refusal::from(error).about(keyword))?;
                    }
                    keys.push((keyword, value));
                }
                Err(error) => return Err(blame(error)),
            }
        }
        let mut settings = Settings::default();
        settings.set_keys(keys)?;
        let (puzzle, _remarks) = settings.to_puzzle(self.text.as_deref())?;
        task(&puzzle, serde_json::from_str(&format!("{{{}}}", fields.join(",")))?)
    }
}

//! The library's tasks, by name. `calls.js` turns their arguments into JSON, and their reports back.

use std::cell::LazyCell;

use fliptile::tasks::Request;
use fliptile::{Board, Setting, Settings, Shape, Solver, Value};
use wasm_bindgen::prelude::*;

use crate::refusal::{Refusal, Result};
use crate::reply::{reply, text_of};
use crate::watcher::Watcher;

#[wasm_bindgen]
extern "C" {
    /// A keyword's rows of small numbers, as bytes. As JSON they take many times the time and the memory.
    pub type Packed;

    #[wasm_bindgen(method, getter)]
    fn keyword(this: &Packed) -> String;

    #[wasm_bindgen(method, getter)]
    fn columns(this: &Packed) -> usize;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Packed) -> Vec<u8>;
}

/// Runs a task on the puzzle of a text, as a file would hold it, or else of the options alone. `options` is
/// a list of keywords, each with its value as JSON. The request takes those that it knows, and the rest are settings.
#[wasm_bindgen]
pub fn run(
    task: &str,
    text: Option<String>,
    options: &str,
    grids: Vec<Packed>,
    watcher: Watcher,
) -> Result<String> {
    let request = |fields: &str| serde_json::from_str::<Request>(&format!("{{{task:?}:{{{fields}}}}}"));
    let (mut fields, mut keys) = (Vec::new(), Vec::new());
    for (keyword, value) in serde_json::from_str::<Vec<(String, String)>>(options)? {
        let blame = |error| Refusal::from(error).about(&keyword);
        // Each is tried alone, since serde does not say which field has the wrong type.
        let field = format!("{}:{value}", reply(&keyword)?);
        match request(&field) {
            Ok(_) => fields.push(field),
            Err(error) if error.to_string().starts_with("unknown field") => {
                let value = serde_json::from_str::<Value>(&value).map_err(blame)?;
                // The library names a setting that is at fault, but no other key.
                if Setting::named(&keyword).is_none() {
                    let alone = Settings::default().set_keys([(&keyword, value.clone())]);
                    alone.map_err(|error| Refusal::from(error).about(&keyword))?;
                }
                keys.push((keyword, value));
            }
            Err(error) => return Err(blame(error)),
        }
    }
    let (mut request, mut settings) = (request(&fields.join(","))?, Settings::default());
    for grid in grids {
        let (keyword, columns, bytes) = (grid.keyword(), grid.columns(), grid.bytes());
        let cells = Board::from_bytes(Shape::grid(bytes.len() / columns, columns), bytes);
        let cells = Value::Cells(cells.map_err(|error| Refusal::from(error).about(&keyword))?.into());
        match request.presses().filter(|_| keyword == "presses") {
            Some(presses) => *presses = Some(cells.into()),
            None => keys.push((keyword, cells)),
        }
    }
    settings.set_keys(keys)?;
    let (puzzle, _remarks) = settings.to_puzzle(text.as_deref())?;
    let solver = LazyCell::new(|| Solver::new(puzzle.rules()));
    Ok(text_of(request.run(&solver, &puzzle, &watcher.budget())?))
}

//! The package's four calls. `api.js` turns their arguments into JSON, and their results back.

use fliptile::explain::{self, Verdict};
use fliptile::format::{self, Reader};
use fliptile::tasks::{self, GenerateRequest, Pars};
use fliptile::{Outcome, Presses, Puzzle, Setting, Shape, Solver, Value};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::watcher::Watcher;

type Result<T> = std::result::Result<T, Refusal>;

/// Why a call is turned down. It is thrown as a string, which tells it from a trap.
pub struct Refusal(String);

impl From<fliptile::Error> for Refusal {
    fn from(error: fliptile::Error) -> Self {
        let keyword = |setting: Setting, value: Option<&str>| match value {
            Some(value) => format!("{{ {}: {value:?} }}", setting.name()),
            None => setting.name().into(),
        };
        let setting = error.setting().map(|setting| format!("{}: ", setting.name())).unwrap_or_default();
        let line = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
        let help = error.help_with(keyword).map(|help| format!(" ({help})")).unwrap_or_default();
        Self(format!("{setting}{line}{}{help}", error.message_with(keyword)))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.into()
    }
}

fn parse<'a, T: Deserialize<'a>>(keyword: &str, json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // The place is one in JSON that the caller never saw.
        let message = error.to_string();
        Refusal(format!(
            "{keyword}: {}",
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)
        ))
    })
}

/// The puzzle of a text, as a file would hold it, or else of the settings alone. `settings` is a list of
/// keywords, each with its value as JSON.
fn puzzle(text: Option<String>, settings: &str) -> Result<Puzzle> {
    let (mut reader, mut values) = (Reader::new(), Vec::new());
    for (keyword, value) in parse::<Vec<(String, String)>>("options", settings)? {
        let Some(setting) = Setting::named(&keyword) else {
            let known = Vec::from_iter(Setting::all().iter().map(|setting| setting.name())).join(", ");
            return Err(Refusal(format!("{keyword}: there is no such option (the settings are {known})")));
        };
        values.push((setting, parse::<Value>(&keyword, &value)?));
    }
    reader.set_all(values)?;
    let reading = text.map_or_else(|| reader.read_settings(), |text| reader.read_text(&text))?;
    match <[Puzzle; 1]>::try_from(reading.into_items()) {
        Ok([puzzle]) => Ok(puzzle),
        Err(all) => Err(Refusal(format!("board: the text holds {} boards, but a call takes one", all.len()))),
    }
}

/// The line of `solve --format json` or, for a hint, of `solve --hint --format json`.
#[wasm_bindgen]
pub fn solve(text: Option<String>, settings: &str, is_hint: bool, watcher: Watcher) -> Result<Vec<u8>> {
    let (puzzle, mut line) = (puzzle(text, settings)?, Vec::new());
    match Solver::new(puzzle.rules()).solve(puzzle.board(), puzzle.goal(), &watcher.budget())? {
        Outcome::Solved(solution) if is_hint => {
            format::write_report(&mut line, &tasks::Hinted::new(&puzzle, &solution))?
        }
        outcome => format::write_json(&mut line, &puzzle, &outcome)?,
    }
    Ok(line)
}

#[derive(Deserialize)]
struct Request {
    count: u64,
    seed: u64,
    pars: Option<(u64, u64)>,
    impossible: bool,
    distinct: bool,
    unique: bool,
    symmetric: bool,
}

/// The lines of `generate --format json`.
#[wasm_bindgen]
pub fn generate(settings: &str, request: &str, watcher: Watcher) -> Result<Vec<u8>> {
    let (puzzle, request) = (puzzle(None, settings)?, parse::<Request>("options", request)?);
    let (solver, budget) = (Solver::new(puzzle.rules()), watcher.budget());
    let Request { count, seed, pars, impossible, distinct, unique, symmetric } = request;
    let presses = pars.map(|(first, last)| Pars::Rising(first, last));
    let request =
        GenerateRequest { presses, count, seed, impossible, distinct, unique, symmetric, solve: true };
    let mut lines = Vec::new();
    for level in tasks::generate(&solver, &puzzle, request, &budget)? {
        format::write_report(&mut lines, &level?)?;
    }
    Ok(lines)
}

#[derive(Default, Serialize)]
struct Finding {
    passed: bool,
    verdict: &'static str,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_cells: Option<u64>,
}

/// The verdict and the figures of `check --format json`.
#[wasm_bindgen]
pub fn check(text: Option<String>, settings: &str, presses: &str, watcher: Watcher) -> Result<String> {
    let puzzle = puzzle(text, settings)?;
    let own = read_presses(presses, puzzle.rules().button_shape())?;
    let (solver, count) = (Solver::new(puzzle.rules()), own.count());
    let valid = |verdict, best: fliptile::Solution| {
        let (least, most) = (best.lower_bound(), best.count().min(count));
        let fewest = (least == most).then_some(most);
        Finding { passed: true, verdict, count, fewest, lower_bound: Some(least), wrong_cells: None }
    };
    let verdict = explain::check(&solver, puzzle.board(), puzzle.goal(), own.clone(), &watcher.budget());
    let finding = match verdict.map_err(|error| Refusal(format!("presses: {}", Refusal::from(error).0)))? {
        Verdict::Fewest(best) if !best.is_optimal() => valid("fewest", best),
        Verdict::Fewest(best) if best.presses().signed_buttons().eq(own.signed_buttons()) => {
            valid("best", best)
        }
        Verdict::Fewest(best) => valid("not_smallest", best),
        Verdict::NotFewest(best) => valid("not_fewest", best),
        Verdict::Unproved(best) => valid("unproved", best),
        Verdict::Wrong(left) => {
            Finding { verdict: "not_solved", count, wrong_cells: Some(left.count()), ..Finding::default() }
        }
        _ => return Err(Refusal("this kind of verdict cannot be told".into())),
    };
    serde_json::to_string(&finding).map_err(|error| Refusal(error.to_string()))
}

/// Presses as `solve` lays them out: a list of rows, or one flat list.
fn read_presses(json: &str, shape: Shape) -> Result<Presses> {
    let is_flat = !json.starts_with("[[");
    let rows: Vec<Vec<Option<i32>>> =
        if is_flat { vec![parse("presses", json)?] } else { parse("presses", json)? };
    let fits = if is_flat {
        rows[0].len() == shape.places()
    } else {
        rows.iter().map(Vec::len).eq(shape.row_lengths())
    };
    if !fits {
        return Err(Refusal(format!("presses: they are not laid out as the buttons, which are {shape}")));
    }
    Ok(Presses::from_signed(shape, rows.concat())?)
}

//! Hands a link, or a text and its settings, to the library's reader.

use fliptile::format::Remark;
use fliptile::{Puzzle, Setting, Settings, Value};
use fliptile_formats::link::{self, Parameters};
use fliptile_formats::read::decoded;
use fliptile_formats::write::LevelFile;

use super::limits;
use super::types::{ReadRequest, Reading};
use super::wording::{refusal, remark};
use crate::refusal::{Refusal, Result};
use crate::reply::reply;

pub fn link(mut parameters: Parameters) -> Result<String> {
    let mut notes = Vec::new();
    // Not an error: sites add their own parameters to the links that pass through them.
    parameters.retain(|(name, _)| {
        let is_known = Setting::named(name).is_some() || name == "name" || name == "par";
        notes.extend(
            (!is_known).then(|| format!("the parameter \"{name:.40}\" is not known, and was ignored")),
        );
        is_known
    });
    for (name, value) in &parameters {
        limits::admit(name, value).map_err(|refusal| refusal.about(name))?;
    }
    let (puzzle, remarks) = link::read(&parameters).map_err(refusal)?;
    reading(&puzzle, 1, &remarks, notes)
}

pub fn text(input: Option<&[u8]>, ReadRequest { keys, is_graph, index }: ReadRequest) -> Result<String> {
    let (mut settings, mut values) = (Settings::default(), Vec::new());
    for (name, json) in keys {
        let value: Value = serde_json::from_str(&json)?;
        if let Value::Text(text) = &value {
            limits::admit(&name, text)?;
        }
        values.push((name, value));
    }
    let mut remarks = settings.set_keys(values).map_err(refusal)?;
    let Some(input) = input else {
        let (puzzle, more) = settings.to_puzzle(None).map_err(refusal)?;
        remarks.extend(more);
        return reading(&puzzle, 1, &remarks, Vec::new());
    };
    limits::admit_length(input.len())?;
    let read = if is_graph { decoded::graphs } else { decoded::puzzles };
    let all = read(&settings, input).map_err(refusal)?;
    remarks.extend_from_slice(all.remarks());
    let count = all.items().len();
    let puzzle =
        all.items().get(index).ok_or_else(|| Refusal::new(format!("there are only {count} puzzles")))?;
    reading(puzzle, count, &remarks, Vec::new())
}

fn reading(puzzle: &Puzzle, count: usize, remarks: &[Remark], mut notes: Vec<String>) -> Result<String> {
    limits::admit_rules(puzzle.rules())?;
    notes.extend(remarks.iter().map(remark));
    reply(&Reading { puzzle: LevelFile::whole(puzzle).map_err(refusal)?, count, remarks: notes })
}

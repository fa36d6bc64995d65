//! A report as the JSON that a call returns.

use fliptile::format;
use serde::Serialize;

use crate::refusal::Result;

pub fn reply(report: &impl Serialize) -> Result<String> {
    let mut json = Vec::new();
    format::write_report(&mut json, report)?;
    Ok(text_of(json))
}

pub fn text_of(json: Vec<u8>) -> String {
    String::from_utf8(json).expect("JSON is UTF-8")
}

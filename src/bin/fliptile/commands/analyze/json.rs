//! The report as one line of JSON.

use std::io::Write;

use fliptile::format;
use serde_json::json;

use super::Report;

pub fn write(out: &mut dyn Write, report: &Report) -> fliptile::Result<()> {
    let summary = &report.summary;
    let (nullity, solutions, one_in) = (summary.nullity(), summary.solutions(), summary.solvable_one_in());
    write!(out, r#"{{"nullity":{nullity},"solutions":"{solutions}""#)?;
    if let Some(histogram) = &report.histogram {
        write!(out, r#","histogram":{},"worst_case":{}"#, json!(histogram), histogram.len() - 1)?;
    }
    let (cells, buttons, states) = (summary.cells(), summary.buttons(), report.solver.rules().states());
    write!(out, r#","solvable_one_in":"{one_in}","cells":{cells},"buttons":{buttons},"states":{states}"#)?;
    if let Some(table) = &report.chase_table {
        let entries: Vec<_> =
            table.entries().map(|(bottom, top)| json!({"bottom": bottom, "top": top})).collect();
        write!(out, r#","chase_table":{}"#, json!({"complete": table.is_complete(), "entries": entries}))?;
    }
    if report.patterns_of.is_some() {
        write!(out, r#","quiet_patterns":["#)?;
        for (index, pattern) in report.solver.quiet_patterns()?.enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            format::write_json_presses(&mut *out, &pattern)?;
        }
        write!(out, "]")?;
    }
    Ok(writeln!(out, "}}")?)
}

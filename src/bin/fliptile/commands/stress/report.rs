//! Shows what the hunt found.

use std::io::{self, Write};

use super::hunt::{Failed, Finding};
use crate::common::words::{counted, paragraph};

pub fn write(out: &mut impl Write, finding: &Finding, seed: u64, seeded: usize) -> io::Result<()> {
    match finding {
        Finding::Interrupted { passed } => {
            writeln!(out, "interrupted after passing {}", counted(passed, "case"))
        }
        Finding::Passed { passed, slowest, slowest_size, remark } => {
            let milliseconds = slowest.as_millis().max(1);
            writeln!(
                out,
                "passed {}; the slowest took {milliseconds} ms ({slowest_size})",
                counted(passed, "case")
            )?;
            remark.iter().try_for_each(|remark| writeln!(out, "  note: {remark}"))
        }
        Finding::Failed(failed) => {
            write_failure(out, failed)?;
            writeln!(out, "to run these cases again: --seed {seed} --cases {seeded}")
        }
    }
}

fn write_failure(out: &mut impl Write, failed: &Failed) -> io::Result<()> {
    let Failed { number, first_size, test, run, shrunk_fully, cause } = failed;
    write!(out, "case {number} failed ({first_size})")?;
    if test.to_string() != *first_size {
        write!(out, ", shrunk to {test}")?;
    }
    writeln!(out, "{}", if *shrunk_fully { "" } else { "; shrinking was cut short" })?;
    // The input is whole and not indented, so that it can be copied.
    write_text(out, "input", test.input().as_bytes(), usize::MAX)?;
    write_text(out, "expected", test.expected().as_bytes(), usize::MAX)?;
    write_text(out, "actual", &run.output, test.expected().lines().count() + SPARE_LINES)?;
    if !run.standard_error.is_empty() {
        write_text(out, "standard error", &run.standard_error, SPARE_LINES)?;
    }
    writeln!(out, "\ndiagnosis: {}", run.diagnosis)?;
    match cause {
        Some(cause) => paragraph(out, &format!("likely cause: {cause}.")),
        None => run.help.iter().try_for_each(|help| writeln!(out, "  help: {help}")),
    }
}

/// Lines of a program's output that are shown beyond those it should have.
const SPARE_LINES: usize = 12;
const LONGEST_LINE: usize = 200;

/// Shows the start of a text, with nothing in it that a terminal would act on.
fn write_text(out: &mut impl Write, title: &str, text: &[u8], most_lines: usize) -> io::Result<()> {
    writeln!(out, "\n{title}:")?;
    if text.trim_ascii().is_empty() {
        return writeln!(out, "(nothing)");
    }
    let text = String::from_utf8_lossy(text);
    let harmless = |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
    let mut lines = text.lines();
    for line in lines.by_ref().take(most_lines) {
        let mut characters = line.chars();
        let start: String = characters.by_ref().take(LONGEST_LINE).map(harmless).collect();
        writeln!(out, "{start}{}", if characters.next().is_some() { " (and more)" } else { "" })?;
    }
    if lines.next().is_some() {
        writeln!(out, "(and more lines)")?;
    }
    Ok(())
}

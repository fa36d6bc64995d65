//! The report for a person.

use std::io::{self, Write};

use fliptile::analyze::{ChaseTable, Histogram};
use fliptile::tasks::{AnalyzeReport, QuietPatterns};
use fliptile::{Goal, Puzzle, Rules, format};

use crate::common::draw::{self, Marks};
use crate::common::words::{self, counted, spaced};

/// All but the quiet patterns.
pub fn write(
    mut out: &mut dyn Write,
    report: &AnalyzeReport,
    rules: &Rules,
    goal: &Goal,
) -> fliptile::Result<()> {
    let (cells, buttons) = (counted(report.cells, "cell"), counted(report.buttons, "button"));
    writeln!(out, "puzzle     {}: {cells}, {buttons}, {} states", rules.shape(), states(report, rules))?;
    if rules.is_ordered() {
        writeln!(out, "order      matters, but the next three lines are as if every press were allowed")?;
    }
    writeln!(out, "nullity    {}", report.nullity)?;
    writeln!(out, "solutions  {} for each solvable board", report.solutions)?;
    match &report.solvable_one_in {
        one_in if one_in.to_u64() == Some(1) => writeln!(out, "solvable   every board")?,
        one_in => writeln!(out, "solvable   1 in {one_in} boards")?,
    }
    report.histogram.iter().try_for_each(|counts| histogram(out, counts, rules))?;
    if let Some((least, most)) =
        report.worst_case.map(|worst| (worst, Some(worst))).or(report.worst_case_bounds)
    {
        let gap = if report.histogram.is_some() { "" } else { "\n" };
        writeln!(out, "{gap}{}", worst_case(least, most, rules))?;
    }
    if let Some((hardest, (least, _))) = report.hardest.as_ref().zip(report.worst_case_bounds) {
        let needs = if rules.has_costs() { "costs" } else { "needs" };
        writeln!(
            out,
            "This board {needs} {least}{}:",
            if report.stopped.is_some() { " or more" } else { "" }
        )?;
        format::write_board(&mut out, rules, &hardest.cells)?;
    }
    Ok(report.chase_table.iter().try_for_each(|table| chase_table(out, table, rules, goal))?)
}

/// What stands above the report on one puzzle of many, numbered from 1.
pub fn write_heading(
    out: &mut dyn Write,
    number: usize,
    name: Option<&str>,
    is_first: bool,
) -> io::Result<()> {
    let name = name.map(|name| format!(": {name}")).unwrap_or_default();
    writeln!(out, "{}Puzzle {number}{name}", if is_first { "" } else { "\n" })
}

/// The summary of one puzzle of many, as a row of a table. The first brings the table's heading. No entry but
/// a name has a space, so the columns can be cut apart.
pub fn write_row(
    out: &mut dyn Write,
    report: &AnalyzeReport,
    rules: &Rules,
    number: usize,
    is_first: bool,
) -> io::Result<()> {
    if is_first {
        let worst = if report.worst_case_bounds.is_some() { "       worst" } else { "" };
        let name = if report.name.is_some() { "  name" } else { "" };
        writeln!(out, "puzzle  cells  buttons  states  nullity  solutions  solvable{worst}{name}")?;
    }
    let states = states(report, rules).replace(" to ", "-");
    let (cells, buttons, nullity) = (report.cells, report.buttons, report.nullity);
    let (solutions, share) = (&report.solutions, format!("1/{}", report.solvable_one_in));
    write!(out, "{number:6}  {cells:5}  {buttons:7}  {states:>6}  {nullity:7}  {solutions:>9}  {share:>8}")?;
    match report.worst_case_bounds {
        Some((least, most)) if most == Some(least) => write!(out, "  {least:10}")?,
        Some((least, most)) => write!(
            out,
            "  {:>10}",
            format!("{least}..{}", most.map(|most| most.to_string()).unwrap_or_default())
        )?,
        None => {}
    }
    report.name.into_iter().try_for_each(|name| write!(out, "  {name}"))?;
    if rules.is_ordered() {
        let but = if report.worst_case_bounds.is_some() { "but for the worst case, " } else { "" };
        write!(out, "  ({but}as if every press were allowed)")?;
    }
    writeln!(out)
}

/// How many states a cell has, as `3` or as `3 to 5`.
fn states(report: &AnalyzeReport, rules: &Rules) -> String {
    let fewest =
        report.modulus.and_then(|_| (0..rules.shape().places()).map(|cell| rules.states_of(cell)).min());
    fewest.map(|fewest| format!("{fewest} to ")).unwrap_or_default() + &report.states.to_string()
}

fn histogram(out: &mut dyn Write, histogram: &Histogram, rules: &Rules) -> io::Result<()> {
    const LONGEST_BAR: usize = 40;
    let total = histogram.total();
    let width = total.len().max("boards".len());
    writeln!(out, "\n{:>7}  {:>width$}", if rules.has_costs() { "cost" } else { "presses" }, "boards")?;
    for (presses, (count, bar)) in histogram.counts().zip(histogram.bars(LONGEST_BAR)).enumerate() {
        // Costs may leave long gaps.
        if bar > 0 || !rules.has_costs() {
            writeln!(out, "{presses:>7}  {count:>width$}  {}", "#".repeat(bar))?;
        }
    }
    writeln!(out, "{:>7}  {total:>width$}", "all")
}

fn worst_case(least: u64, most: Option<u64>, rules: &Rules) -> String {
    let (range, last) = match most {
        Some(most) if most == least => (String::new(), least),
        Some(most) => (format!("from {least} to "), most),
        None => ("at least ".into(), least),
    };
    if rules.has_costs() {
        return format!("The worst case costs {range}{last}.");
    }
    let the = if rules.is_ordered() { "With only the moves that are allowed, the" } else { "The" };
    format!("{the} worst case is {range}{}.", counted(last, "press"))
}

fn chase_table(out: &mut dyn Write, table: &ChaseTable, rules: &Rules, goal: &Goal) -> io::Result<()> {
    let states = rules.states();
    writeln!(out)?;
    if table.entries().len() == 0 {
        return words::paragraph(
            out,
            "No chase table is needed: one chase from the top solves every solvable board.",
        );
    }
    let look_up = match (table.is_complete(), states) {
        (true, _) => "find the bottom row below, press its top row",
        (false, 2) => {
            "take the entry whose bottom row starts in the same column as yours, and flip its cells in yours. \
             Repeat until yours is clear, press the top rows of all those entries"
        }
        (false, _) => {
            "take the entry whose bottom row starts in the same column as yours, and subtract it from yours, \
             going round below 0. Repeat until yours is clear, press the top row of each entry as often as you \
             took it"
        }
    };
    let relative = match *goal == Goal::Off && rules.first_state() == 0 && rules.state_names().is_none() {
        true => "",
        false => " A bottom row is given as each cell's state less its state in the goal.",
    };
    let backward = if rules.is_two_way() && states > 2 { " A minus is a press backward." } else { "" };
    let text = format!(
        "Chase down to the bottom row. Then {look_up}, and chase again. If no entry fits, the goal cannot be \
         reached.{relative}{backward}"
    );
    words::paragraph(out, &text)?;
    let digits = (states - 1).to_string().len();
    let bottom_row = |bottom: &[u8]| spaced(bottom, digits);
    let top_row = |top: &[i32]| spaced(top, digits + usize::from(!backward.is_empty()));
    const HEADING: &str = "bottom row";
    let width = table.entries().map(|(bottom, _)| bottom_row(bottom).len()).fold(HEADING.len(), usize::max);
    writeln!(out, "\n{HEADING:width$}    top row")?;
    table
        .signed_entries()
        .try_for_each(|(bottom, top)| writeln!(out, "{:width$}    {}", bottom_row(bottom), top_row(top)))
}

/// The puzzle names and lays out their buttons.
pub fn quiet_patterns(
    out: &mut dyn Write,
    patterns: &QuietPatterns,
    puzzle: &Puzzle,
) -> fliptile::Result<()> {
    let patterns = patterns.each()?;
    let total = patterns.len();
    if puzzle.rules().is_ordered() {
        writeln!(out, "\nThe quiet patterns, too, are as if every press were allowed.")?;
    }
    if total == 0 {
        return Ok(writeln!(out, "\nThere is no quiet pattern but to press nothing.")?);
    }
    let blank = puzzle.rules().filled(0)?;
    for (index, pattern) in patterns.enumerate() {
        writeln!(out, "\nQuiet pattern {} of {total}, {}:", index + 1, counted(pattern.count(), "press"))?;
        if draw::legend(puzzle, Marks::Presses(&pattern)).is_some() {
            draw::board(out, puzzle, &blank, Marks::Presses(&pattern))?;
        } else {
            for (button, times) in pattern.signed_buttons() {
                writeln!(out, "  {}", words::button(puzzle, button, times))?;
            }
        }
    }
    Ok(())
}

//! Levels as a sheet for players, with no answers.

use std::io::Write;

use fliptile::Puzzle;
use fliptile::format::Sheet;

pub fn write_sheet(
    out: &mut dyn Write,
    levels: impl Iterator<Item = fliptile::Result<Puzzle>>,
) -> fliptile::Result<()> {
    let mut sheet = Sheet::new("Levels");
    for (level, number) in levels.zip(1..) {
        let level = level?;
        let name = level.name().map_or_else(|| format!("Level {number}"), Into::into);
        let measure = if level.rules().has_costs() { "least cost" } else { "par" };
        let par = level.stated_par().map(|par| format!(", {measure} {par}")).unwrap_or_default();
        sheet.add(&format!("{name}{par}"), &level, None)?;
    }
    sheet.write_svg(out)
}

//! Lays out what each button of a chase's first line does to the last, above what is needed there.

use super::figure::{Anchor, Figure, Form, MARGIN, TextSize};
use super::symbols::{FAINT, INK, Mark, PITCH, Tile};
use crate::wording::clipped;

/// The space above the last row, which has a rule in it, as under a sum.
const RULE: f32 = 12.0;

/// Each row has a label, how far it advances each cell, and its presses.
pub(super) fn table(states: u8, rows: &[(String, &[u8], i32)], needed: &[u8]) -> Figure {
    let total = ("needed".to_owned(), needed, 0);
    let labels = rows.iter().chain([&total]).map(|(label, ..)| TextSize::Normal.width_of(&clipped(label)));
    let (mut figure, left) = (Figure::default(), MARGIN + labels.fold(0.0, f32::max));
    let x = |column: usize| left + (column as f32 + 0.5) * PITCH;
    for column in 1..=needed.len() {
        figure.text(column, (x(column), MARGIN + 4.0), TextSize::Small, Anchor::Middle, FAINT);
    }
    for (row, (label, changes, presses)) in rows.iter().chain([&total]).enumerate() {
        let is_total = row == rows.len();
        let y = MARGIN + 14.0 + (row as f32 + 0.5) * PITCH + if is_total { RULE } else { 0.0 };
        figure.text(clipped(label), (MARGIN, y), TextSize::Normal, Anchor::Start, INK);
        if is_total {
            let y = y - (PITCH + RULE) / 2.0;
            figure.outline(Form::line((MARGIN, y), (x(changes.len()) + PITCH / 2.0, y)), FAINT, 1.5);
        } else {
            let knob = Tile::knob(&mut figure, (x(0), y));
            if *presses != 0 {
                knob.mark(&mut figure, Mark::Press, (states > 2).then(|| presses.to_string()));
            }
        }
        for (&change, column) in changes.iter().zip(1..) {
            let text = (change != 0).then(|| if states == 2 { "flip".into() } else { format!("+{change}") });
            Tile::change(&mut figure, (x(column), y), text);
        }
    }
    figure
}

//! The library's errors and remarks, in the words of the page's controls.

use fliptile::Setting;
use fliptile::format::Remark;
use fliptile::tasks::ErrorReport;

use crate::refusal::Refusal;

pub fn refusal(error: fliptile::Error) -> Refusal {
    let mut report = ErrorReport::new(&error, label);
    // A link has two texts of cells, and only its parameter tells them apart. No other setting needs naming.
    report.setting.take_if(|_| error.setting() != Some(Setting::Goal));
    Refusal(report.into())
}

pub fn remark(remark: &Remark) -> String {
    remark.line().map(|line| format!("line {line}: ")).unwrap_or_default() + &remark.message_with(label)
}

/// A setting as the page's controls name it, or as a link does if it has none.
fn label(setting: Setting, value: Option<&str>) -> String {
    const CONTROLS: [(Setting, &str); 12] = [
        (Setting::Preset, "Game"),
        (Setting::Stencil, "A press reaches"),
        (Setting::Wrap, "Wrap around the edges"),
        (Setting::States, "States"),
        (Setting::Goal, "Goal"),
        (Setting::Size, "Rows and Columns"),
        (Setting::FirstState, "Count from"),
        (Setting::TwoWay, "Buttons turn both ways"),
        (Setting::NeighboursOnly, "A press spares its own cell"),
        (Setting::Broken, "Broken"),
        (Setting::On, "Lit symbols"),
        (Setting::SizeLine, "Size line"),
    ];
    // The page has no control that lights a board of some size, but its size has controls.
    let setting = if setting == Setting::Lit { Setting::Size } else { setting };
    match (CONTROLS.iter().find(|control| control.0 == setting), value) {
        (Some((_, label)), Some(value)) => format!("“{label}: {value}”"),
        (Some((_, label)), None) => format!("“{label}”"),
        (None, value) => format!("{}={}", setting.name().replace('_', "-"), value.unwrap_or("…")),
    }
}

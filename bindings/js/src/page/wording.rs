//! The library's errors and remarks, with each setting that they mention marked for the page to word.

use fliptile::Setting;
use fliptile::format::Remark;
use fliptile::tasks::ErrorReport;

use crate::refusal::Refusal;

pub fn refusal(error: fliptile::Error) -> Refusal {
    Refusal(ErrorReport::new(&error, mention).into())
}

pub fn remark(remark: &Remark) -> String {
    remark.line().map(|line| format!("line {line}: ")).unwrap_or_default() + &remark.message_with(mention)
}

/// Between control characters, which no message quotes. `web/src/advice.ts` reads this.
fn mention(setting: Setting, value: Option<&str>) -> String {
    format!("\u{2}{}{}\u{3}", setting.name(), value.map(|value| format!("={value}")).unwrap_or_default())
}

//! One request and one report for each task: [`solve`], [`hint`], [`check`], [`press`], [`explain`], [`analyze`],
//! [`generate`] and [`export`]. [`Request`] is any of them by name.
//!
//! A report is `Serialize`, and is the program's JSON, Python's result and the npm package's object. A request is
//! `Deserialize`. Both may gain fields, so end a request with `..Default::default()`. The numbers of buttons, rows
//! and columns in a report count from 1.
//!
//! ```
//! use fliptile::tasks::{self, CheckRequest, Verdict};
//! use fliptile::{Budget, Setting, Settings, Solver, Value};
//!
//! let mut settings = Settings::default();
//! settings.set(Setting::Goal, "on")?;
//! let (puzzle, _remarks) = settings.to_puzzle(Some("00"))?;
//! let (solver, budget) = (Solver::new(puzzle.rules()), Budget::default());
//!
//! let report = tasks::solve(&solver, &puzzle, Default::default(), &budget)?;
//! assert_eq!(serde_json::to_value(&report)?["presses"], serde_json::json!([[0, 1]]));
//!
//! let request = CheckRequest { presses: Some(Value::from(vec![1, 0]).into()), ..Default::default() };
//! assert_eq!(tasks::check(&solver, &puzzle, request, &budget)?.verdict, Verdict::NotSmallest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyze;
mod check;
mod claim;
mod error;
mod explain;
mod export;
mod generate;
mod hint;
mod moves;
mod press;
mod request;
mod solve;
#[cfg(feature = "typescript")]
mod typescript;
pub mod words;

pub use analyze::{AnalyzeReport, AnalyzeRequest, QuietPatterns, analyze, analyze_rules};
pub use check::{CheckReport, CheckRequest, Requirement, Verdict, check};
pub use claim::Claim;
pub use error::ErrorReport;
pub use explain::{
    ExplainReport, ExplainRequest, Explained, FirstRow, FirstRows, Lesson, Listed, Refuted, Step, Steps,
    explain,
};
pub use export::{ExportReport, ExportRequest, export};
pub use generate::{GenerateRequest, Level, Pars, generate};
pub use hint::{HintReport, Hinted, hint};
pub use moves::Move;
pub use press::{PressReport, PressRequest, WrittenBoard, press};
pub use request::Request;
pub use solve::{Impossible, SolveReport, SolveRequest, Status, solve, write_json};
#[cfg(feature = "typescript")]
pub use typescript::typescript;

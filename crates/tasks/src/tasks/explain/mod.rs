//! A solution step by step, or why there is none.

mod first_rows;
mod lesson;
mod report;
mod steps;
mod tally;

pub use first_rows::{FirstRow, FirstRows, Listed};
pub use lesson::Lesson;
pub use report::{ExplainReport, ExplainRequest, Explained, Refuted, explain};
pub use steps::{Step, Steps};

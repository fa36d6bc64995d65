//! A solution step by step, or why there is none.

mod lesson;
mod report;
mod steps;

pub use lesson::Lesson;
pub use report::{ExplainReport, ExplainRequest, Explained, explain};
pub use steps::{Step, Steps};

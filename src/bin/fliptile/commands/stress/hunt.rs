//! Runs the tests in order until one fails, and then shrinks that one and looks for its cause.

use std::time::{Duration, Instant};

use fliptile::judge::Test;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::program::{Fault, Program, Run};
use crate::common::exit::Failure;

/// No more runs are started for shrinking after this long. A slow program makes each one dear.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

pub enum Finding {
    Passed { passed: usize, slowest: Duration, slowest_size: String, remark: Option<String> },
    Failed(Box<Failed>),
    Interrupted { passed: usize },
}

pub struct Failed {
    /// The test that failed first, from 1, and its size.
    pub number: usize,
    pub first_size: String,
    /// The smallest found that fails in the same way, and the run on it.
    pub test: Test,
    pub run: Run,
    pub shrunk_fully: bool,
    /// The usual mistake that fits the evidence, if one does.
    pub cause: Option<String>,
}

pub fn hunt(program: &Program, tests: &[Test]) -> Result<Finding, Failure> {
    // indicatif draws only on a terminal.
    let bar = ProgressBar::new(tests.len() as u64)
        .with_style(
            ProgressStyle::with_template("{bar:30} {pos}/{len}  {wide_msg}").expect("a valid template"),
        )
        .with_finish(ProgressFinish::AndClear);
    let (mut slowest, mut slowest_size, mut remark) = (Duration::ZERO, String::new(), None);
    for (passed, test) in tests.iter().enumerate() {
        bar.set_message(test.to_string());
        let Some(run) = program.run(test)? else { return Ok(Finding::Interrupted { passed }) };
        if run.fault.is_some() {
            let first_size = test.to_string();
            let mut failed = Failed {
                number: passed + 1,
                first_size,
                test: test.clone(),
                run,
                shrunk_fully: true,
                cause: None,
            };
            shrink(program, &mut failed, &bar)?;
            failed.cause = cause(program, &failed, &bar)?;
            return Ok(Finding::Failed(Box::new(failed)));
        }
        if run.time >= slowest {
            (slowest, slowest_size) = (run.time, test.to_string());
        }
        remark = remark.or(run.help);
        bar.inc(1);
    }
    Ok(Finding::Passed { passed: tests.len(), slowest, slowest_size, remark })
}

fn shrink(program: &Program, failed: &mut Failed, bar: &ProgressBar) -> Result<(), Failure> {
    let started = Instant::now();
    failed.test = failed.test.shrink(|smaller| {
        bar.set_message(format!("failed; shrinking: {smaller}"));
        // Whatever stops a run now, the failure in hand is still worth showing.
        let run = (started.elapsed() < SHRINKING_TIME).then(|| program.run(smaller).ok()?).flatten();
        failed.shrunk_fully = run.is_some();
        let run = run?;
        let fails_alike = run.fault == failed.run.fault;
        if fails_alike {
            failed.run = run;
        }
        Some(fails_alike)
    })?;
    Ok(())
}

fn cause(program: &Program, failed: &Failed, bar: &ProgressBar) -> Result<Option<String>, Failure> {
    if !matches!(failed.run.fault, Some(Fault::Wrong(_))) {
        return Ok(None);
    }
    bar.set_message("failed; looking for the cause");
    Ok(failed.test.likely_cause(&failed.run.output, |probe| {
        // One slow run ends the search, since every other might be as slow.
        let run = program.run(probe).ok()??;
        (!matches!(run.fault, Some(Fault::TooSlow | Fault::Flooded))).then_some(run.output)
    })?)
}

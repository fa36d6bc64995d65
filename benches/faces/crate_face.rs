//! Does one job of `run.py` through the crate. Its time includes writing each report as JSON, in memory.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;
use std::{env, fs};

use fliptile::tasks::Request;
use fliptile::{Board, Budget, Setting, Settings, Shape, Solver, Value};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Job {
    task: String,
    request: serde_json::Value,
    settings: BTreeMap<String, Value>,
    side: usize,
    /// Files with a byte for each cell.
    grids: BTreeMap<String, String>,
    seconds: f64,
}

fn reports(job: &Job, grids: &BTreeMap<&str, Vec<u8>>) -> Result<Vec<u8>> {
    let (shape, mut settings) = (Shape::grid(job.side, job.side), Settings::default());
    let cells = |bytes: &[u8]| Board::from_bytes(shape, bytes.into());
    let mut boards = grids.get("board").into_iter().flat_map(|all| all.chunks(shape.places()));
    settings.set_keys(job.settings.clone())?;
    for (setting, grid) in
        [(Setting::Board, boards.next()), (Setting::Goal, grids.get("goal").map(|all| &all[..]))]
    {
        if let Some(grid) = grid {
            settings.set(setting, Value::Cells(cells(grid)?.into()))?;
        }
    }
    let mut request: Request = serde_json::from_value(serde_json::json!({ &job.task: job.request }))?;
    if let Some((presses, times)) = request.presses().zip(grids.get("presses")) {
        *presses = Some(Value::Cells(cells(times)?.into()).into());
    }
    let ((puzzle, _), budget) = (settings.to_puzzle(None)?, Budget::default());
    let solver = LazyCell::new(|| Solver::new(puzzle.rules()));
    let mut reports = request.clone().run(&solver, &puzzle, &budget)?;
    for board in boards {
        reports.extend(request.clone().run(&solver, &puzzle.with_board(cells(board)?)?, &budget)?);
    }
    Ok(reports)
}

fn main() -> Result<()> {
    let job: Job = serde_json::from_str(&env::args().nth(1).ok_or("run.py starts this program")?)?;
    let grids = job.grids.iter().map(|(name, path)| Ok((&**name, fs::read(path)?))).collect::<Result<_>>()?;
    let (mut times, mut first) = (Vec::new(), None);
    while times.iter().sum::<f64>() < job.seconds {
        let start = Instant::now();
        let reports = reports(&job, &grids)?;
        times.push(start.elapsed().as_secs_f64());
        if first.is_none() {
            first = Some((fs::read_to_string("/proc/self/status")?, reports));
        }
    }
    let (status, reports) = first.ok_or("no time is allowed")?;
    println!("{}", serde_json::json!({ "times": times, "status": status }));
    Ok(io::stdout().write_all(&reports)?)
}

//! `fliptile generate`.

use crate::common::exit::{Failure, Status};

/// Not written yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::new("this command is not written yet"))
}

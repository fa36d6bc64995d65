//! What stands for an answer where order matters, and the search was stopped before it had any list of moves.

use std::io::{self, Write};

use super::exit::{self, Status};

pub fn write(out: &mut dyn Write, lower_bound: u64, as_json: bool) -> io::Result<()> {
    exit::reach(Status::Unproved);
    match as_json {
        true => writeln!(out, r#"{{"status":"unknown","lower_bound":{lower_bound}}}"#),
        false => writeln!(out, "UNKNOWN"),
    }
}

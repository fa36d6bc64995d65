//! Puzzle files: the input as it is, and wrapped so that it reaches the TOML and the JSON reader.

#![no_main]

use fliptile::format::Reader;
use fliptile_fuzz::read_and_solve;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (before, after) in [("", ""), ("board = [1, 0, 1]\n", ""), ("{\"board\": [1, 0, 1], ", "}")] {
        read_and_solve(&Reader::new(), &[before.as_bytes(), data, after.as_bytes()].concat());
    }
});

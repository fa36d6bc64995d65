//! Graphs in every format, and tables of steps. A first byte chooses a header, so that each parser is reached.

#![no_main]

use fliptile::Setting;
use fliptile::format::Reader;
use fliptile_fuzz::{accepted, solve};

const HEADERS: [&str; 7] = [
    "",
    ">>graph6<<",
    ":",
    "p edge ",
    "%%MatrixMarket matrix coordinate real general\n",
    "%%MatrixMarket matrix array integer symmetric\n",
    "[[",
];

/// A few bytes can state millions of vertices, which is allowed, and only slow.
fn is_small(text: &[u8]) -> bool {
    !text.contains(&b'~') && !text.windows(5).any(|digits| digits.iter().all(u8::is_ascii_digit))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first().filter(|(_, rest)| is_small(rest)) else { return };
    let text = [HEADERS[usize::from(choice) % HEADERS.len()].as_bytes(), rest].concat();
    for puzzle in accepted(Reader::new().graphs(&text[..])).into_iter().flatten().filter_map(accepted) {
        let rules = puzzle.rules();
        for vertex in 0..rules.shape().places() {
            let turns_back = |(other, _)| rules.steps_of(other).iter().any(|&(cell, _)| cell == vertex);
            assert!(rules.steps_of(vertex).into_iter().all(turns_back));
        }
        solve(&puzzle);
    }

    let mut reader = Reader::new().states(6);
    if accepted(reader.set_from(Setting::Steps, rest)).is_some() {
        accepted(reader.read_settings()).iter().flat_map(|reading| reading.items()).for_each(solve);
    }
});

//! Graphs in every format. A first byte chooses a header, so that each parser is reached.

#![no_main]

use fliptile_fuzz::{accepted, solve, with};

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
    let reader = with(["", "", "header=yes", "header=no"][usize::from(choice >> 6)]);
    for puzzle in accepted(reader.graphs(&text[..])).into_iter().flatten().filter_map(accepted) {
        let rules = puzzle.rules();
        let has_arrow = text.iter().any(|&byte| b"<>".contains(&byte)) || !text.is_ascii();
        for vertex in (0..rules.shape().places()).filter(|_| !has_arrow) {
            let turns_back = |(other, _)| rules.steps_of(other).iter().any(|&(cell, _)| cell == vertex);
            assert!(rules.steps_of(vertex).into_iter().all(turns_back));
        }
        solve(&puzzle);
    }
});

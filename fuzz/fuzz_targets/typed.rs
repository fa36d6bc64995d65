//! Typed boards and typed answers, under the reader's options, which the first byte chooses.

#![no_main]

use std::io::{self, Read};

use fliptile::format::{self, Reader};
use fliptile_fuzz::{accepted, read_and_solve, with};

const SETTINGS: [&str; 14] = [
    "",
    "",
    "states=3",
    "states=12&wrap",
    "on=Xx",
    "size-line=yes",
    "size-line=no",
    "preset=cube",
    "preset=arrow-expert",
    "size=2x3",
    "blank=off",
    "blank=hole&header=yes",
    "header=no",
    "steps=lever,a,b\nred,1,0",
];

/// Hands over a byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(into)
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let reader = with(SETTINGS[usize::from(choice) % SETTINGS.len()]);
    let items = |reading: format::Reading<_>| reading.into_items();
    assert_eq!(reader.read(Trickle(text)).map(items), reader.read(text).map(items));
    let puzzles = read_and_solve(&reader, text);

    // What is written of a grid reads back as that grid.
    for puzzle in puzzles.iter().filter(|puzzle| puzzle.rules().stencil().is_some()) {
        let mut written = Vec::new();
        format::write_board(&mut written, puzzle.rules(), puzzle.board()).unwrap();
        let again = Reader::new().read_boards(&written[..], puzzle.rules()).unwrap();
        assert_eq!(again.items(), std::slice::from_ref(puzzle.board()));
    }

    let asked = Reader::new().read(&b"110\n100"[..]).unwrap();
    accepted(reader.read_answers(text, asked.items()));
});

//! PBM pictures, plain and raw. The magic number is supplied, so that every input reaches that reader.

#![no_main]

use fliptile::Presses;
use fliptile::format::{self, Reader};
use fliptile_fuzz::read_and_solve;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for magic in [b"P1\n", b"P4\n"] {
        for puzzle in read_and_solve(&Reader::new(), &[magic, data].concat()) {
            let (board, mut written) = (puzzle.board(), Vec::new());
            format::write_pbm(&mut written, &Presses::new(board.shape(), board.values()).unwrap()).unwrap();
            assert_eq!(Reader::new().read(&written[..]).unwrap().items()[0].board(), board);
        }
    }
});

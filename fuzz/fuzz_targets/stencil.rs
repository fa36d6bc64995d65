//! Stencils, by name or drawn, and sizes such as `5x5`.

#![no_main]

use fliptile::Stencil;
use fliptile::format::{self, Reader};
use fliptile_fuzz::{accepted, read_and_solve};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    accepted(format::parse_size(&text));
    let Some(stencil) = accepted(text.parse::<Stencil>()) else { return };
    assert_eq!(stencil.to_string().parse().as_ref(), Ok(&stencil));

    // A block may not fit the board.
    let is_block = stencil.block_size().is_some();
    for (wraps, states) in [(false, 2), (true, 4)] {
        let mut reader = Reader::new();
        reader
            .set_keys([("stencil", (*text).into()), ("wrap", wraps.into()), ("states", states.into())])
            .unwrap();
        assert!(read_and_solve(&reader, b"1011\n0_10\n1100").len() == 1 || is_block);
    }
});

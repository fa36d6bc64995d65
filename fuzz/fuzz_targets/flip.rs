//! Game IDs of Simon Tatham's Flip: any text after a size, and well-formed IDs with any bits.

#![no_main]

use fliptile::format::Reader;
use fliptile_fuzz::read_and_solve;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_and_solve(&Reader::new(), data);

    let [width, height, rest @ ..] = data else { return };
    let (width, height) = (usize::from(1 + width % 4), usize::from(1 + height % 4));
    let cells = width * height;
    let mut bits = (0..).map(|at: usize| rest.get(at / 8).is_some_and(|byte| (byte >> (at % 8)) & 1 == 1));
    let [matrix, grid]: [Vec<bool>; 2] =
        [cells * cells, cells].map(|count| bits.by_ref().take(count).collect());
    let digit =
        |bits: &[bool]| bits.iter().zip([8, 4, 2, 1]).map(|(&bit, value)| u8::from(bit) * value).sum::<u8>();
    let hex = |bits: &[bool]| bits.chunks(4).map(|bits| format!("{:x}", digit(bits))).collect::<String>();

    let id = format!("{width}x{height}:{},{}", hex(&matrix), hex(&grid));
    let puzzle = read_and_solve(&Reader::new(), id.as_bytes()).pop().expect(&id);
    assert!(puzzle.board().values().eq(grid.iter().map(|&lit| Some(lit.into()))), "{id}");
    for (button, row) in matrix.chunks(cells).enumerate() {
        let steps = (0..cells).filter(|&cell| row[cell]).map(|cell| (cell, 1));
        assert!(puzzle.rules().steps_of(button).into_iter().eq(steps), "{id}");
    }
});

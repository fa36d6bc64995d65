//! Screenshots: as a JPEG file, and as pixels, since few changes to a PNG file survive its checksums.

#![no_main]

use fliptile::Setting;
use fliptile::format::{Reader, Screenshot};
use fliptile_fuzz::{accepted, read_and_solve};

/// A byte is a square of this many pixels across, so that a few bytes make a grid.
const ZOOM: usize = 6;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[across, size, ref rest @ ..] = data else { return };
    let mut reader = Reader::new();
    reader.set(Setting::On, "light").unwrap();
    read_and_solve(&reader, &[b"\xff\xd8\xff", rest].concat());

    let (across, size) = (usize::from(across % 16) + 1, usize::from(size));
    let (width, height) = (across * ZOOM, (rest.len() / across).min(16) * ZOOM);
    let bytes = (0..width * height).map(|at| rest[at / width / ZOOM * across + at % width / ZOOM]);
    let rgba = Vec::from_iter(bytes.flat_map(|byte| [byte, byte << 2, byte << 4, u8::MAX]));
    let Some(picture) = accepted(Screenshot::new(width, height, &rgba)) else { return };
    let cropped = picture.crop(0, 0, width, height).unwrap();
    let (rows, columns, states) = (2 + size % 4, 2 + size / 4 % 4, 2 + (size / 64) as u8);
    for found in [picture.find_any_size(rows, columns), cropped.find(rows, columns)] {
        let Some(lattice) = accepted(found) else { continue };
        let ranks = accepted(picture.colours(&lattice)).map(|(ranks, _)| ranks);
        let board = accepted(picture.read(&lattice, states, false));
        if states == 2 && (board.is_some() || picture.is_brighter_lit(&lattice)) {
            assert_eq!(board, ranks);
        }
    }
});

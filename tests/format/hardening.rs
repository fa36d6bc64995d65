//! Absurd, endless and damaged input is refused, and nothing panics.

use std::io::{self, Read};

use fliptile::format::Reader;
use rand::RngExt;

use crate::{assert_refused, preset, puzzle, seeded, with};

#[test]
fn absurd_sizes_are_refused_before_memory_is_taken() {
    for (text, expected) in [
        ("99999999999999999999999 5\n10101", "more than the limit"),
        ("9999999 9999999\n10101", "cells are more than the limit"),
        ("100000 100000\n10101", "row 1 of 100000 x 100000 has 100000"),
        ("P4 99999999999999999999999 1\n", "more than the limit"),
        ("P4 100000 100000\n1", "the header promises 100000 rows"),
        ("100000x100000:ff,ff", "matrix has 2 hex digits"),
    ] {
        assert_refused(&Reader::new(), text, expected);
    }
}

#[test]
fn flip_ids_that_would_fill_the_memory_are_refused() {
    assert_refused(&Reader::new(), "1:8,8\n".repeat(1_000_001), "1000001 boards are more than the limit");
    let dense = format!("66x66:{},{}", "f".repeat(66usize.pow(4) / 4), "f".repeat(66 * 66 / 4));
    assert_refused(&Reader::new(), dense, "ones in the game ID are more than the limit");
}

#[test]
fn deep_nesting_is_refused() {
    for start in ["", "board = ", "{\"board\":"] {
        assert_refused(&Reader::new(), start.to_owned() + &"[".repeat(100_000), "nested");
    }
}

#[test]
fn endless_input_is_refused() {
    for (start, byte, expected) in [
        ("", 0, "binary data"),
        ("", b'\n', "lines without a row"),
        ("P1 ", b' ', "bytes without a pixel"),
        ("P1 #", b'x', "bytes without a pixel"),
        ("board = [", b' ', "longer than the limit"),
    ] {
        let error = Reader::new().read(start.as_bytes().chain(io::repeat(byte))).unwrap_err();
        assert!(error.message().contains(expected), "{start:?}: {error}");
    }
}

#[test]
fn damaged_input_never_panics() {
    let samples = [
        "Level 1\n2 3\n1 0 _\n0 1 1\n1 2\n1 1",
        ",0,1\n0,1,0\n1,0,1",
        "x = array([[1., 0.], ['1', \"0\"]], dtype=int)",
        "[\"#.é\", \"..#\"]; [1 0; 0 1]",
        "|1|0|\n|--|\n10/01/",
        "P1 2 2 1001 P4 9 1 ab",
        "2x1:d,4\n1x1#5",
        "states = 3 # [\nboard = [1, 2]\ncell_names = ['a', \"\\\"é\"]\nbuttons = [['a', 3]]",
        "{\"board\": [[1, null]], \"goal\": [[0, 2]]}",
        "{\"status\":\"optimal\",\"presses\":[[1,0],[0,1]]}",
        "1 2\n\n2 1\nIMPOSSIBLE",
    ];
    let readers = [Reader::new(), with("states=12"), with("on=#,["), preset("orbix"), preset("cube")];
    let (mut rng, puzzles) = (seeded(6), [puzzle(&Reader::new(), "10/01")]);
    let (mut read, pool) = (0, samples.concat().into_bytes());
    for round in 0..20_000 {
        let mut bytes = samples[round % samples.len()].as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=bytes.len());
            let end = (at + [0, 1, 1, 2, 99][rng.random_range(0..5)]).min(bytes.len());
            let from = rng.random_range(0..pool.len() - 2);
            bytes.splice(at..end, pool[from..from + rng.random_range(0..3)].iter().copied());
        }
        let reader = &readers[round % readers.len()];
        read += usize::from(reader.read(&bytes[..]).is_ok())
            + usize::from(reader.read_answers(&bytes[..], &puzzles).is_ok());
    }
    assert!(read > 100, "the damage should leave some input readable, but left {read}");
}

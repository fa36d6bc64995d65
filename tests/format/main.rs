//! Reading and writing, through the library and through `fliptile solve`.

mod answers;
mod costs;
mod graphs;
mod hardening;
mod layouts;
mod links;
mod lookalikes;
mod named_states;
mod ordered;
mod pictures;
mod puzzles;
mod round_trips;
mod screenshots;
mod settings;
#[cfg(feature = "cli")]
mod solve;
mod streams;
mod typed;
mod writing;

use fliptile::format::{Puzzle, Reader};
use fliptile::{Board, Budget, Outcome, Setting, Shape, Solver};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn random_board(rng: &mut Xoshiro256PlusPlus, shape: Shape, states: u8, holes: bool) -> Board {
    let cell = |_| (!holes || rng.random_range(0..6) > 0).then(|| rng.random_range(0..states));
    Board::new(shape, (0..shape.places()).map(cell)).unwrap()
}

/// Each board as `0 1/1 0`.
#[track_caller]
fn boards(reader: &Reader, input: impl AsRef<[u8]>) -> Vec<String> {
    let input = input.as_ref();
    let reading = reader.read(input).unwrap_or_else(|error| panic!("{}: {error}", input.escape_ascii()));
    reading.items().iter().map(|puzzle| puzzle.board().to_string().replace('\n', "/")).collect()
}

#[track_caller]
fn puzzle(reader: &Reader, input: impl AsRef<[u8]>) -> Puzzle {
    let [puzzle] = reader.read(input.as_ref()).unwrap().into_items().try_into().unwrap();
    puzzle
}

#[track_caller]
fn assert_refused(reader: &Reader, input: impl AsRef<[u8]>, expected: &str) {
    let shown = input.as_ref()[..input.as_ref().len().min(200)].escape_ascii();
    let Err(error) = reader.read(input.as_ref()) else { panic!("{shown} was read") };
    let said = format!("{error}; {}", error.help().unwrap_or(""));
    assert!(said.contains(expected), "{shown}: expected {expected:?} in {said:?}");
}

fn outcome(puzzle: &Puzzle) -> Outcome {
    Solver::new(puzzle.rules()).solve(puzzle.board(), puzzle.goal(), &Budget::default()).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> fliptile::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

fn preset(name: &str) -> Reader {
    with(&format!("preset={name}"))
}

/// A reader with settings as a link has them: `states=3&two-way`.
#[track_caller]
fn with(settings: &str) -> Reader {
    let mut reader = Reader::new();
    for (name, text) in settings.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
        reader.set(Setting::named(name).unwrap(), text).unwrap();
    }
    reader
}

#[track_caller]
fn remarks(reader: &Reader, input: impl AsRef<[u8]>) -> String {
    reader.read(input.as_ref()).unwrap().remarks().iter().map(|remark| format!("{remark}\n")).collect()
}

//! Random boards, tables and graphs, written as people and programs write them, are read back as
//! themselves or refused.

use std::collections::BTreeSet;

use fliptile::format::{Puzzle, Reader};
use fliptile::{Result, Setting, Shape};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::{random_board, seeded, with};

const ROUNDS: usize = 4000;

/// How a program lays a frame out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Frame {
    Bare,
    Heading,
    /// An empty corner, above the rows' labels.
    Corner,
    /// A heading that is a field short.
    Short,
}

/// Saves a frame with any delimiter, quotes, margins, title and line ends.
fn saved(rng: &mut Rng, frame: Frame, names: &[String], labels: &[String], rows: &[Vec<String>]) -> String {
    let delimiter = *[",", ",", ";", "\t", " | ", " ", "  "].choose(rng).unwrap();
    let (is_sheet, is_markdown) = (delimiter.len() == 1 && delimiter != " ", delimiter == " | ");
    let is_indexed = matches!(frame, Frame::Corner | Frame::Short);
    let mut lines = Vec::new();
    match frame {
        Frame::Bare => {}
        Frame::Corner | Frame::Short if !is_sheet && !is_markdown => {
            lines.push([&[String::new()], names].concat())
        }
        Frame::Corner => lines.push([&[String::new()], names].concat()),
        Frame::Heading | Frame::Short => lines.push(names.to_vec()),
    }
    lines.extend(
        rows.iter()
            .zip(labels)
            .map(|(row, label)| [&std::slice::from_ref(label)[..is_indexed.into()], row].concat()),
    );
    let (quotes_all, has_margins) =
        (is_sheet && rng.random_bool(0.2), is_sheet && frame != Frame::Short && rng.random_bool(0.2));
    let quoted = |field: &String| {
        if quotes_all || field.contains([' ', ',']) { format!("\"{field}\"") } else { field.clone() }
    };
    let mut lines = Vec::from_iter(lines.iter().map(|line| {
        let line = Vec::from_iter(line.iter().map(quoted)).join(delimiter);
        match (has_margins, is_markdown) {
            (true, _) => format!("{delimiter}{line}{delimiter}"),
            (_, true) => format!("| {line} |"),
            _ => line,
        }
    }));
    if rng.random_bool(0.2) {
        lines.splice(
            ..0,
            [
                ["Level 12", "# saved by hand", "My first puzzle"].choose(rng).unwrap().to_string(),
                String::new(),
            ],
        );
    }
    let end = *["\n", "\r\n", "\r", "\n\n"].choose(rng).unwrap();
    ["", "\u{feff}"].choose(rng).unwrap().to_string() + &lines.join(end) + ["", end].choose(rng).unwrap()
}

fn frame(rng: &mut Rng) -> Frame {
    *[Frame::Bare, Frame::Heading, Frame::Corner, Frame::Short].choose(rng).unwrap()
}

fn numbered(prefix: &str, first: usize, count: usize) -> Vec<String> {
    (first..first + count).map(|number| format!("{prefix}{number}")).collect()
}

/// Fails on a misread, and unless most texts are read.
fn holds<T: PartialEq + std::fmt::Debug>(seed: u64, case: impl Fn(&mut Rng) -> (String, T, Result<T>)) {
    let (mut rng, mut refusals) = (seeded(seed), Vec::new());
    for _ in 0..ROUNDS {
        match case(&mut rng) {
            (text, written, Ok(read)) => assert_eq!(read, written, "{text:?}"),
            (text, _, Err(error)) => refusals.push(format!("{text:?}: {error}")),
        }
    }
    assert!(refusals.len() < ROUNDS / 5, "{} refusals:\n{}", refusals.len(), refusals[..40].join("\n"));
}

#[test]
fn a_saved_board_is_itself_or_refused() {
    holds(1, |rng| {
        let (rows, columns, states) =
            (rng.random_range(1..7), rng.random_range(3..7), *[2, 2, 3, 12].choose(rng).unwrap());
        let board = random_board(rng, Shape::grid(rows, columns), states, false);
        let spelling = rng.random_range(0..if states == 2 { 5 } else { 2 });
        let spelled = |cell: &str| match spelling {
            0 => cell.to_string(),
            1 => format!("{cell}.0"),
            other => [["FALSE", "TRUE"], [".", "x"], ["w", "b"]][other - 2][usize::from(cell == "1")].into(),
        };
        let cells =
            Vec::from_iter(board.to_string().lines().map(|row| row.split(' ').map(spelled).collect()));
        let (frame, (prefix, first)) =
            (frame(rng), *[("", 0), ("V", 1), ("column ", 1)].choose(rng).unwrap());
        // Numbers that are all states make a row like any other.
        let prefix = if frame == Frame::Heading && prefix.is_empty() && states > 2 { "X" } else { prefix };
        let text = saved(rng, frame, &numbered(prefix, first, columns), &numbered("", first, rows), &cells);
        let read = with(&format!("states={states}")).read(text.as_bytes());
        (
            text,
            vec![board],
            read.map(|read| read.items().iter().map(|puzzle| puzzle.board().clone()).collect()),
        )
    });
}

#[test]
fn a_saved_table_of_steps_is_itself_or_refused() {
    holds(2, |rng| {
        let (buttons, cells) = (rng.random_range(1..7), rng.random_range(2..7));
        let steps = Vec::from_iter(
            (0..buttons).map(|_| Vec::from_iter((0..cells).map(|_| rng.random_range(-1..3_i32)))),
        );
        let mut rows = Vec::from_iter(steps.iter().map(|row| Vec::from_iter(row.iter().map(i32::to_string))));
        let (mut names, mut words) =
            (numbered("dial ", 1, cells), ["red", "dark blue", "#2", "no. 3", "a/b", "c [L]"]);
        words.shuffle(rng);
        if let Some(at) = *[None, Some(0), Some(cells)].choose(rng).unwrap() {
            names.insert(at, "lever".into());
            rows.iter_mut().zip(words).for_each(|(row, word)| row.insert(at, word.into()));
        }
        let frame = frame(rng);
        let (text, mut reader) =
            (saved(rng, frame, &names, &numbered("", 0, buttons), &rows), with("states=3&lit"));
        let read = reader.set(Setting::Steps, &*text).and_then(|_| reader.read_settings());
        let mut listed = with("states=3&lit");
        listed
            .set(
                Setting::Steps,
                Vec::from_iter(
                    steps.iter().map(|row| Vec::from_iter(row.iter().map(|&step| i64::from(step)))),
                ),
            )
            .unwrap();
        (text, listed.rules(None).unwrap(), read.map(|read| read.items()[0].rules().clone()))
    });
}

/// Each vertex's label, with those that its press reaches.
type Reach = BTreeSet<(String, String)>;

fn reach(puzzle: &Puzzle) -> Reach {
    let label = |vertex: usize| puzzle.cell_name(vertex).map_or((vertex + 1).to_string(), String::from);
    let reached = |vertex| {
        puzzle.rules().steps_of(vertex).into_iter().map(move |(cell, _)| (label(vertex), label(cell)))
    };
    (0..puzzle.rules().shape().places()).flat_map(reached).collect()
}

#[test]
fn a_saved_graph_is_itself_or_refused() {
    holds(3, |rng| {
        let (vertices, (prefix, first)) =
            (rng.random_range(3..9), *[("", 0), ("", 1), ("n", 1), ("Room ", 1)].choose(rng).unwrap());
        let labels = numbered(prefix, first, vertices);
        // Each vertex has an edge, so that a list of edges names them all.
        let pairs = (1..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        let parents = Vec::from_iter((0..vertices).map(|vertex| rng.random_range(0..vertex.max(1))));
        let mut edges = Vec::from_iter(pairs.filter(|&(a, b)| parents[b] == a || rng.random_bool(0.3)));
        edges.shuffle(rng);
        let is_edge = |a: usize, b: usize| edges.contains(&(a.min(b), a.max(b)));
        let lines = |line: &dyn Fn(&str, &str) -> String| {
            Vec::from_iter(edges.iter().map(|&(a, b)| line(&labels[a], &labels[b])))
        };
        let (frame, is_weighted) = (frame(rng), rng.random_bool(0.3));
        let text = match rng.random_range(0..8) {
            0 => lines(&|a, b| format!("{a} - {b}")).join("\n"),
            1 => format!("[{}]", lines(&|a, b| format!("('{a}', '{b}')")).join(", ")),
            2 => String::from_iter((0..vertices).map(|a| {
                let neighbours = (0..vertices).filter(|&b| is_edge(a, b)).map(|b| format!("{},", labels[b]));
                format!("{}: {}\n", labels[a], String::from_iter(neighbours))
            })),
            3 | 4 => {
                let row = |a| {
                    Vec::from_iter((0..vertices).map(|b| {
                        ["0", if is_weighted { "2.5" } else { "1" }][usize::from(is_edge(a, b))].into()
                    }))
                };
                let frame =
                    if frame == Frame::Bare && (prefix, first) != ("", 1) { Frame::Corner } else { frame };
                saved(rng, frame, &labels, &labels, &Vec::from_iter((0..vertices).map(row)))
            }
            _ => {
                let headings = [
                    ["source", "target", "weight"],
                    ["one", "other", "cost"],
                    ["V1", "V2", "V3"],
                    ["0", "1", "2"],
                ];
                // Between spaces, nothing tells pandas' own heading from an edge.
                let heading = headings[rng.random_range(0..if frame == Frame::Heading { 3 } else { 4 })];
                let width = 2 + usize::from(is_weighted);
                let row = |&(a, b): &(usize, usize)| {
                    [labels[a].clone(), labels[b].clone(), (a + b).to_string()][..width].to_vec()
                };
                let rows = Vec::from_iter(edges.iter().map(row));
                saved(
                    rng,
                    frame,
                    &heading.map(String::from)[..width],
                    &numbered("", first, rows.len()),
                    &rows,
                )
            }
        };
        let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
        let written = pairs
            .filter(|&(a, b)| a == b || is_edge(a, b))
            .map(|(a, b)| (labels[a].clone(), labels[b].clone()));
        let read = Reader::new().graphs(text.as_bytes()).and_then(|mut graphs| graphs.next().unwrap());
        let read = read.map(|graph| reach(&graph));
        (text, Reach::from_iter(written), read)
    });
}

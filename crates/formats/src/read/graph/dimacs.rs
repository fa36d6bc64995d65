//! DIMACS: comments that start with `c`, one line `p edge VERTICES EDGES`, and a line `e A B` for each
//! edge, with vertices from 1. The shortest-path files have `a` for `e`, and PACE's have neither.

use super::edges::{Labelled, one_sided};
use crate::error::{Error, ErrorExt, Result};
use crate::read::doubt::unclear;
use crate::read::lines::Lines;
use crate::read::matrix_market::{index, miscounted};

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['c', '#', '%']) || line.starts_with("//")
}

/// The vertices and the edges that a `p` line promises.
pub(super) fn header(line: &str) -> Option<(usize, usize)> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", kind, vertices, edges] if kind.chars().all(char::is_alphabetic) => {
            Some((vertices.parse().ok()?, edges.parse().ok()?))
        }
        _ => None,
    }
}

pub(super) fn read(lines: &mut Lines) -> Result<Labelled> {
    let mut line = String::new();
    lines.next_filled(&mut line, is_comment)?;
    let (vertices, promised) = header(&line)
        .ok_or_else(|| lines.blame(&line, Error::invalid("the header is p edge VERTICES EDGES")))?;
    let (mut graph, header_line) =
        (Labelled::new(vertices).map_err(|error| lines.blame(&line, error))?, lines.number);
    let mut has_arcs = false;
    while lines.next_filled(&mut line, is_comment)? {
        has_arcs |= line.starts_with('a');
        let joined = match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            // A vertex's weight.
            ["n", _, "0"] => {
                Err(Error::invalid("a vertex's weight is not its state: give the states as a board"))
            }
            ["n", _, _] => Ok(()),
            ["e" | "a", a, b] | ["e" | "a", a, b, _] | [a, b] => {
                index(Some(a), vertices).and_then(|a| graph.join(a, index(Some(b), vertices)?))
            }
            _ => Err(Error::invalid("an edge is e and two vertices, as in e 1 2")),
        };
        joined.map_err(|error| lines.blame(&line, error))?;
    }
    // Some well-known files list each edge in both directions, and count it once.
    let found = graph.graph.edges.len();
    if found != promised && found != promised.saturating_mul(2) {
        return Err(miscounted(promised, found, "edges", header_line));
    }
    if let Some((a, b)) = has_arcs.then(|| one_sided(&mut graph.graph.edges)).flatten() {
        let question =
            format!("whether the arc from {} to {} goes one way, since none leads back", a + 1, b + 1);
        return Err(unclear(question, "write e for an edge, or list the arcs as in 1->2"));
    }
    Ok(graph)
}

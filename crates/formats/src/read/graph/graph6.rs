//! Brendan McKay's graph6 and sparse6: a graph a line, six bits to a character from `?` to `~`.
//!
//! A line starts with the number of vertices n, in 1, 4 or 8 characters. In graph6 the upper triangle of
//! the adjacency matrix follows, column by column. A line of sparse6 starts with `:`, and has pairs of a
//! bit b and a vertex x: b moves the current vertex v on by one, and then x becomes v if it is greater,
//! and is otherwise joined to v.

use super::edges::Labelled;
use crate::error::{Error, ErrorExt, Result};
use crate::wording::counted;

const ZERO: u8 = b'?';

fn without_header(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix(">>graph6<<").or(line.strip_prefix(">>sparse6<<")).unwrap_or(line)
}

/// Whether a line is written in these formats' characters.
pub(super) fn has_its_characters(line: &str) -> bool {
    let body = without_header(line);
    line.starts_with(">>")
        || body
            .strip_prefix([':', ';', '&'])
            .unwrap_or(body)
            .bytes()
            .all(|byte| (ZERO..=b'~').contains(&byte))
}

pub(super) fn is_header(line: &str) -> bool {
    without_header(line).is_empty()
}

pub(super) fn parse(line: &str) -> Result<Labelled> {
    let line = without_header(line);
    let (is_sparse, body) = match line.as_bytes() {
        [b':', body @ ..] => (true, body),
        [b';', ..] => {
            return Err(
                Error::invalid("incremental sparse6 cannot be read").with_help("nauty-copyg -s converts it")
            );
        }
        [b'&', ..] => return Err(Error::invalid("this is digraph6, but a graph must be undirected")),
        body => (false, body),
    };
    if let Some(stray) = line.chars().skip(is_sparse.into()).find(|c| !('?'..='~').contains(c)) {
        return Err(Error::invalid(format!("{stray:?} is no character of graph6 or sparse6")));
    }
    let parts = match body {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => body.split_at_checked(1),
    };
    let (order, data) = parts.ok_or_else(|| Error::invalid("the line ends inside its number of vertices"))?;
    let order = order.iter().fold(0u64, |order, digit| order << 6 | u64::from(digit - ZERO));
    let mut graph = Labelled::new(order.try_into().unwrap_or(usize::MAX))?;
    let bits = data.iter().flat_map(|digit| (0..6).rev().map(move |bit| (digit - ZERO) >> bit & 1 == 1));
    if is_sparse {
        sparse(&mut graph, bits)?;
        return Ok(graph);
    }
    let needed = (order * (order - 1) / 2).div_ceil(6);
    if data.len() as u64 != needed {
        let found = counted(data.len(), "character");
        return Err(Error::invalid(format!(
            "this graph6 line promises {order} vertices, which take {needed} after the count, but has {found}"
        )));
    }
    let padding = 6 * needed - order * (order - 1) / 2;
    if data.last().is_some_and(|last| u64::from((last - ZERO).trailing_zeros()) < padding) {
        return Err(Error::invalid("this is no graph6 line: it is not padded with zeros"));
    }
    let mut bit = 0;
    for b in 1..graph.graph.vertices {
        for a in 0..b {
            if (data[bit / 6] - ZERO) & (32 >> (bit % 6)) != 0 {
                graph.join(a, b)?;
            }
            bit += 1;
        }
    }
    Ok(graph)
}

/// A pair that is cut short, or that passes the last vertex, is padding.
fn sparse(graph: &mut Labelled, mut bits: impl Iterator<Item = bool>) -> Result<()> {
    let vertices = graph.graph.vertices;
    let width = usize::BITS - (vertices - 1).leading_zeros();
    let mut current = 0;
    while let Some(moves_on) = bits.next() {
        let Some(other) = (0..width).try_fold(0, |other, _| Some(other << 1 | usize::from(bits.next()?)))
        else {
            break;
        };
        current += usize::from(moves_on);
        if current.max(other) >= vertices {
            break;
        } else if other > current {
            current = other;
        } else {
            graph.join(other, current)?;
        }
    }
    Ok(())
}

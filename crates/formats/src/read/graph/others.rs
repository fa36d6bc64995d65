//! Formats of graphs that are not read, and whose lines would pass for edges.

use crate::error::Result;
use crate::read::foreign;

/// `is_whole` says that the head is all of the text.
pub(super) fn admit(head: &str, is_whole: bool) -> Result<()> {
    let lines = Vec::from_iter(head.lines().map(str::trim).filter(|line| !line.is_empty()));
    let mut filled = lines
        .iter()
        .filter(|line| !line.starts_with(['#', '%']) && !line.starts_with("//") && !line.starts_with("```"));
    let is_gml =
        |line: &&str| line.split_whitespace().eq(["graph", "["]) || *line == "[" && head.contains("node");
    let has_gml = filled.clone().take(4).any(is_gml);
    let first = filled.next().unwrap_or(&"").to_ascii_lowercase();
    // In LGL each vertex has a line that looks like a comment, above its neighbours.
    let is_vertex = |line: &str| line.strip_prefix("# ").is_some_and(|name| !name.contains(' '));
    let is_neighbour = |line: &str| !line.starts_with('#') && line.split_whitespace().count() <= 2;
    let is_lgl = lines.first().is_some_and(|first| is_vertex(first))
        && lines.iter().all(|line| is_vertex(line) || is_neighbour(line))
        && lines.windows(2).any(|two| {
            is_neighbour(two[0])
                && (is_vertex(two[1]) || !two[0].contains([' ', '\t', ',', ';', '-', ':', '|']))
        });
    let name = match first.split([' ', '{', '>']).next().unwrap_or_default() {
        _ if has_gml => "GML",
        "graph" | "digraph" | "strict"
            if head.contains('{') && !head.contains("{}") && !head.contains("{'") =>
        {
            "DOT"
        }
        "*vertices" | "*network" => "Pajek's format",
        "<?xml" | "<graphml" | "<gexf" => "XML",
        "leda.graph" => "LEDA's format",
        _ if first.starts_with('{') && head.contains(':') => "a JSON object",
        _ if lines.iter().take(3).any(|line| line.starts_with("# GMT ")) || is_multiline(&lines) => {
            "networkx's adjacency list"
        }
        _ if is_lgl => "LGL",
        _ if is_metis(head, is_whole) => "METIS's format",
        _ => return Ok(()),
    };
    Err(foreign::refusal(name, "save the graph as an edge list, a matrix, graph6 or DIMACS"))
}

/// Whether a vertex and its degree stand above a neighbour and its attributes.
fn is_multiline(lines: &[&str]) -> bool {
    let has_degree =
        |line: &str| line.rsplit_once(' ').is_some_and(|(_, degree)| degree.parse::<usize>().is_ok());
    let is_neighbour =
        |line: &str| line.split_once(" {").is_some_and(|(name, _)| !name.contains([' ', ',', '\t']));
    lines.windows(2).any(|two| has_degree(two[0]) && is_neighbour(two[1]))
}

/// Whether the numbers of vertices and edges stand above a line of neighbours for each vertex.
fn is_metis(head: &str, is_whole: bool) -> bool {
    let numbers =
        |line: &str| line.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>().ok();
    let mut lists = head.lines().filter(|line| !line.starts_with('%')).map_while(numbers);
    let Some(&[vertices, edges, ..]) = lists.next().as_deref() else { return false };
    let lists = Vec::from_iter(lists);
    let ends: usize = lists.iter().map(Vec::len).sum();
    let is_counted = if is_whole { ends == edges.saturating_mul(2) } else { lists.len() < vertices };
    is_counted && vertices > 3 && are_neighbours(&lists, 1, if is_whole { lists.len() } else { vertices })
}

/// Whether each list could hold the neighbours of one of these vertices, which are numbered from `first`.
pub(super) fn are_neighbours(lists: &[Vec<usize>], first: usize, vertices: usize) -> bool {
    let is_mutual = |vertex: usize, other: usize| {
        let at = other.wrapping_sub(first);
        other != vertex && at < vertices && lists.get(at).is_none_or(|list| list.contains(&vertex))
    };
    lists.len() > 2
        && lists.iter().zip(first..).all(|(list, vertex)| list.iter().all(|&other| is_mutual(vertex, other)))
}

//! An edge list: two labels on each line, and then any weight or attributes. A label alone is a vertex.
//!
//! Vertices are in the order of their numbers if all labels are numbers, and else as they first appear.

use std::collections::HashMap;

use super::edges::Labelled;
use crate::algebra::sorting::sort_by_number;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::settings::admit_name;
use crate::read::lines::Lines;
use crate::read::reading::Remark;
use crate::read::table::{self, Splitter, is_comment};

/// What spreadsheets and data frames write above the two columns.
const HEADINGS: [(&str, &str); 8] = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("start", "end"),
    ("node1", "node2"),
    ("node_1", "node_2"),
    ("vertex1", "vertex2"),
    ("id1", "id2"),
];

#[derive(Default)]
struct List {
    labels: Vec<String>,
    by_label: HashMap<String, usize>,
    /// The ends of each line, which are the same for a vertex alone.
    lines: Vec<(usize, usize)>,
    has_weights: bool,
    has_lone_vertices: bool,
}

/// The columns of an edge's ends, if this line has their usual headings.
fn heading(line: &str) -> Option<(usize, usize)> {
    let fields = table::fields(line);
    let column = |name: &str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    HEADINGS.iter().find_map(|(from, to)| Some((column(from)?, column(to)?)))
}

/// Whether the start of a text has such a heading, under a few titles at most.
pub(super) fn has_heading<'t>(lines: impl Iterator<Item = &'t str>) -> bool {
    const MOST_TITLES: usize = 5;
    // Further down and between spaces, they are rather the labels of an edge.
    lines
        .take(MOST_TITLES)
        .enumerate()
        .any(|(at, line)| heading(line).is_some() && (at == 0 || line.contains([',', ';', '\t'])))
}

/// Reads the two columns under a heading.
pub(super) fn read_sheet(lines: &mut Lines, remarks: &mut Vec<Remark>) -> Result<Labelled> {
    let (mut list, mut line, mut splitter, mut columns) =
        (List::default(), String::new(), Splitter::default(), None);
    let has_corner = |line: &str| line.starts_with([',', ';', '\t']);
    while lines.next_filled(&mut line, is_comment)? {
        let fields = splitter.split(&line);
        match columns {
            _ if fields.is_empty() => {}
            None => {
                columns = heading(&line).map(|columns| (columns, has_corner(&line)));
                remarks.push(Remark::title(lines.number, &line));
            }
            Some(((from, to), corner)) => {
                // An empty corner stands above the numbers of a data frame's rows.
                let shift = usize::from(corner && !has_corner(&line));
                let added = match (fields.get(from + shift), fields.get(to + shift)) {
                    (Some(a), Some(b)) => table::check_quotes(&line).and_then(|()| list.join(a, b)),
                    _ => Err(Error::invalid("this row lacks an end of its edge")),
                };
                added.map_err(|error| lines.blame(&line, error))?;
            }
        }
    }
    list.into_graph()
}

pub(super) fn read(lines: &mut Lines, remarks: &mut Vec<Remark>) -> Result<Labelled> {
    let (mut list, mut line, mut splitter) = (List::default(), String::new(), Splitter::default());
    // The first line waits, since only the others tell whether it is an edge.
    let mut first = None;
    while lines.next_filled(&mut line, is_comment)? {
        table::check_quotes(&line).map_err(|error| lines.blame(&line, error))?;
        match splitter.split(&line)[..] {
            [] => {}
            _ if first.is_none() => first = Some((lines.number, line.clone())),
            ref fields => list.add(fields).map_err(|error| lines.blame(&line, error))?,
        }
    }
    let Some((number, first)) = first else { return Err(Error::invalid("there is no graph here")) };
    let blame = |error: Error| error.at_line(number).with_excerpt(&first);
    let is_title =
        splitter.last.is_some_and(|(separator, _)| !first.contains(separator) && first.trim().contains(' '));
    let fields = splitter.split(&first);
    if let Some(vertices) = list.counted_by(&fields).map_err(blame)? {
        remarks.push(Remark::at(number, "read as the numbers of vertices and edges"));
        vertices.into_iter().try_for_each(|vertex| list.vertex(&vertex.to_string()).map(drop))?;
    } else if is_title || list.is_words_above_numbers(&fields) {
        remarks.push(Remark::title(number, &first));
    } else {
        list.add(&fields).map_err(blame)?;
        list.lines.rotate_right(1);
    }
    if list.has_weights && list.has_lone_vertices {
        return Err(Error::invalid(
            "cannot tell whether the third number on a line is a weight or another neighbour",
        )
        .with_help("an adjacency list cannot be read: save an edge list, with two labels on each line"));
    }
    list.into_graph()
}

impl List {
    fn vertex(&mut self, label: &str) -> Result<usize> {
        if let Some(&vertex) = self.by_label.get(label) {
            return Ok(vertex);
        }
        admit_name(label)?;
        limits::at_most(self.labels.len() as u64 + 1, limits::WIRED_CELLS, "vertices")?;
        self.by_label.insert(label.into(), self.labels.len());
        self.labels.push(label.into());
        Ok(self.labels.len() - 1)
    }

    fn add(&mut self, fields: &[&str]) -> Result<()> {
        let fields = fields.iter().take_while(|field| !field.starts_with('#'));
        let fields = Vec::from_iter(fields.filter(|field| !["-", "--", "<->"].contains(field)).copied());
        let is_data = |field: &str| field.starts_with('{') || table::number(field).is_some();
        self.has_lone_vertices |= fields.len() == 1;
        self.has_weights |= fields.get(2).is_some_and(|third| third.parse::<u64>().is_ok());
        let (a, b) = match fields[..] {
            [only] => (only, only),
            [a, b] => (a, b),
            [a, b, data] if is_data(data) => (a, b),
            [a, b, weight, data] if is_data(weight) && data.starts_with('{') => (a, b),
            _ => {
                let error = Error::invalid(format!(
                    "this line has {} fields, but an edge is two labels and at most a weight",
                    fields.len()
                ));
                return Err(error.with_help("if labels have spaces, put a comma or a tab between them"));
            }
        };
        self.join(a, b)
    }

    fn join(&mut self, a: &str, b: &str) -> Result<()> {
        limits::at_most(self.lines.len() as u64 + 1, limits::WIRES / 2, "edges")?;
        let ends = (self.vertex(a)?, self.vertex(b)?);
        self.lines.push(ends);
        Ok(())
    }

    fn numbers(&self) -> Option<Vec<i64>> {
        self.labels.iter().map(|label| label.parse().ok()).collect()
    }

    fn is_words_above_numbers(&self, fields: &[&str]) -> bool {
        let are_words = fields.iter().take(2).all(|field| table::number(field).is_none());
        are_words && !self.lines.is_empty() && self.numbers().is_some()
    }

    /// The vertices, if the first line is `VERTICES EDGES` as contests write it.
    fn counted_by(&self, fields: &[&str]) -> Result<Option<std::ops::Range<i64>>> {
        let ([vertices, edges], Some(numbers)) = (fields, self.numbers()) else { return Ok(None) };
        let (Ok(vertices), Ok(edges)) = (vertices.parse::<i64>(), edges.parse::<i64>()) else {
            return Ok(None);
        };
        let first = if numbers.contains(&0) { 0 } else { 1 };
        let range = first..vertices.saturating_add(first);
        if edges == 0
            || edges != self.lines.len() as i64
            || !numbers.iter().all(|number| range.contains(number))
        {
            return Ok(None);
        }
        // As an edge, it would have to be the only one at a vertex past the others.
        if edges <= vertices {
            return Err(Error::invalid(
                "cannot tell whether this line is an edge, or the numbers of vertices and edges",
            )
            .with_help("if it is an edge, add a weight of 1 to it; if not, write p edge before it"));
        }
        limits::at_most(vertices as u64, limits::WIRED_CELLS, "vertices")?;
        Ok(Some(range))
    }

    fn into_graph(self) -> Result<Labelled> {
        let mut order = Vec::from_iter(0..self.labels.len());
        if let Some(numbers) = self.numbers() {
            sort_by_number(&mut order, |&vertex| numbers[vertex].abs_diff(i64::MIN).into());
        } else {
            let mut first_seen = vec![usize::MAX; order.len()];
            for (at, vertex) in self.lines.iter().flat_map(|&(a, b)| [a, b]).enumerate() {
                first_seen[vertex] = first_seen[vertex].min(at);
            }
            sort_by_number(&mut order, |&vertex| first_seen[vertex] as u128);
        }
        let mut position = vec![0; order.len()];
        order.iter().enumerate().for_each(|(at, &vertex)| position[vertex] = at);
        let mut graph = Labelled::new(order.len())?;
        graph.graph.edges = self.lines.into_iter().map(|(a, b)| (position[a], position[b])).collect();
        graph.labels = Some(order.into_iter().map(|vertex| self.labels[vertex].clone()).collect());
        Ok(graph)
    }
}

//! Tells a graph's format from its first lines, and yields each graph as a draft.

use std::sync::Arc;

use super::edges::Labelled;
use super::{adjacency, dimacs, edge_list, graph6, others};
use crate::error::{Error, Result};
use crate::read::draft::{Draft, Parser, Stated};
use crate::read::lines::{Lines, is_fence};
use crate::read::matrix_market;
use crate::read::reading::Remark;
use crate::read::source::{CHUNK, Source};
use crate::read::table::numbers::{self, Numeric, number};
use crate::read::table::{Sheet, fields};
use crate::settings::{Settings, Wiring};
use crate::wording::Setting;

pub(in crate::read) struct Graphs<'a> {
    /// The text of one graph, until it has been read.
    single: Option<(Source<'a>, Settings)>,
    /// Only graph6 has many graphs, a line each.
    lines: Option<Lines<'a>>,
    line: String,
    /// The labels from 0 of the last of them, which the next will likely share.
    numbers: Arc<[String]>,
}

impl<'a> Graphs<'a> {
    pub fn new(mut input: Source<'a>, settings: &Settings) -> Result<Self> {
        let mut seen = 0;
        let is_graph6 = loop {
            let head = input.peek_line(seen, CHUNK)?;
            let line = String::from_utf8_lossy(&head[seen..]);
            if head.len() == seen || !is_note(line.trim()) {
                break is_graph6(line.trim());
            }
            seen = head.len();
        };
        let (single, lines) =
            if is_graph6 { (None, Some(Lines::new(input))) } else { (Some((input, settings.clone())), None) };
        Ok(Self { single, lines, line: String::new(), numbers: Arc::default() })
    }

    fn next_line(&mut self) -> Result<Option<Labelled>> {
        let Some(lines) = &mut self.lines else { return Ok(None) };
        if !lines.next_filled(&mut self.line, is_note)? {
            return Ok(None);
        }
        let mut graph = graph6::parse(&self.line).map_err(|error| self.locate(error))?;
        if self.numbers.len() != graph.graph.vertices {
            Labelled::afford_labels(graph.graph.vertices)?;
            self.numbers = (0..graph.graph.vertices).map(|vertex| vertex.to_string()).collect();
        }
        graph.labels = Some(self.numbers.clone());
        Ok(Some(graph))
    }
}

impl Parser for Graphs<'_> {
    fn next(&mut self, remarks: &mut Vec<Remark>) -> Result<Option<Draft>> {
        let graph = match self.single.take() {
            Some((input, settings)) => Some(read_single(input, &settings, remarks)?),
            None => self.next_line()?,
        };
        Ok(graph.map(|graph| {
            let wiring = Some((Setting::Graph, Wiring::Graph(graph.graph).into()));
            let settings = Settings {
                wiring,
                cell_names: graph.labels,
                noted_names: graph.noted_names,
                ..Settings::default()
            };
            Draft::stating(None, Stated::new(settings, "the graph"))
        }))
    }

    fn locate(&self, error: Error) -> Error {
        self.lines.iter().fold(error, |error, lines| lines.blame(&self.line, error))
    }
}

/// A line that holds no graph6. nauty's programs write their own notes after a `>`.
fn is_note(line: &str) -> bool {
    line.starts_with(['#', '%'])
        || line.starts_with(">A")
        || line.starts_with(">Z")
        || graph6::is_header(line)
        || is_fence(line)
}

/// A damaged line is still graph6 if it is too long for a label, or has the characters that names lack.
fn is_graph6(line: &str) -> bool {
    const LONGEST_LABEL: usize = 200;
    let is_no_label = line.starts_with(['>', ':', ';', '&', '~']) || line.len() > LONGEST_LABEL;
    !line.is_empty() && graph6::has_its_characters(line) && (is_no_label || graph6::parse(line).is_ok())
}

fn read_single(mut input: Source, settings: &Settings, remarks: &mut Vec<Remark>) -> Result<Labelled> {
    let head = input.peek(CHUNK)?;
    let (is_whole, head) =
        (head.len() < CHUNK, String::from_utf8_lossy(head).replace("\r\n", "\n").replace('\r', "\n"));
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty() && !is_fence(line));
    if matrix_market::is_one(&head) {
        return adjacency::read_matrix_market(&mut Lines::new(input));
    } else if lines.find(|line| !dimacs::is_comment(line)).and_then(dimacs::header).is_some() {
        return dimacs::read(&mut Lines::new(input));
    }
    others::admit(
        if is_whole { &head } else { head.rsplit_once('\n').map_or("", |(whole, _)| whole) },
        is_whole,
    )?;
    let mut sheet = numbers::sheet(input, settings);
    let graph = match is_matrix(&mut sheet, is_whole.then_some(&head), settings)? {
        true => adjacency::read(adjacency::table(&mut sheet)?),
        false => edge_list::read(&mut sheet),
    };
    remarks.append(&mut sheet.remarks);
    graph.map(|graph| Labelled { noted_names: sheet.ahead.noted_names(), ..graph })
}

/// A matrix has rows of 0 and 1 run together, or more numbers in a row than an edge has. A small one,
/// whose `whole` text is at hand, is told from as many edges by its entries.
fn is_matrix(sheet: &mut Sheet, whole: Option<&String>, settings: &Settings) -> Result<bool> {
    /// Enough lines for a matrix of this side, with its heading and some titles.
    const SMALL: (usize, usize) = (4, 12);
    let rows = sheet.ahead.window(SMALL.1)?;
    if edge_list::has_usual_heading(&rows) {
        return Ok(false);
    }
    let is_wide = |text: &str| {
        let cut = fields::cut(text, fields::delimiter_of(text, &Numeric)).unwrap_or_default();
        let numbers = Vec::from_iter(cut.iter().filter(|field| number(field).is_some()));
        let is_run = |run: &str| {
            run.len() >= rows.len().min(SMALL.0).max(2) && run.bytes().all(|byte| b"01".contains(&byte))
        };
        numbers.len() > SMALL.0 || matches!(numbers[..], [run] if is_run(run))
    };
    // A matrix names its first row in its heading.
    let cut =
        Vec::from_iter(rows.iter().take(2).map(|row| {
            fields::cut(&row.text, fields::delimiter_of(&row.text, &Numeric)).unwrap_or_default()
        }));
    let is_named = matches!(&cut[..], [names, row] if names.len() > 2 && names[0].is_empty() && row.first().is_some_and(|name| number(name).is_none() && !name.is_empty() && names.contains(name)));
    if is_named || 2 * rows.iter().filter(|row| is_wide(&row.text)).count() > rows.len() {
        return Ok(true);
    }
    let table = whole
        .filter(|_| rows.len() < SMALL.1)
        .map(|text| adjacency::table(&mut numbers::sheet(Source::of(text), settings)));
    table.and_then(Result::ok).map_or(Ok(false), |table| adjacency::is_one(&table))
}

/// Whether a line that is no row of a board could stand in a graph's file.
pub(in crate::read) fn may_be_a_line_of_one(line: &str) -> bool {
    let cut = fields::cut(line, fields::delimiter_of(line, &Numeric)).unwrap_or_default();
    is_graph6(line) || dimacs::header(line).is_some() || matches!(&cut[..], [a, b] if a != b)
}

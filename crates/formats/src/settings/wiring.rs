//! Buttons that are listed one by one: as cells, as edges, or as a table of steps.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::places;
use super::value::Value;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Rules, RulesBuilder, Shape};
use crate::wording::{Setting, counted};

#[derive(Debug)]
pub(crate) enum Wiring {
    /// These two may hold names, so they wait until the cells are known.
    Buttons(Value),
    Edges(Value),
    Table(Table),
    Graph(Graph),
}

/// For each button, the cells that it turns, from 0, with their steps.
#[derive(Debug)]
pub(crate) struct Table {
    pub cells: usize,
    pub buttons: Vec<Vec<(usize, i32)>>,
    /// Whether it was typed as text, where the same numbers could be meant as cells.
    pub is_typed: bool,
}

/// Its vertices are numbered from 0.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
    /// Edges along which only a press of the first end reaches the second.
    pub arcs: Vec<(usize, usize)>,
}

impl Table {
    /// From a list with a row for each button.
    pub fn new(value: &Value) -> Result<Self> {
        let mut table = Self { cells: 0, buttons: Vec::new(), is_typed: false };
        for (at, row) in value.list("steps")?.iter().enumerate() {
            let in_row = |error: Error| error.about(Setting::Steps, &[at]);
            let row = row.list(format_args!("row {} of the steps", at + 1)).map_err(in_row)?;
            let steps = row.iter().enumerate().map(|(cell, step)| {
                step.number().and_then(|step| step.try_into().ok()).ok_or_else(|| {
                    let message =
                        format!("button {} has {step} for cell {}, which is no step", at + 1, cell + 1);
                    Error::invalid(message).about(Setting::Steps, &[at, cell])
                })
            });
            table.push(&steps.collect::<Result<Vec<_>>>()?).map_err(in_row)?;
        }
        Ok(table)
    }

    /// From entries of a button, a cell and a step.
    pub fn sparse(
        buttons: usize,
        cells: usize,
        entries: impl IntoIterator<Item = (usize, usize, i32)>,
    ) -> Result<Self> {
        limits::at_most(buttons as u64, limits::WIRED_CELLS, "buttons")?;
        let mut table = Self { cells, buttons: vec![Vec::new(); buttons], is_typed: false };
        for (button, cell, step) in entries {
            if button >= buttons || cell >= cells {
                let message = format!("the entry ({button}, {cell}) lies outside {buttons} x {cells} steps");
                return Err(Error::invalid(message));
            }
            table.buttons[button].push((cell, step));
        }
        Ok(table)
    }

    /// Adds a button, with a step for each cell.
    pub fn push(&mut self, steps: &[i32]) -> Result<()> {
        if !self.buttons.is_empty() && steps.len() != self.cells {
            let (button, found) = (self.buttons.len() + 1, counted(steps.len(), "step"));
            let error =
                Error::invalid(format!("button {button} has {found}, but those above have {}", self.cells));
            return Err(
                error.with_help("give a step for every cell, and 0 for one that the button leaves alone")
            );
        }
        self.cells = steps.len();
        self.buttons.push(steps.iter().copied().enumerate().filter(|&(_, step)| step != 0).collect());
        Ok(())
    }
}

impl Wiring {
    /// How many cells there are, if the wiring itself says.
    pub fn cells(&self) -> Option<usize> {
        match self {
            Self::Table(table) => Some(table.cells),
            Self::Graph(graph) => Some(graph.vertices),
            Self::Buttons(_) | Self::Edges(_) => None,
        }
    }

    /// Whether each cell is its own button.
    pub fn is_graph(&self) -> bool {
        matches!(self, Self::Edges(_) | Self::Graph(_))
    }

    pub(super) fn mentions(&self) -> impl Iterator<Item = &Value> {
        let lists = match self {
            Self::Buttons(lists) | Self::Edges(lists) => lists.list("").unwrap_or_default(),
            Self::Table(_) | Self::Graph(_) => &[],
        };
        lists.iter().flat_map(|list| list.list("").unwrap_or_default())
    }

    /// Whether it mentions a cell by name.
    pub(super) fn has_names(&self) -> bool {
        self.mentions().any(|cell| matches!(cell, Value::Text(_)))
    }

    /// The cells that `buttons` or `edges` mention: up to the greatest number, or the names as they come.
    pub(super) fn mentioned(&self) -> Result<(usize, Option<Arc<[String]>>)> {
        if !self.has_names() {
            return Ok((self.mentions().filter_map(Value::number).max().unwrap_or(0).max(0) as usize, None));
        }
        let mut seen = HashSet::new();
        let names = self.mentions().filter(|cell| matches!(cell, Value::Text(name) if seen.insert(name)));
        let names = places::names(Setting::CellNames, &Value::List(names.cloned().collect()))?;
        Ok((names.len(), Some(names)))
    }

    pub(super) fn builder(&self, shape: Shape, names: Option<&[String]>) -> Result<RulesBuilder> {
        let cells = shape.places();
        if let Some(own) = self.cells().filter(|&own| own != cells) {
            let own = match self {
                Self::Graph(_) => format!("the graph has {own} vertices"),
                _ => format!("each button has {}", counted(own, "step")),
            };
            return Err(Error::invalid(format!("{own}, but the board has {}", counted(cells, "cell"))));
        }
        match self {
            Self::Table(table) => {
                Ok(Rules::with_steps(shape, table.buttons.iter().map(|steps| steps.iter().copied())))
            }
            Self::Graph(graph) => on_graph(shape, graph.edges.iter().copied(), &graph.arcs),
            Self::Buttons(lists) => {
                Ok(Rules::custom(shape, find_cells(Setting::Buttons, lists, cells, names)?))
            }
            Self::Edges(lists) => {
                let edges = find_cells(Setting::Edges, lists, cells, names)?;
                if let Some(at) = edges.iter().position(|edge| edge.len() != 2) {
                    let ends = counted(edges[at].len(), "cell");
                    let error = Error::invalid(format!("edge {} has {ends}, but an edge joins two", at + 1));
                    return Err(error.about(Setting::Edges, &[at]));
                }
                on_graph(shape, edges.iter().map(|edge| (edge[0], edge[1])), &[])
            }
        }
    }
}

fn on_graph(
    shape: Shape,
    edges: impl Iterator<Item = (usize, usize)>,
    arcs: &[(usize, usize)],
) -> Result<RulesBuilder> {
    let graph = Rules::graph(shape.places(), edges);
    if matches!(shape, Shape::List(_)) && arcs.is_empty() {
        return Ok(graph);
    }
    let graph = graph.build()?;
    let mut buttons = Vec::from_iter(
        (0..shape.places())
            .map(|button| BTreeSet::from_iter(graph.steps_of(button).into_iter().map(|(cell, _)| cell))),
    );
    arcs.iter().for_each(|&(from, to)| buttons[from].extend([to]));
    Ok(Rules::custom(shape, buttons))
}

/// Turns lists of cells, each given by its name or its number from 1, into numbers from 0.
fn find_cells(
    setting: Setting,
    lists: &Value,
    cells: usize,
    names: Option<&[String]>,
) -> Result<Vec<Vec<usize>>> {
    let by_name: HashMap<&str, usize> = names.into_iter().flatten().map(String::as_str).zip(0..).collect();
    let find = |cell: &Value| match (cell, cell.number()) {
        (Value::Text(name), _) if by_name.contains_key(&**name) => Ok(by_name[&**name]),
        (Value::Text(_), number) if names.is_some() || number.is_none() => {
            Err(format!("{cell}, which is not in cell_names or in the board's heading"))
        }
        (_, Some(number)) if (1..=cells as i64).contains(&number) => Ok(number as usize - 1),
        _ => Err(format!("cell {cell}, but the cells are 1 to {cells}")),
    };
    let noun = setting.name().trim_end_matches('s');
    let lists = lists.list(setting.name())?.iter().enumerate().map(|(at, list)| {
        let list =
            list.list(format_args!("{noun} {}", at + 1)).map_err(|error| error.about(setting, &[at]))?;
        let found = list.iter().enumerate().map(|(index, cell)| {
            find(cell).map_err(|cause| {
                Error::invalid(format!("{noun} {} names {cause}", at + 1)).about(setting, &[at, index])
            })
        });
        found.collect()
    });
    lists.collect()
}

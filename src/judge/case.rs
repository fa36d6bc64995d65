//! One case of a problem, and how each layout reads it.

use super::dialect::{self, DIGITS, Dialect, Layout, Size};
use super::rows;
use super::tokens::Tokens;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Board, Goal, Rules, Shape};

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub board: Board,
    pub goal: Goal,
    /// Edges, or pairs of a switch and another that it flips, from 0. Grids have none.
    pub links: Vec<(usize, usize)>,
}

impl Dialect {
    /// A case with the problem's own goal and no links.
    #[inline]
    pub fn case(&self, board: Board) -> Case {
        Case { board, goal: if self.either_colour { Goal::Uniform } else { Goal::Off }, links: Vec::new() }
    }

    pub fn rules(&self, shape: Shape, links: &[(usize, usize)]) -> Result<Rules> {
        let (rows, columns) = shape.extent();
        match self.layout {
            Layout::Grid { rules, .. } => rules(rows, columns),
            Layout::Edges { .. } => Rules::graph(columns, links.iter().copied()),
            Layout::Switches { .. } => {
                let mut buttons: Vec<Vec<usize>> = (0..columns).map(|switch| vec![switch]).collect();
                links.iter().for_each(|&(switch, other)| buttons[switch].push(other));
                // A link that is given twice is still one link.
                for cells in &mut buttons {
                    cells.sort_unstable();
                    cells.dedup();
                }
                Rules::custom(shape, buttons)
            }
            Layout::Clocks => dialect::clock_rules(),
        }
        .build()
    }

    pub fn read_case(&self, tokens: &mut Tokens) -> Result<Case> {
        match self.layout {
            Layout::Grid { size, alphabet, .. } => {
                let shape = read_size(tokens, size)?;
                Ok(self.case(rows::read(tokens, shape, alphabet, "the board")?))
            }
            Layout::Edges { .. } => read_edges(tokens),
            Layout::Switches { .. } => read_switches(tokens),
            Layout::Clocks => {
                let clocks =
                    ('A'..='I').map(|clock| Ok(tokens.number(format_args!("clock {clock}"), 0, 3)? as u8));
                Ok(self.case(Board::new(dialect::CLOCKS, clocks.collect::<Result<Vec<u8>>>()?)?))
            }
        }
    }
}

fn read_size(tokens: &mut Tokens, size: Size) -> Result<Shape> {
    let shape = match size {
        Size::Fixed { rows, columns } => Shape::grid(rows, columns),
        Size::Square { .. } => {
            let side = tokens.size("rows", 1, limits::SIDE)?;
            Shape::grid(side, side)
        }
        Size::RowsAndColumns { .. } => {
            Shape::grid(tokens.size("rows", 1, limits::SIDE)?, tokens.size("columns", 1, limits::SIDE)?)
        }
    };
    shape.validate().map_err(|error| tokens.locate(error))?;
    Ok(shape)
}

/// Turning every light on takes the same presses as turning every light off.
fn read_edges(tokens: &mut Tokens) -> Result<Case> {
    let lights = tokens.size("lights", 1, limits::JUDGE_LIGHTS)?;
    let edges = tokens.size("edges", 0, limits::JUDGE_LINKS)?;
    let mut links = Vec::new();
    for edge in 1..=edges {
        let mut end = |which| tokens.number(format_args!("the {which} light of edge {edge}"), 1, lights);
        links.push((end("first")? - 1, end("second")? - 1));
    }
    Ok(Case { board: Board::filled(Shape::List(lights), 1)?, goal: Goal::Off, links })
}

fn read_switches(tokens: &mut Tokens) -> Result<Case> {
    let switches = tokens.size("switches", 1, limits::JUDGE_LIGHTS)?;
    let board = rows::read(tokens, Shape::List(switches), DIGITS, "the start")?;
    let goal = Goal::Board(rows::read(tokens, Shape::List(switches), DIGITS, "the goal")?);
    let mut links = Vec::new();
    loop {
        let switch = tokens.number("the next link (or the closing 0 0)", 0, switches)?;
        if switch == 0 {
            if tokens.word("the second 0 of the closing 0 0")? != b"0" {
                return Err(tokens.unexpected("the second half of the closing 0 0", "0"));
            }
            return Ok(Case { board, goal, links });
        }
        let other = tokens.number(format_args!("the switch that {switch} is linked to"), 1, switches)?;
        links.push((switch - 1, other - 1));
        limits::at_most(links.len() as u64, limits::JUDGE_LINKS, "links")
            .map_err(|error| tokens.locate(error))?;
    }
}

//! One case of a problem, and how each layout reads it.

use super::dialect::{self, DIGITS, Dialect, Layout, Size};
use super::tokens::Tokens;
use super::{machine, rows};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Board, CheckExt, Goal, Rules, Shape, ShapeExt};

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub board: Board,
    pub goal: Goal,
    /// Edges, or pairs of a switch or button and a light that it flips, from 0. Grids have none.
    pub links: Vec<(usize, usize)>,
    /// A machine's targets.
    pub counters: Vec<u32>,
    /// Where cases have names, this one's is padded to so many characters.
    pub name_length: usize,
}

impl Case {
    /// A board to be cleared, and nothing more.
    #[inline]
    pub fn new(board: Board) -> Self {
        Self { board, goal: Goal::Off, links: Vec::new(), counters: Vec::new(), name_length: 0 }
    }

    /// Its name, as the case of this index, from 0. The second only starts like the closing `end`.
    pub fn name(&self, index: usize) -> String {
        let name = format!("{}_{}", if index == 1 { "endless" } else { "board" }, index + 1);
        format!("{name:x<0$}", self.name_length)
    }
}

impl Dialect {
    /// A case with the problem's own goal and no links.
    #[inline]
    pub fn case(&self, board: Board) -> Case {
        Case { goal: if self.either_colour { Goal::Uniform } else { Goal::Off }, ..Case::new(board) }
    }

    /// The case that these presses take to all one colour, where the shape alone fixes the rules.
    pub fn solved_by(&self, shape: Shape, presses: &[u8], colour: u8) -> Result<Case> {
        let rules = self.rules(shape, &[])?;
        let undoing = presses.iter().map(|&times| -i32::from(times)).enumerate();
        Ok(self.case(rules.advance(&rules.filled(colour)?, undoing)?))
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
            Layout::Machine => Rules::custom(shape, machine::buttons(links)),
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
            Layout::Machine => {
                // The presses that give these lights from all off also clear them.
                let (lights, links, counters) = machine::read(tokens)?;
                Ok(Case { links, counters, ..Case::new(lights) })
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
    Ok(Case { links, ..Case::new(Board::filled(Shape::List(lights), 1)?) })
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
            return Ok(Case { goal, links, ..Case::new(board) });
        }
        let other = tokens.number(format_args!("the switch that {switch} is linked to"), 1, switches)?;
        links.push((switch - 1, other - 1));
        limits::at_most(links.len() as u64, limits::JUDGE_LINKS, "links")
            .map_err(|error| tokens.locate(error))?;
    }
}

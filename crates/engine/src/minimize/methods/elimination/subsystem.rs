//! Some cells of a system with all their buttons, numbered breadth first, so that neighbours lie close in memory.

use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::sparse::Sparse;
use crate::minimize::tanner::Tanner;

pub(in crate::minimize) struct Subsystem {
    /// Their numbers in the whole system.
    pub buttons: Vec<u32>,
    pub cells: Vec<u32>,
    /// A row for each button. None is empty.
    pub(super) matrix: Sparse,
    pub(super) costs: Costs,
    pub(super) need: Vec<Residue>,
}

impl Subsystem {
    /// If not, the whole system has ties that this lacks.
    pub fn has_free_buttons_of(&self, whole: &Costs) -> bool {
        self.costs.free_buttons().count() == whole.free_buttons().count()
    }

    /// The values of all the system's buttons. The others turn none of these cells, and so are best left alone.
    pub fn scatter(&self, values: &[Residue], buttons: usize) -> Vec<Residue> {
        let mut whole = vec![0; buttons];
        self.buttons.iter().zip(values).for_each(|(&button, &value)| whole[button as usize] = value);
        whole
    }
}

/// Cuts subsystems out of a system.
pub(in crate::minimize) struct Cutter<'a, G> {
    pub graph: G,
    pub costs: &'a Costs,
    /// How far each cell must be turned.
    pub need: Vec<Residue>,
    /// During a cut: 1 + each cell's number in its subsystem, or else 0; and whether each button is in one.
    numbers: Vec<u32>,
    is_taken: Vec<bool>,
}

impl<'a, G: Tanner> Cutter<'a, G> {
    pub fn new(graph: G, costs: &'a Costs, need: Vec<Residue>) -> Self {
        Self { numbers: vec![0; need.len()], is_taken: vec![false; graph.buttons()], graph, costs, need }
    }

    /// Of the cells that count, those that buttons link to the seeds. Each subsystem has whole connected parts, and
    /// takes more of them until it has `size` cells.
    pub fn cut(&mut self, seeds: &[u32], counts: impl Fn(usize) -> bool, size: usize) -> Vec<Subsystem> {
        let (Self { graph, costs, need, numbers, is_taken }, mut subsystems) = (self, Vec::new());
        let mut number = |cell: usize, cells: &mut Vec<u32>| {
            if numbers[cell] == 0 {
                cells.push(cell as u32);
                numbers[cell] = cells.len() as u32;
            }
            numbers[cell] as usize - 1
        };
        let mut seeds = seeds.iter().peekable();
        while subsystems.is_empty() || seeds.peek().is_some() {
            let (mut cells, mut buttons, mut matrix) = (Vec::new(), Vec::new(), Sparse::new(0, 0));
            for next in 0.. {
                while next == cells.len()
                    && next < size
                    && let Some(&seed) = seeds.next()
                {
                    number(seed as usize, &mut cells);
                }
                let Some(&cell) = cells.get(next) else { break };
                for button in graph.buttons_of(cell as usize) {
                    if !std::mem::replace(&mut is_taken[button], true) {
                        buttons.push(button as u32);
                        let wires = graph.cells_of(button).filter(|&(cell, _)| counts(cell));
                        matrix.push_row(wires.map(|(cell, step)| (number(cell, &mut cells), step)));
                    }
                }
            }
            let costs = costs.select(buttons.iter().map(|&button| button as usize));
            let need = cells.iter().map(|&cell| need[cell as usize]).collect();
            subsystems.push(Subsystem {
                matrix: matrix.with_columns(cells.len()),
                buttons,
                cells,
                costs,
                need,
            });
        }
        for Subsystem { buttons, cells, .. } in &subsystems {
            cells.iter().for_each(|&cell| numbers[cell as usize] = 0);
            buttons.iter().for_each(|&button| is_taken[button as usize] = false);
        }
        subsystems
    }

    /// All the cells that count, as one subsystem.
    pub fn whole(&mut self, counts: impl Fn(usize) -> bool) -> Subsystem {
        let seeds = Vec::from_iter((0..self.need.len() as u32).filter(|&cell| counts(cell as usize)));
        self.cut(&seeds, counts, usize::MAX).swap_remove(0)
    }
}

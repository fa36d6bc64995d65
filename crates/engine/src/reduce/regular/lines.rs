//! A button for each row and each column.
//!
//! Each cell is an edge between two buttons, and says x_row + x_column = b. The graph is bipartite, so round any
//! cycle the alternating sum of the left sides is 0. The cells of a spanning forest therefore imply the others,
//! unless some cycle's alternating sum of b is not 0, and then that cycle is an obstruction.

use super::narrow::Narrow;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::sparse::Sparse;
use crate::puzzle::{Rules, RulesExt, ShapeExt};

pub(super) struct Forest {
    rules: Rules,
    /// One for each equation. A parent's own comes before those of its children.
    edges: Vec<Edge>,
}

/// Two lines, numbered as buttons, and the cell where they cross.
#[derive(Clone, Copy)]
struct Edge {
    child: u32,
    parent: u32,
    cell: u32,
}

impl Forest {
    /// By breadth-first search.
    pub fn new(rules: &Rules) -> Self {
        let (rows, columns) = rules.shape().extent();
        let (mut is_reached, mut edges) = (vec![false; rows + columns], Vec::<Edge>::new());
        for root in 0..rows + columns {
            let mut next = edges.len();
            let mut line = (!std::mem::replace(&mut is_reached[root], true)).then_some(root);
            while let Some(parent) = line {
                for child in if parent < rows { rows..rows + columns } else { 0..rows } {
                    let cell = parent.min(child) * columns + parent.max(child) - rows;
                    if !is_reached[child] && rules.matters(cell) {
                        is_reached[child] = true;
                        edges.push(Edge { child: child as u32, parent: parent as u32, cell: cell as u32 });
                    }
                }
                line = edges.get(next).map(|edge| edge.child as usize);
                next += 1;
            }
        }
        Self { rules: rules.clone(), edges }
    }

    /// Alternating weights on the cycle that a cell closes.
    fn cycle(&self, cell: usize, modulus: Modulus) -> Vec<Residue> {
        let (rows, columns) = self.rules.shape().extent();
        let (mut weights, mut sums) = (vec![0; rows * columns], vec![0; rows + columns]);
        (weights[cell], sums[cell / columns], sums[rows + cell % columns]) = (1, 1, 1);
        // From the leaves up, each edge cancels what its child's line has.
        for edge in self.edges.iter().rev() {
            let weight = modulus.negative(sums[edge.child as usize]);
            weights[edge.cell as usize] = weight;
            sums[edge.parent as usize] = modulus.add(sums[edge.parent as usize], weight);
        }
        weights
    }
}

impl Narrow for Forest {
    fn size(&self) -> (usize, usize) {
        (self.edges.len(), 2 * self.edges.len())
    }

    fn matrix(&self) -> Sparse {
        let lines = self.rules.button_shape().places();
        let mut by_edge = Sparse::new(lines, 2 * self.edges.len());
        self.edges
            .iter()
            .for_each(|edge| by_edge.push_row([(edge.child as usize, 1), (edge.parent as usize, 1)]));
        let (by_line, mut matrix) = (by_edge.transposed(), Sparse::new(self.edges.len(), by_edge.entries()));
        (0..lines)
            .filter(|&line| self.rules.has_button(line))
            .for_each(|line| matrix.push_row(by_line.row(line)));
        matrix
    }

    fn right_hand_side(&self, need: Vec<Residue>) -> Result<Vec<Residue>, Vec<Residue>> {
        let ((rows, columns), modulus) = (self.rules.shape().extent(), Modulus::new(self.rules.modulus()));
        // Presses that satisfy the forest, as if no button were broken.
        let mut presses = vec![0; rows + columns];
        for edge in &self.edges {
            presses[edge.child as usize] =
                modulus.subtract(need[edge.cell as usize], presses[edge.parent as usize]);
        }
        for (row, need) in need.chunks_exact(columns).enumerate() {
            for (column, (&need, &times)) in need.iter().zip(&presses[rows..]).enumerate() {
                if modulus.add(presses[row], times) != need && self.rules.matters(row * columns + column) {
                    return Err(self.cycle(row * columns + column, modulus));
                }
            }
        }
        Ok(self.edges.iter().map(|edge| need[edge.cell as usize]).collect())
    }

    fn weights(&self, weights: Vec<Residue>) -> Vec<Residue> {
        let mut of_cell = vec![0; self.rules.shape().places()];
        self.edges.iter().zip(weights).for_each(|(edge, weight)| of_cell[edge.cell as usize] = weight);
        of_cell
    }
}

//! The minimum-degree order, on a quotient graph: a clique is held as the table that it comes of.

use std::ops::Range;

/// The tables as sets of variables. Two variables are neighbours if a live table has both.
pub(super) struct Hypergraph {
    pub tables: Vec<Table>,
    /// The tables' variables, end to end.
    members: Vec<u32>,
    /// Beside each member, its table, and the variable's next membership: a linked list for each variable.
    links: Vec<(u32, u32)>,
    heads: Vec<u32>,
    /// Marks the variables that have been met in one call of `gather`.
    is_met: Vec<bool>,
}

pub(super) struct Table {
    scope: Range<u32>,
    /// At most.
    pub entries: u32,
    pub is_live: bool,
}

const END: u32 = u32::MAX;

impl Hypergraph {
    pub fn new(variables: usize, wires: usize) -> Self {
        let (members, links) = (Vec::with_capacity(2 * wires), Vec::with_capacity(2 * wires));
        let tables = Vec::with_capacity(2 * variables);
        Self { tables, members, links, heads: vec![END; variables], is_met: vec![false; variables] }
    }

    pub fn add(&mut self, scope: &[u32], entries: f64) -> usize {
        let (table, start) = (self.tables.len(), self.members.len() as u32);
        for (&variable, link) in scope.iter().zip(start..) {
            self.links.push((table as u32, std::mem::replace(&mut self.heads[variable as usize], link)));
        }
        self.members.extend(scope);
        self.tables.push(Table {
            scope: start..self.members.len() as u32,
            entries: entries as u32,
            is_live: true,
        });
        table
    }

    pub fn variables(&self) -> usize {
        self.heads.len()
    }

    pub fn scope(&self, table: usize) -> &[u32] {
        let Range { start, end } = self.tables[table].scope;
        &self.members[start as usize..end as usize]
    }

    /// Lists a variable's live tables and its neighbours, and unlinks its dead tables.
    pub fn gather(&mut self, variable: usize, bucket: &mut Vec<usize>, neighbours: &mut Vec<u32>) {
        bucket.clear();
        neighbours.clear();
        self.is_met[variable] = true;
        let mut link = std::mem::replace(&mut self.heads[variable], END);
        while link != END {
            let (table, next) = self.links[link as usize];
            if let Table { scope, is_live: true, .. } = &self.tables[table as usize] {
                self.links[link as usize].1 = std::mem::replace(&mut self.heads[variable], link);
                bucket.push(table as usize);
                for &other in &self.members[scope.start as usize..scope.end as usize] {
                    if !std::mem::replace(&mut self.is_met[other as usize], true) {
                        neighbours.push(other);
                    }
                }
            }
            link = next;
        }
        neighbours.iter().for_each(|&other| self.is_met[other as usize] = false);
        self.is_met[variable] = false;
    }
}

/// The variables by a lower bound on their degree, which is made exact only when it is the least. So the centre of a
/// star is not counted again for each leaf that goes.
pub(super) struct Queue {
    /// `END` for a variable that is eliminated, or in no table.
    bounds: Vec<u32>,
    /// For each bound that leaves the variable a field, those that have had it.
    levels: Vec<Vec<u32>>,
    /// The levels below this one are empty.
    least: usize,
}

impl Queue {
    pub fn new(graph: &Hypergraph, fields: usize) -> Self {
        let mut queue =
            Self { bounds: vec![END; graph.heads.len()], levels: vec![Vec::new(); fields], least: 0 };
        (0..graph.heads.len()).rev().filter(|&at| graph.heads[at] != END).for_each(|at| queue.set(at, 0));
        queue
    }

    fn set(&mut self, variable: usize, bound: usize) {
        self.bounds[variable] = bound as u32;
        if let Some(level) = self.levels.get_mut(bound) {
            level.push(variable as u32);
            self.least = self.least.min(bound);
        }
    }

    /// It may have gained others at the same time.
    fn lose_neighbour(&mut self, variable: usize) {
        if let Some(bound) = self.bounds[variable].checked_sub(1) {
            self.set(variable, bound as usize);
        }
    }

    /// Takes a variable of least degree, and lists its tables and its neighbours.
    pub fn pop(
        &mut self,
        graph: &mut Hypergraph,
        bucket: &mut Vec<usize>,
        scope: &mut Vec<u32>,
    ) -> Option<usize> {
        loop {
            let Some(variable) = self.levels.get_mut(self.least)?.pop().map(|at| at as usize) else {
                self.least += 1;
                continue;
            };
            if self.bounds[variable] as usize == self.least {
                graph.gather(variable, bucket, scope);
                if scope.len() == self.least {
                    self.bounds[variable] = END;
                    scope.iter().for_each(|&neighbour| self.lose_neighbour(neighbour as usize));
                    return Some(variable);
                }
                self.set(variable, scope.len());
            }
        }
    }

    /// If not, those that are left have more neighbours than a key has fields.
    pub fn is_done(&self) -> bool {
        self.bounds.iter().all(|&bound| bound == END)
    }
}

//! The shape of a trellis: its positions, cut into *sections* in which the same digits are active.
//!
//! A digit is active from the first position of its generator to the last. At most one enters at the start of a
//! section, and at most one leaves at its end. An *edge* of a section is a value for each active digit, written
//! as one mixed-radix number. Digits that end sooner are more significant, so the one that leaves is always
//! the first. Without the entering digit an edge is a state before the section; without the leaving one, after.

use std::ops::Range;

use super::span::Digit;
use crate::algebra::modulus::{Modulus, Residue};
use crate::minimize::jobs::Identity;

pub(super) struct Sections {
    pub modulus: Modulus,
    pub digits: Vec<Digit>,
    pub sections: Vec<Section>,
}

pub(super) struct Section {
    pub positions: Range<usize>,
    /// The most significant first.
    pub active: Vec<u32>,
    pub edges: usize,
    /// The radix of the entering digit, or 1; and the product of the radices after it.
    pub entering: usize,
    pub entering_stride: usize,
    /// The radix of the leaving digit, or 1.
    pub leaving: usize,
}

impl Section {
    pub fn states_after(&self) -> usize {
        self.edges / self.leaving
    }

    #[inline(always)]
    pub fn state_before(&self, edge: usize) -> usize {
        edge / (self.entering * self.entering_stride) * self.entering_stride + edge % self.entering_stride
    }

    pub fn state_after(&self, edge: usize) -> usize {
        edge % self.states_after()
    }
}

impl Sections {
    /// `digits` are by ascending start. `None` if a section would have more than `most_edges`.
    pub fn new(modulus: Modulus, length: usize, digits: Vec<Digit>, most_edges: usize) -> Option<Self> {
        let end = |digit: u32| digits[digit as usize].generator.end();
        let radix = |digit: &u32| digits[*digit as usize].radix;
        let mut sections = Vec::new();
        let mut open = Section {
            positions: 0..0,
            active: Vec::new(),
            edges: 1,
            entering: 1,
            entering_stride: 1,
            leaving: 1,
        };
        let mut close = |open: &mut Section| {
            let next = Section {
                positions: open.positions.end..open.positions.end,
                active: open.active[usize::from(open.leaving > 1)..].to_vec(),
                edges: open.states_after(),
                entering: 1,
                entering_stride: 1,
                leaving: 1,
            };
            sections.push(std::mem::replace(open, next));
        };
        let mut waiting = (0..digits.len() as u32).peekable();
        for position in 0..length {
            while let Some(digit) =
                waiting.next_if(|&digit| digits[digit as usize].generator.start == position)
            {
                if open.entering > 1 || !open.positions.is_empty() {
                    close(&mut open);
                }
                let place = open.active.partition_point(|&other| end(other) <= end(digit));
                (open.entering, open.entering_stride) =
                    (radix(&digit), open.active[place..].iter().map(radix).product());
                open.edges = open.edges.checked_mul(open.entering).filter(|&edges| edges <= most_edges)?;
                open.active.insert(place, digit);
            }
            open.positions.end = position + 1;
            while let Some(first) = open.active.first().filter(|&&first| end(first) == position + 1) {
                open.leaving = radix(first);
                close(&mut open);
            }
        }
        close(&mut open);
        Some(Self { modulus, digits, sections })
    }

    pub fn identify(&self, identity: &mut Identity) {
        identity.numbers([self.modulus.get()]);
        for digit in &self.digits {
            identity.numbers([digit.radix]).band(&digit.generator);
        }
    }

    /// The radix of each active digit and its entry at a position, from the least significant.
    pub fn entries(&self, section: &Section, position: usize) -> impl Iterator<Item = (usize, Residue)> {
        let digits = section.active.iter().rev().map(|&digit| &self.digits[digit as usize]);
        digits.map(move |digit| (digit.radix, digit.generator.get(position)))
    }

    /// The value that an edge gives one of its section's positions.
    pub fn value(&self, section: &Section, edge: usize, position: usize) -> Residue {
        let (mut rest, mut sum) = (edge as u32, 0);
        for (radix, entry) in self.entries(section, position) {
            sum += u64::from(rest % radix as u32) * u64::from(entry);
            rest /= radix as u32;
        }
        self.modulus.reduce(sum)
    }

    /// The codeword of a path, given as an edge in each section.
    pub fn word(&self, path: impl Iterator<Item = usize>) -> Vec<Residue> {
        let of_section = |(section, edge): (&'_ Section, usize)| {
            Vec::from_iter(section.positions.clone().map(|position| self.value(section, edge, position)))
        };
        self.sections.iter().zip(path).flat_map(of_section).collect()
    }
}

//! Deals the boards of a small puzzle like cards: uniformly, never twice, and down to the last.

use std::collections::HashMap;

use crate::analyze::layers::{Layer, Layers};
use crate::analyze::space::Space;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Board, Goal, Rules};
use crate::random::{self, Random};

/// A puzzle whose solvable boards can be numbered.
pub(super) struct Listing {
    space: Space,
    /// Kept from one par to the next.
    layers: Option<Layers>,
}

impl Listing {
    /// `None` if the puzzle is too large.
    pub fn new(rules: &Rules, goal: &Goal) -> Option<Self> {
        Some(Self { space: Space::new(rules, goal).ok()?, layers: None })
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Every solvable board.
    pub fn all(&self) -> Deck {
        Deck::new(&self.space, None)
    }

    /// Every board of this par. One lower than the last starts the search again.
    pub fn of_par(&mut self, par: u64) -> Result<Deck> {
        let layers = match &mut self.layers {
            Some(layers) if layers.presses() <= par => layers,
            slot => slot.insert(Layers::new(&self.space)?),
        };
        let layer = layers.advance_to(par).map_err(|worst| past_the_worst(par, worst))?;
        Ok(Deck::new(&self.space, Some(layer)))
    }
}

pub(super) fn past_the_worst(par: u64, worst: u64) -> Error {
    Error::invalid(format!("no board has par {par}: the worst case of this puzzle is {worst}"))
}

pub(super) struct Deck {
    /// The positions in the deck, unless all are.
    layer: Option<Layer>,
    left: u64,
    /// A Fisher-Yates shuffle that stores only the slots that no longer hold their own card.
    moved: HashMap<u32, u32>,
}

impl Deck {
    fn new(space: &Space, layer: Option<Layer>) -> Self {
        let left = layer.as_ref().map_or(space.positions(), Layer::len) * space.boards_per_position();
        Self { layer, left, moved: HashMap::new() }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// The deck is not empty.
    pub fn deal(&mut self, space: &Space, rules: &Rules, goal: &Goal, random: &mut Random) -> Result<Board> {
        let slot = random.below(self.left) as u32;
        self.left -= 1;
        let last = self.moved.remove(&(self.left as u32)).unwrap_or(self.left as u32);
        let card =
            if u64::from(slot) == self.left { last } else { self.moved.insert(slot, last).unwrap_or(slot) };

        let endings = space.boards_per_position();
        let (rank, ending) = (u64::from(card) / endings, u64::from(card) % endings);
        let position = self.layer.as_ref().map_or(rank, |layer| layer.position(rank));
        let ending = random::nth_ending(rules, goal, ending as usize)?;
        random::before(rules, &ending, space.presses(position).signed_buttons())
    }
}

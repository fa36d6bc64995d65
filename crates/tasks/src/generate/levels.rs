//! Shares the levels of a request among its pars.
//!
//! A par that has too few boards passes its shortfall to the nearest that may have more. Those may be lower, and the
//! levels are to rise, so the levels of a range are made ahead, as far as there is room.

use std::collections::BTreeMap;
use std::fmt;

use super::maker::Maker;
use super::request::{Generator, Kind};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::limits;
use crate::puzzle::{Board, ShapeExt};
use crate::wording::counted;

/// Bytes of levels that are made ahead.
const ROOM: u64 = 128 << 20;

/// The iterator that [`Generator::levels`] returns.
pub struct Levels<'a> {
    maker: Maker<'a>,
    count: u64,
    made: u64,
    /// By par, or under 0 if there is none: how many levels it has, and how many it is still to have.
    made_of: BTreeMap<u64, u64>,
    owed: BTreeMap<u64, u64>,
    /// The pars that have no more, each with whether that is proved.
    spent: BTreeMap<u64, bool>,
    /// By par, and then in the order of their making.
    ready: BTreeMap<(u64, u64), Board>,
    /// How many may be ready.
    room: usize,
    /// The lowest par that may still follow.
    lowest: u64,
    /// It comes after the levels that are ready.
    failure: Option<Error>,
    remarks: Vec<String>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(request: Generator<'a>, count: u64) -> Result<Self> {
        let maker = Maker::new(request, count)?;
        limits::at_most(count, limits::LEVELS, "levels")?;
        let (request, mut owed, mut shared) = (maker.request(), BTreeMap::new(), 0);
        while shared < count {
            let (kind, share) = request.run(owed.len() as u64, count);
            owed.insert(kind.par().unwrap_or(0), share);
            shared += share;
        }
        let rules = request.solver.rules();
        let level = rules.shape().packed_bytes() * if rules.states() == 2 { 1 } else { 8 }
            + size_of::<Board>() as u64;
        Ok(Self {
            count,
            made: 0,
            made_of: BTreeMap::new(),
            owed,
            spent: BTreeMap::new(),
            ready: BTreeMap::new(),
            room: if request.is_range() { (ROOM / level).max(1) as usize } else { 1 },
            lowest: request.kind.par().unwrap_or(0),
            failure: None,
            remarks: Vec::new(),
            maker,
        })
    }

    /// Sentences on the levels that have moved to another par, since this was last called.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }

    /// Makes the next level of this par, or moves all that it is owed.
    fn make(&mut self, par: u64, owed: u64) -> Result<()> {
        let request = self.maker.request();
        let (kind, is_range) =
            (request.kind.par().map_or(request.kind, |_| Kind::Par(par)), request.is_range());
        let made = self.made_of.entry(par).or_default();
        self.owed.remove(&par);
        match self.maker.make(kind, *made, *made + owed, self.made + 1 < self.count)? {
            Ok(board) => {
                self.ready.insert((par, self.made), board);
                (*made, self.made) = (*made + 1, self.made + 1);
                self.owed.extend((owed > 1).then_some((par, owed - 1)));
                Ok(())
            }
            Err(shortage) if is_range => self.move_on(par, owed, shortage.kind() == ErrorKind::Invalid),
            Err(shortage) => Err(shortage),
        }
    }

    /// Passes a shortfall to the nearest par that is not spent; or to the two, if they are as near.
    fn move_on(&mut self, par: u64, shortfall: u64, is_proved: bool) -> Result<()> {
        self.spent.insert(par, is_proved);
        let is_open = |par: &u64| !self.spent.contains_key(par);
        let neighbours =
            [(self.lowest..par).rfind(is_open), (par..=self.maker.request().last_par).find(is_open)];
        let distance = neighbours
            .iter()
            .flatten()
            .map(|other| other.abs_diff(par))
            .min()
            .ok_or_else(|| self.too_few())?;
        let nearest =
            Vec::from_iter(neighbours.into_iter().flatten().filter(|other| other.abs_diff(par) == distance));
        let shares = match nearest[..] {
            [lower, higher] if shortfall > 1 => vec![(lower, shortfall / 2), (higher, shortfall.div_ceil(2))],
            _ => vec![(nearest[nearest.len() - 1], shortfall)],
        };
        shares.iter().for_each(|&(par, more)| *self.owed.entry(par).or_default() += more);
        let levels = match self.made_of[&par] {
            0 => "no level".into(),
            made => format!("only {}", counted(made, "level")),
        };
        let cause = match is_proved {
            true => format!("par {par} has {levels}"),
            false => format!("the search found {levels} of par {par}"),
        };
        let gains = Vec::from_iter(shares.iter().map(|(par, more)| format!("par {par} gets {more} more")));
        self.remarks.push(format!("{cause}, so {}", gains.join(" and ")));
        Ok(())
    }

    /// Every par that may still follow is spent.
    fn too_few(&self) -> Error {
        let (request, Self { count, made, .. }) = (self.maker.request(), self);
        let first = request.kind.par().unwrap_or(0);
        let levels = format!("{count} levels of pars {first} to {} were asked for", request.last_par);
        match self.lowest == first && self.spent.values().all(|&is_proved| is_proved) {
            true => Error::invalid(format!("{levels}, but this puzzle has only {made}")),
            false => {
                Error::too_large(format!("{levels}, but the search found only {made}, though more may exist"))
            }
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        while let Some((&par, &owed)) = self.owed.first_key_value() {
            let is_next_ready = self.ready.first_key_value().is_some_and(|(next, _)| next.0 <= par);
            if self.ready.len() >= self.room && is_next_ready {
                break;
            } else if let Err(error) = self.make(par, owed) {
                (self.failure, self.owed) = (Some(error), BTreeMap::new());
            }
        }
        let Some(((par, _), board)) = self.ready.pop_first() else { return self.failure.take().map(Err) };
        if !self.owed.is_empty() {
            self.lowest = par;
        }
        Some(Ok(board))
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("made", &self.made).field("count", &self.count).finish_non_exhaustive()
    }
}

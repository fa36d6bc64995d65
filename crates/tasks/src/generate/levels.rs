//! Shares the levels of a request among its pars.
//!
//! A par that has too few boards passes its shortfall to the nearest that may have more. Those may be lower, and the
//! levels are to rise, so the levels of a range are made ahead, as far as there is room.

use std::collections::VecDeque;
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
    /// By ascending par. Levels with no chosen par have one share.
    shares: Vec<Share>,
    /// How many levels are ready.
    held: usize,
    /// How many may be ready.
    room: usize,
    /// The lowest par that may still follow.
    lowest: u64,
    /// It comes after the levels that are ready.
    failure: Option<Error>,
    remarks: Vec<String>,
}

#[derive(Default)]
struct Share {
    par: u64,
    made: u64,
    owed: u64,
    /// Once the par has no more boards: whether that is proved.
    spent: Option<bool>,
    ready: VecDeque<Board>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(request: Generator<'a>, count: u64) -> Result<Self> {
        let maker = Maker::new(request, count)?;
        limits::at_most(count, limits::LEVELS, "levels")?;
        let (request, mut shares, mut shared) = (maker.request(), Vec::new(), 0);
        while shared < count {
            let (kind, owed) = request.run(shares.len() as u64, count);
            shares.push(Share { par: kind.par().unwrap_or(0), owed, ..Share::default() });
            shared += owed;
        }
        let rules = request.solver.rules();
        let level = rules.shape().packed_bytes() * if rules.states() == 2 { 1 } else { 8 }
            + size_of::<Board>() as u64;
        Ok(Self {
            count,
            made: 0,
            shares,
            held: 0,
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

    /// Makes the next level of a share, or moves all that it is owed.
    fn make(&mut self, at: usize) -> Result<()> {
        let (request, share) = (self.maker.request(), &mut self.shares[at]);
        let (kind, is_range) =
            (request.kind.par().map_or(request.kind, |_| Kind::Par(share.par)), request.is_range());
        match self.maker.make(kind, share.made, share.made + share.owed, self.made + 1 < self.count)? {
            Ok(board) => {
                share.ready.push_back(board);
                (share.made, share.owed) = (share.made + 1, share.owed - 1);
                (self.made, self.held) = (self.made + 1, self.held + 1);
                Ok(())
            }
            Err(shortage) if is_range => self.move_on(at, shortage.kind() == ErrorKind::Invalid),
            Err(shortage) => Err(shortage),
        }
    }

    /// Where the share of a par is, or else where it belongs.
    fn share_of(&self, par: u64) -> Result<usize, usize> {
        self.shares.binary_search_by_key(&par, |share| share.par)
    }

    /// Passes a shortfall to the nearest par that is not spent; or to the two, if they are as near.
    fn move_on(&mut self, at: usize, is_proved: bool) -> Result<()> {
        let Share { par, made, owed: shortfall, .. } = self.shares[at];
        (self.shares[at].owed, self.shares[at].spent) = (0, Some(is_proved));
        let is_open = |&par: &u64| !self.share_of(par).is_ok_and(|at| self.shares[at].spent.is_some());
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
        for &(par, more) in &shares {
            match self.share_of(par) {
                Ok(at) => self.shares[at].owed += more,
                Err(at) => self.shares.insert(at, Share { par, owed: more, ..Share::default() }),
            }
        }
        let levels = match made {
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
        match self.lowest == first && self.shares.iter().all(|share| share.spent == Some(true)) {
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
        let first_ready = |shares: &[Share]| shares.iter().position(|share| !share.ready.is_empty());
        while let Some(at) = self.shares.iter().position(|share| share.owed > 0) {
            if self.held >= self.room && first_ready(&self.shares[..=at]).is_some() {
                break;
            } else if let Err(error) = self.make(at) {
                self.failure = Some(error);
                self.shares.iter_mut().for_each(|share| share.owed = 0);
            }
        }
        let Some(at) = first_ready(&self.shares) else { return self.failure.take().map(Err) };
        (self.lowest, self.held) = (self.shares[at].par, self.held - 1);
        self.shares[at].ready.pop_front().map(Ok)
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("made", &self.made).field("count", &self.count).finish_non_exhaustive()
    }
}

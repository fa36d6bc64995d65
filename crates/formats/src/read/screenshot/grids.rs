//! Finds patches of like size that repeat at one pitch.
//!
//! A seed's nearest peers, across and down, give the pitch. The grid grows from the seed a step at a
//! time, as far as there are peers, and a least-squares line through their centres gives the lattice.

use hashbrown::HashSet;

use super::lattice::Lattice;
use super::patches::Patch;
use super::pixels::Point;

/// A cell is at most this many times as wide as it is high, or the reverse.
const ASPECT: f64 = 2.5;
/// The range of the pitch, in sizes of a cell. Dots lie far apart.
const PITCHES: std::ops::Range<f64> = 0.9..4.0;
/// How far a centre may lie from its place, in pitches.
const STRAY: f64 = 0.12;
/// The part of a cell's own width that is sampled, which leaves out its rim.
const FACE: f64 = 0.85;
/// The most seeds that are looked at, and the most that are grown. The largest come first.
const SEEDS: usize = 5_000;
const GROWN: usize = 60;

/// A lattice, and the patches that bear it out.
#[derive(Clone)]
pub(super) struct Grid {
    pub lattice: Lattice,
    /// The cells that have a patch, by number in reading order.
    pub seen: Vec<usize>,
    /// The area of those patches.
    pub weight: f64,
    /// Whether each of them lies where the lattice has it.
    pub is_regular: bool,
}

/// A patch with its column and row, counted from the seed's.
type Member = ([isize; 2], Patch);

struct Search<'a> {
    patches: &'a [Patch],
    /// Peers differ in width and in height by no more than this factor.
    size_ratio: f64,
    /// The x of each patch's centre, in whole pixels, with its number; sorted.
    by_x: Vec<(usize, usize)>,
    /// Whether a patch is in some grid already, so that it need not be a seed.
    is_used: Vec<bool>,
}

pub(super) fn find(patches: &[Patch], size_ratio: f64) -> Vec<Grid> {
    let mut by_x = Vec::from_iter(patches.iter().map(|patch| patch.centre[0] as usize).zip(0..));
    by_x.sort_unstable();
    let mut search = Search { patches, size_ratio, by_x, is_used: vec![false; patches.len()] };
    let mut grids = Vec::new();
    for (number, seed) in patches.iter().enumerate().take(SEEDS) {
        let [width, height] = seed.size;
        if search.is_used[number] || width.max(height) > ASPECT * width.min(height) {
            continue;
        }
        if let (Some(across), Some(down)) = (search.pitch(seed, 0), search.pitch(seed, 1)) {
            grids.extend(fit(&search.grow(seed, [across, down])));
        }
        if grids.len() == GROWN {
            break;
        }
    }
    grids
}

impl Search<'_> {
    /// The numbers of the seed's peers that lie within `reach` of a point.
    fn peers(&self, seed: &Patch, point: Point, reach: [f64; 2]) -> Vec<usize> {
        let from = self.by_x.partition_point(|&(x, _)| x < (point[0] - reach[0]) as usize);
        let strip = self.by_x[from..].iter().take_while(|&&(x, _)| x <= (point[0] + reach[0]) as usize);
        let is_peer = |patch: &Patch| {
            [1, 0].into_iter().all(|axis| {
                let (ours, theirs) = (seed.size[axis], patch.size[axis]);
                (patch.centre[axis] - point[axis]).abs() <= reach[axis]
                    && ours.max(theirs) <= self.size_ratio * ours.min(theirs)
            })
        };
        strip.map(|&(_, number)| number).filter(|&number| is_peer(&self.patches[number])).collect()
    }

    /// The distance to the nearest peer along an axis.
    fn pitch(&self, seed: &Patch, axis: usize) -> Option<f64> {
        let mut reach = seed.size.map(|size| STRAY * size);
        reach[axis] = PITCHES.end * seed.size[axis];
        let peers = self.peers(seed, seed.centre, reach);
        let distances = peers.iter().map(|&peer| (self.patches[peer].centre[axis] - seed.centre[axis]).abs());
        distances.filter(|&distance| distance >= PITCHES.start * seed.size[axis]).reduce(f64::min)
    }

    /// Steps are diagonal too, to get round a cell that has no patch.
    fn grow(&mut self, seed: &Patch, pitch: [f64; 2]) -> Vec<Member> {
        const STEPS: [[isize; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        let (mut members, mut done) = (vec![([0, 0], *seed)], 0);
        let mut taken: HashSet<[isize; 2]> = HashSet::from_iter([[0, 0]]);
        while let Some(&(from, Patch { centre, .. })) =
            members.get(done).filter(|_| done < self.patches.len())
        {
            done += 1;
            for step in STEPS {
                let place = [from[0] + step[0], from[1] + step[1]];
                if taken.contains(&place) {
                    continue;
                }
                let point = [0, 1].map(|axis| centre[axis] + step[axis] as f64 * pitch[axis]);
                let peers = self.peers(seed, point, pitch.map(|pitch| STRAY * pitch));
                peers.iter().for_each(|&peer| self.is_used[peer] = true);
                // Patches are numbered from the largest, which is the whole of a cell and not its label.
                if let Some(&largest) = peers.iter().min() {
                    taken.insert(place);
                    members.push((place, self.patches[largest]));
                }
            }
        }
        members
    }
}

/// In each direction, centre = offset + pitch x place, by least squares.
fn fit(members: &[Member]) -> Option<Grid> {
    let mean = |of: &dyn Fn(&Member) -> f64| members.iter().map(of).sum::<f64>() / members.len() as f64;
    let mut lattice = Lattice { counts: [0; 2], origin: [0.0; 2], pitch: [0.0; 2], face: [0.0; 2] };
    let mut first = [0; 2];
    for axis in 0..2 {
        let places = members.iter().map(|(place, _)| place[axis]);
        first[axis] = places.clone().min()?;
        lattice.counts[axis] = places.max()?.abs_diff(first[axis]) + 1;
        let middle = mean(&|(place, _)| place[axis] as f64);
        let variance = mean(&|(place, _)| (place[axis] as f64 - middle).powi(2));
        let pitch = mean(&|(place, patch)| (place[axis] as f64 - middle) * patch.centre[axis]) / variance;
        let centre = mean(&|(_, patch)| patch.centre[axis]);
        lattice.origin[axis] = centre + pitch * (first[axis] as f64 - middle - 0.5);
        lattice.pitch[axis] = pitch;
        lattice.face[axis] = FACE * members.iter().map(|(_, patch)| patch.size[axis]).fold(pitch, f64::min);
    }
    if lattice.counts.contains(&1) {
        return None;
    }
    let mut grid = Grid { lattice, seen: Vec::new(), weight: 0.0, is_regular: true };
    for (place, patch) in members {
        let [column, row] = [0, 1].map(|axis| place[axis] - first[axis]);
        let centre = lattice.centre_at([column, row]);
        grid.seen.push(row as usize * lattice.columns() + column as usize);
        grid.weight += patch.size[0] * patch.size[1];
        grid.is_regular &=
            (0..2).all(|axis| (patch.centre[axis] - centre[axis]).abs() <= STRAY * lattice.pitch[axis]);
    }
    Some(grid)
}

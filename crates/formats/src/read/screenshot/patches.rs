//! Finds the shapes that a picture's edges enclose.
//!
//! A pixel's contrast is its greatest distance from its four neighbours. At a given threshold, a
//! *region* is a connected set of pixels of no more contrast than that: a cell's face, or the
//! background. An *island* is a connected part of what a large region leaves over: a cell of many
//! colours, or a whole board. No one threshold suits both a faint cell and a noisy one, so the patches
//! of several are pooled.

use super::colour::{Colour, distance, over_white};
use super::pixels::{Pixels, Point};

const THRESHOLDS: [u8; 5] = [2, 5, 11, 24, 48];
/// A larger picture is shrunk to this many pixels, which bounds the time.
const WORKING_PIXELS: usize = 1 << 21;
/// How many of the largest regions may be the background: a page, a panel on it, and a frame.
const BACKGROUNDS: usize = 3;
/// The fewest pixels across a patch.
const SMALLEST: usize = 4;
/// The most patches that are kept, largest first.
const MOST: usize = 50_000;

/// The bounding box of a region or an island, in the picture's own pixels.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub centre: Point,
    pub size: [f64; 2],
    pub is_island: bool,
}

impl Patch {
    pub fn bounds(&self) -> [f64; 4] {
        let ([x, y], [width, height]) = (self.centre, self.size);
        [x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0]
    }
}

/// A connected set of working pixels.
#[derive(Clone, Copy)]
struct Component {
    label: u32,
    pixels: usize,
    /// The least and the greatest x and y.
    first: [usize; 2],
    last: [usize; 2],
}

/// Labels of pixels that belong to no component, or to none yet. Others are labelled by their first pixel.
const BARRED: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;

/// By how much the window is shrunk.
pub(super) fn scale(pixels: &Pixels) -> usize {
    let area = (pixels.end[0] - pixels.start[0]) * (pixels.end[1] - pixels.start[1]);
    (area.saturating_sub(1) / WORKING_PIXELS).isqrt() + 1
}

/// The patches in the window, largest first.
pub(super) fn find(pixels: &Pixels) -> Vec<Patch> {
    let scale = scale(pixels);
    let [width, height] = [0, 1].map(|axis| (pixels.end[axis] - pixels.start[axis]) / scale);
    if width.min(height) < SMALLEST {
        return Vec::new();
    }
    let contrast = contrast(&shrink(pixels, scale, [width, height]), width);
    let mut boxes = Vec::new();
    let mut keep = |components: &[Component], is_island: bool| {
        for &Component { first, last, .. } in components {
            let area = (last[0] - first[0] + 1) * (last[1] - first[1] + 1);
            boxes.push((std::cmp::Reverse(area), first, last, is_island));
        }
    };
    for threshold in THRESHOLDS {
        let mut labels = Vec::from_iter(contrast.iter().map(|&c| if c > threshold { BARRED } else { OPEN }));
        let mut regions = components(&mut labels, width);
        keep(&regions, false);
        for _ in 0..BACKGROUNDS {
            let Some(largest) = (0..regions.len()).max_by_key(|&at| regions[at].pixels) else { break };
            let ground = regions.swap_remove(largest).label;
            let mut rest =
                Vec::from_iter(labels.iter().map(|&own| if own == ground { BARRED } else { OPEN }));
            keep(&components(&mut rest, width), true);
        }
    }
    boxes.sort_unstable();
    boxes.dedup();
    let patch = |&(_, first, last, is_island): &(_, [usize; 2], [usize; 2], bool)| {
        // An edge has contrast on both its sides, so a region lacks a pixel all round, and an island gains one.
        let rims = if is_island { -2.0 } else { 2.0 };
        let middle = |axis: usize| (first[axis] + last[axis] + 1) as f64 / 2.0;
        Patch {
            centre: [0, 1].map(|axis| pixels.start[axis] as f64 + middle(axis) * scale as f64),
            size: [0, 1].map(|axis| ((last[axis] - first[axis] + 1) as f64 + rims) * scale as f64),
            is_island,
        }
    };
    boxes.iter().take(MOST).map(patch).collect()
}

/// The mean of each square of `scale` x `scale` pixels.
fn shrink(pixels: &Pixels, scale: usize, [width, height]: [usize; 2]) -> Vec<Colour> {
    let (mut means, mut sums) = (Vec::with_capacity(width * height), vec![[0; 3]; width]);
    for top in (pixels.start[1]..).step_by(scale).take(height) {
        sums.fill([0; 3]);
        for y in top..top + scale {
            let row = &pixels.rgba[y * pixels.size[0] + pixels.start[0]..];
            for (sum, run) in sums.iter_mut().zip(row.chunks_exact(scale)) {
                for colour in run.iter().map(|&pixel| over_white(pixel)) {
                    *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
                }
            }
        }
        means.extend(sums.iter().map(|sum| sum.map(|sum| (sum / (scale * scale) as u32) as u8)));
    }
    means
}

fn contrast(colours: &[Colour], width: usize) -> Vec<u8> {
    let mut contrast = vec![0; colours.len()];
    let mut compare = |a: usize, b: usize| {
        let step = distance(colours[a], colours[b]);
        contrast[a] = step.max(contrast[a]);
        contrast[b] = step.max(contrast[b]);
    };
    for row in (0..colours.len()).step_by(width) {
        (row + 1..row + width).for_each(|at| compare(at - 1, at));
    }
    (width..colours.len()).for_each(|at| compare(at - width, at));
    contrast
}

/// Labels the open pixels by a scanline flood fill, and gives the components that are not tiny.
fn components(labels: &mut [u32], width: usize) -> Vec<Component> {
    let (mut found, mut seeds) = (Vec::new(), Vec::new());
    for start in 0..labels.len() {
        if labels[start] != OPEN {
            continue;
        }
        let mut component =
            Component { label: start as u32, pixels: 0, first: [usize::MAX; 2], last: [0; 2] };
        seeds.push(start);
        while let Some(seed) = seeds.pop() {
            if labels[seed] != OPEN {
                continue;
            }
            let (x, y) = (seed % width, seed / width);
            let row = &mut labels[y * width..][..width];
            let left = row[..x].iter().rposition(|&label| label != OPEN).map_or(0, |wall| wall + 1);
            let right = row[x..].iter().position(|&label| label != OPEN).map_or(width, |wall| x + wall);
            row[left..right].fill(component.label);
            component.pixels += right - left;
            component.first = [component.first[0].min(left), component.first[1].min(y)];
            component.last = [component.last[0].max(right - 1), component.last[1].max(y)];
            let below = Some(y + 1).filter(|y| y * width < labels.len());
            for from in [y.checked_sub(1), below].into_iter().flatten().map(|y| y * width + left) {
                let mut was_open = false;
                for (at, &label) in labels[from..from + right - left].iter().enumerate() {
                    if label == OPEN && !was_open {
                        seeds.push(from + at);
                    }
                    was_open = label == OPEN;
                }
            }
        }
        if (0..2).all(|axis| component.last[axis] - component.first[axis] + 1 >= SMALLEST) {
            found.push(component);
        }
    }
    found
}

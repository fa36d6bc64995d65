//! Draws made-up screenshots of games.

use fliptile::{Board, Shape};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

pub type Colour = [f64; 3];

/// A background, and three states from dark to bright.
const THEMES: [(Colour, [Colour; 3]); 6] = [
    ([18., 18., 24.], [[54., 52., 66.], [200., 70., 60.], [255., 214., 90.]]),
    ([8., 20., 40.], [[32., 48., 78.], [60., 130., 220.], [120., 255., 220.]]),
    ([244., 243., 238.], [[58., 65., 83.], [60., 160., 150.], [255., 196., 70.]]),
    ([150., 150., 150.], [[0., 0., 0.], [100., 100., 100.], [255., 255., 255.]]),
    ([255., 255., 255.], [[20., 40., 120.], [220., 90., 90.], [205., 215., 225.]]),
    ([90., 50., 20.], [[30., 70., 30.], [40., 150., 40.], [150., 250., 130.]]),
];

/// Lengths in a cell are in pitches.
#[derive(Clone, Debug)]
pub struct Scene {
    pub rows: usize,
    pub columns: usize,
    pub states: u8,
    pub cells: Vec<u8>,
    /// The cells that are not drawn.
    pub unseen: Vec<usize>,
    /// Whether every other row is half a cell to the right, and the rows as close as hexagons.
    pub is_staggered: bool,
    pub theme: usize,
    pub pitch: f64,
    /// Left, top, right and bottom, in pixels.
    pub margins: [f64; 4],
    pub gap: f64,
    /// From 0 for square cells to 1 for discs.
    pub roundness: f64,
    pub glow: f64,
    pub has_labels: bool,
    /// A title and two buttons.
    pub has_furniture: bool,
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

impl Scene {
    /// A board with every state on it.
    pub fn random(rng: &mut Xoshiro256PlusPlus) -> Self {
        let (rows, columns) = (rng.random_range(3..10), rng.random_range(3..10));
        let (states, density) = (rng.random_range(2..4), rng.random_range(0.1..1.0));
        let state = |_| if rng.random_bool(density) { rng.random_range(0..states) } else { 0 };
        let mut cells = Vec::from_iter((0..rows * columns).map(state));
        let first = rng.random_range(0..cells.len() - 2);
        (0..states).for_each(|state| cells[first + usize::from(state)] = state);
        Self {
            rows,
            columns,
            states,
            cells,
            unseen: Vec::new(),
            is_staggered: false,
            theme: rng.random_range(0..THEMES.len()),
            pitch: rng.random_range(26.0..48.0),
            margins: [0.0, 45.0, 0.0, 45.0].map(|least| least + rng.random_range(3.0..50.0)),
            gap: rng.random_range(0.06..0.25),
            roundness: [0.0, 0.3, 1.0][rng.random_range(0..3)],
            glow: [0.0, 0.0, 0.08][rng.random_range(0..3)],
            has_labels: rng.random_bool(0.4),
            has_furniture: true,
        }
    }

    pub fn board(&self) -> Board {
        Board::from_bytes(Shape::grid(self.rows, self.columns), self.cells.clone()).unwrap()
    }

    pub fn bounds(&self) -> [f64; 4] {
        let [left, top, ..] = self.margins;
        [left, top, left + self.pitch * self.columns as f64, top + self.row_pitch() * self.rows as f64]
    }

    fn row_pitch(&self) -> f64 {
        if self.is_staggered { self.pitch * 0.75_f64.sqrt() } else { self.pitch }
    }

    pub fn centre(&self, cell: usize) -> [f64; 2] {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let shift = if self.is_staggered && row % 2 == 1 { 0.5 } else { 0.0 };
        [
            self.margins[0] + (column as f64 + 0.5 + shift) * self.pitch,
            self.margins[1] + (row as f64 + 0.5) * self.row_pitch(),
        ]
    }

    /// All but the board.
    pub fn backdrop(&self, ground: Colour, ink: Colour) -> Canvas {
        let [.., right, bottom] = self.bounds();
        let (width, height) = (right + self.margins[2], bottom + self.margins[3]);
        let mut canvas =
            Canvas { width: width as usize, pixels: vec![ground; width as usize * height as usize] };
        if self.has_furniture {
            for x in (0..7).map(|letter| 12.0 + 11.0 * f64::from(letter)) {
                canvas.paint([x, 18.0], [4.0, 7.0], 0.5, 1.0, ink, &smooth);
            }
            for centre in [0.25, 0.75].map(|x| [x * width, height - 20.0]) {
                canvas.paint(centre, [0.2 * width, 13.0], 0.4, 1.0, [70., 110., 200.], &smooth);
            }
        }
        canvas
    }

    pub fn draw(&self) -> Picture {
        let (ground, shades) = THEMES[self.theme];
        let mut canvas = self.backdrop(ground, shades[2]);
        let shade = |state: u8| shades[usize::from(state * 2 / (self.states - 1))];
        let half = self.pitch * (1.0 - self.gap) / 2.0;
        let centre = |cell: usize| self.centre(cell);
        let seen = || self.cells.iter().enumerate().filter(|(cell, _)| !self.unseen.contains(cell));
        for (cell, &state) in seen().filter(|(_, state)| self.glow > 0.0 && **state > 0) {
            let halo = |outside: f64| 0.5 * (-outside.max(0.0) / (self.glow * self.pitch)).exp();
            canvas.paint(centre(cell), [half; 2], self.roundness, self.pitch / 2.0, shade(state), &halo);
        }
        let sharp = |outside: f64| f64::from(outside <= 0.0);
        for (cell, &state) in seen() {
            let edge: &dyn Fn(f64) -> f64 = if self.gap > 0.0 { &smooth } else { &sharp };
            canvas.paint(centre(cell), [half; 2], self.roundness, 1.0, shade(state), edge);
            // A digit of seven segments, in the colour of the opposite state.
            let segments = [(0, -2), (0, 0), (0, 2), (-1, -1), (1, -1), (-1, 1), (1, 1)];
            for (at, (x, y)) in segments.into_iter().enumerate().filter(|_| self.has_labels) {
                let (unit, [cx, cy]) = (half / 5.0, centre(cell));
                let size = if x == 0 { [unit, unit / 4.0] } else { [unit / 4.0, unit] };
                let ink = if state == 0 { shades[2] } else { shades[0] };
                if (cell * 37 + 93) >> at & 1 == 1 {
                    canvas.paint(
                        [cx + f64::from(x) * unit, cy + f64::from(y) * unit],
                        size,
                        0.0,
                        1.0,
                        ink,
                        &smooth,
                    );
                }
            }
        }
        canvas.into()
    }
}

/// The opacity of an antialiased edge, at a distance outside it.
pub fn smooth(outside: f64) -> f64 {
    (0.5 - outside).clamp(0.0, 1.0)
}

impl From<Canvas> for Picture {
    fn from(Canvas { width, pixels }: Canvas) -> Self {
        let rgba = pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255.0].map(|sample| sample.round() as u8));
        Self { width, height: pixels.len() / width, rgba: rgba.collect() }
    }
}

pub struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// Paints a rounded rectangle, and up to `reach` around it, with an opacity for each distance outside it.
    pub fn paint(
        &mut self,
        centre: [f64; 2],
        half: [f64; 2],
        roundness: f64,
        reach: f64,
        colour: Colour,
        opacity: &dyn Fn(f64) -> f64,
    ) {
        let (radius, size) = (roundness * half[0].min(half[1]), [self.width, self.pixels.len() / self.width]);
        let span = |axis: usize| {
            let reach = half[axis] + reach;
            (centre[axis] - reach) as usize..size[axis].min((centre[axis] + reach) as usize + 1)
        };
        for y in span(1) {
            for x in span(0) {
                let past =
                    |axis: usize, at: usize| (at as f64 + 0.5 - centre[axis]).abs() - half[axis] + radius;
                let (dx, dy) = (past(0, x), past(1, y));
                let alpha = opacity(dx.max(0.0).hypot(dy.max(0.0)) + dx.max(dy).min(0.0) - radius);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = [0, 1, 2].map(|channel| pixel[channel] + alpha * (colour[channel] - pixel[channel]));
            }
        }
    }
}

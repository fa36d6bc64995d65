//! The ways in which games dress their cells.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::{Canvas, Colour, Picture, Scene, smooth};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Flat,
    /// Raised buttons with no gaps, whose shaded sides fade into the background.
    Bevel,
    Gradient,
    /// Small discs, far apart.
    Dots,
    /// Lit cells are larger than unlit ones.
    Swelling,
    /// Unlit cells are nearly the background.
    Faint,
    /// Tiles of one colour, each with a lamp on it, or the outline of one.
    Icons,
    /// A blur on one cell.
    Cursor,
    /// A ring or a dot on each cell to press.
    Marks,
    /// One cell is lighter.
    Hover,
}

use Style::*;
pub const STYLES: [Style; 10] = [Flat, Bevel, Gradient, Dots, Swelling, Faint, Icons, Cursor, Marks, Hover];

const WHITE: Colour = [255.0; 3];
const BLACK: Colour = [0.0; 3];

/// Lit colours, and what a player would call them.
const LAMPS: [(Colour, &str); 6] = [
    ([250., 205., 60.], "yellow"),
    ([70., 140., 230.], "blue"),
    ([225., 60., 50.], "red"),
    ([70., 200., 90.], "green"),
    ([250., 150., 40.], "orange"),
    ([70., 220., 230.], "cyan"),
];

/// A scene of two states in some style and some colours.
#[derive(Debug)]
pub struct Game {
    pub scene: Scene,
    pub style: Style,
    /// The name of the lit colour.
    pub name: &'static str,
    ground: Colour,
    /// Off and lit.
    colours: [Colour; 2],
    /// From 0 to 1: how strong the style is.
    strength: f64,
    /// The cells that have a press mark. The first has the cursor.
    marked: Vec<usize>,
    ink: Colour,
}

fn mix(a: Colour, b: Colour, share: f64) -> Colour {
    [0, 1, 2].map(|channel| a[channel] + share * (b[channel] - a[channel]))
}

impl Game {
    pub fn random(rng: &mut Xoshiro256PlusPlus, style: Style) -> Self {
        let scene = Scene::random(rng);
        let cells = Vec::from_iter(scene.cells.iter().map(|&state| state.min(1)));
        let gap = match style {
            Bevel => 0.0,
            Dots => rng.random_range(0.4..0.7),
            _ => rng.random_range(0.03..0.2),
        };
        let roundness = if style == Dots { 1.0 } else { scene.roundness * f64::from(style != Bevel) };
        let scene = Scene { cells, states: 2, gap, roundness, pitch: rng.random_range(30.0..56.0), ..scene };

        let (lamp, name) = LAMPS[rng.random_range(0..LAMPS.len())];
        let lit = lamp.map(|sample| sample + rng.random_range(-20.0..5.0));
        // A dark theme, a light one, or dark cells on a light page.
        let (ground, off): (f64, f64) =
            [(18., 55.), (40., 8.), (245., 210.), (240., 60.)][rng.random_range(0..4)];
        let off =
            if style == Faint { ground + (off - ground).signum() * rng.random_range(6.0..14.0) } else { off };
        let tint = [0; 3].map(|_| rng.random_range(-7.0..7.0));
        let [ground, off] = [ground, off].map(|grey| tint.map(|tint| grey + tint));
        let count = rng.random_range(1..scene.cells.len() / 2);
        let marked = (0..count).map(|_| rng.random_range(0..scene.cells.len())).collect();
        let ink = [WHITE, BLACK, [230., 60., 200.], off][rng.random_range(0..4)];
        Self { scene, style, name, ground, colours: [off, lit], strength: rng.random(), marked, ink }
    }

    pub fn draw(&self) -> Picture {
        let mut canvas = self.scene.backdrop(self.ground, self.colours[1]);
        let seen = (0..self.scene.cells.len()).filter(|cell| !self.scene.unseen.contains(cell));
        seen.for_each(|cell| self.draw_cell(&mut canvas, cell));
        canvas.into()
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: usize) {
        let &Self { ref scene, style, strength, ink, .. } = self;
        let (centre @ [x, y], is_lit) = (scene.centre(cell), scene.cells[cell] == 1);
        let (half, colour) = (scene.pitch * (1.0 - scene.gap) / 2.0, self.colours[usize::from(is_lit)]);
        let mut shape = |centre, size: f64, roundness, colour, opacity: &dyn Fn(f64) -> f64| {
            canvas.paint(centre, [size * half; 2], roundness, 1.0, colour, opacity)
        };
        let ring = |outside: f64| smooth(outside) - smooth(outside + 2.5);
        match style {
            Bevel => {
                let width = 0.1 + 0.15 * strength;
                let shift = width * half / 2.0;
                shape(centre, 1.0, 0.0, mix(colour, self.ground, 0.9), &smooth);
                shape([x - shift, y - shift], 1.0 - width / 2.0, 0.0, mix(colour, WHITE, 0.4), &smooth);
                shape(centre, 1.0 - width, 0.0, colour, &|outside| (-outside / 2.0).clamp(0.0, 1.0));
            }
            Gradient => {
                shape(centre, 1.0, scene.roundness, colour, &smooth);
                shape(centre, 1.0, scene.roundness, WHITE, &|outside| {
                    (-outside / half).max(0.0) * 0.6 * strength
                });
            }
            Swelling if !is_lit => shape(centre, 0.5 + 0.4 * strength, scene.roundness, colour, &smooth),
            Icons => {
                shape(centre, 1.0, scene.roundness, self.colours[0], &smooth);
                let (colour, edge): (_, &dyn Fn(f64) -> f64) =
                    if is_lit { (colour, &smooth) } else { ([128.0; 3], &ring) };
                shape(centre, 0.3 + 0.4 * strength, 1.0, colour, edge);
            }
            Hover if cell == self.marked[0] => {
                shape(centre, 1.0, scene.roundness, mix(colour, WHITE, 0.05 + 0.15 * strength), &smooth);
            }
            _ => shape(centre, 1.0, scene.roundness, colour, &smooth),
        }
        if style == Cursor && cell == self.marked[0] {
            shape(centre, 0.5 + 0.3 * strength, 1.0, ink, &|outside| (-2.0 * outside / half).clamp(0.0, 0.8));
        } else if style == Marks && self.marked.contains(&cell) {
            let edge: &dyn Fn(f64) -> f64 = if self.marked.len().is_multiple_of(2) { &ring } else { &smooth };
            shape(centre, 0.25 + 0.45 * strength, 1.0, ink, edge);
        }
    }
}

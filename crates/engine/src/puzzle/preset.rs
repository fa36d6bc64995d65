//! The well-known puzzles, as one table.

use std::str::FromStr;

use super::{Board, Goal, Only, Rules, RulesBuilder, Shape, Stencil};
use crate::error::{Error, ErrorExt, Result};

/// A well-known puzzle: its rules, its size and its goal.
///
/// ```
/// use fliptile::Preset;
///
/// let preset: Preset = "2000".parse()?;
/// assert_eq!(preset.rules().states(), 3);
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    name: &'static str,
    description: &'static str,
    rules: fn() -> RulesBuilder,
    goal: fn() -> Goal,
}

const fn preset(name: &'static str, description: &'static str, rules: fn() -> RulesBuilder) -> Preset {
    Preset { name, description, rules, goal: || Goal::Off }
}

const PRESETS: &[Preset] = &[
    preset("classic", "Lights Out: 5 x 5", || Rules::grid(5, 5)),
    preset("mini", "Mini Lights Out: a 4 x 4 torus", || Rules::grid(4, 4).wrap()),
    preset("2000", "Lights Out 2000: 5 x 5, three states", || Rules::grid(5, 5).states(3)),
    preset("deluxe", "Lights Out Deluxe: 6 x 6", || Rules::grid(6, 6)),
    preset("deluxe-x", "Lights Out Deluxe: 6 x 6, diagonal neighbours", || {
        Rules::grid(6, 6).stencil(Stencil::X)
    }),
    preset("deluxe-lit", "Lights Out Deluxe: 6 x 6, only lit cells can be pressed", || {
        Rules::grid(6, 6).only(Only::Lit)
    }),
    preset("deluxe-toggle", "Lights Out Deluxe: 6 x 6, press lit and unlit cells in turn", || {
        Rules::grid(6, 6).only(Only::Alternate)
    }),
    preset("cube", "Lights Out Cube: six 3 x 3 faces", cube),
    preset("merlin", "Merlin's Magic Square: 3 x 3, light all but the centre", merlin).towards(ring),
    preset("xl25-knight", "XL-25: 5 x 5, knight's moves, light all", || {
        Rules::grid(5, 5).stencil(Stencil::KNIGHT)
    })
    .towards(|| Goal::On),
    preset("orbix", "Orbix: 12 lights on an icosahedron, neighbours only, light all", orbix)
        .towards(|| Goal::On),
    preset("alien-tiles", "Alien Tiles: 7 x 7, row and column, four states", || {
        Rules::grid(7, 7).stencil(Stencil::ROOK).states(4)
    }),
    preset("arrow-hard", "Arrow puzzle: a hexagon of 37 cells, two states", hexagon),
    preset("arrow-expert", "Arrow puzzle: a hexagon of 37 cells, six states", || hexagon().states(6)),
];

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        PRESETS
    }

    /// The name that it parses from.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is, in one line.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        (self.rules)().build().expect("every preset is valid")
    }

    /// Its goal.
    pub fn goal(&self) -> Goal {
        (self.goal)()
    }

    const fn towards(self, goal: fn() -> Goal) -> Self {
        Self { goal, ..self }
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())).copied().ok_or_else(
            || {
                let names: Vec<&str> = PRESETS.iter().map(Self::name).collect();
                Error::invalid(format!("there is no preset named {name:?}"))
                    .with_help(format!("the presets are {}", names.join(", ")))
            },
        )
    }
}

fn merlin() -> RulesBuilder {
    let buttons: [&[usize]; 9] = [
        &[0, 1, 3, 4],
        &[0, 1, 2],
        &[1, 2, 4, 5],
        &[0, 3, 6],
        &[1, 3, 4, 5, 7],
        &[2, 5, 8],
        &[3, 4, 6, 7],
        &[6, 7, 8],
        &[4, 5, 7, 8],
    ];
    Rules::custom(Shape::grid(3, 3), buttons.map(<[usize]>::to_vec))
}

fn ring() -> Goal {
    Goal::Board(Board::new(Shape::grid(3, 3), [1, 1, 1, 1, 0, 1, 1, 1, 1]).expect("nine values fill 3 x 3"))
}

/// Vertex 0 is the top, 1 to 5 the upper ring, 6 to 10 the lower ring and 11 the bottom. Vertex 6
/// lies below the edge from 1 to 2.
fn orbix() -> RulesBuilder {
    let mut buttons = vec![Vec::new(); 12];
    for step in 0..5 {
        let (upper, lower, next) = (1 + step, 6 + step, (step + 1) % 5);
        for (a, b) in
            [(0, upper), (upper, 1 + next), (upper, lower), (lower, 1 + next), (lower, 6 + next), (lower, 11)]
        {
            buttons[a].push(b);
            buttons[b].push(a);
        }
    }
    Rules::custom(Shape::List(12), buttons)
}

fn hexagon() -> RulesBuilder {
    let position = |row: isize, across: isize| [row, across, 0];
    by_distance(Shape::Hexagon, position, |[down, across, _]| down <= 1 && down + across <= 2)
}

/// Cells lie at -2, 0 and 2 along a face, and faces at -3 and 3. So neighbours are two steps apart,
/// within a face and over an edge alike.
fn cube() -> RulesBuilder {
    let position = |row: isize, across: isize| {
        let (x, y) = (across % 6 - 2, 2 * (row % 3) - 2);
        match (row / 3, across / 6) {
            (0, _) => [x, -3, y],
            (2, _) => [x, 3, -y],
            (_, 0) => [-3, y, x],
            (_, 1) => [x, y, 3],
            (_, 2) => [3, y, -x],
            _ => [-x, y, -3],
        }
    };
    by_distance(Shape::Cube, position, |[x, y, z]| x + y + z <= 2)
}

/// Wires each button to the cells near it. `position` places a cell in space from its row and the
/// half cells to its left in the drawing; `near` judges the distances along the three axes.
fn by_distance(
    shape: Shape,
    position: impl Fn(isize, isize) -> [isize; 3],
    near: impl Fn([usize; 3]) -> bool,
) -> RulesBuilder {
    let drawn = (0..shape.places()).map(|place| shape.row_and_column(place));
    let positions: Vec<[isize; 3]> = drawn
        .map(|(row, column)| position(row as isize, (shape.indent(row) + 2 * column) as isize))
        .collect();
    let buttons = positions.iter().map(|button| {
        let is_near =
            |&cell: &usize| near([0, 1, 2].map(|axis| button[axis].abs_diff(positions[cell][axis])));
        (0..positions.len()).filter(is_near).collect::<Vec<_>>()
    });
    Rules::custom(shape, buttons)
}

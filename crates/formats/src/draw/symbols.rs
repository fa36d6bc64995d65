//! How a cell, a press and the like look. Nothing depends on colour: a lit cell is light, a state is a
//! number, a press is a ring, and a cell that an obstruction counts has a diamond.

use super::figure::{Anchor, Colour, Figure, Form, Point, TextSize, around};

pub(super) const INK: Colour = [32, 34, 44];
pub(super) const FAINT: Colour = [104, 106, 116];
const WHITE: Colour = [255, 255, 255];
const OFF: Colour = [58, 66, 92];
/// The states above 0 run from the first of these to the second.
const LIT: [Colour; 2] = [[206, 216, 228], [255, 205, 80]];
const KNOB: Colour = [226, 224, 218];
const CHANGE: Colour = [22, 120, 104];

/// From one cell's centre to the next.
pub(super) const PITCH: f32 = 48.0;
/// The height of an equilateral triangle, as a share of its side.
pub(super) const HEXAGON_ROW: f32 = 0.866;
/// From a cell's centre to a side.
const HALF_SIDE: f32 = PITCH / 2.0 - 2.0;
/// From a corner to the middle of a sign in it, across and down.
const SIGN_INSET: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) enum Outline {
    Square,
    Hexagon,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Press,
    Weight,
}

/// A cell or a knob that has been drawn, on which more can be.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    centre: Point,
    /// How far across and down from the centre its corners are.
    reach: f32,
    is_dark: bool,
}

impl Tile {
    pub fn cell(figure: &mut Figure, centre: Point, outline: Outline, state: u8, states: u8) -> Self {
        let form = match outline {
            Outline::Hexagon => Form::Polygon(around(centre, HALF_SIDE / HEXAGON_ROW, 6)),
            Outline::Square => square(centre),
        };
        let share = f32::from(state) / f32::from(states - 1);
        let blend = |at: usize| f32::from(LIT[0][at]) * (1.0 - share) + f32::from(LIT[1][at]) * share;
        figure.fill(form, if state == 0 { OFF } else { [0, 1, 2].map(|at| blend(at).round() as u8) });
        let reach = match outline {
            Outline::Square => HALF_SIDE,
            Outline::Hexagon => HALF_SIDE - 3.0,
        };
        Self { centre, reach, is_dark: state == 0 }
    }

    /// A button that has no cell of its own.
    pub fn knob(figure: &mut Figure, centre: Point) -> Self {
        figure.fill(Form::Circle { centre, radius: HALF_SIDE - 3.0 }, KNOB);
        Self { centre, reach: HALF_SIDE, is_dark: false }
    }

    /// What happens to a cell, if anything does. It is in none of the colours of a state.
    pub fn change(figure: &mut Figure, centre: Point, text: Option<String>) {
        figure.fill(square(centre), if text.is_some() { CHANGE } else { KNOB });
        text.into_iter().for_each(|text| figure.text(text, centre, TextSize::Normal, Anchor::Middle, WHITE));
    }

    /// Whether a state's name has room on a cell, within a ring.
    pub fn holds(name: &str) -> bool {
        TextSize::Small.width_of(name) <= PITCH / 2.0
    }

    /// A state's number or name.
    pub fn state(self, figure: &mut Figure, text: &str) {
        let size = if text.chars().count() > 2 { TextSize::Small } else { TextSize::Normal };
        figure.text(text, self.centre, size, Anchor::Middle, self.ink());
    }

    /// A ring or a diamond, and any badge, which says how often it counts or when it is pressed.
    pub fn mark(self, figure: &mut Figure, mark: Mark, badge: Option<String>) {
        let Self { centre, reach, is_dark } = self;
        let radius = if badge.is_some() { 14.0 } else { 11.0 };
        let (form, on_light, on_dark) = match mark {
            Mark::Press => (Form::Circle { centre, radius }, [16, 74, 196], [150, 214, 255]),
            Mark::Weight => (Form::Polygon(around(centre, radius + 3.0, 4)), [190, 24, 48], [255, 170, 176]),
        };
        figure.outline(form, if is_dark { on_dark } else { on_light }, 4.0);
        let Some(badge) = badge else { return };
        // It grows to the left, so that it stays on its cell.
        let (width, height) = (TextSize::Small.width_of(&badge) + 6.0, 14.0);
        let corner = (centre.0 + reach - width, centre.1 + reach - height);
        figure.fill(Form::Rectangle { corner, size: (width, height), rounding: height / 2.0 }, on_light);
        let middle = (corner.0 + width / 2.0, corner.1 + height / 2.0);
        figure.text(badge, middle, TextSize::Small, Anchor::Middle, WHITE);
    }

    /// A cross in the top left corner.
    pub fn broken(self, figure: &mut Figure) {
        const ARM: f32 = 4.5;
        let (x, y) = (self.centre.0 - self.reach + SIGN_INSET, self.centre.1 - self.reach + SIGN_INSET);
        for slope in [-ARM, ARM] {
            figure.outline(Form::line((x - ARM, y - slope), (x + ARM, y + slope)), self.ink(), 2.5);
        }
    }

    /// A question mark in the top right corner.
    pub fn ignored(self, figure: &mut Figure) {
        let at = (self.centre.0 + self.reach - SIGN_INSET, self.centre.1 - self.reach + SIGN_INSET);
        figure.text('?', at, TextSize::Normal, Anchor::Middle, self.ink());
    }

    /// A number in the bottom left corner.
    pub fn cost(self, figure: &mut Figure, cost: u16) {
        let at = (self.centre.0 - self.reach + SIGN_INSET / 2.0, self.centre.1 + self.reach - SIGN_INSET);
        figure.text(cost, at, TextSize::Small, Anchor::Start, self.ink());
    }

    fn ink(self) -> Colour {
        if self.is_dark { WHITE } else { INK }
    }
}

fn square(centre: Point) -> Form {
    let corner = (centre.0 - HALF_SIDE, centre.1 - HALF_SIDE);
    Form::Rectangle { corner, size: (2.0 * HALF_SIDE, 2.0 * HALF_SIDE), rounding: 7.0 }
}

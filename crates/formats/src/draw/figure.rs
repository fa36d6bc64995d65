//! A drawing as a list of plain shapes, in pixels from the top left. Later shapes cover earlier ones.

pub(super) type Colour = [u8; 3];
pub(super) type Point = (f32, f32);

pub(super) const PAPER: Colour = [251, 250, 247];
/// The paper that is left around the shapes.
pub(super) const MARGIN: f32 = 16.0;
/// The most bytes in a line of the key that is part of a paragraph.
const KEY_LINE: usize = 64;

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    /// With its width and height, and the radius of its corners.
    Rectangle {
        corner: Point,
        size: Point,
        rounding: f32,
    },
    Circle {
        centre: Point,
        radius: f32,
    },
    Polygon(Vec<Point>),
    /// A quadratic Bézier curve: its start, its control point and its end.
    Curve([Point; 3]),
    /// One line, whose middle is at the point's height.
    Text {
        text: String,
        at: Point,
        size: TextSize,
        anchor: Anchor,
    },
}

impl Form {
    /// A straight one.
    pub fn line(from: Point, to: Point) -> Self {
        Self::Curve([from, between(from, to, 0.5), to])
    }

    /// The same, so far right and down.
    pub fn moved(&self, (right, down): Point) -> Self {
        let mut form = self.clone();
        form.points().iter_mut().for_each(|point| *point = (point.0 + right, point.1 + down));
        form
    }

    /// The points that say where it is.
    pub fn points(&mut self) -> &mut [Point] {
        match self {
            Self::Rectangle { corner: point, .. }
            | Self::Circle { centre: point, .. }
            | Self::Text { at: point, .. } => std::slice::from_mut(point),
            Self::Polygon(points) => points,
            Self::Curve(points) => points,
        }
    }
}

/// The point at this share of the way from one to the other.
pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextSize {
    Small,
    Normal,
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) struct Item {
    pub form: Form,
    pub colour: Colour,
    /// The width of its outline. With none, it is filled.
    pub stroke: Option<f32>,
}

#[derive(Default)]
pub(super) struct Figure {
    pub items: Vec<Item>,
    /// What it shows, in a sentence.
    pub title: String,
    /// How far right and down the shapes reach.
    pub extent: Point,
}

impl Figure {
    /// The paper's width and height.
    pub fn size(&self) -> (u32, u32) {
        ((self.extent.0 + MARGIN).ceil() as u32, (self.extent.1 + MARGIN).ceil() as u32)
    }

    pub fn fill(&mut self, form: Form, colour: Colour) {
        self.add(Item { form, colour, stroke: None });
    }

    pub fn outline(&mut self, form: Form, colour: Colour, width: f32) {
        self.add(Item { form, colour, stroke: Some(width) });
    }

    pub fn text(&mut self, text: impl ToString, at: Point, size: TextSize, anchor: Anchor, colour: Colour) {
        self.fill(Form::Text { text: text.to_string(), at, size, anchor }, colour);
    }

    /// Draws all of another figure, moved right and down by so much.
    pub fn paste(&mut self, other: &Self, by: Point) {
        other.items.iter().for_each(|item| self.add(Item { form: item.form.moved(by), ..*item }));
    }

    fn add(&mut self, item: Item) {
        let farthest = |a: Point, b: Point| (a.0.max(b.0), a.1.max(b.1));
        let reach = match item.form {
            Form::Rectangle { corner, size, .. } => (corner.0 + size.0, corner.1 + size.1),
            Form::Circle { centre, radius } => (centre.0 + radius, centre.1 + radius),
            Form::Polygon(ref points) => points.iter().copied().fold((0.0, 0.0), farthest),
            Form::Curve([from, _, to]) => farthest(from, to),
            Form::Text { ref text, at, size, anchor } => {
                (at.0 + size.width_of(text) * (1.0 - anchor.share_before()), at.1 + size.pixels() / 2.0)
            }
        };
        self.extent = farthest(self.extent, reach);
        self.items.push(item);
    }
}

impl TextSize {
    pub fn pixels(self) -> f32 {
        match self {
            Self::Small => 12.0,
            Self::Normal => 15.0,
        }
    }

    /// A generous guess, since the viewer of an SVG chooses the font.
    pub fn width_of(self, text: &str) -> f32 {
        let ems = text.chars().map(|c| if c.is_ascii() && !c.is_ascii_uppercase() { 0.6 } else { 1.0 });
        ems.sum::<f32>() * self.pixels()
    }
}

impl Anchor {
    /// How much of the text lies left of its point.
    pub fn share_before(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// The corners of a regular polygon, clockwise from the top.
pub(super) fn around(centre: Point, radius: f32, corners: usize) -> Vec<Point> {
    let angles = (0..corners).map(|corner| corner as f32 * std::f32::consts::TAU / corners as f32);
    angles.map(|angle| (centre.0 + radius * angle.sin(), centre.1 - radius * angle.cos())).collect()
}

/// A paragraph as lines of a key.
pub(super) fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < KEY_LINE) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

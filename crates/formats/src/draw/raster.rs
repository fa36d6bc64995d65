//! Turns a figure into pixels, with tiny-skia and one built-in font.
//!
//! A board repeats a few shapes, so each is rasterised once, as a mask, and stamped wherever it stands.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Stroke, Transform};

use super::figure::{Colour, Figure, Form, Item, PAPER, Point, TextSize};

/// The pixels of [`Figure::size`], in reading order.
pub(super) fn pixels(figure: &Figure) -> Vec<Colour> {
    let (width, height) = figure.size();
    let mut pixels = [PAPER].repeat(width as usize * height as usize);
    let mut known: Vec<(_, Option<Stamp>)> = Vec::new();
    for Item { form, colour, stroke } in &figure.items {
        // Shapes that lie whole pixels apart cover them alike.
        let (x, y) = form.clone().points()[0];
        let shape = (form.moved((-x.floor(), -y.floor())), *stroke);
        let at = known.iter().position(|known| known.0 == shape).unwrap_or_else(|| {
            known.push((shape.clone(), Stamp::new(&shape.0, shape.1)));
            known.len() - 1
        });
        if let Some(stamp) = &known[at].1 {
            stamp.print(&mut pixels, width as i32, (x.floor() as i32, y.floor() as i32), *colour);
        }
    }
    pixels
}

/// Whether the font has every letter. It covers the Latin alphabets of Europe.
pub(super) fn can_show(text: &str) -> bool {
    text.chars().all(|letter| glyph(letter, TextSize::Normal).is_some())
}

/// How much of each pixel a shape covers, and where its top left corner is.
struct Stamp {
    cover: Mask,
    corner: (i32, i32),
}

impl Stamp {
    /// `None` if the shape is empty.
    fn new(form: &Form, stroke: Option<f32>) -> Option<Self> {
        if let Form::Text { ref text, at, size, anchor } = *form {
            return Self::of_text(text, at, size, anchor.share_before());
        }
        let path = area(form, stroke)?;
        let bounds = path.bounds().round_out()?;
        let (mut cover, corner) = (Mask::new(bounds.width(), bounds.height())?, (bounds.x(), bounds.y()));
        let to_corner = Transform::from_translate(-corner.0 as f32, -corner.1 as f32);
        cover.fill_path(&path, FillRule::Winding, true, to_corner);
        Some(Self { cover, corner })
    }

    fn of_text(text: &str, at: Point, size: TextSize, share_before: f32) -> Option<Self> {
        let glyphs = Vec::from_iter(text.chars().filter_map(|letter| glyph(letter, size)));
        // The font has one width.
        let (pitch, height) = (glyphs.first()?.width(), glyphs[0].height());
        let width = pitch * glyphs.len();
        let mut cover = Mask::new(width as u32, height as u32)?;
        for (glyph, left) in glyphs.iter().zip((0..).step_by(pitch)) {
            for (at, &share) in glyph.pixels().iter().enumerate() {
                cover.data_mut()[at / pitch * width + left + at % pitch] = share;
            }
        }
        let (left, top) = (at.0 - width as f32 * share_before, at.1 - height as f32 / 2.0);
        Some(Self { cover, corner: ((left + 0.5).floor() as i32, (top + 0.5).floor() as i32) })
    }

    /// Blends it into rows of this width, moved right and down by so much. What lies outside is cut off.
    fn print(&self, pixels: &mut [Colour], width: i32, (right, down): (i32, i32), colour: Colour) {
        let (left, top) = (self.corner.0 + right, self.corner.1 + down);
        let rows = pixels.chunks_exact_mut(width as usize).skip(top.max(0) as usize);
        let shares = self.cover.data().chunks_exact(self.cover.width() as usize).skip((-top).max(0) as usize);
        for (row, shares) in rows.zip(shares) {
            let row = row.iter_mut().skip(left.max(0) as usize);
            for (pixel, &share) in row.zip(shares.iter().skip((-left).max(0) as usize)) {
                let blend = |old: u8, new: u8| {
                    let sum = u16::from(old) * u16::from(u8::MAX - share) + u16::from(new) * u16::from(share);
                    ((sum + 127) / 255) as u8
                };
                match share {
                    0 => {}
                    u8::MAX => *pixel = colour,
                    _ => *pixel = std::array::from_fn(|channel| blend(pixel[channel], colour[channel])),
                }
            }
        }
    }
}

/// What a shape covers, or with a stroke what its outline does.
pub(super) fn area(form: &Form, stroke: Option<f32>) -> Option<Path> {
    let path = match *form {
        Form::Text { .. } => None,
        Form::Rectangle { corner, size, rounding } => rounded_rectangle(corner, size, rounding),
        Form::Circle { centre, radius } => PathBuilder::from_circle(centre.0, centre.1, radius),
        Form::Polygon(ref points) => polygon(points),
        Form::Curve([from, control, to]) => {
            let mut path = PathBuilder::new();
            path.move_to(from.0, from.1);
            path.quad_to(control.0, control.1, to.0, to.1);
            path.finish()
        }
    }?;
    let Some(width) = stroke else { return Some(path) };
    path.stroke(&Stroke { width, ..Stroke::default() }, 1.0)
}

fn polygon(points: &[Point]) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.0, first.1);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}

fn rounded_rectangle((left, top): Point, (width, height): Point, radius: f32) -> Option<Path> {
    let (right, bottom, mut path) = (left + width, top + height, PathBuilder::new());
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish()
}

fn glyph(letter: char, size: TextSize) -> Option<RasterizedChar> {
    // These are the heights of a line, which is about 4/3 of the font's size.
    let height = match size {
        TextSize::Small => RasterHeight::Size16,
        TextSize::Normal => RasterHeight::Size20,
    };
    get_raster(letter, FontWeight::Regular, height)
}

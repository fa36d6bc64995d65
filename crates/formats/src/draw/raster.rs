//! Turns a figure into pixels, with tiny-skia and one built-in font.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};
use tiny_skia::{Color, ColorU8, FillRule, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use super::figure::{Anchor, Colour, Figure, Form, Item, PAPER, Point, TextSize};

/// The pixels of [`Figure::size`], in reading order.
pub(super) fn pixels(figure: &Figure) -> Vec<Colour> {
    let (width, height) = figure.size();
    let mut pixmap = Pixmap::new(width, height).expect("only small puzzles are drawn, and none is empty");
    pixmap.fill(opaque(PAPER));
    figure.items.iter().for_each(|item| draw(&mut pixmap, item));
    pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

/// Whether the font has every letter. It covers the Latin alphabets of Europe.
pub(super) fn can_show(text: &str) -> bool {
    text.chars().all(|letter| glyph(letter, TextSize::Normal).is_some())
}

fn draw(pixmap: &mut Pixmap, item: &Item) {
    let path = match item.form {
        Form::Text { ref text, at, size, anchor } => {
            return write(pixmap, text, at, size, anchor, item.colour);
        }
        Form::Rectangle { corner, size, rounding } => rounded_rectangle(corner, size, rounding),
        Form::Circle { centre, radius } => PathBuilder::from_circle(centre.0, centre.1, radius),
        Form::Polygon(ref points) => polygon(points),
        Form::Curve([from, control, to]) => {
            let mut path = PathBuilder::new();
            path.move_to(from.0, from.1);
            path.quad_to(control.0, control.1, to.0, to.1);
            path.finish()
        }
    };
    let (Some(path), mut paint) = (path, Paint::default()) else { return };
    paint.set_color(opaque(item.colour));
    match item.stroke {
        Some(width) => pixmap.stroke_path(
            &path,
            &paint,
            &Stroke { width, ..Stroke::default() },
            Transform::identity(),
            None,
        ),
        None => pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
    }
}

fn opaque([red, green, blue]: Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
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

fn write(pixmap: &mut Pixmap, text: &str, at: Point, size: TextSize, anchor: Anchor, colour: Colour) {
    let glyphs: Vec<RasterizedChar> = text.chars().filter_map(|letter| glyph(letter, size)).collect();
    let width: usize = glyphs.iter().map(RasterizedChar::width).sum();
    let mut left = (at.0 - width as f32 * anchor.share_before()).round() as i32;
    for glyph in glyphs {
        let mut stamp = Pixmap::new(glyph.width() as u32, glyph.height() as u32).expect("no glyph is empty");
        for (pixel, &cover) in stamp.pixels_mut().iter_mut().zip(glyph.pixels()) {
            *pixel = ColorU8::from_rgba(colour[0], colour[1], colour[2], cover).premultiply();
        }
        let top = (at.1 - glyph.height() as f32 / 2.0).round() as i32;
        pixmap.draw_pixmap(left, top, stamp.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        left += glyph.width() as i32;
    }
}

use tiny_skia::{Color, FillRule, Paint, Pixmap, Transform};

use super::figure::{Colour, Form, PAPER};
use super::{answer, raster};
use crate::read::Reader;
use crate::solver::{Budget, Solver};

#[test]
fn stamps_give_the_pixels_of_drawing_each_shape_where_it_stands() {
    /// Edges are sampled four times a pixel, so rounding a coordinate may move a quarter of one.
    const MOST_DIFFERENCE: u8 = 64;
    let opaque = |[red, green, blue]: Colour| Color::from_rgba8(red, green, blue, u8::MAX);
    for text in [
        r#"{"version": 2, "lit": "7x9", "states": 3, "two_way": true, "broken": [[2, 2]]}"#,
        r#"{"preset": "arrow-expert", "lit": true}"#,
        r#"{"edges": [[1, 2], [2, 3], [3, 4], [4, 5], [5, 1], [1, 3]]}"#,
    ] {
        let puzzle = &Reader::new().read_text(text).unwrap().into_items()[0];
        let outcome = Solver::new(puzzle.rules()).solve_puzzle(puzzle, &Budget::any()).unwrap();
        let mut figure = answer::figure(puzzle, &outcome, raster::can_show);
        figure.items.retain(|item| !matches!(item.form, Form::Text { .. }));

        let mut plain = Pixmap::new(figure.size().0, figure.size().1).unwrap();
        plain.fill(opaque(PAPER));
        for item in &figure.items {
            let (path, mut paint) = (raster::area(&item.form, item.stroke).unwrap(), Paint::default());
            paint.set_color(opaque(item.colour));
            plain.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        for (stamped, plain) in raster::pixels(&figure).iter().zip(plain.data().chunks(4)) {
            assert!(stamped.iter().zip(plain).all(|(a, b)| a.abs_diff(*b) <= MOST_DIFFERENCE), "{text}");
        }
    }
}

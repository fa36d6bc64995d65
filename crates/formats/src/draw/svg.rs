//! Writes a drawing as SVG.

use std::io::Write;

use super::answer;
use super::figure::{Anchor, Colour, Figure, Form, Item, PAPER, Point};
use crate::error::{ErrorExt, Result};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::solver::Outcome;

/// Refuses, before any search, a puzzle that [`write_svg`] would refuse.
///
/// # Errors
/// If it has too many cells or buttons to draw.
pub fn check_svg_size(puzzle: &Puzzle) -> Result<()> {
    let places = puzzle.rules().shape().places().max(puzzle.rules().button_shape().places());
    limits::at_most(places as u64, limits::SVG_CELLS, "cells in an SVG drawing")
        .map_err(|error| error.with_help("write a .png instead"))
}

/// Draws the board with its presses, or with its obstruction. It can be read without colour.
///
/// # Errors
/// If the puzzle is too large to draw, or writing fails.
pub fn write_svg(mut out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    check_svg_size(puzzle)?;
    write_figure(&mut out, &answer::figure(puzzle, outcome, |_| true))
}

pub(super) fn write_figure(out: &mut dyn Write, figure: &Figure) -> Result<()> {
    let (width, height) = figure.size();
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">"#)?;
    writeln!(out, "<title>{}</title>", escaped(&figure.title))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="12" fill="{}"/>"#, hex(PAPER))?;
    figure.items.iter().try_for_each(|item| write_item(out, item))?;
    Ok(writeln!(out, "</svg>")?)
}

fn write_item(out: &mut dyn Write, item: &Item) -> std::io::Result<()> {
    let paint = match item.stroke {
        Some(width) => format!(r#"fill="none" stroke="{}" stroke-width="{width}""#, hex(item.colour)),
        None => format!(r#"fill="{}""#, hex(item.colour)),
    };
    match item.form {
        Form::Rectangle { corner, size, rounding } => {
            let ((x, y), (width, height)) = (rounded(corner), rounded(size));
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}" {paint}/>"#
            )
        }
        Form::Circle { centre, radius } => {
            let (x, y) = rounded(centre);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
        }
        Form::Polygon(ref points) => {
            let points = points.iter().copied().map(rounded).map(|(x, y)| format!("{x},{y}"));
            writeln!(out, r#"<polygon points="{}" {paint}/>"#, points.collect::<Vec<_>>().join(" "))
        }
        Form::Curve(points) => {
            let [from, control, to] = points.map(rounded).map(|(x, y)| format!("{x},{y}"));
            writeln!(out, r#"<path d="M{from} Q{control} {to}" {paint}/>"#)
        }
        Form::Text { ref text, at, size, anchor } => {
            /// Half the height of a digit, in ems.
            const TO_BASELINE: f32 = 0.36;
            let (size, text) = (size.pixels(), escaped(text));
            let (x, y) = rounded((at.0, at.1 + TO_BASELINE * size));
            let anchor = match anchor {
                Anchor::Start => "",
                Anchor::Middle => r#" text-anchor="middle""#,
                Anchor::End => r#" text-anchor="end""#,
            };
            writeln!(out, r#"<text x="{x}" y="{y}" font-size="{size}" {paint}{anchor}>{text}</text>"#)
        }
    }
}

/// To a tenth of a pixel, which keeps the file short.
fn rounded((x, y): Point) -> Point {
    ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Names have no control characters, which leaves two that XML forbids.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

//! Writes PNG: a drawing when the puzzle is small, and otherwise a pixel a button.
//!
//! Where the pixels are not plainly the presses, a text chunk holds those, so that the picture is
//! never misread when it is given back.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::figure::Figure;
use super::marks::{BOARD_KEYWORD, PRESSES_KEYWORD, SIGNATURE};
use super::{answer, raster};
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{BoardExt, Puzzle, ShapeExt};
use crate::solver::{Outcome, Solution};
use crate::write::{pbm, write_grid, write_states};

/// The longest side of a grid, and the longest list, that is drawn.
const DRAWN_SIDE: usize = 40;
const DRAWN_LIST: usize = 400;

/// Draws the board with its presses or its obstruction, if neither side is above 40. A larger
/// puzzle gets a pixel for each button, black if it is pressed (with more states, darker for more
/// presses), or a pixel for each cell of the obstruction.
///
/// # Errors
/// If writing fails.
pub fn write_png(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let is_small = |shape: Shape| match shape {
        Shape::Grid { rows, columns } => rows.max(columns) <= DRAWN_SIDE,
        _ => shape.places() <= DRAWN_LIST,
    };
    let drawn = is_small(puzzle.rules().shape()) && is_small(puzzle.rules().button_shape());
    let values = match outcome {
        Outcome::Solved(solution) => solution.presses().place_values(),
        Outcome::Impossible(obstruction) => obstruction.place_values(),
    };
    let mut texts = Vec::new();
    if drawn {
        texts.push((
            BOARD_KEYWORD,
            text(|out| write_states(out, puzzle.board(), puzzle.rules().states(), 0))?,
        ));
    }
    if puzzle.rules().is_ordered() {
        texts.push((PRESSES_KEYWORD, ordered_answer(outcome)));
    } else if drawn
        || outcome.solution().is_none()
        || values.bits().is_none()
        || matches!(values.shape(), Shape::List(_))
    {
        texts.push((PRESSES_KEYWORD, text(|out| write_grid(out, outcome))?));
    }
    let written = match drawn {
        true => write_drawing(out, &answer::figure(puzzle, outcome, raster::can_show), texts),
        false => write_pixels(out, values, texts),
    };
    written.map_err(|error| match error {
        EncodingError::IoError(error) => error.into(),
        other => Error::from(io::Error::other(other)),
    })
}

/// As JSON, with the buttons by number, since a text chunk holds only Latin-1.
fn ordered_answer(outcome: &Outcome) -> String {
    let Some(moves) = outcome.solution().and_then(Solution::moves) else {
        return r#"{"status":"impossible"}"#.into();
    };
    let numbers = Vec::from_iter(moves.iter().map(|one| (one.button as i32 + 1) * one.times()));
    format!(r#"{{"moves":{numbers:?}}}"#)
}

type Texts = Vec<(&'static str, String)>;

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| String::from_utf8_lossy(&bytes).into_owned())
}

fn start<W: Write>(
    out: W,
    (rows, columns): (usize, usize),
    colour: ColorType,
    depth: BitDepth,
    texts: Texts,
) -> Result<png::Writer<W>, EncodingError> {
    let mut encoder = Encoder::new(out, columns as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if depth == BitDepth::One {
        // Presses are much like noise, so effort on compressing them is wasted.
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
    } else {
        // The usual effort takes twice as long, and saves a drawing less than a tenth.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
    }
    texts.into_iter().try_for_each(|(keyword, text)| encoder.add_ztxt_chunk(keyword.into(), text))?;
    encoder.write_header()
}

fn write_drawing(out: impl Write, figure: &Figure, texts: Texts) -> Result<(), EncodingError> {
    let ((width, height), mut pixels) = (figure.size(), raster::pixels(figure));
    pixels[..SIGNATURE.len()].copy_from_slice(&SIGNATURE);
    let mut writer = start(out, (height as usize, width as usize), ColorType::Rgb, BitDepth::Eight, texts)?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()
}

fn write_pixels(out: impl Write, values: &PlaceValues, texts: Texts) -> Result<(), EncodingError> {
    let extent = values.shape().extent();
    let Some(bits) = values.bits() else {
        let sizes =
            || values.wide_values().map(|value| value.map_or(0, |value| u64::from(value.unsigned_abs())));
        let darkest = sizes().fold(1, u64::max);
        let greys: Vec<u8> = sizes().map(|size| (255 - 255 * size / darkest) as u8).collect();
        let mut writer = start(out, extent, ColorType::Grayscale, BitDepth::Eight, texts)?;
        writer.write_image_data(&greys)?;
        return writer.finish();
    };
    let mut writer = start(out, extent, ColorType::Grayscale, BitDepth::One, texts)?;
    let (mut stream, mut line) = (writer.stream_writer_with_size(1 << 16)?, Vec::new());
    for row in 0..bits.rows() {
        pbm::raw_row(bits, row, &mut line);
        line.iter_mut().for_each(|byte| *byte = !*byte);
        stream.write_all(&line)?;
    }
    stream.finish()?;
    writer.finish()
}

//! Reads a decoded picture as a screenshot.

use super::content::Shot;
use super::lit::Lit;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Board, Shape};
use crate::read::reading::Remark;
use crate::read::screenshot::Screenshot;
use crate::read::screenshot::colour::hex;
use crate::settings::Scale;

/// With no size given, a board that has no gaps is found only if it is as most games have it.
const USUAL_SIDE: usize = 5;

/// A decoded picture.
pub(super) struct Rgba {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Shot<'_> {
    pub(super) fn read(&self, picture: &Rgba, remarks: &mut Vec<Remark>) -> Result<Board> {
        let scale @ Scale { states, .. } = self.scale.unwrap_or(Scale { first: 0, states: 2 });
        let said = Lit::parse(self.on, states)?;
        let &Rgba { width, height, .. } = picture;
        let mut screenshot = Screenshot::new(width, height, picture.pixels.as_flattened())?;
        if let Some([x, y, width, height]) = self.crop {
            screenshot = screenshot.crop(x, y, width, height)?;
        }
        let lattice = match self.shape {
            None => screenshot.find_any_size(USUAL_SIDE, USUAL_SIDE)?,
            Some(Shape::Grid { rows, columns }) if rows <= height && columns <= width => {
                screenshot.find(rows, columns)?
            }
            Some(shape) => {
                let pixels = Shape::grid(height, width);
                let message = format!("the picture has {pixels} pixels, and cannot show a board of {shape}");
                return Err(Error::invalid(message));
            }
        };
        let classes = screenshot.classes(&lattice, states)?;
        let meanings = said.states(&classes, states)?;
        let cells = Vec::from_iter(classes.cells.iter().map(|&class| meanings[usize::from(class)]));

        let written = |&state: &u8| (u16::from(state) + u16::from(scale.first)).to_string();
        let between = if written(&(states - 1)).len() > 1 { " " } else { "" };
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(written)).join(between);
        let typed = Vec::from_iter(cells.chunks(lattice.columns()).map(row)).join("/");
        let meaning = |(&colour, state)| format!("{} is {}", hex(colour), written(state));
        let key = Vec::from_iter(classes.colours.iter().zip(&meanings).map(meaning)).join(", ");
        let [left, top, right, bottom] = lattice.bounds().map(|edge| edge.round() as usize);
        let place = format!("{left},{top},{},{}", right.min(width) - left, bottom.min(height) - top);
        remarks.push(Remark::new(format!("read this board at {place} in the screenshot: {typed} ({key})")));
        Board::from_bytes(lattice.shape(), cells)
    }
}

impl Rgba {
    /// The picture as a viewer shows it: by the Orientation in its Exif data, whatever else there is damaged.
    pub fn upright(self, exif: Option<&[u8]>) -> Self {
        let read = |data: &[u8]| {
            let fields = exif::Reader::new().continue_on_error(true).read_raw(data.to_vec());
            let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok()?;
            fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
        };
        let Some(orientation @ 2..=8) = exif.and_then(read) else { return self };
        let is_transposed = orientation >= 5;
        let (width, height) =
            if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let pixel = |at: usize| {
            let (x, y) = if is_transposed { (at / width, at % width) } else { (at % width, at / width) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.pixels[y * self.width + x]
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }
}

/// A pixel of grey or colour, with or without alpha.
pub(super) fn with_alpha<T: Copy>(samples: &[T], opaque: T) -> [T; 4] {
    match *samples {
        [grey] => [grey, grey, grey, opaque],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, opaque],
        _ => [samples[0], samples[1], samples[2], samples[3]],
    }
}

//! Reads PNG of every colour type and depth, with a cell for each pixel or as a screenshot.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Transformations};

use super::bitmap::{Bitmap, Samples};
use super::bits::push_raw_row;
use super::content::{Content, Shot};
use super::shot::{Rgba, with_alpha};
use crate::algebra::bits::{BitMatrix, words_for};
use crate::draw::marks::{PRESSES_KEYWORD, SIGNATURE};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{BoardExt, Shape, ShapeExt};
use crate::read::reading::Remark;
use crate::read::screenshot::Screenshot;
use crate::read::source::Source;
use crate::read::store;

/// Deflate cannot make more bytes than this out of one.
const BEST_COMPRESSION: u64 = 1032;

/// A large answer has no text to mark it as ours. It has a bit a pixel, and then, after the header and
/// the length of a chunk, a zlib stream of the fastest level, which few other programs choose.
const OUR_START: &[u8] = b"IDAT\x78\x01";
const HEADER_BYTES: usize = 37;

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// A drawing of ours is read from its text under `keyword`.
pub(in crate::read) fn read(
    mut input: Source,
    keyword: &str,
    shot: &Shot,
    remarks: &mut Vec<Remark>,
) -> Result<Content> {
    let file = input.read_whole(limits::HELD_BYTES, "the PNG file")?;
    let (mut reader, shape) = open(&file, Transformations::IDENTITY)?;
    if shot.crop.is_none() && memchr::memmem::find(&file, b"Fliptile ").is_some() {
        // A program that saves the picture again may move its text behind the pixels.
        reader.finish().map_err(damaged)?;
        if let Some(text) = stored_text(reader.info(), keyword)? {
            remarks.push(Remark::new("read the cells that are stored in this drawing, not its pixels"));
            return Ok(Content::Text(text));
        }
    }
    // Plain black and white stays at a bit a pixel. All else is expanded to samples of 8 or 16 bits.
    let info = reader.info();
    let is_packed =
        info.color_type == ColorType::Grayscale && info.bit_depth == BitDepth::One && info.trns.is_none();
    reader = open(&file, if is_packed { Transformations::IDENTITY } else { Transformations::EXPAND })?.0;
    let bytes = reader.output_buffer_size().unwrap_or(usize::MAX);
    limits::at_most(bytes as u64, limits::HELD_BYTES as u64, "bytes of pixels")?;
    let mut frame = vec![0; bytes];
    reader.next_frame(&mut frame).and_then(|_| reader.finish()).map_err(damaged)?;

    let is_screenshot =
        shot.crop.is_some() || matches!(shot.shape, Some(size @ Shape::Grid { .. }) if size != shape);
    if !is_screenshot && let Some(bitmap) = bitmap(&reader, &frame) {
        let is_ours = is_packed && file[HEADER_BYTES..].starts_with(OUR_START);
        return bitmap.read(shot, is_ours, remarks).map(Content::Pixels);
    }
    let picture = rgba(&reader, frame)?;
    if !is_screenshot && picture.pixels.starts_with(&SIGNATURE.map(|colour| with_alpha(&colour, u8::MAX))) {
        return Err(Error::invalid("this is a drawing of an answer, stripped of the cells that it carried")
            .with_help("give the board or the presses as text"));
    }
    if !is_screenshot && (shot.shape.is_some() || shot.scale.is_none()) {
        return Err(Error::invalid("a picture with a cell for each pixel has 2 colours, and this has more")
            .with_help("save it in black and white, or write the cells as text"));
    }
    Ok(Content::Pixels(shot.read(&picture, remarks)?.into_place_values()))
}

fn open(file: &[u8], transformations: Transformations) -> Result<(Reader<'_>, Shape)> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: limits::HELD_BYTES });
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(transformations);
    let shape = admit(decoder.read_header_info().map_err(damaged)?, file)?;
    Ok((decoder.read_info().map_err(damaged)?, shape))
}

fn rgba(reader: &Reader, frame: Vec<u8>) -> Result<Rgba> {
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let mut pixels = Vec::with_capacity(Screenshot::admit(width, height)?);
    match reader.output_color_type() {
        (kind, BitDepth::Eight) => {
            pixels.extend(frame.chunks_exact(kind.samples()).map(|pixel| with_alpha(pixel, u8::MAX)))
        }
        _ => frame.chunks(frame.len() / height).for_each(|row| {
            for_each_pixel(reader, row, |samples| pixels.push(samples.map(|sample| (sample >> 8) as u8)));
        }),
    }
    Ok(Rgba { width, height, pixels }.upright(reader.info().exif_metadata.as_deref()))
}

/// The picture, unless it has more than two colours.
fn bitmap(reader: &Reader, frame: &[u8]) -> Option<Bitmap> {
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let is_packed = reader.output_color_type().1 == BitDepth::One;
    let mut colours = if is_packed { vec![[0, 0, 0, u16::MAX], [u16::MAX; 4]] } else { Vec::new() };
    let (mut words, mut line) = (Vec::with_capacity(height * words_for(width)), Vec::new());
    for row in frame.chunks(frame.len() / height) {
        line.clear();
        if is_packed {
            line.extend(row);
            push_raw_row(&mut words, &mut line);
            continue;
        }
        for_each_pixel(reader, row, |colour| {
            if colours.len() < 3 && !colours.contains(&colour) {
                colours.push(colour);
            }
            line.push(u8::from(colour != colours[0]));
        });
        if colours.len() > 2 {
            return None;
        }
        words.extend(line.chunks(64).map(store::pack_word));
    }
    Some(Bitmap { bits: BitMatrix::from_words(height, width, words), colours })
}

/// All pixels that are wholly transparent are given as one colour.
fn for_each_pixel(reader: &Reader, row: &[u8], mut take: impl FnMut(Samples)) {
    let mut take = |samples: Samples| take(if samples[3] == 0 { [0; 4] } else { samples });
    let widen = |sample: u8| u16::from_be_bytes([sample; 2]);
    match reader.output_color_type() {
        (_, BitDepth::One) => (0..reader.info().width as usize)
            .for_each(|x| take(with_alpha(&[u16::from(row[x / 8] >> (7 - x % 8) & 1) * u16::MAX], u16::MAX))),
        (kind, BitDepth::Sixteen) => (row.as_chunks().0.chunks_exact(kind.samples()))
            .for_each(|pixel| take(with_alpha(pixel, [u8::MAX; 2]).map(u16::from_be_bytes))),
        (kind, _) => row.chunks(kind.samples()).for_each(|pixel| take(with_alpha(pixel, 255).map(widen))),
    }
}

/// Refuses, from the header alone, what is too large or cannot be in the file.
fn admit(header: &Info, file: &[u8]) -> Result<Shape> {
    let (width, height) = (u64::from(header.width), u64::from(header.height));
    if memchr::memmem::rfind(file, b"IEND").is_none() {
        return Err(cut_short());
    }
    let bytes = (width * height / 8).saturating_mul(header.bits_per_pixel() as u64);
    if bytes > BEST_COMPRESSION * file.len() as u64 {
        let message = format!(
            "the header promises {width} x {height} pixels, which a file of {} bytes cannot hold",
            file.len()
        );
        return Err(Error::invalid(message));
    }
    limits::at_most(width * height, limits::PNG_PIXELS, "pixels")
        .map_err(|error| error.with_help("a .pbm may be larger"))?;
    let shape = Shape::grid(height as usize, width as usize);
    shape.validate().map(|()| shape)
}

fn stored_text(info: &Info, keyword: &str) -> Result<Option<String>> {
    let stored = |keyword: &str| {
        let plain = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword);
        let packed = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword);
        let wide = info.utf8_text.iter().find(|chunk| chunk.keyword == keyword);
        let most = limits::HELD_BYTES / 4;
        let packed =
            packed.cloned().map(|mut z| z.decompress_text_with_limit(most).and_then(|()| z.get_text()));
        let wide = wide.cloned().map(|mut i| i.decompress_text_with_limit(most).and_then(|()| i.get_text()));
        plain.map(|chunk| Ok(chunk.text.clone())).or(packed).or(wide).map(|text| text.map_err(damaged))
    };
    match stored(keyword) {
        None if stored(PRESSES_KEYWORD).is_some() => {
            Err(Error::invalid("this is the picture of an answer, not of a board"))
        }
        text => text.transpose(),
    }
}

fn cut_short() -> Error {
    Error::invalid("the PNG file is cut short")
}

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => cut_short(),
        DecodingError::LimitsExceeded => Error::too_large("a row or a chunk of the PNG file is too large"),
        other => {
            Error::invalid(format!("the PNG file is damaged: {}", other.to_string().trim_end_matches('.')))
        }
    }
}

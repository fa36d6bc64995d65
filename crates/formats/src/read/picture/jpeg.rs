//! Reads JPEG, which is always a screenshot: it would blur a pixel a cell.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

use super::content::Shot;
use super::shot::{Rgba, with_alpha};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::Board;
use crate::read::reading::Remark;
use crate::read::screenshot::Screenshot;
use crate::read::source::Source;

/// A block of 8 x 8 pixels takes at least a bit.
const BEST_COMPRESSION: usize = 8 * 64;

pub(in crate::read) fn read(mut input: Source, shot: &Shot, remarks: &mut Vec<Remark>) -> Result<Board> {
    let file = input.read_whole(limits::HELD_BYTES, "the JPEG file")?;
    // Unless it is strict, the decoder paints what is missing in grey. The limit on size is ours.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&file[..]), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    if Screenshot::admit(width, height)? / BEST_COMPRESSION > file.len() {
        return Err(damaged(DecodeErrors::ExhaustedData));
    }
    let samples = decoder.decode().map_err(damaged)?;
    let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
    if samples.len() != width * height * channels {
        return Err(Error::invalid("the JPEG file is damaged: its pixels do not fit its header"));
    }
    let pixels = samples.chunks_exact(channels).map(|pixel| with_alpha(pixel, u8::MAX)).collect();
    shot.read(&Rgba { width, height, pixels }.upright(decoder.exif().map(Vec::as_slice)), remarks)
}

fn damaged(error: DecodeErrors) -> Error {
    if error.is_recoverable_eof() {
        return Error::invalid("the JPEG file is cut short");
    }
    let why = error.to_string().replace(char::is_control, " ");
    Error::invalid(format!("the JPEG file cannot be read: {}", why.trim())).with_help("save it as a .png")
}

//! The one place where bytes become text.
//!
//! ASCII passes as it is. The first other byte decides the encoding: by a byte order mark, as UTF-8 if
//! the rest of its line is that, and else as the code page that `chardetng` names.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::source::{CHUNK, Source};

/// Any text, read as UTF-8. What cannot be decoded becomes U+FFFD.
pub struct Text<'a> {
    /// For as long as the bytes are ASCII.
    ascii: Option<Source<'a>>,
    is_at_start: bool,
    decoded: Option<DecodeReaderBytes<Source<'a>, Vec<u8>>>,
}

impl<'a> Text<'a> {
    /// Reads nothing yet.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { ascii: Some(Source::new(input)), is_at_start: true, decoded: None }
    }
}

/// The text of these bytes.
pub(super) fn decoded(bytes: Source) -> Source {
    let guess = bytes.guess.clone();
    let mut text = Source::new(Text { ascii: Some(bytes), is_at_start: true, decoded: None });
    text.guess = guess;
    text
}

impl Read for Text<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if let Some(bytes) = &mut self.ascii {
            let held = bytes.fill_buf()?;
            if held.first().is_none_or(u8::is_ascii) {
                let ascii = Encoding::ascii_valid_up_to(&held[..held.len().min(into.len())]);
                self.is_at_start = false;
                return bytes.read(&mut into[..ascii]);
            }
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(Some(encoding_of(bytes, self.is_at_start)?));
            self.decoded = self.ascii.take().map(|bytes| decoder.build(bytes));
        }
        self.decoded.as_mut().map_or(Ok(0), |decoded| decoded.read(into))
    }
}

fn encoding_of(bytes: &mut Source, is_at_start: bool) -> io::Result<&'static Encoding> {
    let line = bytes.peek_line(0, CHUNK)?;
    if let Some((marked, _)) = Encoding::for_bom(line).filter(|_| is_at_start) {
        return Ok(marked);
    }
    // The look ahead may end inside a character.
    if str::from_utf8(line).err().is_none_or(|cut| cut.error_len().is_none() && line.len() == CHUNK) {
        return Ok(UTF_8);
    }
    let (mut detector, sample) = (EncodingDetector::new(Iso2022JpDetection::Deny), bytes.peek(CHUNK)?);
    detector.feed(sample, sample.len() < CHUNK);
    let code_page = detector.guess(None, Utf8Detection::Deny);
    bytes.guess.set(Some(code_page));
    Ok(code_page)
}

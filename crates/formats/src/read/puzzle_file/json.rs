//! JSON puzzle files, any number of them.

use serde_json::value::RawValue;

use super::keys::{self, Keys};
use crate::error::{Error, Result};
use crate::limits;
use crate::read::draft::{Draft, Parser};
use crate::read::json::Objects;
use crate::read::reading::Remark;
use crate::read::source::Source;

pub(in crate::read) struct JsonFiles<'a>(Objects<'a>);

impl<'a> JsonFiles<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self(Objects::new(input, limits::PUZZLE_BYTES))
    }

    /// The byte that starts the value that an error is about.
    fn find(&self, error: &Error) -> Option<usize> {
        let (is_key, path) = keys::fault(error)?;
        let (_, mut value) = self.0.entries().ok()?.into_iter().find(|(key, _)| is_key(key))?;
        for index in path {
            let items: Vec<&RawValue> = self.0.parse(value.get()).unwrap_or_default();
            value = items.get(index).unwrap_or(&value);
        }
        Some(self.0.offset(value.get()))
    }
}

impl Parser for JsonFiles<'_> {
    fn next(&mut self, _: &mut Vec<Remark>) -> Result<Option<Draft>> {
        if !self.0.advance()? {
            return Ok(None);
        }
        let (objects, mut keys) = (&self.0, Keys::new());
        for (key, value) in objects.entries()? {
            keys.take(&key, || objects.parse(value.get())).map_err(|error| match error.line() {
                None => objects.object.blame(objects.offset(value.get()), error),
                Some(_) => error,
            })?;
        }
        Ok(Some(Draft::stating(None, keys.stated)))
    }

    fn locate(&self, error: Error) -> Error {
        match self.find(&error) {
            Some(byte) => self.0.object.blame(byte, error),
            // In a pack, this at least tells which puzzle is meant.
            None => self.0.object.blame(0, error),
        }
    }
}

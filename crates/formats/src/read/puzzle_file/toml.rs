//! A TOML puzzle file.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{self, Keys};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::comments::{Passage, Uncommenter, parser_error};
use crate::read::draft::{Draft, Parser};
use crate::read::reading::Remark;
use crate::read::source::{self, Source};
use crate::settings::Value;

pub(in crate::read) struct TomlFile<'a> {
    /// Until it has been read.
    input: Option<Source<'a>>,
    file: Passage,
}

impl<'a> TomlFile<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self { input: Some(input), file: Passage::default() }
    }

    fn table(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.file.text).map(Spanned::into_inner).map_err(|error| {
            self.file.blame(error.span().map_or(0, |span| span.start), parser_error(error.message()))
        })
    }

    fn value(&self, value: &Spanned<DeValue>) -> Result<Value> {
        let converted = match value.get_ref() {
            DeValue::String(text) => Some(Value::Text(text.to_string())),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(Value::Number)
            }
            DeValue::Float(number) => number.as_str().parse().ok().and_then(Value::whole),
            DeValue::Boolean(yes) => Some((*yes).into()),
            DeValue::Array(items) => {
                Some(Value::List(items.iter().map(|item| self.value(item)).collect::<Result<_>>()?))
            }
            DeValue::Datetime(_) | DeValue::Table(_) => None,
        };
        let refusal = || Error::invalid("a whole number, a string or a list is wanted here");
        converted.ok_or_else(|| self.file.blame(value.span().start, refusal()))
    }

    /// The byte that starts the value that an error is about.
    fn find(&self, error: &Error) -> Option<usize> {
        let ((is_key, path), table) = (keys::fault(error)?, self.table().ok()?);
        let (_, value) = table.iter().find(|(key, _)| is_key(key.get_ref()))?;
        Some(
            path.into_iter()
                .fold(value, |value, index| value.get_ref().get(index).unwrap_or(value))
                .span()
                .start,
        )
    }
}

impl Parser for TomlFile<'_> {
    fn next(&mut self, _: &mut Vec<Remark>) -> Result<Option<Draft>> {
        let Some(mut input) = self.input.take() else { return Ok(None) };
        self.file.text = input.read_text(limits::TOML_BYTES, "the TOML puzzle file")?;
        let mut uncommenter = Uncommenter::default();
        let bytes = self.file.text.bytes().enumerate();
        let bytes =
            bytes.map(|(at, byte)| uncommenter.pass(byte).map_err(|error| self.file.blame(at, error)));
        self.file.text = source::into_text(bytes.collect::<Result<_>>()?);

        let (table, mut keys) = (self.table()?, Keys::new());
        let mut entries = Vec::from_iter(table.iter());
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            keys.take(key.get_ref(), || self.value(value)).map_err(|error| match error.line() {
                None => self.file.blame(key.span().start, error),
                Some(_) => error,
            })?;
        }
        Ok(Some(Draft::stating(None, keys.stated)))
    }

    fn locate(&self, error: Error) -> Error {
        match self.find(&error) {
            Some(byte) => self.file.blame(byte, error),
            None => error,
        }
    }
}

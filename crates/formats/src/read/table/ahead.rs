//! The rows that have been looked at, and not yet taken.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fields;
use super::records::Records;
use super::row::{Item, Row};
use crate::error::Result;

pub(in crate::read) struct Ahead<'a> {
    pub(super) records: Records<'a>,
    items: VecDeque<Item>,
}

impl<'a> Ahead<'a> {
    pub(super) fn new(records: Records<'a>) -> Self {
        Self { records, items: VecDeque::new() }
    }

    /// The item that comes after this many others.
    pub fn item(&mut self, index: usize) -> Result<Option<&Item>> {
        while self.items.len() <= index {
            match (self.records.next()?, self.items.back_mut()) {
                (None, _) => break,
                (Some(Item::Gap { has_fields }), Some(Item::Gap { has_fields: had })) => *had |= has_fields,
                (Some(item), _) => self.items.push_back(item),
            }
        }
        Ok(self.items.get(index))
    }

    /// Where the row stands that comes after this many other rows.
    pub(super) fn place_of(&mut self, mut rows: usize) -> Result<Option<usize>> {
        for index in 0.. {
            match self.item(index)? {
                None => break,
                Some(Item::Row(_)) if rows == 0 => return Ok(Some(index)),
                Some(Item::Row(_)) => rows -= 1,
                Some(_) => {}
            }
        }
        Ok(None)
    }

    /// That row itself.
    pub fn row(&mut self, rows: usize) -> Result<Option<&Row>> {
        Ok(self.place_of(rows)?.and_then(|index| self.items[index].as_row()))
    }

    /// The next rows, up to this many.
    pub fn window(&mut self, rows: usize) -> Result<Vec<&Row>> {
        self.place_of(rows - 1)?;
        Ok(self.items.iter().filter_map(Item::as_row).take(rows).collect())
    }

    pub fn pop(&mut self) -> Result<Option<Item>> {
        self.items.pop_front().map_or_else(|| self.records.next(), |item| Ok(Some(item)))
    }

    /// Gives back a row's buffer, to be filled again.
    pub fn recycle(&mut self, row: Row) {
        self.records.spare = row.text;
    }

    /// The words of the last comment or title above the first row. NumPy writes a heading so.
    pub fn noted_names(&self) -> Option<Arc<[String]>> {
        let comment = self.records.comment.as_ref()?.trim_start_matches(['#', '%', '/', ' ']);
        // Names that are aligned may have spaces in them.
        let comment = &*comment.replace("  ", "\t");
        let mut names = fields::cut(comment, fields::common_delimiter([comment].into_iter())).ok()?;
        names.retain(|name| !name.is_empty());
        Some(names.iter().map(|name| name.to_string()).collect())
    }
}

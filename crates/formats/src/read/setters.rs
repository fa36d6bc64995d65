//! The public side of [`Settings`]. It stands here since a value may be a text in one of the formats.

use std::io::Read;

use super::puzzle_file::Keys;
use super::reading::Remark;
use super::source::Source;
use super::stream::Puzzles;
use super::{assemble, sniff, text};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::settings::{Settings, Table, Value, Wiring};
use crate::wording::{Setting, SettingExt};

impl Settings {
    /// Gives any setting its value, and tells what was skipped or assumed in reading that.
    ///
    /// ```
    /// use fliptile::Setting;
    ///
    /// let mut settings = fliptile::Settings::default();
    /// for (name, text) in [("board", "2 1 3"), ("states", "3,4,5"), ("two-way", "")] {
    ///     settings.set(Setting::named(name).unwrap(), text)?;
    /// }
    /// settings.set(Setting::Steps, vec![vec![1, 2, 0], vec![-1, 1, 1]])?;
    /// assert_eq!(settings.to_puzzle(None)?.0.rules().modulus(), 60);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the setting cannot have that value. Whether it fits the others is found when something is read.
    pub fn set(&mut self, setting: Setting, value: impl Into<Value>) -> Result<Vec<Remark>> {
        self.set_all([(setting, value.into())])
    }

    /// As [`set`](Self::set) for each, in any order. One at a time, [`Setting::Header`] and [`Setting::Blank`]
    /// must come before the text of a graph or a table.
    ///
    /// # Errors
    /// As for `set`.
    pub fn set_all(&mut self, values: impl IntoIterator<Item = (Setting, Value)>) -> Result<Vec<Remark>> {
        let mut remarks = Vec::new();
        assemble::set(self, values.into_iter().collect(), &mut remarks).map(|()| remarks)
    }

    /// As [`set`](Self::set), with the text of a file, such as a graph, a table of steps or costs.
    ///
    /// # Errors
    /// As for `set`, and if reading fails.
    pub fn set_from(&mut self, setting: Setting, input: impl Read) -> Result<Vec<Remark>> {
        let mut source = text::decoded(Source::new(input));
        let (guess, mut remarks) = (source.guess.clone(), Vec::new());
        match setting {
            Setting::Costs => assemble::set_costs(self, source, &mut remarks)?,
            _ if setting.is_wiring_text() => assemble::set_wiring(self, setting, source, &mut remarks)?,
            _ => remarks = self.set(setting, source.read_text(limits::HELD_BYTES, "the text")?)?,
        }
        remarks.extend(guess.get().map(|encoding| Remark::guessed(encoding.name())));
        Ok(remarks)
    }

    /// Gives [`Setting::Steps`] a sparse table of so many buttons and cells. Each entry is a button and a cell,
    /// both from 0, and a step. Repeated entries add up.
    ///
    /// # Errors
    /// If the table is too large, an entry lies outside it, or the buttons have been given in another way.
    pub fn set_steps(
        &mut self,
        buttons: usize,
        cells: usize,
        entries: impl IntoIterator<Item = (usize, usize, i32)>,
    ) -> Result<()> {
        Table::sparse(buttons, cells, entries)
            .and_then(|table| self.set_wiring(Setting::Steps, Wiring::Table(table)))
            .map_err(|error| error.about(Setting::Steps, &[]))
    }

    /// As [`set_all`](Self::set_all), by the keys of a puzzle file: the settings' names, and a level's `name`,
    /// `par`, `solution` and `version`.
    ///
    /// # Errors
    /// As for [`set`](Self::set), and if a key is unknown or repeated.
    pub fn set_keys(
        &mut self,
        entries: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
    ) -> Result<Vec<Remark>> {
        let (mut keys, mut is_file) = (Keys::new(), false);
        for (key, value) in entries {
            // A file with a broken button has a version, and points at it as files do.
            is_file |= key.as_ref() == "version";
            keys.take(key.as_ref(), || Ok(value))?;
        }
        let Self { level, solution, .. } = keys.stated.settings;
        self.level.name = level.name.or(self.level.name.take());
        self.level.par = level.par.or(self.level.par);
        self.solution = solution.or(self.solution.take());
        let remarks = self.set_all(keys.stated.values)?;
        if is_file {
            self.name_broken_numbers();
        }
        Ok(remarks)
    }

    /// The names that the states have been given, if any.
    pub fn state_names(&self) -> Option<&[String]> {
        self.state_names.as_deref()
    }

    /// The one puzzle that these settings make of a text, or else by themselves; and what was skipped or assumed.
    /// A [`Reader`](super::Reader) takes files, and any number of puzzles.
    ///
    /// # Errors
    /// If the text is malformed or holds several puzzles, or the settings contradict it or each other.
    pub fn to_puzzle(&self, text: Option<&str>) -> Result<(Puzzle, Vec<Remark>)> {
        let Some(text) = text else {
            let mut remarks = Vec::new();
            return assemble::own_puzzle(self.clone(), &mut remarks).map(|puzzle| (puzzle, remarks));
        };
        self.check()?;
        let reading = Puzzles::new(sniff::open_text(Source::of(text))?, self)?.into_reading()?;
        match <[Puzzle; 1]>::try_from(reading.items) {
            Ok([puzzle]) => Ok((puzzle, reading.remarks)),
            Err(all) => {
                let error = Error::invalid(format!("the text holds {} boards, not one", all.len()));
                Err(error.about(Setting::Board, &[]))
            }
        }
    }
}

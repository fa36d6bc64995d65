//! The keys of a puzzle file: the settings, those of a level, and the format's version.

use crate::error::{Error, ErrorExt, Result};
use crate::read::draft::Stated;
use crate::settings::{Settings, Value, admit_name};
use crate::wording::{Setting, clipped};

/// The newest version of the format. The first had only `board`, `states`, `goal`, `buttons`, `edges`
/// and the names, and no key for its version.
const VERSION: i64 = 2;

const RECIPE: &str = "for a game's own JSON, docs/levels.md has a recipe for jq";

/// Gathers one file's keys.
pub(in crate::read) struct Keys {
    seen: Vec<String>,
    pub stated: Stated,
}

impl Keys {
    pub fn new() -> Self {
        Self { seen: Vec::new(), stated: Stated::new(Settings::default(), "the puzzle file") }
    }

    /// Takes a key. Its `value` is parsed only if the key is known, and such errors have their place already.
    pub fn take(&mut self, key: &str, value: impl FnOnce() -> Result<Value>) -> Result<()> {
        let name = key.replace('-', "_");
        if self.seen.contains(&name) {
            return Err(Error::invalid(format!("duplicate key {key:?}")));
        }
        let level = &mut self.stated.settings.level;
        match (Setting::named(key), key) {
            (Some(setting), _) => self.stated.values.push((setting, value()?)),
            (None, "version") => admit_version(&value()?)?,
            (None, "name") => level.name = given(value()?).map(|name| name.text()).transpose()?,
            (None, "par") => level.par = given(value()?).map(|par| as_par(&par)).transpose()?,
            (None, "solution") => self.stated.settings.solution = given(value()?),
            (None, _) => {
                let keys = Vec::from_iter(Setting::all().iter().map(|setting| setting.name())).join(", ");
                let error = Error::invalid(format!("unknown key {:?}", clipped(key)));
                let error = error.with_help(format!("the keys are {keys}, name, par, solution, version"));
                return Err(error.with_more_help(RECIPE));
            }
        }
        if key == "name" {
            self.stated.settings.level.name.iter().try_for_each(|name| admit_name(name))?;
        }
        self.seen.push(name);
        Ok(())
    }
}

/// The key whose value an error is about, and the index within each list below it.
pub(super) fn fault(error: &Error) -> Option<(impl Fn(&str) -> bool, Vec<usize>)> {
    let (setting, path) = error.fault()?;
    Some((move |key: &str| Setting::named(key) == Some(setting), path.into()))
}

fn given(value: Value) -> Option<Value> {
    (value != Value::Null).then_some(value)
}

fn as_par(par: &Value) -> Result<u64> {
    let number = par.number().and_then(|par| par.try_into().ok());
    number.ok_or_else(|| Error::invalid(format!("the par is a number of presses, not {par}")))
}

fn admit_version(version: &Value) -> Result<()> {
    if !version.number().is_some_and(|version| (1..=VERSION).contains(&version)) {
        let message =
            format!("this puzzle file has the version {version}, and only 1 to {VERSION} can be read");
        return Err(Error::invalid(message).with_help("it may need a newer fliptile").with_more_help(RECIPE));
    }
    Ok(())
}

//! The requests and the reports as TypeScript's types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::analyze::AnalyzeReport;
use super::check::CheckReport;
use super::error::ErrorReport;
use super::explain::{ExplainReport, Step};
use super::export::ExportReport;
use super::hint::HintReport;
use super::press::PressReport;
use super::request::Request;
use super::solve::Fields;
use crate::write::{LevelFile, PuzzleFile};

/// An `export type` for each request and report, and for all that they hold. A request has defaults, so any
/// `Partial` of it will do.
pub fn typescript() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    <(Fields, HintReport, CheckReport, PressReport, ExplainReport, AnalyzeReport)>::visit_generics(&mut all);
    <(Request, Step, LevelFile, PuzzleFile, ExportReport, ErrorReport)>::visit_generics(&mut all);
    Vec::from_iter(all.by_name.into_values()).join("\n")
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a path, and needs declaring.
        if T::output_path().is_none() {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), text).is_none() {
            T::visit_dependencies(self);
        }
    }
}

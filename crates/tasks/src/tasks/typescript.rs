//! The requests and the reports as TypeScript's types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::analyze::{AnalyzeReport, AnalyzeRequest};
use super::check::{CheckReport, CheckRequest};
use super::error::ErrorReport;
use super::explain::{ExplainReport, ExplainRequest, Step};
use super::generate::GenerateRequest;
use super::hint::HintReport;
use super::press::{PressReport, PressRequest};
use super::solve::{Fields, SolveRequest};
use crate::write::{LevelFile, PuzzleFile};

/// An `export type` for each request and report, and for all that they hold. A request has defaults, so any
/// `Partial` of it will do.
pub fn typescript() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    <(SolveRequest, Fields, HintReport)>::visit_generics(&mut all);
    <(CheckRequest, CheckReport, PressRequest, PressReport)>::visit_generics(&mut all);
    <(ExplainRequest, ExplainReport, Step)>::visit_generics(&mut all);
    <(AnalyzeRequest, AnalyzeReport)>::visit_generics(&mut all);
    <(GenerateRequest, LevelFile, PuzzleFile, ErrorReport)>::visit_generics(&mut all);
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

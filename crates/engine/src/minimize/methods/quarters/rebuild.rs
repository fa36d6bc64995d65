//! The stages of the quarters method, as a worker of a cluster rebuilds them.

use super::cover::Cover;
use super::list::{Lists, Scan};
use super::pairing::Pairing;
use super::split::Split;
use crate::algebra::simd::Backend;
use crate::minimize::jobs::Stage;
use crate::minimize::jobs::messages::ReceivedSpec;
use crate::minimize::terms::Terms;

pub(in crate::minimize) fn rebuild_scan(spec: ReceivedSpec, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let (terms, (cut, room)): (Terms, _) = (spec.problem()?, spec.details()?);
    work(&Scan::new(&Split::new(&terms)?, cut, room, Backend::best()));
    Some(())
}

pub(in crate::minimize) fn rebuild_pairs(spec: ReceivedSpec, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let (terms, cut): (Terms, i64) = spec.problem()?;
    let split = Split::new(&terms)?;
    let (pairing, lists) = (Pairing::new(&split), Lists::read(&split, cut, spec.findings));
    work(&Cover::with_tasks(&pairing, &lists, spec.details()?));
    Some(())
}

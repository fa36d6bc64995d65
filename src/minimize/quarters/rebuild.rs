//! The stages of the quarters method, as a worker of a cluster rebuilds them.

use super::list::{Lists, Scan};
use super::pairing::Pairing;
use super::plan::Plan;
use super::split::Split;
use crate::algebra::simd::Backend;
use crate::minimize::jobs::Stage;
use crate::minimize::jobs::messages::Ingredients;
use crate::minimize::terms::Terms;

pub(in crate::minimize) fn rebuild_scan(from: Ingredients, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let (terms, (cut, room)): (Terms, _) = (from.problem()?, from.details()?);
    work(&Scan::new(&Split::new(&terms)?, cut, room, Backend::best()));
    Some(())
}

pub(in crate::minimize) fn rebuild_pairs(from: Ingredients, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let (terms, cut): (Terms, i64) = from.problem()?;
    let split = Split::new(&terms)?;
    let (pairing, lists) = (Pairing::new(&split), Lists::read(&split, cut, from.findings));
    work(&Plan::with_tasks(&pairing, &lists, from.details()?));
    Some(())
}

//! Explaining, checking, analysing and generating, against slow and obvious searches.

mod analyze;
mod commands;
mod explain;
mod export;
mod first_rows;
mod generate;
#[path = "../engine/oracle/model/mod.rs"]
mod model;
mod order_and_costs;
mod packs;
mod slow;
mod tasks;
mod worst_case;

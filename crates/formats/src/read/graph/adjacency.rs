//! An adjacency matrix: any number but 0 is an edge.

use std::collections::HashMap;

use super::edges::Labelled;
use crate::error::{Error, ErrorExt, Result};
use crate::read::lines::Lines;
use crate::read::matrix_market::Header;
use crate::read::table::Sheet;
use crate::read::table::fields::{are_counted, are_distinct};
use crate::read::table::numbers::Numbers;
use crate::settings::distinct_names;
use crate::wording::{clipped, counted};

/// The table of a matrix. A row too many holds the vertices' labels.
pub(super) fn table(sheet: &mut Sheet) -> Result<Numbers> {
    let mut table = Numbers::read(sheet, true)?;
    let is_bare = table.column_names.is_none() && table.row_names.is_none() && sheet.header.is_none();
    let is_binary = table.rows.iter().flatten().all(|entry| entry.1 == 1.0);
    if is_bare
        && table.rows.len() == table.columns + 1
        && are_distinct(&table.first_fields)
        && (table.columns > 2 || is_binary)
    {
        table.rows.remove(0);
        table.lines.remove(0);
        table.column_names = Some(std::mem::take(&mut table.first_fields));
    }
    Ok(table)
}

/// Whether a small table is a matrix, and not as many edges.
pub(super) fn is_one(table: &Numbers) -> Result<bool> {
    let side = table.columns;
    let all =
        |test: &dyn Fn(usize, usize) -> bool| (0..side).all(|row| (0..side).all(|column| test(row, column)));
    let names_vertices = |rows: &Vec<String>| {
        table.column_names.iter().flatten().any(|name| rows.contains(name) && name.parse::<u64>().is_err())
    };
    if table.row_names.as_ref().is_some_and(names_vertices) {
        return Ok(true);
    } else if table.rows.len() != side || side == 1 {
        return Ok(side > 3 && table.column_names.is_none() && table.rows.len() > 1);
    }
    let is_symmetric = all(&|row, column| table.get(row, column) == table.get(column, row));
    let has_diagonal_of = |entry| (0..side).all(|at| table.get(at, at) == entry);
    // As edges, each of these would have a loop, a repeated edge, or a weight of 0.
    let is_one = side > 3
        || all(&|row, column| [0.0, 1.0].contains(&table.get(row, column)))
        || has_diagonal_of(0.0) && (is_symmetric || side == 3)
        || has_diagonal_of(1.0) && is_symmetric;
    if !is_one && is_symmetric && side == 3 {
        let help = "put the heading source target weight above edges, or 0 on a matrix's diagonal";
        return Err(table.first.unclear("whether this is a matrix, or three edges with weights", help));
    }
    Ok(is_one)
}

pub(super) fn read(table: Numbers) -> Result<Labelled> {
    let (rows, columns) = (table.rows.len(), table.columns);
    if rows != columns {
        let shape = format!("{} and {}", counted(rows, "row"), counted(columns, "column"));
        return Err(Error::invalid(format!("an adjacency matrix is square, but this has {shape}"))
            .at_line(table.lines[rows - 1]));
    }
    let numbered = table.rows.iter().zip(0..);
    let mut others = numbered.flat_map(|(entries, row)| entries.iter().filter(move |entry| entry.0 != row));
    if others.clone().count() == rows * (rows - 1)
        && others.next().is_some_and(|first| others.any(|entry| entry.1 != first.1))
    {
        let question = "whether some number stands for no edge, since only the diagonal has 0";
        return Err(table
            .first
            .unclear(question, "write 0 where there is no edge, and 1 where there is one"));
    }
    let mut vertices = Vec::from_iter(0..rows);
    if let (Some(rows), Some(columns)) = (&table.row_names, &table.column_names) {
        let by_name: HashMap<&String, usize> = columns.iter().zip(0..).collect();
        let named: Vec<Option<usize>> = rows.iter().map(|name| by_name.get(name).copied()).collect();
        // R and pandas number the rows of a frame whose columns alone have names.
        let is_number = |name: &String| name.parse::<i64>().is_ok();
        let are_numbered = are_counted(rows) && is_number(&rows[0]) && !columns.iter().any(is_number);
        match named.iter().position(Option::is_none) {
            None if are_distinct(rows) => vertices = named.into_iter().flatten().collect(),
            _ if are_numbered => {}
            at => {
                let (at, error) = (at.unwrap_or(0), "is not the name of one column of its own");
                return Err(Error::invalid(format!("the row {:?} {error}", clipped(&rows[at])))
                    .at_line(table.lines[at]));
            }
        }
    }
    let mut graph = Labelled::new(rows)?;
    for (row, vertex) in table.rows.iter().zip(vertices) {
        row.iter().try_for_each(|&(column, _)| graph.join(vertex, column))?;
    }
    graph.check_undirected()?;
    graph.labels = table.column_names.or(table.row_names).map(distinct_names).transpose()?;
    Ok(graph)
}

pub(super) fn read_matrix_market(lines: &mut Lines) -> Result<Labelled> {
    let header = Header::read(lines)?;
    if header.rows != header.columns {
        return Err(Error::invalid("an adjacency matrix is square, but this is not").at_line(header.line));
    }
    let mut graph = Labelled::new(header.rows).map_err(|error| error.at_line(header.line))?;
    header.entries(lines, |row, column, _| graph.join(row, column))?;
    if header.mirror.is_none() {
        graph.check_undirected()?;
    }
    Ok(graph)
}

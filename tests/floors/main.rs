//! What the compiler does not check of `docs/architecture.md`: within a crate too, imports point down and
//! form no circle.

mod imports;

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::Path;

use imports::{Graph, Module};

const CRATES: [&str; 6] = [
    "crates/base/src",
    "crates/engine/src",
    "crates/formats/src",
    "crates/tasks/src",
    "crates/contest/src",
    "src/bin/fliptile",
];

/// The modules of its own crate that a module must not use.
const STRANGERS: [(&str, &[&str]); 7] = [
    ("algebra", &["puzzle", "reduce", "minimize", "solver"]),
    ("puzzle", &["reduce", "minimize", "solver"]),
    ("reduce", &["minimize", "solver"]),
    ("minimize", &["puzzle", "reduce", "solver"]),
    ("settings", &["read", "write", "draw"]),
    ("write", &["read", "draw"]),
    ("draw", &["read"]),
];

/// Adds the files of a module. A file of tests is no part of the product.
fn add_sources(sources: &mut BTreeMap<Module, String>, folder: &Path, module: &[String]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        match name {
            "tests" => {}
            _ if path.is_dir() => add_sources(sources, &path, &child),
            _ if path.extension().is_none_or(|extension| extension != "rs") => {}
            "lib" | "main" | "mod" => drop(sources.insert(module.into(), fs::read_to_string(&path).unwrap())),
            _ => drop(sources.insert(child, fs::read_to_string(&path).unwrap())),
        }
    }
}

fn graph_of(folder: &str) -> Graph {
    let mut sources = BTreeMap::new();
    add_sources(&mut sources, &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &[]);
    imports::graph(&sources)
}

/// Each import of a stranger.
fn trespasses(graph: &Graph) -> Vec<String> {
    let mut found = Vec::new();
    for (file, used) in graph.iter().filter(|(file, _)| !file.is_empty()) {
        let strangers = STRANGERS.iter().find(|(top, _)| *top == file[0]).map_or(&[][..], |(_, them)| them);
        let is_barred = |top: &String| strangers.contains(&top.as_str());
        for other in used.iter().filter(|other| other.first().is_none_or(is_barred)) {
            found.push(format!("{} uses {}", file.join("::"), other.join("::")));
        }
    }
    found
}

/// The shortest circle through each file that lies on one, as `a > b > a`. Each is named once.
fn circles(graph: &Graph) -> Vec<String> {
    let through = |start: &Module| {
        let (mut paths, mut seen) = (VecDeque::from([vec![start]]), Vec::new());
        while let Some(path) = paths.pop_front() {
            for next in graph[path[path.len() - 1]].iter().filter(|&next| next >= start) {
                let longer = [&path[..], &[next]].concat();
                if next == start {
                    return Some(longer.iter().map(|file| file.join("::")).collect::<Vec<_>>().join(" > "));
                } else if !seen.contains(&next) {
                    seen.push(next);
                    paths.push_back(longer);
                }
            }
        }
        None
    };
    graph.keys().filter_map(through).collect()
}

#[test]
fn no_module_uses_one_above_it() {
    let found = CRATES.map(|folder| trespasses(&graph_of(folder))).concat();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let found = CRATES.map(|folder| circles(&graph_of(folder))).concat();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let with = |text: &str| {
        let files = [
            ("", "mod puzzle; mod solver; pub use solver::{Budget as Limit, Solver};"),
            ("solver", "mod budget; pub use budget::Budget; use crate::puzzle::Rules; pub struct Solver;"),
            ("solver::budget", "pub struct Budget;"),
            ("puzzle", "mod rules; pub use self::rules::Rules;"),
            ("puzzle::rules", text),
        ];
        let module = |path: &str| path.split_terminator("::").map(String::from).collect();
        imports::graph(&files.into_iter().map(|(path, text)| (module(path), text.to_owned())).collect())
    };
    for text in [
        "use crate::solver::Solver;",
        "use crate::{puzzle::{self}, solver::{self, Solver as S}};",
        "use super::super::solver::*;",
        "fn f<'a>(_: &'a str) { let _ = ('\"', '\\'', crate::Solver::new::<u8>()); }",
    ] {
        assert_eq!(trespasses(&with(text)), ["puzzle::rules uses solver"], "{text}");
        assert!(circles(&with(text)).contains(&"puzzle::rules > solver > puzzle::rules".into()), "{text}");
    }
    assert_eq!(trespasses(&with("type T = crate::Limit;")), ["puzzle::rules uses solver::budget"]);
    for text in [
        "// crate::Solver",
        r##"const S: [&str; 2] = ["\" crate::Solver", r#"" crate::Solver"#];"##,
        "#[cfg(test)] mod tests { fn f() {} use crate::Solver; }",
    ] {
        assert!(trespasses(&with(text)).is_empty() && circles(&with(text)).is_empty(), "{text}");
    }
}

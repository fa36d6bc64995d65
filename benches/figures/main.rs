//! The figures in `docs/figures.md`. Every answer is checked, and rivals run in the same process.
//!
//! `cargo bench` runs all but the `long:` proofs;
//! `cargo bench -- WORD` runs the measurements with that in their name.

mod boards;
mod growth;
mod hard;
mod learning;
mod light;
mod measure;
mod ordered;
mod proofs;
mod rectangles;
mod rivals;
mod rules;
mod streams;

use std::process::Command;

/// A name, and a function that measures and prints.
type Figure = (&'static str, fn());

fn main() {
    let figures = [
        rectangles::FIGURES,
        proofs::FIGURES,
        rules::FIGURES,
        hard::FIGURES,
        light::FIGURES,
        ordered::FIGURES,
        learning::FIGURES,
        streams::FIGURES,
        growth::FIGURES,
    ]
    .concat();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, wanted] = arguments.as_slice()
        && flag == "--only"
    {
        return figures.iter().filter(|(name, _)| name == wanted).for_each(|(_, run)| run());
    }
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let words: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, _) in figures.iter().filter(|(name, _)| {
        (words.is_empty() && !name.starts_with("long:")) || words.iter().any(|word| name.contains(*word))
    }) {
        println!("{name}");
        // A process for each, so that its peak of memory is its own.
        let status = Command::new(std::env::current_exe().unwrap()).args(["--only", name]).status().unwrap();
        assert!(status.success(), "{name} failed");
    }
}

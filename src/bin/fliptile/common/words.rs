//! Numbers, lists and paragraphs in running text.

use std::io::{self, Write};

use fliptile::SolutionCount;
pub use fliptile::tasks::words::{best, button, counted, presses, state, times};

/// A number of solutions, or for one that would fill lines, its size.
pub fn large(count: &SolutionCount) -> String {
    let digits = count.to_string();
    if digits.len() <= 30 { digits } else { format!("at least 10^{}", digits.len() - 1) }
}

/// Numbers in columns of this width, a space apart.
pub fn spaced(numbers: &[impl std::fmt::Display], width: usize) -> String {
    Vec::from_iter(numbers.iter().map(|number| format!("{number:>width$}"))).join(" ")
}

/// Breaks lines between words, to fit 80 columns.
pub fn paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let options =
        textwrap::Options::new(79).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}

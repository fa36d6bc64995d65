//! What one reading of a table takes for a value.

pub(in crate::read) trait Vocabulary {
    /// Whether a field could be a cell of the table's body.
    fn is_value(&self, field: &str) -> bool;

    /// Whether a line has more than values: a title, a heading, or a row's label.
    fn has_words(&self, line: &str) -> bool;

    /// The character that parts this line into rows, if it holds a whole table.
    fn row_separator(&self, line: &str, is_below_row: bool) -> Option<char>;

    /// Whether the table is one of names and numbers. Its lists may then hold words, its comments are
    /// never rows, and its rows may be named as its columns are.
    fn takes_names(&self) -> bool;

    /// Whether a character is a cell, whatever else it usually is.
    fn claims(&self, _: char) -> bool {
        false
    }

    /// Whether a word is known to be the name of a cell.
    fn is_name(&self, _word: &str) -> bool {
        false
    }

    /// A line in a form of the reading's own, as a plain row.
    fn rewritten(&self, _line: &str) -> Option<String> {
        None
    }
}

//! The tables of a text, a row at a time, without their titles, headings, labels and margins.

use std::rc::Rc;

use super::ahead::Ahead;
use super::body::Cutter;
use super::fields::{Fields, filled};
use super::head::{Finder, Head};
use super::records::Records;
use super::row::{Form, Item, Row};
use super::titles;
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::reading::Remark;
use crate::read::source::Source;
use crate::read::{doubt, foreign};
use crate::wording::{Setting, SettingExt, counted, phrase};

pub(in crate::read) struct Sheet<'a> {
    pub ahead: Ahead<'a>,
    vocabulary: Rc<dyn Vocabulary>,
    pub header: Option<bool>,
    /// Whether empty fields are values.
    has_blanks: bool,
    pub head: Head,
    /// Whether the head is that of the next row.
    is_started: bool,
    /// The row last taken.
    pub row: Row,
    /// The values of the table's first row, and whether empty fields follow them.
    first_row: Option<(usize, bool)>,
    /// Whether empty fields have been passed over in or beside this table.
    pub has_margins: bool,
    pub remarks: Vec<Remark>,
}

/// What follows a row.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Next {
    Row,
    Gap,
    /// A line that is no row of this table.
    Words,
    /// A slash or a bracket ends the table.
    End,
    Nothing,
}

impl<'a> Sheet<'a> {
    pub fn new(
        input: Source<'a>,
        vocabulary: Rc<dyn Vocabulary>,
        header: Option<bool>,
        has_blanks: bool,
    ) -> Self {
        Self {
            ahead: Ahead::new(Records::new(input, vocabulary.clone(), has_blanks)),
            vocabulary,
            header,
            has_blanks,
            head: Head::default(),
            is_started: false,
            row: Row::default(),
            first_row: None,
            has_margins: false,
            remarks: Vec::new(),
        }
    }

    fn cutter(&self) -> Cutter<'_> {
        Cutter { vocabulary: &*self.vocabulary, delimiter: self.head.delimiter, has_blanks: self.has_blanks }
    }

    /// Moves to the first row of a table, or else past any footers to the end. It says if there is a row.
    pub fn start(&mut self, is_sized: bool) -> Result<bool> {
        if self.is_started {
            return Ok(true);
        }
        (self.has_margins, self.first_row) = (false, None);
        self.skip_breaks()?;
        // After a table of values alone, a line that starts with a value starts another such.
        let is_plain = |row: &Row| !row.has_words && !row.text.starts_with([' ', '\t', ',', ';', '|', '"']);
        if self.row.line > 0
            && self.head.names.is_none()
            && self.is_bare()
            && self.ahead.row(0)?.is_some_and(is_plain)
        {
            (self.head.delimiter, self.is_started) = (None, true);
            return Ok(true);
        }
        let vocabulary = self.vocabulary.clone();
        let cutter = Cutter { vocabulary: &*vocabulary, ..self.cutter() };
        let Some(top) = (Finder { cutter, header: self.header, is_sized }).find(&mut self.ahead)? else {
            return self.skip_footers().map(|()| false);
        };
        let first = if top.lines > 0 { self.ahead.row(top.lines)?.map(|row| row.text.clone()) } else { None };
        for at in 0..top.lines {
            let line = self.pop_line()?.expect("it has been looked at");
            // Between spaces, a title may happen to have a word for each column.
            let is_sure = top.head.delimiter.is_some()
                || top.head.label.is_some()
                || !line.has_words
                || self.header.is_some()
                || titles::names_cells(&line.text, &*vocabulary);
            if top.heading != Some(at) || !is_sure && !vocabulary.takes_names() {
                self.skip_title(&line, first.as_deref().unwrap_or_default())?;
            } else if !vocabulary.takes_names() {
                foreign::admit_heading(&line.text).map_err(|error| line.blame(error))?;
                self.remarks
                    .push(Remark::skipped(Some(line.line), "the heading, and any labels of the rows"));
            }
        }
        self.skip_breaks()?;
        // A heading holds on over blank lines, for as long as the rows fit it.
        if top.heading.is_some() || top.lines > 0 || !self.fits_heading()? {
            self.head = top.head;
        }
        self.is_started = true;
        Ok(true)
    }

    /// Refuses any rows after those of a file's only table.
    pub fn admit_end(&mut self) -> Result<()> {
        let words = if self.next()? == Next::Words { self.ahead.row(0)?.cloned() } else { None };
        if !self.start(true)? {
            return Ok(());
        }
        self.take()?;
        Err(match words {
            Some(words) => words.error("this is no row of the table above, but more rows follow"),
            None => self.row.error("a second table starts here"),
        })
    }

    fn fits_heading(&mut self) -> Result<bool> {
        let Some(width) = self.head.names.as_ref().map(|names| self.head.first + names.len()) else {
            return Ok(false);
        };
        let Some(row) = self.ahead.row(0)?.filter(|row| row.form == Form::Line).cloned() else {
            return Ok(false);
        };
        Ok(self.cutter().cut(&row).is_ok_and(|fields| filled(&fields).end == width))
    }

    /// Passes over blank lines, and the marks between tables.
    pub fn skip_breaks(&mut self) -> Result<()> {
        while let Some(item @ (Item::Gap { .. } | Item::End)) = self.ahead.item(0)? {
            self.has_margins |= matches!(item, Item::Gap { has_fields: true });
            self.ahead.pop()?;
        }
        Ok(())
    }

    /// Passes over blank lines, and tells what follows them.
    pub fn skip_gaps(&mut self) -> Result<Next> {
        while self.next()? == Next::Gap {
            self.ahead.pop()?;
        }
        self.next()
    }

    /// The next line, whatever it holds.
    pub fn pop_line(&mut self) -> Result<Option<Row>> {
        self.skip_breaks()?;
        self.is_started = false;
        Ok(if let Some(Item::Row(row)) = self.ahead.pop()? { Some(row) } else { None })
    }

    /// Skips a line of words, unless it might be a row like this one.
    pub fn skip_title(&mut self, title: &Row, row: &str) -> Result<()> {
        let is_note = ["board", "note"].iter().any(|word| title.text.to_lowercase().starts_with(word));
        if self.row.line > 0 && doubt::is_board(&title.text) && !is_note {
            let help = phrase!["give a goal with ", Setting::Goal, ", in a file of its own"];
            return Err(title.unclear("whether another board follows, or something of the one above", help));
        }
        titles::admit(title, row, self.row.line > 0, &*self.vocabulary)?;
        if self.has_blanks && !row.contains(|c: char| !c.is_whitespace() && !",;|\"".contains(c)) {
            let help = "remove this line, and any row that only sets it off";
            return Err(title.unclear("whether the empty row beside this line is part of the board", help));
        }
        if self.row.line == 0 {
            self.ahead.records.comment = Some(title.text.clone());
        }
        self.remarks.push(Remark::title(title.line, &title.text));
        Ok(())
    }

    fn skip_footers(&mut self) -> Result<()> {
        let lines = self.ahead.window(limits::TITLES + 1)?;
        // With no row at all, it may be a file of another kind.
        for line in lines.iter().filter(|_| self.row.line == 0) {
            foreign::admit_title(&line.text).map_err(|error| line.blame(error))?;
        }
        if let Some(first) = lines.first().filter(|_| self.row.line == 0 || lines.len() > limits::TITLES) {
            return Err(first.error("there is no row of cells here: these lines are words"));
        }
        let last = self.row.text.clone();
        while let Some(line) = self.pop_line()? {
            self.skip_title(&line, &last)?;
            titles::admit_footer(&line, &last, &*self.vocabulary)?;
        }
        Ok(())
    }

    /// It waits for no more than one line.
    pub fn next(&mut self) -> Result<Next> {
        let row = match self.ahead.item(0)? {
            None => return Ok(Next::Nothing),
            Some(Item::End) => return Ok(Next::End),
            Some(&Item::Gap { has_fields }) => {
                self.has_margins |= has_fields;
                return Ok(Next::Gap);
            }
            Some(Item::Row(row)) if !row.has_words => return Ok(Next::Row),
            Some(Item::Row(_)) if self.head.label.is_none() => return Ok(Next::Words),
            Some(Item::Row(row)) => row.clone(),
        };
        let is_labelled =
            self.cutter().cut(&row).is_ok_and(|fields| self.cutter().label(&row, &fields).is_some());
        Ok(if is_labelled { Next::Row } else { Next::Words })
    }

    /// Takes the row that is next.
    pub fn take(&mut self) -> Result<()> {
        let row = self.pop_line()?.expect("a row is next");
        self.ahead.recycle(std::mem::replace(&mut self.row, row));
        Ok(())
    }

    /// Whether the rows have nothing but their values.
    pub fn is_bare(&self) -> bool {
        self.head.first == 0
            && self.head.label.is_none()
            && self.first_row.is_none_or(|(_, has_more)| !has_more)
    }

    /// The label and the values of the row last taken. None is empty, unless empty fields are values.
    pub fn values(&mut self) -> Result<(Option<String>, Fields<'_>)> {
        let (Self { row, head, .. }, has_blanks) = (&*self, self.has_blanks);
        let mut fields = self.cutter().cut(&self.row)?;
        let empty = |whose: &str| {
            let (off, hole) = (Setting::Blank.with("off"), Setting::Blank.with("hole"));
            let help = phrase!["say what every one stands for, in any margin too, with ", off, " or ", hole];
            row.error(format!("a cell of {whose} is empty")).with_help(help)
        };
        if fields.iter().take(head.margin).any(|field| !field.is_empty()) {
            return Err(empty("the first row"));
        }
        let label = match head.label.map(|at| fields.get(at).filter(|label| !label.is_empty())) {
            Some(None) => return Err(row.error("this row has no name, though the first row has")),
            label => label.flatten().map(|label| label.to_string()),
        };
        if let Some(last) = head.label.filter(|&at| at >= head.first && at + 1 == filled(&fields).end) {
            // It would swallow a value, as in `1,0,0 # red`.
            if fields[last].split_once(' ').is_some_and(|(start, _)| self.vocabulary.is_value(start)) {
                return Err(row.unclear(
                    "whether the name starts with the row's last value",
                    "put a separator before the name",
                ));
            }
            fields.truncate(last);
        }
        fields.drain(..head.first.min(fields.len()));
        let named =
            head.names.as_ref().map(Vec::len).filter(|_| head.delimiter.is_some() || head.label.is_some());
        let width = if has_blanks {
            named.unwrap_or(fields.len()).max(filled(&fields).end)
        } else {
            filled(&fields).end
        };
        let has_more = fields.len() > width;
        let (wanted, first_has_more) = self.first_row.unwrap_or((named.unwrap_or(width), has_more));
        if !has_blanks && (width < wanted && has_more || fields[..width].iter().any(|field| field.is_empty()))
        {
            return Err(empty("this row"));
        } else if width > wanted && first_has_more && named.is_none() {
            return Err(empty("the first row"));
        } else if let Some(named) = named.filter(|&named| named != width.min(fields.len())) {
            let (found, named) = (counted(width.min(fields.len()), "cell"), counted(named, "column"));
            return Err(row.error(format!("this row has {found}, but the heading names {named}")));
        }
        fields.truncate(width);
        self.has_margins |= named.is_none() && (has_more || head.margin > 0);
        self.first_row = Some((wanted, first_has_more));
        Ok((label, fields))
    }
}

/// The error for margins round a table that writes no 0, so that they may be its zeros.
pub(in crate::read) fn unclear_blanks(first: &Row) -> Error {
    let help = phrase![
        "if they are cells, write . in their place or give ",
        Setting::Blank.with("off"),
        "; if not, remove them"
    ];
    first.unclear("whether the empty fields are margins or cells, since no cell is written as off", help)
}

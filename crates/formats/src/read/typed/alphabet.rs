//! What the symbols of a text mean, which may be known only when all have been seen.
//!
//! Each symbol gets a code when it first appears, and boards are stored as codes. A text of two
//! symbols so takes a bit a cell, whichever turns out to be lit.

use super::cells::Symbol;
use super::options::Options;
use crate::error::{Error, ErrorExt, Result};
use crate::read::doubt::{either, unclear};
use crate::read::table::Row;
use crate::settings::{Blank, state_names};
use crate::wording::{Setting, SettingExt, phrase};

pub(super) struct Alphabet {
    options: Options,
    /// By code: the symbol, and its first row.
    seen: Vec<(Symbol, Row)>,
    /// The code of each ASCII character that has been seen as a cell.
    by_byte: [u8; 256],
    has_off: bool,
}

pub(super) struct Meanings {
    /// The state that each code stands for; `None` for a hole.
    pub values: Vec<Option<u8>>,
    /// The code of a cell that does not matter.
    pub wildcard: Option<u8>,
}

const DOT: Symbol = Symbol::Mark('.');
const QUERY: Symbol = Symbol::Mark('?');

const UNSEEN: u8 = u8::MAX;

impl Alphabet {
    pub fn new(options: Options) -> Self {
        // Where every state has a name, no space can be standing for one.
        Self { has_off: options.state_names.is_some(), options, seen: Vec::new(), by_byte: [UNSEEN; 256] }
    }

    /// How many codes there are.
    pub fn len(&self) -> usize {
        self.seen.len()
    }

    /// Whether some symbol so far stands for a cell that is off.
    pub fn has_off(&self) -> bool {
        self.has_off
    }

    /// The same, of symbols other than an empty field.
    pub fn writes_off(&self) -> bool {
        self.symbols().any(|symbol| self.is_off(symbol))
    }

    /// Whether a state is written as a mark. A hole and a goal's `?` are no states.
    pub fn has_marks(&self) -> bool {
        self.symbols().any(is_mark)
    }

    pub fn code(&self, symbol: Symbol) -> Option<u8> {
        self.seen.iter().position(|&(seen, _)| seen == symbol).map(|code| code as u8)
    }

    fn is_off(&self, symbol: Symbol) -> bool {
        match (&self.options.on, folded(symbol)) {
            (Some(on), _) => !is_named_in_any_case(symbol, on),
            (None, Symbol::Number(number)) => number == u32::from(self.options.scale().first),
            (None, Symbol::Named(state)) => state == 0,
            (None, other) => [DOT, Symbol::Mark('w'), Symbol::Word(false)].contains(&other),
        }
    }

    /// Whether no symbol still to come could change what those so far mean, or mend them.
    pub fn is_settled(&self) -> bool {
        match (&self.options.on, &self.distinct()[..]) {
            (Some(on), [only]) => {
                self.symbols().any(|symbol| is_named(symbol, on)) && self.has_no_stand_in()
                    || self.is_surely_off(*only, on)
            }
            (Some(on), _) => {
                self.symbols().any(|symbol| is_named(symbol, on)) || self.symbols().next().is_none()
            }
            // One mark alone may be lit beside dots, or off beside its like, as `w` is.
            (None, &[only @ Symbol::Mark(_)]) => [DOT, Symbol::Mark('b')].contains(&folded(only)),
            (None, _) => true,
        }
    }

    /// Whether a symbol is off though nothing lit is there to show that `on` is meant for this text.
    fn is_surely_off(&self, symbol: Symbol, on: &str) -> bool {
        let is_lit_digit =
            matches!(symbol, Symbol::Number(1..)) && !on.contains(|c: char| c.is_ascii_digit());
        !is_named_in_any_case(symbol, on) && !is_lit_digit
    }

    /// Whether `_` cannot be standing for off, as it does in `#_#`.
    fn has_no_stand_in(&self) -> bool {
        let has_hole = self.code(Symbol::Hole).is_some() && self.options.blank.is_none();
        self.has_off || !has_hole || !self.has_marks() || !self.symbols().all(is_mark)
    }

    /// The fast way, for a row of `width` known characters, with one separator between them or none.
    pub fn encode_plain(&self, text: &str, width: usize, codes: &mut Vec<u8>) -> bool {
        let byte = |(symbol, ..): &(Symbol, Row)| character(*symbol).filter(char::is_ascii).map(|c| c as u8);
        if let [first, second] = &self.seen[..]
            && let (Some(zero), Some(one)) = (byte(first), byte(second))
        {
            // Comparisons become vector instructions, which a table's look-ups do not.
            let code = |byte| if byte == zero || byte == one { u8::from(byte == one) } else { UNSEEN };
            return self.encode_bytes(text, width, codes, code);
        }
        self.encode_bytes(text, width, codes, |byte| self.by_byte[usize::from(byte)])
    }

    fn encode_bytes(&self, text: &str, width: usize, codes: &mut Vec<u8>, code: impl Fn(u8) -> u8) -> bool {
        let text = text.as_bytes().trim_ascii_end();
        let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        codes.clear();
        // Letters run together may spell a word, and digits around a dot a number.
        if text.len() == width && (width == 1 || !self.options.written_apart() && self.never_a_word(text)) {
            codes.extend(text.iter().map(|&byte| code(byte)));
        } else if width > 1
            && text.len() == 2 * width - 1
            && b" ,;\t".contains(&text[1])
            && code(text[1]) == UNSEEN
        {
            let (pairs, last) = text.as_chunks();
            codes.extend(
                pairs.iter().map(|&[cell, separator]| if separator == text[1] { code(cell) } else { UNSEEN }),
            );
            codes.push(code(last[0]));
        }
        !codes.is_empty() && !codes.contains(&UNSEEN)
    }

    fn never_a_word(&self, text: &[u8]) -> bool {
        text.len() > 40
            || text.iter().all(|byte| byte.is_ascii_digit() || b"bwBW#_".contains(byte))
            || !text.iter().any(u8::is_ascii_alphanumeric)
    }

    pub fn encode(&mut self, symbols: &[Symbol], row: &Row, codes: &mut Vec<u8>) -> Result<()> {
        for &symbol in symbols {
            let by_byte =
                character(symbol).filter(char::is_ascii).map_or(UNSEEN, |c| self.by_byte[c as usize]);
            codes.push(match (by_byte != UNSEEN).then_some(by_byte).or_else(|| self.code(symbol)) {
                Some(code) => code,
                None => self.add(symbol, row)?,
            });
        }
        Ok(())
    }

    fn add(&mut self, symbol: Symbol, row: &Row) -> Result<u8> {
        if let Some(names) = &self.options.state_names
            && !matches!(symbol, Symbol::Named(_) | Symbol::Hole | Symbol::Blank)
            && !self.is_wildcard(symbol)
        {
            return Err(row.blame(state_names::refuse(names, format!("this row has {symbol}"))));
        }
        match symbol {
            Symbol::Number(value) if !self.options.admits(value) => {
                let error = self.options.scale().refuse(format!("this row has {value}"), Some(value.into()));
                return Err(row.blame(error));
            }
            Symbol::Mark(mark) if mark.is_control() => {
                return Err(row.error(format!("this row has the control character {mark:?}")));
            }
            _ => {}
        }
        let code = u8::try_from(self.seen.len())
            .map_err(|_| row.error("the text has more than 256 different symbols"))?;
        self.seen.push((symbol, row.excerpt()));
        if let Some(character) = character(symbol).filter(char::is_ascii) {
            self.by_byte[character as usize] = code;
        }
        self.has_off |= symbol == Symbol::Blank || self.writes_off();
        // No later row can mend three symbols that do not go together.
        if self.options.on.is_none() && self.distinct().len() > 2 {
            self.by_convention()?;
        }
        Ok(code)
    }

    pub fn meanings(&self) -> Result<Meanings> {
        if !self.has_no_stand_in() {
            let help = "if it is off, write . for it; if not, write 1 for lit";
            return Err(
                self.blame(Symbol::Hole, unclear("whether '_' is a hole or a cell that is off", help))
            );
        }
        let values =
            self.options.on.as_ref().map_or_else(|| self.by_convention(), |on| self.by_choice(on))?;
        Ok(Meanings { values, wildcard: self.code(QUERY).filter(|_| self.is_wildcard(QUERY)) })
    }

    fn is_wildcard(&self, symbol: Symbol) -> bool {
        symbol == QUERY && self.options.wildcards && !self.options.lights('?')
    }

    /// The symbols whose meaning is to be found.
    fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let seen = self.seen.iter().map(|seen| seen.0);
        seen.filter(|&symbol| !matches!(symbol, Symbol::Hole | Symbol::Blank) && !self.is_wildcard(symbol))
    }

    /// The same, less those that differ from an earlier one only in case.
    fn distinct(&self) -> Vec<Symbol> {
        let mut distinct: Vec<Symbol> = Vec::new();
        for symbol in self.symbols() {
            if !distinct.iter().any(|&earlier| folded(earlier) == folded(symbol)) {
                distinct.push(symbol);
            }
        }
        distinct
    }

    fn map(&self, value: impl Fn(Symbol) -> u8) -> Vec<Option<u8>> {
        let state =
            |symbol| if symbol == Symbol::Blank || self.is_wildcard(symbol) { 0 } else { value(symbol) };
        self.seen.iter().map(|&(symbol, ..)| (symbol != Symbol::Hole).then(|| state(symbol))).collect()
    }

    fn by_convention(&self) -> Result<Vec<Option<u8>>> {
        if self.options.state_names.is_some() {
            return Ok(self.map(|symbol| if let Symbol::Named(state) = symbol { state } else { 0 }));
        }
        let distinct = self.distinct();
        let all = |test: &dyn Fn(Symbol) -> bool| distinct.iter().all(|&symbol| test(folded(symbol)));
        let is_number = |symbol| matches!(symbol, Symbol::Number(_));
        let is_colour = |symbol| matches!(symbol, Symbol::Mark('b' | 'w'));
        let is_word = |symbol| matches!(symbol, Symbol::Word(_));
        let first = self.options.scale().first;
        if all(&is_number) || first == 0 && all(&|symbol| matches!(symbol, Symbol::Number(1..) | DOT)) {
            return Ok(self.map(|symbol| {
                if let Symbol::Number(value) = symbol { (value - u32::from(first)) as u8 } else { 0 }
            }));
        }
        if all(&is_word) || all(&is_colour) {
            return Ok(
                self.map(|symbol| matches!(folded(symbol), Symbol::Word(true) | Symbol::Mark('b')).into())
            );
        }
        let only_marks = all(&|symbol| matches!(symbol, Symbol::Mark(_)));
        match distinct[..] {
            [DOT] | [DOT, _] | [_, DOT] if only_marks => return Ok(self.map(|symbol| (symbol != DOT).into())),
            [_] if self.options.blank == Some(Blank::Off) => return Ok(self.map(|_| 1)),
            [only] => {
                let help = phrase!["if it is, say so with ", Setting::On.with(spelled(only))];
                return Err(unclear(format!("whether {only} is lit"), help));
            }
            [a, b] if only_marks => {
                return Err(unclear(
                    format!("which of {a} and {b} is lit"),
                    either(Setting::On, spelled(a), spelled(b)),
                ));
            }
            _ => {}
        }
        // Blame a symbol that is alone of its kind, or else the last.
        let kind = |symbol| (std::mem::discriminant(&symbol), is_colour(folded(symbol)));
        let is_alone =
            |&&symbol: &&Symbol| distinct.iter().filter(|&&other| kind(other) == kind(symbol)).count() == 1;
        let stray = *distinct.iter().rfind(is_alone).unwrap_or(&distinct[distinct.len() - 1]);
        let others = list(distinct.iter().filter(|&&symbol| symbol != stray));
        let error = Error::invalid(format!("unknown symbol {stray} among cells written as {others}"));
        Err(self.blame(
            stray,
            error.with_help(phrase!["if it is meant, name the lit symbols with ", Setting::On]),
        ))
    }

    /// Case counts, unless that would light nothing among several symbols. Just one symbol may be off,
    /// since a second is as likely a slip, or a title.
    fn by_choice(&self, on: &str) -> Result<Vec<Option<u8>>> {
        let case_counts = self.distinct().len() == 1 || self.symbols().any(|symbol| is_named(symbol, on));
        let is_lit =
            |symbol| if case_counts { is_named(symbol, on) } else { is_named_in_any_case(symbol, on) };
        let unlit = Vec::from_iter(self.symbols().filter(|&symbol| !is_lit(symbol)));
        let blank = self.code(Symbol::Blank).and(unlit.first()).map(|_| &Symbol::Blank);
        let other = unlit.iter().find(|&&symbol| folded(symbol) != folded(unlit[0])).or(blank);
        if !self.symbols().any(is_lit)
            && (other.is_some() || unlit.iter().any(|&off| !self.is_surely_off(off, on)))
        {
            let message = format!(" names none of the symbols here, which are {}", list(&unlit));
            return Err(Error::invalid(phrase![Setting::On, message]));
        }
        if self.options.scale.is_some_and(|scale| scale.states > 2)
            && self.distinct().iter().filter(|&&symbol| is_lit(symbol)).count() > 1
        {
            return Err(unclear("which state each symbol stands for", "write the states as digits"));
        }
        if let Some(&other) = other {
            let error = Error::invalid(format!("unknown symbol {other}, where {} is off", unlit[0]));
            let help = phrase!["write one symbol for off, and name each that is lit with ", Setting::On];
            return Err(self.blame(other, error.with_help(help)));
        }
        Ok(self.map(|symbol| is_lit(symbol).into()))
    }

    fn blame(&self, symbol: Symbol, error: Error) -> Error {
        self.seen[usize::from(self.code(symbol).expect("it has been seen"))].1.blame(error)
    }
}

fn character(symbol: Symbol) -> Option<char> {
    match symbol {
        Symbol::Number(digit) => char::from_digit(digit, 10),
        Symbol::Mark(mark) => Some(mark),
        Symbol::Hole => Some('_'),
        Symbol::Named(_) | Symbol::Word(_) | Symbol::Blank => None,
    }
}

/// Whether its off may be a space or `_`. Digits, words and `b` have their own symbols for off.
fn is_mark(symbol: Symbol) -> bool {
    matches!(folded(symbol), Symbol::Mark(mark) if mark != 'b')
}

fn folded(symbol: Symbol) -> Symbol {
    match symbol {
        Symbol::Mark(mark) => Symbol::Mark(mark.to_lowercase().next().unwrap_or(mark)),
        other => other,
    }
}

fn is_named(symbol: Symbol, on: &str) -> bool {
    character(symbol).is_some_and(|character| on.contains(character))
}

fn is_named_in_any_case(symbol: Symbol, on: &str) -> bool {
    is_named(symbol, on) || on.chars().any(|named| folded(Symbol::Mark(named)) == folded(symbol))
}

/// As it is typed.
fn spelled(symbol: Symbol) -> String {
    character(symbol).map_or_else(|| symbol.to_string(), String::from)
}

fn list<'s>(symbols: impl IntoIterator<Item = &'s Symbol>) -> String {
    let names: Vec<String> = symbols.into_iter().map(Symbol::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

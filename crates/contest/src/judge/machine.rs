//! The machines of Advent of Code 2025, day 10, such as `[.##.] (3) (1,3) (0,2) {3,5,4,7}`: the lights that
//! are wanted, each button's lights, from 0, and a counter for each light.

use std::io::Write;

use super::tokens::{Tokens, quoted};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Board, Shape};

const SYMBOLS: [u8; 2] = *b".#";

/// A button, and one of its lights. Those of one button stand together.
type Link = (usize, usize);

/// The lights, the links and the counters.
pub(super) fn read(tokens: &mut Tokens) -> Result<(Board, Vec<Link>, Vec<u32>)> {
    let lights = read_lights(tokens)?;
    let mut links = Vec::new();
    for button in 0.. {
        // Every machine has a button.
        if button == 0 {
            expect(tokens, b"(", "a button")?;
        } else if !takes(tokens, b'(')? {
            break;
        }
        at_most(tokens, button + 1, "buttons")?;
        let start = links.len();
        read_list(tokens, "a button's light", lights.len() as u32 - 1, b')', |light| {
            let link = (button, light as usize);
            if links[start..].contains(&link) {
                return Err(Error::invalid(format!("a button names light {light} twice")));
            }
            links.push(link);
            Ok(())
        })?;
    }
    let counters = read_counters(tokens, lights.len())?;
    Ok((Board::new(Shape::List(lights.len()), lights)?, links, counters))
}

fn read_lights(tokens: &mut Tokens) -> Result<Vec<u8>> {
    expect(tokens, b"[", "the lights")?;
    let mut lights = Vec::new();
    loop {
        let symbols: &[u8] = if lights.is_empty() { b".#" } else { b".#]" };
        match expect(tokens, symbols, "a light")? {
            b']' => return Ok(lights),
            symbol => lights.push(u8::from(symbol == SYMBOLS[1])),
        }
        at_most(tokens, lights.len(), "lights")?;
    }
}

fn read_counters(tokens: &mut Tokens, lights: usize) -> Result<Vec<u32>> {
    let mut counters = Vec::new();
    expect(tokens, b"{", "the counters")?;
    let mismatch = |what: &str| Error::invalid(format!("there are {what} counters than lights"));
    read_list(tokens, "a counter", limits::MACHINE_COUNTER, b'}', |counter| {
        counters.push(counter);
        if counters.len() > lights { Err(mismatch("more")) } else { Ok(()) }
    })?;
    if counters.len() < lights {
        return Err(tokens.locate(mismatch("fewer")));
    }
    Ok(counters)
}

/// Hands on numbers from 0 to `most`, with commas between them, as far as the closing bracket.
fn read_list(
    tokens: &mut Tokens,
    what: &str,
    most: u32,
    closing: u8,
    mut keep: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    loop {
        let length = tokens.peek_length()?.unwrap_or(0);
        match tokens.ahead()[..length].iter().take_while(|byte| byte.is_ascii_digit()).count() {
            0 => tokens.word(what).map(drop)?,
            digits => tokens.take(digits),
        }
        let digits = str::from_utf8(tokens.last()).ok().filter(|text| !text.starts_with('+'));
        let number = digits.and_then(|digits| digits.parse().ok()).filter(|&number| number <= most);
        let number = number.ok_or_else(|| tokens.unexpected(what, format_args!("from 0 to {most}")))?;
        keep(number).map_err(|error| tokens.locate(error))?;
        if expect(tokens, &[b',', closing], "the rest of a list")? == closing {
            return Ok(());
        }
    }
}

/// Takes the next character if it is this one.
fn takes(tokens: &mut Tokens, symbol: u8) -> Result<bool> {
    let is_next = tokens.skip_blanks()? && tokens.ahead()[0] == symbol;
    if is_next {
        tokens.take(1);
    }
    Ok(is_next)
}

/// Takes one of these characters, with which `what` starts.
fn expect(tokens: &mut Tokens, symbols: &[u8], what: &str) -> Result<u8> {
    for &symbol in symbols {
        if takes(tokens, symbol)? {
            return Ok(symbol);
        }
    }
    tokens.word(what)?;
    let wanted = Vec::from_iter(symbols.iter().map(|&symbol| format!("{:?}", char::from(symbol))));
    let (wanted, found) = (wanted.join(" or "), quoted(tokens.last()));
    Err(tokens.locate(Error::invalid(format!("{what} should start with {wanted}, not {found}"))))
}

fn at_most(tokens: &Tokens, count: usize, what: &str) -> Result<()> {
    limits::at_most(count as u64, limits::MACHINE_PARTS, what).map_err(|error| tokens.locate(error))
}

/// The lights of each button that has any.
pub(super) fn buttons(links: &[Link]) -> impl Iterator<Item = Vec<usize>> {
    links.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|link| link.1).collect())
}

pub(super) fn write(text: &mut Vec<u8>, lights: &Board, links: &[Link], counters: &[u32]) -> Result<()> {
    fn listed(numbers: &[impl ToString]) -> String {
        Vec::from_iter(numbers.iter().map(ToString::to_string)).join(",")
    }
    let lights = lights.to_bytes().into_iter().map(|state| char::from(SYMBOLS[usize::from(state)]));
    write!(text, "[{}]", String::from_iter(lights))?;
    buttons(links).try_for_each(|lights| write!(text, " ({})", listed(&lights)))?;
    Ok(writeln!(text, " {{{}}}", listed(counters))?)
}

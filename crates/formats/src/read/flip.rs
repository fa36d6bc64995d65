//! Games of Simon Tatham's Flip: game IDs, and saved games.
//!
//! An ID is `WxH:MATRIX,GRID`, width first. Both parts are streams of bits in hex, high bit first, padded
//! at the end. Bit `i * W * H + j` of the matrix says that pressing `i` flips `j`.
//!
//! A saved game is lines of `KEY:LENGTH:VALUE`. `PARAMS` and `DESC` are the halves of the ID. Each `MOVE`,
//! `SOLVE` and `RESTART` makes a further state, and `STATEPOS` says which, from 1, the player is at.

use std::borrow::Cow;

use super::draft::{Draft, Parser, Stated};
use super::lines::Lines;
use super::reading::Remark;
use super::source::Source;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Board, Shape, ShapeExt};
use crate::settings::{Settings, States, Table, Wiring, parse_size};
use crate::wording::{Setting, clipped, counted};

pub(super) fn is_game_id(text: &str) -> bool {
    text.split(['\n', '\r']).next().is_some_and(|line| split(&unwrapped(line)).is_some())
}

pub(super) fn is_saved_game(text: &str) -> bool {
    text.starts_with("SAVEFILE:")
}

/// One ID on each line.
pub(super) struct GameIds<'a> {
    lines: Lines<'a>,
    line: String,
}

impl<'a> GameIds<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self { lines: Lines::new(input), line: String::new() }
    }
}

impl Parser for GameIds<'_> {
    fn next(&mut self, _: &mut Vec<Remark>) -> Result<Option<Draft>> {
        if !self.lines.next_filled(&mut self.line, |line| line.starts_with('#') || line.starts_with("//"))? {
            return Ok(None);
        }
        Game::new(&unwrapped(self.line.trim()))
            .and_then(Game::into_draft)
            .map(Some)
            .map_err(|error| self.locate(error))
    }

    fn locate(&self, error: Error) -> Error {
        self.lines.blame(&self.line, error)
    }
}

/// The position at which a game was saved.
pub(super) fn saved_game(input: Source, remarks: &mut Vec<Remark>) -> Result<Draft> {
    let (mut lines, mut line, mut replay) = (Lines::new(input), String::new(), Replay::default());
    while lines.next_filled(&mut line, |_| false)? {
        replay.take(line.trim()).map_err(|error| lines.blame(&line, error))?;
    }
    let (Some(game), Some(position)) = (replay.game, replay.position) else {
        return Err(Error::invalid("the saved game is cut short: it has no DESC or no STATEPOS"));
    };
    if replay.moves + 1 < position {
        let (wanted, held) = (counted(position - 1, "move"), replay.moves);
        return Err(Error::invalid(format!("the saved game stands after {wanted}, but holds {held}")));
    }
    let moves = counted(position - 1, "move");
    remarks.push(Remark::new(format!("read the position after {moves}; a 1 is a dark square in Flip")));
    game.into_draft()
}

#[derive(Default)]
struct Replay {
    parameters: String,
    game: Option<Game>,
    position: Option<usize>,
    moves: usize,
}

impl Replay {
    fn take(&mut self, line: &str) -> Result<()> {
        let record = line.split_once(':').and_then(|(key, rest)| Some((key.trim(), rest.split_once(':')?)));
        let Some((key, (_, value))) = record.filter(|(_, (length, value))| length.parse() == Ok(value.len()))
        else {
            return Err(Error::invalid("this line of the saved game is damaged: it is not KEY:LENGTH:VALUE"));
        };
        match key {
            "SAVEFILE" if self.game.is_some() => {
                return Err(Error::invalid("a second saved game starts here"));
            }
            "GAME" if value != "Flip" => {
                return Err(Error::invalid(format!("this is a game of {}, not of Flip", clipped(value))));
            }
            "PARAMS" | "CPARAMS" => self.parameters = value.into(),
            "DESC" => self.game = Some(Game::new(&format!("{}:{value}", self.parameters))?),
            "STATEPOS" => {
                let position = value.parse().ok().filter(|&position| position > 0);
                self.position = Some(position.ok_or_else(|| Error::invalid("STATEPOS counts from 1"))?);
            }
            "MOVE" | "SOLVE" | "RESTART" => {
                let (Some(game), Some(position)) = (&mut self.game, self.position) else {
                    return Err(Error::invalid("this move stands before DESC or STATEPOS"));
                };
                self.moves += 1;
                match key {
                    // Later moves have been undone.
                    _ if self.moves >= position => {}
                    "RESTART" => *game = Game::new(&format!("{}:{value}", self.parameters))?,
                    // Solving only marks the squares to press.
                    _ if value.starts_with('S') => {}
                    _ => game.press(value)?,
                }
            }
            _ => {}
        }
        Ok(())
    }
}

struct Game {
    shape: Shape,
    table: Table,
    lit: Vec<u8>,
}

impl Game {
    fn new(id: &str) -> Result<Self> {
        let malformed = || Error::invalid("a Flip game ID is WxH:MATRIX,GRID");
        let (width, height, rest) = split(id).ok_or_else(malformed)?;
        let Some(description) = rest.strip_prefix(':') else {
            return Err(Error::invalid("this is a random seed of Flip, not a game ID")
                .with_help("in Flip, choose Game, then Specific, and copy the game ID"));
        };
        let shape = parse_size(&format!("{height}x{width}"))?;
        let cells = shape.places();
        let (matrix, grid) = description.split_once(',').ok_or_else(malformed)?;
        let wired = unpack(matrix, (cells as u64).saturating_mul(cells as u64), "matrix", shape)?;
        let lit = unpack(grid, cells as u64, "grid", shape)?;
        let ones =
            matrix.chars().filter_map(|digit| digit.to_digit(16)).map(|digit| u64::from(digit.count_ones()));
        limits::at_most(ones.sum(), limits::HELD_WIRES, "ones in the game ID")?;
        let flipped =
            |button| (0..cells).filter(|cell| wired(button * cells + cell)).map(|cell| (cell, 1)).collect();
        let table = Table { cells, buttons: (0..cells).map(flipped).collect(), is_typed: false };
        Ok(Self { shape, table, lit: (0..cells).map(|cell| lit(cell).into()).collect() })
    }

    /// Makes a move, which is `MX,Y`, from 0.
    fn press(&mut self, text: &str) -> Result<()> {
        let (rows, columns) = self.shape.extent();
        let square = text.strip_prefix('M').and_then(|square| square.split_once(','));
        let button = match square.map(|(x, y)| (x.parse::<usize>(), y.parse::<usize>())) {
            Some((Ok(x), Ok(y))) if x < columns && y < rows => y * columns + x,
            _ => {
                return Err(Error::invalid(format!(
                    "{:?} is no move on a board of {}",
                    clipped(text),
                    self.shape
                )));
            }
        };
        self.table.buttons[button].iter().for_each(|&(cell, _)| self.lit[cell] ^= 1);
        Ok(())
    }

    fn into_draft(self) -> Result<Draft> {
        let mut settings = Settings { states: Some(States::All(2)), ..Settings::default() };
        settings.set_wiring(Setting::Buttons, Wiring::Table(self.table))?;
        let board = Board::from_bytes(self.shape, self.lit)?;
        Ok(Draft::stating(Some(board), Stated::new(settings, "a Flip game ID")))
    }
}

/// The web version keeps the ID after the `#` of its address, where a browser may escape it.
fn unwrapped(text: &str) -> Cow<'_, str> {
    match text.split_once("flip.html#") {
        Some((_, id)) => percent_encoding::percent_decode_str(id).decode_utf8_lossy(),
        None => text.into(),
    }
}

/// Splits the parameters, as in `5x4` or `5x4r`, from what follows them.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (parameters, rest) = text.split_at(text.find([':', '#'])?);
    let sides = parameters.strip_suffix(['c', 'r']).unwrap_or(parameters);
    let (width, height) = sides.split_once('x').unwrap_or((sides, sides));
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    // Without its `x`, more is asked of it: `12:30` may start a title.
    let is_whole = rest.starts_with(':') && rest[1..].trim_end().split(',').map(is_hex).eq([true, true]);
    let is_sure = is_whole || sides.contains('x') && rest.get(1..2).is_some_and(is_hex);
    (is_number(width) && is_number(height) && is_sure).then_some((width, height, rest))
}

fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn unpack(hex: &str, bits: u64, part: &str, shape: Shape) -> Result<impl Fn(usize) -> bool> {
    if let Some(stray) = hex.chars().find(|c| !c.is_ascii_hexdigit()) {
        return Err(Error::invalid(format!("the ID's {part} has {stray:?}, which is not a hex digit")));
    }
    let needed = bits.div_ceil(4);
    if hex.len() as u64 != needed {
        let (found, cells) = (counted(hex.len(), "hex digit"), shape.places());
        return Err(Error::invalid(format!("the ID's {part} has {found}, but {cells} cells take {needed}")));
    }
    Ok(|bit: usize| {
        char::from(hex.as_bytes()[bit / 4]).to_digit(16).is_some_and(|digit| digit & (8 >> (bit % 4)) != 0)
    })
}

//! Goes through the cases of an input, as its problem frames them.

use super::case::Case;
use super::dialect::{Dialect, Framing};
use super::tokens::{self, Tokens};
use crate::error::{Error, ErrorExt, Result};

/// Where a case stands in its input.
pub(super) struct Place<'a> {
    /// From 1.
    pub number: usize,
    /// Empty unless the problem names its cases.
    pub name: &'a [u8],
    /// What has arrived of the input after it.
    pub ahead: &'a [u8],
}

impl Dialect {
    /// Reads each case and hands it on. An error, the visitor's too, is given its case and its line.
    pub fn for_each_case(
        &self,
        mut tokens: Tokens,
        mut visit: impl FnMut(&Case, Place) -> Result<()>,
    ) -> Result<()> {
        let promised = match self.framing {
            Framing::Counted | Framing::Numbered => Some(tokens.size("cases", 0, usize::MAX as u64)?),
            Framing::Single | Framing::Named | Framing::Summed => None,
        };
        for number in 1..=promised.unwrap_or(usize::MAX) {
            let visited = self.next_case(&mut tokens, number, &mut visit);
            if !visited.map_err(|error| tokens::in_case(error, number, tokens.last_line()))? {
                return Ok(());
            }
        }
        if tokens.skip_blanks()? {
            let extra = tokens::quoted(tokens.word("more")?);
            let count = promised.unwrap_or_default();
            let message = format!("the number of cases is given as {count}, but {extra} follows the last");
            return Err(tokens.locate(Error::invalid(message)));
        }
        Ok(())
    }

    /// Visits a case, unless the input is over.
    fn next_case(
        &self,
        tokens: &mut Tokens,
        number: usize,
        visit: &mut impl FnMut(&Case, Place) -> Result<()>,
    ) -> Result<bool> {
        let mut name = Vec::new();
        match self.framing {
            Framing::Single | Framing::Summed if number > 1 && !tokens.skip_blanks()? => return Ok(false),
            Framing::Named => match tokens.word("a name, or the closing \"end\"")? {
                b"end" => return Ok(false),
                word => name.extend(word),
            },
            _ => {}
        }
        let case = self.read_case(tokens)?;
        visit(&case, Place { number, name: &name, ahead: tokens.ahead() })?;
        Ok(true)
    }
}

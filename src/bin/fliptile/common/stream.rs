//! The puzzles that a command works on, as they arrive.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use fliptile::Puzzle;
use fliptile::format::Puzzles;

use super::argument::{Argument, Remarks};
use super::exit::Failure;
use super::{interrupt, output};

/// At least one puzzle, or a failure. Remarks go to standard error.
pub struct Input {
    /// `None` once it has ended.
    rest: Option<Rest>,
    /// Puzzles that are made, not read.
    made: Box<dyn Iterator<Item = Result<Puzzle, Failure>>>,
    ahead: VecDeque<Puzzle>,
    /// A puzzle whose goal the rest are to have.
    model: Option<Puzzle>,
    read: usize,
}

struct Rest {
    puzzles: Puzzles<'static>,
    argument: Argument,
    remarks: Remarks,
}

/// An input whose sender may be waiting for the answers so far. After a signal there is no more waiting for it.
struct Pipe(Box<dyn Read>);

impl Read for Pipe {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        output::stdout().flush()?;
        if interrupt::asked() {
            return Err(io::Error::new(output::INTERRUPTED, "interrupted"));
        }
        self.0.read(into)
    }
}

impl Input {
    pub fn of(puzzle: Puzzle) -> Self {
        Self { ahead: [puzzle].into(), read: 1, ..Self::empty() }
    }

    /// Takes at least one.
    pub fn of_each(
        mut puzzles: impl Iterator<Item = Result<Puzzle, Failure>> + 'static,
    ) -> Result<Self, Failure> {
        let ahead: VecDeque<_> = puzzles.by_ref().take(2).collect::<Result<_, _>>()?;
        Ok(Self { read: ahead.len(), ahead, made: Box::new(puzzles), ..Self::empty() })
    }

    fn empty() -> Self {
        Self { rest: None, made: Box::new(std::iter::empty()), ahead: VecDeque::new(), model: None, read: 0 }
    }

    /// Reads the first puzzle. A file is read some way ahead, so that a small one with a mistake gets no answer at all.
    pub fn open(
        argument: Argument,
        parse: impl FnOnce(Box<dyn Read>) -> fliptile::Result<Puzzles<'static>>,
    ) -> Result<Self, Failure> {
        const PUZZLES_AHEAD: usize = 1 << 10;
        const CELLS_AHEAD: usize = 1 << 16;
        let (may_wait, input) = (argument.may_wait(), argument.open()?);
        let input = if may_wait { Box::new(Pipe(input)) } else { input };
        let puzzles = parse(input).map_err(|error| argument.blame(error))?;
        let rest = Some(Rest { puzzles, remarks: Remarks::new(&argument), argument });
        let (mut input, mut cells) = (Self { rest, ..Self::empty() }, 0);
        while let Some(puzzle) = input.read_one()? {
            cells += puzzle.board().shape().places();
            input.ahead.push_back(puzzle);
            if may_wait || input.read >= PUZZLES_AHEAD || input.read > 1 && cells > CELLS_AHEAD {
                break;
            }
        }
        Ok(input)
    }

    /// Gives the first puzzle its goal, and every other the same.
    pub fn aim(&mut self, with_goal: impl FnOnce(Puzzle) -> Result<Puzzle, Failure>) -> Result<(), Failure> {
        let Some(first) = self.ahead.pop_front().map(with_goal).transpose()? else { return Ok(()) };
        self.ahead =
            self.ahead.drain(..).map(|puzzle| puzzle.with_goal_of(&first)).collect::<Result<_, _>>()?;
        self.model = self.rest.is_some().then(|| first.clone());
        self.ahead.push_front(first);
        Ok(())
    }

    /// Whether there is more than one puzzle. On a pipe it waits for the second, or for the end.
    pub fn is_several(&mut self) -> Result<bool, Failure> {
        if self.read == 1 {
            let second = self.read_one()?;
            self.ahead.extend(second);
        }
        Ok(self.read > 1)
    }

    /// Whether a second has been read, as it has from a file. A pipe's sender may be waiting for the first answer.
    pub fn has_several(&self) -> bool {
        self.read > 1
    }

    pub fn has_ended(&self) -> bool {
        self.rest.is_none()
    }

    fn read_one(&mut self) -> Result<Option<Puzzle>, Failure> {
        let Some(rest) = &mut self.rest else { return self.made.next().transpose() };
        let Some(puzzle) = rest.puzzles.next() else {
            rest.remarks.show_all(&rest.puzzles.take_remarks());
            self.rest = None;
            return Ok(None);
        };
        let puzzle = puzzle.map_err(|error| rest.argument.blame(error))?;
        rest.remarks.show(&rest.puzzles.take_remarks());
        self.read += 1;
        match &self.model {
            Some(model) => Ok(Some(puzzle.with_goal_of(model)?)),
            None => Ok(Some(puzzle)),
        }
    }
}

impl Iterator for Input {
    type Item = Result<Puzzle, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().map(Ok).or_else(|| self.read_one().transpose())
    }
}

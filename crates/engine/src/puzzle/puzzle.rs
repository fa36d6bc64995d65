//! A board with all that it takes to solve it and to word the answer.

use std::sync::Arc;

use super::board::{Board, Presses};
use super::check::CheckExt;
use super::goal::Goal;
use super::holes;
use super::moves::Move;
use super::only::Only;
use super::rules::{Rules, RulesExt};
use super::shape::{Shape, ShapeExt};
use super::stencil::Stencil;
use crate::error::{Error, Result};

/// Rules, a board and a goal that fit each other, and any names for cells and buttons.
///
/// ```
/// use fliptile::format::Reader;
///
/// let file = r#"{"board": [1, 0], "cell_names": ["hall", "porch"], "edges": [["hall", "porch"]]}"#;
/// let puzzles = Reader::new().read(file.as_bytes())?.into_items();
/// assert_eq!(puzzles[0].button_name(1), Some("porch"));
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    board: Board,
    /// Shared among the boards of a file.
    goal: Arc<Goal>,
    /// If no other goal may replace it, the error that says why.
    goal_is_fixed: Option<&'static Error>,
    cell_names: Option<Arc<[String]>>,
    button_names: Option<Arc<[String]>>,
    level: Option<Arc<Level>>,
}

/// What a puzzle file may say of its board, beyond the puzzle itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// What the level is called.
    pub name: Option<String>,
    /// Its fewest presses, unchecked.
    pub par: Option<u64>,
    /// Presses that solve it, unchecked.
    pub solution: Option<Presses>,
    /// In their place, where order matters.
    pub moves: Option<Vec<Move>>,
}

/// A goal, with the cells that it leaves free.
pub struct Pattern {
    /// Shared among the boards that have it.
    pub goal: Arc<Goal>,
    /// Ascending.
    pub ignored: Vec<usize>,
}

impl Puzzle {
    /// Joins the three, with no names.
    ///
    /// # Errors
    /// If the board or the goal does not fit the rules.
    pub fn new(rules: Rules, board: Board, goal: Goal) -> Result<Self> {
        Self::sharing(rules, board, Arc::new(goal))
    }

    fn sharing(rules: Rules, board: Board, goal: Arc<Goal>) -> Result<Self> {
        rules.admit(&board, &goal)?;
        Ok(Self {
            rules,
            board,
            goal,
            goal_is_fixed: None,
            cell_names: None,
            button_names: None,
            level: None,
        })
    }

    /// The same puzzle, with its cells' and buttons' names, from another board.
    ///
    /// # Errors
    /// If the board does not fit the rules.
    pub fn with_board(&self, board: Board) -> Result<Self> {
        let (cell_names, button_names) = (self.cell_names.clone(), self.button_names.clone());
        let unnamed = Self::sharing(self.rules.clone(), board, self.goal.clone())?;
        Ok(Self { cell_names, button_names, goal_is_fixed: self.goal_is_fixed, ..unnamed })
    }

    /// The same puzzle, with another goal.
    ///
    /// # Errors
    /// If the goal does not fit the rules, or a puzzle file has stated another.
    pub fn with_goal(self, goal: Goal) -> Result<Self> {
        let ignored = holes::places(self.rules.ignored()).collect();
        self.towards(Pattern { goal: Arc::new(goal), ignored })
    }

    /// The same puzzle, with the goal of another, and ignoring the cells that the other ignores.
    ///
    /// # Errors
    /// As for [`with_goal`](Self::with_goal).
    pub fn with_goal_of(self, other: &Self) -> Result<Self> {
        self.towards(Pattern {
            goal: other.goal.clone(),
            ignored: holes::places(other.rules.ignored()).collect(),
        })
    }

    /// What each press does.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the puzzle starts.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What counts as solved.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The name that a level's file gives it.
    pub fn name(&self) -> Option<&str> {
        self.level.as_ref()?.name.as_deref()
    }

    /// The fewest presses, or with costs the least cost, as a level's file states them. They have not been checked.
    pub fn stated_par(&self) -> Option<u64> {
        self.level.as_ref()?.par
    }

    /// The solution that a level's file states. It has the right shape, but has not been checked.
    pub fn stated_solution(&self) -> Option<&Presses> {
        self.level.as_ref()?.solution.as_ref()
    }

    /// The same as a list of moves, where [order matters](Rules::is_ordered).
    pub fn stated_moves(&self) -> Option<&[Move]> {
        self.level.as_ref()?.moves.as_deref()
    }

    /// The name of each cell, if they have names.
    pub fn cell_names(&self) -> Option<&[String]> {
        self.cell_names.as_deref()
    }

    /// The name of each button, if they have names.
    pub fn button_names(&self) -> Option<&[String]> {
        self.button_names.as_deref()
    }

    /// The name that a puzzle file gives to a cell, numbered from 0.
    #[inline]
    pub fn cell_name(&self, cell: usize) -> Option<&str> {
        self.cell_names.as_ref()?.get(cell).map(String::as_str)
    }

    /// The name that a puzzle file gives to a button, numbered from 0.
    #[inline]
    pub fn button_name(&self, button: usize) -> Option<&str> {
        self.button_names.as_ref()?.get(button).map(String::as_str)
    }

    /// A cell as a sentence names it: by its name, as `row 2, column 3`, or in a list as `cell 4`.
    pub fn describe_cell(&self, cell: usize) -> String {
        describe(self.cell_name(cell), self.rules.shape(), "cell", cell)
    }

    /// A button as a sentence names it: by its name, as `row 2, column 3`, or in a list as `button 4`.
    /// One that turns a whole line is `row 2` or `column 3`.
    pub fn describe_button(&self, button: usize) -> String {
        let (rows, _) = self.rules.shape().extent();
        match self.button_name(button) {
            None if self.rules.stencil() == Some(&Stencil::LINES) => match button.checked_sub(rows) {
                None => format!("row {}", button + 1),
                Some(column) => format!("column {}", column + 1),
            },
            name => describe(name, self.rules.button_shape(), "button", button),
        }
    }
}

/// How the inner crates add to a [`Puzzle`] what its source says.
pub trait PuzzleExt: Sized {
    /// The same puzzle, with this goal and the cells that it leaves free.
    fn towards(self, pattern: Pattern) -> Result<Self>;

    /// Refuses any other goal from now on, with this error.
    fn fix_goal(&mut self, refusal: &'static Error);

    /// Names the cells and the buttons.
    fn set_names(&mut self, cells: Option<Arc<[String]>>, buttons: Option<Arc<[String]>>);

    /// Gives it a level's name, par and solution.
    fn set_level(&mut self, level: Level);

    /// The same puzzle, but for when its buttons work.
    fn with_only(self, only: Only) -> Result<Self>;
}

impl PuzzleExt for Puzzle {
    fn towards(mut self, Pattern { goal, ignored }: Pattern) -> Result<Self> {
        let ignores_them = holes::places(self.rules.ignored()).eq(ignored.iter().copied());
        if let Some(refusal) = self.goal_is_fixed
            && (self.goal != goal || !ignores_them)
        {
            return Err(refusal.clone());
        }
        self.rules.admit_goal(&goal)?;
        if !ignores_them {
            self.rules = self.rules.to_builder().ignored(ignored).build()?;
        }
        Ok(Self { goal, ..self })
    }

    fn fix_goal(&mut self, refusal: &'static Error) {
        self.goal_is_fixed = Some(refusal);
    }

    fn set_names(&mut self, cells: Option<Arc<[String]>>, buttons: Option<Arc<[String]>>) {
        (self.cell_names, self.button_names) = (cells, buttons);
    }

    fn with_only(self, only: Only) -> Result<Self> {
        Ok(Self { rules: self.rules.to_builder().only(only).build()?, ..self })
    }

    fn set_level(&mut self, level: Level) {
        self.level = (level != Level::default()).then(|| level.into());
    }
}

fn describe(name: Option<&str>, shape: Shape, noun: &str, place: usize) -> String {
    match (name, shape) {
        (Some(name), _) => name.into(),
        (None, Shape::List(_)) => format!("{noun} {}", place + 1),
        (None, _) => shape.describe(place),
    }
}

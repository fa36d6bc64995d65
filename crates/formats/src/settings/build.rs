//! Makes rules and puzzles of settings.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use super::cells;
use super::places;
use super::state::{Settings, States};
use super::wiring::{Table, Wiring};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::holes;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Pattern, Puzzle, PuzzleExt, Rules, RulesBuilder, Shape};
use crate::wording::{Setting, SettingExt, clipped, counted, phrase};

static ANOTHER_GOAL: LazyLock<Error> =
    LazyLock::new(|| Error::contradiction(Setting::Goal.into(), "the puzzle file", "has another goal"));

impl Settings {
    /// The rules for this shape or else the settings' own, with no holes. It takes no memory for a board.
    pub(crate) fn rules(&self, shape: Option<Shape>) -> Result<Rules> {
        self.check()?;
        let shape = shape.or(self.shape()).ok_or_else(|| {
            Error::invalid("the board's size is not known").with_help(phrase![
                "give a size, as in ",
                Setting::Lit.with("5x5"),
                ", or a ",
                Setting::Preset
            ])
        })?;
        self.rules_on(shape, None)
    }

    /// The puzzle that starts at this board. `typed` reads a goal that is given as text.
    pub(crate) fn puzzle(
        &self,
        board: Board,
        mut typed: impl FnMut(&str, &Rules) -> Result<Pattern>,
    ) -> Result<Puzzle> {
        self.check()?;
        let rules = self.rules_on(board.shape(), Some(&board))?;
        // A preset's goal has no holes, so it is not held against a board whose goal is another.
        let has_goal = self.goal.is_some() || self.stated_goal.is_some();
        let usual =
            self.preset.as_ref().filter(|_| !has_goal).map(|(preset, _)| preset.goal()).unwrap_or_default();
        let mut puzzle =
            Puzzle::new(rules, board, usual).map_err(|error| error.about(Setting::Board, &[]))?;
        puzzle.set_names(self.cell_names.clone(), self.names_of_buttons(puzzle.rules()));
        for (target, is_stated) in [(&self.stated_goal, true), (&self.goal, false)] {
            let Some(target) = target else { continue };
            let pattern = target.pattern(puzzle.rules(), |text| typed(text, puzzle.rules()));
            puzzle = pattern
                .and_then(|pattern| puzzle.towards(pattern))
                .map_err(|error| error.about(Setting::Goal, &[]))?;
            if is_stated {
                puzzle.fix_goal(&ANOTHER_GOAL);
            }
        }
        Ok(puzzle)
    }

    /// The board that the settings themselves give, if they give one. `typed` reads it if it is a text.
    pub(crate) fn own_board(&self, typed: impl FnOnce(&str) -> Result<Board>) -> Result<Option<Board>> {
        let Some(value) = &self.board else { return Ok(None) };
        let board = match cells::as_typed(value, self.state_names.as_deref()) {
            Some(text) => typed(&text),
            None => {
                cells::listed(Setting::Board, value, self.scale(), self.state_names.as_deref(), self.shape())
                    .map(|(board, _)| board)
            }
        };
        board.map(Some).map_err(|error| error.about(Setting::Board, &[]))
    }

    /// Whether a puzzle that is given no board starts all lit, as a graph does.
    pub(crate) fn starts_lit(&self) -> bool {
        self.lit.unwrap_or_else(|| self.wiring.as_ref().is_some_and(|(_, wiring)| wiring.is_graph()))
    }

    /// The board with every cell in one state. Without a shape, the wiring tells the cells, and may name them.
    pub(crate) fn fill(&mut self, shape: Option<Shape>, state: u8) -> Result<Board> {
        let mut shape =
            shape.or(self.shape()).or(self.cell_names.as_ref().map(|names| Shape::List(names.len())));
        if let (None, Some((setting, wiring))) = (shape, &self.wiring) {
            let (cells, names) = wiring.mentioned().map_err(|error| error.about(*setting, &[]))?;
            if cells == 0 {
                return Err(
                    Error::invalid("the puzzle has no board, and mentions no cell").about(*setting, &[])
                );
            }
            if cells > 2 * wiring.mentions().count() {
                let error = Error::invalid(format!(
                    "the cells would be 1 to {cells}, of which most are never mentioned"
                ));
                return Err(error
                    .with_help("give a board; or if the numbers are names, put them in quotes")
                    .about(*setting, &[]));
            }
            // Any stray word of a text would become a cell.
            let buttons =
                HashSet::<&String>::from_iter(self.button_names.iter().flat_map(|names| names.iter()));
            let mut words =
                names.iter().flat_map(|names| names.iter()).filter(|_| *setting == Setting::Turns);
            if let Some(word) = words.find(|word| !buttons.contains(word)) {
                let error = Error::invalid(format!("nothing says that {:?} is a cell", clipped(word)));
                return Err(error
                    .with_help("give a board whose heading names the cells")
                    .about(*setting, &[]));
            }
            (shape, self.cell_names) = (Some(Shape::List(cells)), names);
        }
        match (shape, &self.wiring) {
            // Building listed buttons twice would double the time that a stream of small graphs takes.
            (Some(shape @ Shape::List(_)), Some(_)) if state < 2 => {
                PlaceValues::filled(shape, state, None).map(Board::of)
            }
            // The rules come first: they refuse what is too large before a board takes memory.
            _ => self.rules(shape)?.filled(state),
        }
    }

    fn rules_on(&self, shape: Shape, board: Option<&Board>) -> Result<Rules> {
        self.check_shape(shape)?;
        check_names(Setting::CellNames, &self.cell_names, shape.places(), "cell")?;
        let mut builder = match &self.wiring {
            Some((setting, wiring)) => {
                self.listed(wiring, shape, board).map_err(|error| error.about(*setting, &[]))?
            }
            None => self.unlisted(shape, board)?,
        };
        if let Some(States::Each(states)) = &self.states {
            let holes = board.map_or(0, |board| holes::count(board.place_values().holes()) as usize);
            if states.len() != shape.places() && states.len() != shape.places() - holes {
                let (given, cells) = (states.len(), counted(shape.places() - holes, "cell"));
                let error =
                    Error::invalid(phrase![Setting::States, format!(" has {given} numbers for {cells}")]);
                return Err(error.about(Setting::States, &[]));
            }
            self.check_state_rows(shape, states.len() < shape.places())?;
            builder = builder.cell_states(states.iter().copied());
        }
        builder = builder.first_state(self.scale().first);
        if let Some(names) = &self.state_names {
            builder = builder.state_names(names.iter());
        }
        if self.two_way == Some(true) {
            builder = builder.two_way();
        }
        if self.neighbours_only == Some(true) {
            builder = builder.neighbours_only();
        }
        let likeliest_cause = match (&self.states, &self.wiring) {
            (Some(States::Each(_)), _) => Setting::States,
            (_, Some((setting, _))) => *setting,
            _ if self.stencil.is_some() => Setting::Stencil,
            _ => Setting::Board,
        };
        let rules = builder.build().map_err(|error| error.about(likeliest_cause, &[]))?;
        check_names(Setting::ButtonNames, &self.button_names, rules.button_shape().places(), "button")?;
        self.restricted(rules)
    }

    /// Adds what is said of the buttons once they are known. Each is built by itself, so that an error has its setting.
    fn restricted(&self, mut rules: Rules) -> Result<Rules> {
        let build =
            |builder: RulesBuilder, setting| builder.build().map_err(|error| error.about(setting, &[]));
        if !self.broken.is_empty() {
            let names = self.names_of_buttons(&rules);
            let broken = self.broken.iter().map(|value| places::broken(value, &rules, names.as_deref()));
            let broken = broken.collect::<Result<Vec<_>>>()?.concat();
            rules = build(rules.to_builder().broken(broken), Setting::Broken)?;
        }
        if let Some(costs) = &self.costs {
            let costs = costs.by_place(&rules, self.names_of_buttons(&rules).as_deref());
            let costs = costs.map_err(|error| error.about(Setting::Costs, &[]))?;
            rules = build(rules.to_builder().costs(costs), Setting::Costs)?;
        }
        if let Some(only) = self.only() {
            rules = build(rules.to_builder().only(only), Setting::Only)?;
        }
        if self.stops == Some(true) {
            rules = build(rules.to_builder().stops(), Setting::Stops)?;
        }
        Ok(rules)
    }

    /// Refuses states that are given in other rows than the board's. Its holes may have been left out.
    fn check_state_rows(&self, shape: Shape, lacks_holes: bool) -> Result<()> {
        let Some(rows) = self.state_rows.as_ref().filter(|rows| rows.len() > 1) else { return Ok(()) };
        let fits = |(&given, wanted): (&usize, usize)| given == wanted || lacks_holes && given < wanted;
        if rows.len() == shape.row_lengths().len() && rows.iter().zip(shape.row_lengths()).all(fits) {
            return Ok(());
        }
        let message = format!(" has {} of {}, but the board is {shape}", counted(rows.len(), "row"), rows[0]);
        Err(Error::invalid(phrase![Setting::States, message]).about(Setting::States, &[]))
    }

    /// Refuses a typed step that goes all the way round, since it is rather a cell's number.
    fn check_steps(&self, wiring: &Wiring) -> Result<()> {
        let Wiring::Table(Table { buttons, is_typed: true, .. }) = wiring else { return Ok(()) };
        let states = |cell: usize| match &self.states {
            Some(States::Each(states)) => states.get(cell).copied().unwrap_or(u8::MAX),
            _ => self.scale().states,
        };
        let mut steps =
            buttons.iter().zip(1..).flat_map(|(steps, button)| steps.iter().map(move |step| (button, step)));
        let Some((button, &(cell, step))) =
            steps.find(|(_, (cell, step))| step.unsigned_abs() >= states(*cell).into())
        else {
            return Ok(());
        };
        let message = format!(
            "button {button} has the step {step} for cell {}, which has only {} states",
            cell + 1,
            states(cell)
        );
        let help = phrase![
            "if each line lists the cells that a button turns, give the file with ",
            Setting::Turns,
            "; if there are more states, say so with ",
            Setting::States
        ];
        Err(Error::invalid(message).with_help(help))
    }

    fn listed(&self, wiring: &Wiring, shape: Shape, board: Option<&Board>) -> Result<RulesBuilder> {
        if board.is_some_and(|board| board.place_values().holes().is_some()) {
            let error = Error::invalid("a board with buttons or edges has no holes: leave the cell out");
            return Err(error.about(Setting::Board, &[]));
        }
        self.check_steps(wiring)?;
        let builder = wiring.builder(shape, self.cell_names.as_deref())?.states(self.scale().states);
        match &self.preset {
            Some((preset, rules)) if builder.clone().build()? != *rules => Err(Error::contradiction(
                Setting::Preset.with(preset.name()),
                "the puzzle",
                "has rules of its own",
            )),
            _ => Ok(builder),
        }
    }

    /// A preset's rules, or a stencil on a grid.
    fn unlisted(&self, shape: Shape, board: Option<&Board>) -> Result<RulesBuilder> {
        let preset = self.preset_rules();
        if let Some(rules) = preset.filter(|rules| rules.stencil().is_none()) {
            return Ok(rules.to_builder());
        }
        let Shape::Grid { rows, columns } = shape else {
            let error =
                Error::invalid(format!("the puzzle has neither buttons nor edges, and {shape} is no grid"));
            let help = phrase!["give the board as rows, or its ", Setting::Size, ", or a ", Setting::Preset];
            return Err(error.with_help(help).about(Setting::Board, &[]));
        };
        let mut grid =
            board.map_or_else(|| Rules::grid(rows, columns), Rules::for_board).states(self.scale().states);
        if let Some(stencil) = self.stencil.as_ref().or(preset.and_then(Rules::stencil)) {
            grid = grid.stencil(stencil.clone());
        }
        if let Some(surface) = self.wrap.flatten().or(preset.and_then(Rules::surface)) {
            grid = grid.surface(surface);
        }
        Ok(grid)
    }

    /// On a graph or a grid, a cell is its own button and lends it its name.
    fn names_of_buttons(&self, rules: &Rules) -> Option<Arc<[String]>> {
        let are_cells = match &self.wiring {
            Some((_, wiring)) => wiring.is_graph(),
            None => rules.button_shape() == rules.shape(),
        };
        self.button_names.clone().or_else(|| self.cell_names.clone().filter(|_| are_cells))
    }
}

fn check_names(setting: Setting, names: &Option<Arc<[String]>>, count: usize, noun: &str) -> Result<()> {
    match names {
        Some(names) if names.len() != count => {
            let (names, things) = (counted(names.len(), "name"), counted(count, noun));
            Err(Error::invalid(phrase![setting, format!(" has {names} for {things}")]).about(setting, &[]))
        }
        _ => Ok(()),
    }
}

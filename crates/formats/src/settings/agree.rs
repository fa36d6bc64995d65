//! Finds settings that contradict each other, a preset, or a file.

use std::fmt::Display;

use super::state::{Settings, States, rename};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Goal, Level, Only, Preset, Rules, Shape, Stencil, Surface};
use crate::wording::{Phrase, Setting, SettingExt, phrase};

const LISTED: &str = "lists its buttons one by one";

impl Settings {
    /// Checks the settings against each other, as far as that needs no board.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(States::All(states @ 0..=1)) = self.states {
            let error = Error::invalid(format!("a cell has 2 to 255 states, not {states}"));
            return Err(error.about(Setting::States, &[]));
        }
        if self.board.is_some() && self.lit == Some(true) {
            let error = Error::invalid(phrase![
                "a puzzle has a ",
                Setting::Board,
                " or is all ",
                Setting::Lit,
                ", not both"
            ]);
            return Err(error.about(Setting::Lit, &[]));
        }
        self.check_state_names()?;
        if self.costs.is_some() && self.is_ordered() {
            let order = match (self.only, self.stops, &self.preset) {
                (None, None | Some(false), Some((preset, _))) => Setting::Preset.with(preset.name()),
                (None, ..) => Setting::Stops.into(),
                (Some(only), ..) => Setting::Only.with(only),
            };
            let message =
                phrase![Setting::Costs, " cannot be given where order matters, as it does with ", order];
            return Err(Error::invalid(message).about(Setting::Costs, &[]));
        }
        if let Some((preset, rules)) = &self.preset {
            self.check_against(rules, &format!("the preset {}", preset.name()))?;
            self.size.map_or(Ok(()), |size| self.check_shape(size))?;
        }
        match &self.wiring {
            Some((setting, wiring)) => {
                self.check_no_grid(*setting, if wiring.is_graph() { "the graph" } else { "the puzzle" })
            }
            None => Ok(()),
        }
    }

    fn check_state_names(&self) -> Result<()> {
        let Some(names) = &self.state_names else { return Ok(()) };
        let count = names.len() as u8;
        let other = match (&self.states, &self.preset, self.first_state) {
            (Some(states), ..) if *states != States::All(count) => Setting::States.with(states),
            (_, Some((preset, rules)), _) if rules.states() != count => Setting::Preset.with(preset.name()),
            (.., Some(first @ 1..)) => Setting::FirstState.with(first),
            _ => return Ok(()),
        };
        let message =
            phrase![other, " contradicts ", Setting::StateNames, format!(", which names {count} states")];
        Err(Error::invalid(message).about(Setting::StateNames, &[]))
    }

    pub(super) fn check_shape(&self, shape: Shape) -> Result<()> {
        let error = match (&self.preset, self.size) {
            (Some((preset, rules)), _) if rules.shape() != shape => {
                let (name, own) = (preset.name(), rules.shape());
                let error = Error::invalid(format!("the board is {shape}, but the preset {name} is {own}"));
                at_any_size(preset, rules).into_iter().fold(error, Error::with_help)
            }
            (_, Some(size)) if size != shape => Error::invalid(phrase![
                format!("the board is {shape}, but "),
                Setting::Size,
                format!(" says {size}")
            ]),
            _ => return Ok(()),
        };
        Err(error.about(Setting::Board, &[]))
    }

    /// Refuses a setting that says other than a preset's rules.
    fn check_against(&self, rules: &Rules, source: &str) -> Result<()> {
        let refuse =
            |setting, given, fact: &str| Err(Error::contradiction(given, source, fact).about(setting, &[]));
        if let Some(states) = self.states.as_ref().filter(|&states| *states != States::All(rules.states())) {
            return refuse(
                Setting::States,
                Setting::States.with(states),
                &format!("has {} states", rules.states()),
            );
        }
        if let Some(stencil) = self.stencil.as_ref().filter(|&stencil| Some(stencil) != rules.stencil()) {
            let fact = rules.stencil().map_or(LISTED.into(), |own| format!("has the stencil {own}"));
            return refuse(Setting::Stencil, Setting::Stencil.with(stencil), &fact);
        }
        if let Some((only, own)) = self.only.zip(rules.only()).filter(|&(only, own)| !goes_on(own, only)) {
            return refuse(Setting::Only, Setting::Only.with(only), &format!("has only {own}"));
        }
        if let Some(surface) = self.wrap.flatten().filter(|&surface| Some(surface) != rules.surface()) {
            let fact = rules.stencil().map_or(LISTED.into(), |_| wraps(rules.surface()));
            return refuse(Setting::Wrap, wrap(Some(surface)), &fact);
        }
        Ok(())
    }

    /// Refuses what only a grid can have, beside the listed buttons of `source`.
    fn check_no_grid(&self, wiring: Setting, source: &str) -> Result<()> {
        let given = match (&self.stencil, self.wrap) {
            (Some(stencil), _) => Setting::Stencil.with(stencil),
            (None, Some(surface @ Some(_))) => wrap(surface),
            _ => return Ok(()),
        };
        Err(Error::contradiction(given, source, LISTED).about(wiring, &[]))
    }

    /// These settings together with those that `source`, such as a puzzle file, states.
    pub(crate) fn joined(&self, stated: Self, source: &str) -> Result<Self> {
        let refuse =
            |setting, given, fact: &str| Error::contradiction(given, source, fact).about(setting, &[]);
        if let Some((theirs, _)) = stated.wiring {
            self.check_no_grid(theirs, source)?;
            if let Some((ours, _)) = self.wiring {
                return Err(refuse(theirs, ours.into(), "has buttons of its own"));
            }
        }
        if let (Some(ours), Some(theirs)) = (self.wrap, stated.wrap)
            && ours != theirs
        {
            return Err(refuse(Setting::Wrap, wrap(ours), &wraps(theirs)));
        }
        if let Some(theirs) = &stated.states {
            let (given, ours) = match (&self.states, &self.preset) {
                (Some(ours), _) => (Setting::States.with(ours), Some(ours.clone())),
                (None, Some((preset, rules))) => {
                    (Setting::Preset.with(preset.name()), Some(States::All(rules.states())))
                }
                (None, None) => (Phrase::default(), None),
            };
            if ours.is_some_and(|ours| ours != *theirs) {
                return Err(refuse(Setting::States, given, &format!("has {theirs} states")));
            }
        }
        let name = |settings: &Self| settings.preset.as_ref().map(|(preset, _)| preset.name());
        agreed(Setting::Preset, &name(self), name(&stated), source)?;
        let renamed = |setting, ours: &Option<_>, theirs: Option<_>| {
            let mut names = ours.clone();
            theirs.map_or(Ok(()), |theirs| rename(setting, &mut names, theirs)).map(|()| names)
        };
        let yes = |setting, ours: Option<bool>, theirs: Option<bool>| match (ours, theirs) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                Err(refuse(setting, setting.into(), "says otherwise"))
            }
            _ => Ok(theirs.or(ours)),
        };
        let (ours, theirs) = (&self.state_names, &stated.state_names);
        if ours.as_ref().zip(theirs.as_ref()).is_some_and(|(ours, theirs)| ours != theirs) {
            return Err(refuse(
                Setting::StateNames,
                Setting::StateNames.into(),
                "names the states otherwise",
            ));
        }
        if self.costs.as_ref().zip(stated.costs.as_ref()).is_some_and(|(ours, theirs)| ours != theirs) {
            return Err(refuse(Setting::Costs, Setting::Costs.into(), "has costs of its own"));
        }
        if let Some((ours, theirs)) =
            self.only.zip(stated.only).filter(|&(ours, theirs)| !goes_on(ours, theirs))
        {
            return Err(refuse(Setting::Only, Setting::Only.with(ours), &format!("has only {theirs}")));
        }
        Ok(Self {
            is_solution_unordered: stated.solution.is_some() && !stated.is_ordered(),
            board: stated.board,
            lit: stated.lit.or(self.lit),
            size: agreed(Setting::Size, &self.size, stated.size, source)?,
            is_size_lit: false,
            goal: self.goal.clone(),
            stated_goal: stated.goal,
            preset: stated.preset.or_else(|| self.preset.clone()),
            stencil: agreed(Setting::Stencil, &self.stencil, stated.stencil, source)?,
            wrap: stated.wrap.or(self.wrap),
            state_rows: stated.state_rows.or_else(|| self.state_rows.clone()),
            states: stated.states.or_else(|| self.states.clone()),
            first_state: agreed(Setting::FirstState, &self.first_state, stated.first_state, source)?,
            state_names: stated.state_names.or_else(|| self.state_names.clone()),
            costs: stated.costs.or_else(|| self.costs.clone()),
            only: stated.only.or(self.only),
            stops: yes(Setting::Stops, self.stops, stated.stops)?,
            two_way: yes(Setting::TwoWay, self.two_way, stated.two_way)?,
            neighbours_only: yes(Setting::NeighboursOnly, self.neighbours_only, stated.neighbours_only)?,
            broken: [stated.broken, self.broken.clone()].concat(),
            wiring: stated.wiring.or_else(|| self.wiring.clone()),
            is_wiring_read: false,
            noted_names: stated.noted_names.or_else(|| self.noted_names.clone()),
            cell_names: renamed(Setting::CellNames, &self.cell_names, stated.cell_names)?,
            button_names: renamed(Setting::ButtonNames, &self.button_names, stated.button_names)?,
            on: agreed(Setting::On, &self.on, stated.on, source)?,
            size_line: yes(Setting::SizeLine, self.size_line, stated.size_line)?,
            blank: stated.blank.or(self.blank),
            header: stated.header.or(self.header),
            moves: self.moves,
            crop: self.crop,
            level: if stated.level == Level::default() { self.level.clone() } else { stated.level },
            solution: stated.solution.or_else(|| self.solution.clone()),
        })
    }
}

/// Whether a game that starts under one rule can come to the other. Toggle mode's own name fits either turn.
fn goes_on(start: Only, now: Only) -> bool {
    start == now || (start, now) == (Only::Alternate, Only::AlternateUnlit)
}

/// Whichever value is given, if they are not two different ones.
fn agreed<T: Clone + PartialEq + Display>(
    setting: Setting,
    ours: &Option<T>,
    theirs: Option<T>,
    source: &str,
) -> Result<Option<T>> {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) if *ours != theirs => {
            let fact = format!("has the {} {theirs}", setting.name().replace('_', " "));
            Err(Error::contradiction(setting.with(ours), source, &fact).about(setting, &[]))
        }
        (ours, theirs) => Ok(theirs.or_else(|| ours.clone())),
    }
}

fn wrap(surface: Option<Surface>) -> Phrase {
    match surface {
        Some(Surface::Torus) => Setting::Wrap.into(),
        Some(surface) => Setting::Wrap.with(surface),
        None => Setting::Wrap.with("no"),
    }
}

fn wraps(surface: Option<Surface>) -> String {
    surface.map_or("does not wrap".into(), |surface| format!("has the surface {surface}"))
}

/// How to state a preset's rules and goal without its size, if it is a grid under a stencil.
fn at_any_size(preset: &Preset, rules: &Rules) -> Option<Phrase> {
    let stencil = rules.stencil()?;
    let settings = [
        (*stencil != Stencil::PLUS).then(|| Setting::Stencil.with(stencil)),
        rules.surface().map(|surface| wrap(Some(surface))),
        (rules.states() > 2).then(|| Setting::States.with(rules.states())),
        rules.only().map(|only| Setting::Only.with(only)),
        (preset.goal() == Goal::On).then(|| Setting::Goal.with("on")),
    ];
    let words = std::iter::once(", and give ").chain(std::iter::repeat(" and "));
    let start = phrase!["for another size, leave out ", Setting::Preset];
    Some(
        settings
            .into_iter()
            .flatten()
            .zip(words)
            .fold(start, |help, (setting, word)| phrase![help, word, setting]),
    )
}

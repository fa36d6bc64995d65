//! Chooses the parser for an input, and makes puzzles of its drafts and the settings that were asked for.

use super::draft::{Draft, Parser, Stated};
use super::graph::Graphs;
use super::picture::{Content, Pbm, Shot};
use super::reading::Remark;
use super::sniff::Kind;
use super::source::Source;
use super::typed::{Boards, Layout, Options};
use super::{costs, labels, solution, steps, turns};
use crate::draw::marks::BOARD_KEYWORD;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Board, BoardExt, Goal, Level, Pattern, Puzzle, PuzzleExt, Rules, Shape};
use crate::settings::{Scale, Settings, Value, distinct_names};
use crate::wording::{Setting, SettingExt, counted};

/// What is known of cells before they are read.
#[derive(Clone)]
pub(super) struct Expected {
    options: Options,
    layout: Layout,
    crop: Option<[usize; 4]>,
}

impl Expected {
    /// The boards that these settings take.
    pub fn boards(settings: &Settings) -> Self {
        let is_table = settings.wiring.as_ref().is_some_and(|(_, wiring)| !wiring.is_graph());
        let layout = match (settings.size, settings.shape()) {
            (Some(size), _) => Layout::Cut(size),
            (None, Some(Shape::List(cells))) if is_table && settings.preset.is_none() => Layout::Cells(cells),
            (None, Some(shape)) => Layout::Expected(shape),
            (None, None) if settings.wiring.is_some() => Layout::Any,
            (None, None) => Layout::Free,
        };
        let options = Options {
            scale: Some(settings.scale()),
            on: settings.on.clone(),
            size_line: settings.size_line,
            // It speaks of the wiring's file, where there is one.
            header: settings.header.filter(|_| settings.wiring.is_none()),
            blank: settings.blank,
            names: settings.cell_names.clone(),
            state_names: settings.state_names.clone(),
            ..Options::default()
        };
        Self { options, layout, crop: settings.crop }
    }

    /// Boards in the layout and the states of these rules. A goal may have cells that do not matter.
    pub fn under(rules: &Rules, settings: &Settings, is_goal: bool) -> Self {
        let options = Options {
            scale: Some(Scale::of(rules)),
            state_names: rules.state_names().map(Into::into),
            wildcards: is_goal,
            ..Self::boards(settings).options
        };
        let layout = settings
            .size
            .filter(|&size| size == rules.shape())
            .map_or(Layout::Expected(rules.shape()), Layout::Cut);
        // The crop is of the puzzle's own picture, not of its goal's.
        Self { options, layout, crop: settings.crop.filter(|_| !is_goal) }
    }

    /// The parser for an input that holds only cells.
    pub fn parser<'a>(
        self,
        kind: Kind,
        source: Source<'a>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Box<dyn Parser + 'a>> {
        let shape = match self.layout {
            Layout::Cut(shape) | Layout::Expected(shape) => Some(shape),
            _ => None,
        };
        let shot = Shot { shape, scale: self.options.scale, on: self.options.on.as_deref(), crop: self.crop };
        Ok(match kind {
            Kind::Typed => Box::new(Boards::new(source, self.options, self.layout)),
            Kind::Pbm => Box::new(Pbm::new(source)),
            Kind::Jpeg => Box::new(Some(Draft::of(read_jpeg(source, &shot, remarks)?))),
            Kind::Png => match read_png(source, BOARD_KEYWORD, &shot, remarks)? {
                Content::Pixels(field) => Box::new(Some(Draft::of(Board::of(field)))),
                Content::Text(text) => {
                    // A drawing holds its states as digits from 0.
                    let scale = self.options.scale.map(|scale| Scale { first: 0, ..scale });
                    let options = Options { scale, ..Options::default() };
                    Box::new(Boards::new(Source::of(&text), options, self.layout))
                }
            },
            Kind::Json | Kind::Toml | Kind::FlipIds | Kind::FlipSave => {
                return Err(Error::invalid("this is a whole puzzle, but only its cells are wanted here"));
            }
        })
    }

    /// The one board of a text that is a setting's value.
    fn only(self, text: &str, remarks: &mut Vec<Remark>) -> Result<Draft> {
        only_board(&mut Boards::new(Source::of(text), self.options, self.layout), remarks)
    }
}

#[cfg(feature = "png")]
pub(super) use super::picture::read_png;

#[cfg(not(feature = "png"))]
pub(super) fn read_png(_: Source, _: &str, _: &Shot, _: &mut Vec<Remark>) -> Result<Content> {
    Err(Error::invalid("this is a PNG picture, and this build cannot read those"))
}

#[cfg(feature = "jpeg")]
use super::picture::read_jpeg;

#[cfg(not(feature = "jpeg"))]
fn read_jpeg(_: Source, _: &Shot, _: &mut Vec<Remark>) -> Result<Board> {
    Err(Error::invalid("this is a JPEG picture, and this build cannot read those"))
}

/// A parser's draft of a board, of which there must be just one.
pub(super) fn only_board(parser: &mut dyn Parser, remarks: &mut Vec<Remark>) -> Result<Draft> {
    let (first, mut others) = (parser.next(remarks)?, 0);
    while parser.next(remarks)?.is_some() {
        others += 1;
    }
    let refusal = || Error::invalid(format!("the text holds {}, not one", counted(others + 1, "board")));
    first.filter(|_| others == 0).ok_or_else(refusal)
}

/// A draft's board, and its cells that do not matter. `names` are those of a puzzle that lists its buttons.
pub(super) fn cells(
    mut draft: Draft,
    rules: Option<&Rules>,
    names: Option<&[String]>,
) -> Result<(Board, Vec<usize>)> {
    if rules.is_none_or(|rules| rules.stencil().is_none()) || names.is_some() {
        labels::arrange(&mut draft, names)?;
    }
    Ok((draft.board.expect("a parser of cells gives a board"), draft.ignored))
}

pub(super) fn pattern(draft: Draft, rules: &Rules, names: Option<&[String]>) -> Result<Pattern> {
    cells(draft, Some(rules), names)
        .map(|(board, ignored)| Pattern { goal: Goal::Board(board).into(), ignored })
}

/// Gives settings their values, of which a wiring and costs may be the text of another format. Those are read last,
/// since others say how.
pub(super) fn set(
    settings: &mut Settings,
    mut values: Vec<(Setting, Value)>,
    remarks: &mut Vec<Remark>,
) -> Result<()> {
    values.sort_by_key(|(setting, _)| (*setting == Setting::Costs, setting.is_wiring_text()));
    values.into_iter().try_for_each(|(setting, value)| match &value {
        Value::Text(text) if setting.is_wiring_text() => {
            set_wiring(settings, setting, Source::of(text), remarks)
        }
        Value::Text(text) if setting == Setting::Costs => set_costs(settings, Source::of(text), remarks),
        _ => settings.store(setting, value),
    })
}

pub(super) fn set_costs(settings: &mut Settings, input: Source, remarks: &mut Vec<Remark>) -> Result<()> {
    let costs = costs::read(input, settings, remarks).map_err(|error| error.about(Setting::Costs, &[]))?;
    settings.costs = Some(costs.into());
    Ok(())
}

/// Reads a graph, a table of steps or the buttons' cells, with any names that it has.
pub(super) fn set_wiring(
    settings: &mut Settings,
    setting: Setting,
    input: Source,
    remarks: &mut Vec<Remark>,
) -> Result<()> {
    let read = match setting {
        Setting::Graph => only_graph(input, settings, remarks),
        Setting::Turns => turns::read(input, settings),
        _ => steps::read(input, settings, remarks),
    };
    read.and_then(|read| settings.take_wiring(read)).map_err(|error| error.about(setting, &[]))
}

fn only_graph(input: Source, settings: &Settings, remarks: &mut Vec<Remark>) -> Result<Settings> {
    let mut graphs = Graphs::new(input, settings)?;
    match (graphs.next(remarks)?.and_then(|draft| draft.stated), graphs.next(remarks)?) {
        (Some(graph), None) => Ok(graph.settings),
        _ => Err(graphs.locate(Error::invalid("here is a second graph, but a board is played on one"))),
    }
}

/// The puzzle that settings make of a draft's board. Its labels name the cells that the buttons mention.
pub(super) fn puzzle(settings: &Settings, mut draft: Draft, remarks: &mut Vec<Remark>) -> Result<Puzzle> {
    if let Some(names) = draft.labels.as_deref().and_then(|labels| settings.names_from(labels)) {
        let cell_names = Some(distinct_names(names)?);
        return puzzle(&Settings { cell_names, ..settings.clone() }, draft, remarks);
    }
    let names = settings.cell_names.as_deref();
    if matches!(settings.wiring, Some((Setting::Turns, _))) {
        labels::admit_numbers(names.or(draft.labels.as_deref()).unwrap_or_default(), names.is_some())?;
    }
    draft.labels.take_if(|_| settings.wiring.is_none() && names.is_none());
    let mut puzzle = settings.puzzle(cells(draft, None, names)?.0, |text, rules| {
        pattern(Expected::under(rules, settings, true).only(text, remarks)?, rules, names)
    })?;
    if settings.solution.is_some() || settings.level != Level::default() {
        let (mut level, within) = (settings.level.clone(), |error: Error| error.within("the solution"));
        match &settings.solution {
            Some(moves) if puzzle.rules().is_ordered() && !settings.is_solution_unordered => {
                level.moves = Some(solution::moves(moves, &puzzle).map_err(within)?);
            }
            Some(presses) => {
                level.solution =
                    Some(solution::read(presses, puzzle.rules().button_shape()).map_err(within)?);
            }
            None => {}
        }
        puzzle.set_level(level);
    }
    Ok(puzzle)
}

/// The puzzle that settings make by themselves: of their own board, or else of one all lit or all off.
pub(super) fn own_puzzle(mut settings: Settings, remarks: &mut Vec<Remark>) -> Result<Puzzle> {
    let mut labels = None;
    let own = settings.own_board(|text| {
        let mut draft = Expected::boards(&settings).only(text, remarks)?;
        labels = draft.labels.take();
        Ok(cells(draft, None, None)?.0)
    });
    let board = match own? {
        Some(board) => board,
        None => settings.fill(None, settings.starts_lit().into())?,
    };
    puzzle(&settings, Draft { labels, ..Draft::of(board) }, remarks)
}

/// The puzzle of an input that states settings of its own.
pub(super) fn stated_puzzle(
    asked: &Settings,
    board: Option<Board>,
    stated: Stated,
    remarks: &mut Vec<Remark>,
) -> Result<Puzzle> {
    let Stated { mut settings, source, values } = stated;
    if !values.is_empty() {
        (settings.header, settings.blank) = (asked.header, asked.blank);
        let has_names = values.iter().any(|(setting, _)| *setting == Setting::ButtonNames);
        set(&mut settings, values, remarks)?;
        if has_names {
            settings.name_broken_numbers();
        }
    }
    let settings = asked.joined(settings, source)?;
    match board {
        Some(board) => puzzle(&settings, Draft::of(board), remarks),
        None if settings.board.is_some() || settings.starts_lit() || settings.lit.is_some() => {
            own_puzzle(settings, remarks)
        }
        None => Err(Error::invalid(format!("{source} has no board"))),
    }
}

//! Lays out a board with its presses or its obstruction, and says what its symbols mean.

use super::figure::{Anchor, Figure, Form, MARGIN, Point, TextSize, around, between, wrapped};
use super::symbols::{FAINT, HEXAGON_ROW, INK, Mark, Outline, PITCH, Tile};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Move, Only, Puzzle, Rules, RulesExt, Shape, Stencil};
use crate::wording::clipped;

/// The most vertices of a graph that is drawn with its edges. More would hide them.
const GRAPH_VERTICES: usize = 32;
/// The most moves that are listed.
const LISTED_MOVES: usize = 400;
/// Between a cell and its label.
const LABEL_GAP: f32 = 8.0;

/// Where the buttons are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Buttons {
    /// Each on the cell of its own number.
    OnCells,
    /// At the end of each row, and under each column.
    OnLines,
    /// In a list under the board.
    Apart,
}

struct Painter<'a> {
    figure: Figure,
    puzzle: &'a Puzzle,
    rules: &'a Rules,
    buttons: Buttons,
    marks: Option<(Mark, &'a PlaceValues)>,
    /// The order of the presses, if that matters.
    moves: Option<&'a [Move]>,
    /// The states' names, if all can be written on the cells.
    state_names: Option<&'a [String]>,
    /// Whether the renderer has the letters of a name.
    can_show: fn(&str) -> bool,
}

/// A board, and the lines of its key and of its rules, which are not written yet.
pub(super) struct Drawn {
    pub figure: Figure,
    pub key: Vec<String>,
    pub rules: Vec<String>,
}

/// Whether states are numbers or names, and not just lit or off.
pub(super) fn has_numbers(rules: &Rules) -> bool {
    rules.states() > 2 || rules.first_state() > 0 || rules.state_names().is_some()
}

pub(super) fn paint(
    puzzle: &Puzzle,
    marks: Option<(Mark, &PlaceValues)>,
    moves: Option<&[Move]>,
    can_show: fn(&str) -> bool,
) -> Drawn {
    let rules = puzzle.rules();
    let is_list = matches!(rules.shape(), Shape::List(_));
    let edges = own_edges(puzzle);
    let buttons = if rules.stencil() == Some(&Stencil::LINES) {
        Buttons::OnLines
    } else if edges.is_some() || !is_list && rules.button_shape() == rules.shape() {
        Buttons::OnCells
    } else {
        Buttons::Apart
    };

    let state_names =
        rules.state_names().filter(|names| names.iter().all(|name| can_show(name) && Tile::holds(name)));
    let mut painter =
        Painter { figure: Figure::default(), puzzle, rules, buttons, marks, moves, state_names, can_show };
    match edges {
        Some(edges) if rules.shape().places() <= GRAPH_VERTICES => painter.graph(&edges),
        _ if is_list => painter.list_cells(),
        _ => painter.rows(),
    }
    if let Some(moves) = moves {
        painter.list_moves(moves);
    } else if buttons == Buttons::Apart || puzzle.button_names().is_some() && !is_list {
        painter.list_buttons();
    }
    Drawn { key: painter.key(), rules: painter.rule_lines(), figure: painter.figure }
}

/// The edges, if the cells are the buttons too, and the rules are those of a graph.
pub(super) fn own_edges(puzzle: &Puzzle) -> Option<Vec<(usize, usize)>> {
    let rules = puzzle.rules();
    let is_own_list = matches!(rules.shape(), Shape::List(_))
        && rules.button_shape() == rules.shape()
        && puzzle.button_names() == puzzle.cell_names();
    is_own_list.then(|| edges(rules)).flatten()
}

/// The edges, if the rules are those of a graph: button a turns cell b just if button b turns cell a.
/// What a broken button would turn is not known, so its neighbours are believed.
fn edges(rules: &Rules) -> Option<Vec<(usize, usize)>> {
    let steps: Vec<_> = (0..rules.shape().places()).map(|button| rules.steps_of(button)).collect();
    let mut edges = Vec::new();
    for (button, button_steps) in steps.iter().enumerate() {
        for &(cell, _) in button_steps {
            let is_mutual = steps[cell].binary_search_by_key(&button, |&(cell, _)| cell).is_ok();
            if !is_mutual && rules.has_button(cell) {
                return None;
            }
            edges.extend((button < cell || !is_mutual).then_some((button, cell)));
        }
    }
    Some(edges)
}

impl Painter<'_> {
    /// A grid, a hexagon or a cube, with the numbers of its rows and columns.
    fn rows(&mut self) {
        let shape = self.rules.shape();
        let is_grid = matches!(shape, Shape::Grid { .. });
        let rows = shape.row_lengths().len();
        let left = MARGIN + TextSize::Small.width_of(&rows.to_string()) + LABEL_GAP;
        let top = MARGIN + if is_grid { 14.0 } else { 4.0 };
        let row_pitch = if shape == Shape::Hexagon { PITCH * HEXAGON_ROW } else { PITCH };
        let face_gap = if shape == Shape::Cube { 10.0 } else { 0.0 };
        let y = |row: usize| top + PITCH / 2.0 + row as f32 * row_pitch + (row / 3) as f32 * face_gap;
        let x = |halves: usize| left + (halves + 1) as f32 * PITCH / 2.0 + (halves / 6) as f32 * face_gap;

        let mut cell = 0;
        for (row, length) in shape.row_lengths().enumerate() {
            self.figure.text(row + 1, (left - LABEL_GAP, y(row)), TextSize::Small, Anchor::End, FAINT);
            for column in 0..length {
                self.cell(cell + column, (x(shape.indent(row) + 2 * column), y(row)));
            }
            cell += length;
        }
        let Shape::Grid { columns, .. } = shape else { return };
        for column in 0..columns {
            self.figure.text(
                column + 1,
                (x(2 * column), MARGIN + 4.0),
                TextSize::Small,
                Anchor::Middle,
                FAINT,
            );
        }
        if self.buttons == Buttons::OnLines {
            (0..rows).for_each(|row| self.knob(row, (x(2 * columns), y(row))));
            (0..columns).for_each(|column| self.knob(rows + column, (x(2 * column), y(rows))));
        }
    }

    /// The vertices on a circle, each with its label outside.
    fn graph(&mut self, edges: &[(usize, usize)]) {
        let vertices = self.rules.shape().places();
        let label = |cell: usize| self.name(self.puzzle.cell_name(cell)).unwrap_or((cell + 1).to_string());
        let labels: Vec<String> = (0..vertices).map(label).collect();
        // Neighbours on the circle are far enough apart for the edge between them to show.
        let radius = (vertices as f32 * 1.7 * PITCH / std::f32::consts::TAU).max(1.2 * PITCH);
        let label_radius = radius + 0.8 * PITCH;
        let centre = (MARGIN + widest(labels.iter()) + label_radius, 1.5 * MARGIN + label_radius);

        let points = around(centre, radius, vertices);
        for &(a, b) in edges {
            // A chord bends inward, or it would pass under the vertices that it skips.
            let is_chord = (2..vertices - 1).contains(&a.abs_diff(b));
            let control =
                between(between(points[a], points[b], 0.5), centre, if is_chord { 0.5 } else { 0.0 });
            self.figure.outline(Form::Curve([points[a], control, points[b]]), FAINT, 2.0);
        }
        for (cell, (label, at)) in labels.into_iter().zip(around(centre, label_radius, vertices)).enumerate()
        {
            self.cell(cell, points[cell]);
            let anchor = match at.0 - centre.0 {
                ..-1.0 => Anchor::End,
                1.0.. => Anchor::Start,
                _ => Anchor::Middle,
            };
            self.figure.text(label, at, TextSize::Normal, anchor, INK);
        }
    }

    fn list_cells(&mut self) {
        let label = |cell: usize| {
            let name = self.name(self.puzzle.cell_name(cell)).unwrap_or(format!("cell {}", cell + 1));
            match self.rules.has_mixed_states() {
                true => format!("{name} ({} states)", self.rules.states_of(cell)),
                false => name,
            }
        };
        self.list((0..self.rules.shape().places()).map(|cell| (cell, label(cell))).collect(), Self::cell);
    }

    /// Those that are pressed, broken, or have a cost that is not shown on a cell.
    fn list_buttons(&mut self) {
        let entry = |button: usize| {
            let name = self.name(self.puzzle.button_name(button)).unwrap_or(format!("button {}", button + 1));
            match self.times(Mark::Press, button) {
                _ if self.rules.is_broken(button) => Some((button, format!("{name} is broken"))),
                0 => (self.buttons == Buttons::Apart && self.rules.has_costs()).then_some((button, name)),
                1.. => Some((button, format!("press {name}"))),
                ..0 => Some((button, format!("press {name} backward"))),
            }
        };
        self.list((0..self.rules.button_shape().places()).filter_map(entry).collect(), Self::knob);
    }

    /// Each with its number, in columns below the board.
    fn list_moves(&mut self, moves: &[Move]) {
        const LINE: f32 = 22.0;
        let line = |(one, number): (&Move, usize)| {
            let button = match self.puzzle.button_name(one.button) {
                Some(name) => self.name(Some(name)).unwrap_or(format!("button {}", one.button + 1)),
                None => self.puzzle.describe_button(one.button),
            };
            format!("{number}. {button}{}", if one.backward { " backward" } else { "" })
        };
        let mut lines = Vec::from_iter(moves.iter().zip(1..).take(LISTED_MOVES).map(line));
        lines
            .extend((moves.len() > LISTED_MOVES).then(|| format!("and {} more", moves.len() - LISTED_MOVES)));
        let (pitch, top) = (widest(lines.iter()) + MARGIN, self.figure.extent.1 + MARGIN + LINE / 2.0);
        let rows = ((lines.len() as f32 * pitch / LINE).sqrt() as usize).max(6);
        for (index, line) in lines.into_iter().enumerate() {
            let at = (MARGIN + (index / rows) as f32 * pitch, top + (index % rows) as f32 * LINE);
            self.figure.text(line, at, TextSize::Normal, Anchor::Start, INK);
        }
    }

    /// Columns of labelled entries, about as wide as high, below all that has been drawn.
    fn list(&mut self, entries: Vec<(usize, String)>, draw: fn(&mut Self, usize, Point)) {
        let column_pitch = PITCH + widest(entries.iter().map(|(_, label)| label)) + 2.0 * MARGIN;
        let rows = ((entries.len() as f32 * column_pitch / PITCH).sqrt() as usize).max(6);
        let top = self.figure.extent.1 + MARGIN;
        for (index, (place, label)) in entries.into_iter().enumerate() {
            let x = MARGIN + PITCH / 2.0 + (index / rows) as f32 * column_pitch;
            let y = top + PITCH / 2.0 + (index % rows) as f32 * PITCH;
            draw(self, place, (x, y));
            self.figure.text(label, (x + PITCH / 2.0 + LABEL_GAP, y), TextSize::Normal, Anchor::Start, INK);
        }
    }

    fn name(&self, name: Option<&str>) -> Option<String> {
        name.map(clipped).filter(|name| (self.can_show)(name))
    }

    fn cell(&mut self, cell: usize, centre: Point) {
        let Some(state) = self.puzzle.board().get(cell) else { return };
        let outline = if self.rules.shape() == Shape::Hexagon { Outline::Hexagon } else { Outline::Square };
        let tile = Tile::cell(&mut self.figure, centre, outline, state, self.rules.states_of(cell));
        if has_numbers(self.rules) {
            let name = self.state_names.map(|names| names[usize::from(state)].clone());
            tile.state(&mut self.figure, &name.unwrap_or_else(|| self.rules.written(state).to_string()));
        }
        if self.rules.is_ignored(cell) {
            tile.ignored(&mut self.figure);
        }
        self.mark(tile, Mark::Weight, cell);
        if self.buttons == Buttons::OnCells {
            self.button(cell, tile);
        }
    }

    fn knob(&mut self, button: usize, centre: Point) {
        let tile = Tile::knob(&mut self.figure, centre);
        self.button(button, tile);
    }

    fn button(&mut self, button: usize, tile: Tile) {
        if self.rules.is_broken(button) {
            tile.broken(&mut self.figure);
        } else if self.rules.has_costs() && self.rules.has_button(button) {
            tile.cost(&mut self.figure, self.rules.cost_of(button));
        }
        self.mark(tile, Mark::Press, button);
    }

    /// How often a place has this mark.
    fn times(&self, mark: Mark, place: usize) -> i32 {
        self.marks.filter(|marks| marks.0 == mark).and_then(|marks| marks.1.get_wide(place)).unwrap_or(0)
    }

    fn mark(&mut self, tile: Tile, mark: Mark, place: usize) {
        let times = self.times(mark, place);
        if let Some(moves) = self.moves.filter(|_| mark == Mark::Press) {
            let mut numbers =
                (1..).zip(moves).filter(|(_, one)| one.button == place).map(|(number, _)| number);
            let badge = match (numbers.next(), numbers.next(), numbers.next()) {
                (None, ..) => return,
                (Some(only), None, _) => format!("{only}"),
                (Some(first), Some(second @ ..100), None) => format!("{first},{second}"),
                (Some(first), ..) => format!("{first}+"),
            };
            tile.mark(&mut self.figure, mark, Some(badge));
        } else if times != 0 {
            let badge = has_numbers(self.rules).then(|| times.to_string());
            tile.mark(&mut self.figure, mark, badge);
        }
    }

    /// A line for each symbol that is used.
    fn key(&self) -> Vec<String> {
        let rules = self.rules;
        let marks = |mark| match (mark, rules.stencil().and_then(Stencil::block_size)) {
            (Mark::Weight, _) => "diamonds mark the cells".into(),
            (Mark::Press, Some((rows, columns))) => {
                format!("a ring is the top left of a {rows} x {columns} block to press")
            }
            (Mark::Press, None) if self.buttons == Buttons::OnLines => {
                "a ring presses a whole row or column".into()
            }
            (Mark::Press, None) => "a ring is a press".to_owned(),
        };
        let cells = match self.state_names {
            Some(_) => "A cell shows its state",
            None if has_numbers(self.rules) => "A number is a state",
            None => "Light is lit",
        };
        let badges = |mark| match mark {
            Mark::Weight => "A badge says how often a cell counts",
            Mark::Press if self.moves.is_some() => "A badge says which move; + is more",
            Mark::Press if rules.is_two_way() => "A badge says how often; a minus is backward",
            Mark::Press => "A badge says how often",
        };
        let is_broken = (0..rules.button_shape().places()).any(|button| rules.is_broken(button));
        // Moves on buttons that stand apart are only listed.
        let mark = self
            .marks
            .map(|(mark, _)| mark)
            .filter(|_| self.moves.is_none() || self.buttons != Buttons::Apart);
        let lines = [
            Some(mark.map_or(cells.into(), |mark| format!("{cells}; {}", marks(mark)))),
            mark.filter(|_| has_numbers(self.rules) || self.moves.is_some()).map(|mark| badges(mark).into()),
            rules.has_costs().then(|| "At the bottom left is the cost of a press".into()),
            is_broken.then(|| "A cross is a broken button".into()),
            rules.ignored().is_some().then(|| "A cell with ? may end in any state".into()),
        ];
        lines.into_iter().flatten().collect()
    }

    /// A line for each rule that is not the usual one, and that the board does not show.
    fn rule_lines(&self) -> Vec<String> {
        let rules = self.rules;
        let unwritten = rules.state_names().filter(|_| self.state_names.is_none()).unwrap_or_default();
        let numbering = unwritten
            .iter()
            .zip(0..)
            .filter_map(|(name, state)| Some(format!("{state} is {}", self.name(Some(name))?)));
        let numbering = match self.state_names.filter(|names| names.len() > 2) {
            Some(names) => wrapped(&format!("States run {}", names.join(", "))),
            None => wrapped(&Vec::from_iter(numbering).join(", ")),
        };
        let only = rules.only().map(|only| match only {
            Only::Lit => "Only a lit cell can be pressed",
            Only::Unlit => "Only a cell that is off can be pressed",
            Only::Alternate => "Presses alternate: on a lit cell, then on one that is off",
            Only::AlternateUnlit => "Presses alternate: on a cell that is off, then on a lit one",
        });
        let stencil = rules.stencil().filter(|&stencil| *stencil != Stencil::PLUS);
        let lines = [
            stencil.map(|stencil| format!("Stencil: {}", clipped(&stencil.to_string()))),
            (rules.states() > 2 && !rules.has_mixed_states() && self.state_names.is_none()).then(|| {
                format!("States run from {} to {}", rules.written(0), rules.written(rules.states() - 1))
            }),
            rules.is_neighbours_only().then(|| "A press spares its own cell".into()),
            (rules.is_two_way() && rules.states() > 2).then(|| "A press may go forward or backward".into()),
            rules.surface().map(|surface| format!("Edges are joined: {surface}")),
            only.map(Into::into),
            rules.has_stops().then(|| "No cell may go past its first or last state".into()),
        ];
        lines.into_iter().flatten().chain(numbering).collect()
    }
}

fn widest<'a>(labels: impl Iterator<Item = &'a String>) -> f32 {
    labels.map(|label| TextSize::Normal.width_of(label)).fold(0.0, f32::max)
}

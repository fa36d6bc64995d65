//! Fixed tests at each limit of a problem's statement. Random cases stay near the middle: of the 225 presses
//! that a 15 x 15 board may need, they need about half.

use super::case::Case;
use super::dialect::{self, Dialect, Layout};
use super::maker::{Aim, Maker};
use crate::error::Result;
use crate::puzzle::{Board, Goal, Shape, ShapeExt};

/// Small changes that are tried in a climb to a heavy answer.
const CLIMB_STEPS: usize = 1000;

/// The cases of each test.
pub(super) fn inputs(dialect: &'static Dialect) -> Result<Vec<Vec<Case>>> {
    let (mut maker, shapes) = (Maker::new(dialect, 0), dialect.shapes());
    let largest = shapes[shapes.len() - 1];
    let singles = match dialect.layout {
        Layout::Grid { .. } | Layout::Clocks => boards(dialect, &shapes, &mut maker)?,
        Layout::Edges { most } => graphs(most)?,
        Layout::Switches { most } => switches(most)?,
        Layout::Machine => vec![heaviest_machine(largest)?],
    };
    let mut inputs = Vec::from_iter(singles.iter().map(|case| vec![case.clone()]));
    if let Some(name_length) = dialect.longest_name {
        inputs.push(singles.iter().take(2).map(|case| Case { name_length, ..case.clone() }).collect());
    }
    if let Some(most) = dialect.most_cases {
        let case = |_| match dialect.layout {
            Layout::Machine => maker.machine(largest, dialect::MACHINE.buttons, Aim::Scrambled),
            _ => maker.case(largest, Aim::Scrambled),
        };
        inputs.push((0..most).map(case).collect::<Result<_>>()?);
    }
    inputs.retain(|cases| cases.iter().all(|case| dialect.allows(case)));
    Ok(inputs)
}

/// Boards that are made from their answers, in each of the largest sizes.
fn boards(dialect: &'static Dialect, shapes: &[Shape], maker: &mut Maker) -> Result<Vec<Case>> {
    let largest = shapes[shapes.len() - 1];
    let (height, width) = largest.extent();
    // Two neighbouring squares are seldom both singular, and only a board that is not needs every press.
    let sizes = [largest, Shape::grid(height - 1, width - 1), Shape::grid(1, width), Shape::grid(height, 1)];
    let mut cases = Vec::new();
    for shape in sizes.into_iter().filter(|shape| shapes.contains(shape)) {
        let rules = dialect.rules(shape, &[])?;
        let most = rules.states() - 1;
        let pressed_where = |wanted: fn(usize, usize) -> bool| {
            let places = (0..shape.places()).map(|place| shape.row_and_column(place));
            Vec::from_iter(places.map(|(row, column)| if wanted(row, column) { most } else { 0 }))
        };
        let mut answers = vec![heaviest(dialect, shape, pressed_where(|_, _| true), maker)?];
        if shape == largest {
            // The last and the first of the rows that an entry counts through, and the same for columns.
            answers.extend([|row, _| row == 0, |row, _| row != 0].map(pressed_where));
            answers.extend([|_, column| column == 0, |_, column| column != 0].map(pressed_where));
        }
        for presses in answers {
            for colour in 0..=u8::from(dialect.either_colour) {
                cases.push(dialect.solved_by(shape, &presses, colour)?);
            }
        }
    }
    Ok(cases)
}

/// The heaviest best answer that a short climb finds. Where solutions are unique, that is the one it starts from.
fn heaviest(dialect: &'static Dialect, shape: Shape, start: Vec<u8>, maker: &mut Maker) -> Result<Vec<u8>> {
    let weight = |presses: &[u8]| presses.iter().map(|&times| usize::from(times)).sum::<usize>();
    let best_of = |presses: &[u8], maker: &mut Maker| -> Result<Vec<u8>> {
        Ok(maker.best(&dialect.solved_by(shape, presses, 0)?)?.unwrap_or_default())
    };
    let mut heaviest = best_of(&start, maker)?;
    for _ in 0..CLIMB_STEPS {
        // Trading one press for two others can leave a peak that adding alone cannot.
        let mut varied = heaviest.clone();
        let [dropped, added @ ..] = [(); 3].map(|()| maker.below(start.len()));
        varied[dropped] = 0;
        added.iter().for_each(|&button| varied[button] = start[button]);
        let best = best_of(&varied, maker)?;
        if weight(&best) >= weight(&heaviest) {
            heaviest = best;
        }
    }
    Ok(heaviest)
}

fn pairs(vertices: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..vertices).flat_map(move |a| (a + 1..vertices).map(move |b| (a, b)))
}

/// With every edge, which has the most solutions; with one, which has the heaviest; a path; and a star
/// whose centre is the last light.
fn graphs(lights: usize) -> Result<Vec<Case>> {
    let (last, lit) = (lights - 1, Board::filled(Shape::List(lights), 1)?);
    let graphs: [Vec<_>; 4] = [
        pairs(lights).collect(),
        vec![(last - 1, last)],
        (0..last).map(|light| (light, light + 1)).collect(),
        (0..last).map(|light| (light, last)).collect(),
    ];
    Ok(graphs.map(|links| Case { links, ..Case::new(lit.clone()) }).into())
}

/// With every link, which has the most solutions or none; and with no link.
fn switches(switches: usize) -> Result<Vec<Case>> {
    let shape = Shape::List(switches);
    let every_link = Vec::from_iter(pairs(switches).flat_map(|(a, b)| [(a, b), (b, a)]));
    let (off, on) = (Board::filled(shape, 0)?, Board::filled(shape, 1)?);
    let last_alone = Board::new(shape, (0..switches).map(|switch| u8::from(switch + 1 == switches)))?;
    let cases = [(&on, &every_link[..]), (&last_alone, &every_link), (&on, &[])];
    let case = |(goal, links): (&Board, &[_])| Case {
        goal: Goal::Board(goal.clone()),
        links: links.into(),
        ..Case::new(off.clone())
    };
    Ok(cases.map(case).into())
}

/// A button for each light, and every counter at its highest.
fn heaviest_machine(shape: Shape) -> Result<Case> {
    Ok(Case {
        links: (0..shape.places()).map(|light| (light, light)).collect(),
        counters: vec![dialect::MACHINE.highest_counter; shape.places()],
        ..Case::new(Board::filled(shape, 1)?)
    })
}

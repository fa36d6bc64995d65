//! The registry: what each contest problem reads, asks and prints, as one table.

use crate::puzzle::{Rules, RulesBuilder, Shape, Stencil};

/// A problem from an online judge. It parses from its name or an alias, in any letter case.
#[derive(Clone, Copy)]
pub struct Problem(pub(super) &'static Dialect);

#[derive(Debug)]
pub(super) struct Dialect {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    pub framing: Framing,
    pub layout: Layout,
    /// Whether either colour will do as the goal.
    pub either_colour: bool,
    pub reply: Reply,
    /// What is printed for an impossible case; `None` where every case can be solved.
    pub impossible: Option<&'static str>,
    /// Whether the problem allows a case that is solved already.
    pub may_be_solved: bool,
    /// How many cases one input may hold, if the problem says.
    pub most_cases: Option<usize>,
    /// How many characters a case's name may have, if it has one.
    pub longest_name: Option<usize>,
    pub seconds: u64,
}

/// How the cases follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    /// The judge gives one case. We read on to the end, so that a file may hold many.
    Single,
    /// The number of cases comes first.
    Counted,
    /// The same, and each answer has the heading `PUZZLE #k`.
    Numbered,
    /// Each case has a name, which its answer repeats. The name `end` closes the input.
    Named,
    /// They go on to the end of the input, and the sum of their answers is all that is printed.
    Summed,
}

/// How one case is written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// Rows of two-state cells.
    Grid { size: Size, alphabet: Alphabet, rules: fn(usize, usize) -> RulesBuilder },
    /// `N M`, then M edges. Every light must change.
    Edges { most: usize },
    /// `N`, the start, the goal, then one-way links until `0 0`.
    Switches { most: usize },
    /// Nine values from 0 to 3.
    Clocks,
    /// Lights, buttons and counters, each in its brackets.
    Machine,
}

/// The sizes of a machine, which bind only the cases we make.
pub(super) struct MachineSizes {
    pub lights: usize,
    pub buttons: usize,
    /// How many more buttons than lights there may be.
    pub spare_buttons: usize,
    pub highest_counter: u32,
    /// In one input.
    pub machines: usize,
}

/// The statement gives no limits, so these are as large as the puzzle's inputs.
pub(super) const MACHINE: MachineSizes =
    MachineSizes { lights: 10, buttons: 13, spare_buttons: 3, highest_counter: 300, machines: 200 };

/// Where a grid's size comes from. `most` is the problem's limit, which binds only the cases we make.
#[derive(Clone, Copy, Debug)]
pub(super) enum Size {
    Fixed { rows: usize, columns: usize },
    Square { most: usize },
    RowsAndColumns { most: usize },
}

/// The symbols for an unlit and a lit cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alphabet(pub [u8; 2]);

pub(super) const DIGITS: Alphabet = Alphabet(*b"01");

/// What is printed for a case that can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// The press grid: the fewest presses, then the smallest in reading order.
    Grid,
    /// The fewest presses.
    Fewest,
    /// The number of solutions.
    Solutions,
    /// The fewest presses, then the row and column of each. The judge takes them in any order.
    Places,
    /// The buttons, ascending, with repeats.
    Buttons,
    /// The fewest presses that raise a machine's counters from 0 to their targets.
    FewestForCounters,
}

const fn grid(size: Size, alphabet: Alphabet) -> Layout {
    Layout::Grid { size, alphabet, rules: Rules::grid }
}

/// What the entries below have unless they say otherwise.
const USUAL: Dialect = Dialect {
    name: "",
    aliases: &[],
    description: "",
    framing: Framing::Single,
    layout: grid(Size::Fixed { rows: 4, columns: 4 }, Alphabet(*b"wb")),
    either_colour: false,
    reply: Reply::Fewest,
    impossible: None,
    may_be_solved: true,
    most_cases: None,
    longest_name: None,
    seconds: 2,
};

const FACTORY: Dialect = Dialect {
    framing: Framing::Summed,
    layout: Layout::Machine,
    most_cases: Some(MACHINE.machines),
    seconds: 15,
    ..USUAL
};

pub(super) const PROBLEMS: &[Problem] = &[
    Problem(&Dialect {
        name: "fliptile",
        aliases: &["poj3279", "p1985"],
        description: "Fliptile (USACO 2007 Open): the best press grid, to 15 x 15",
        layout: grid(Size::RowsAndColumns { most: 15 }, DIGITS),
        reply: Reply::Grid,
        impossible: Some("IMPOSSIBLE"),
        ..USUAL
    }),
    Problem(&Dialect {
        name: "flip",
        aliases: &["p1764"],
        description: "Flip Game: the fewest presses to either colour, to 16 x 16",
        layout: grid(Size::Square { most: 16 }, Alphabet(*b"wb")),
        either_colour: true,
        impossible: Some("Impossible"),
        seconds: 3,
        ..USUAL
    }),
    Problem(&Dialect {
        name: "poj1753",
        description: "Flip Game: the fewest presses to either colour, 4 x 4",
        either_colour: true,
        impossible: Some("Impossible"),
        ..USUAL
    }),
    Problem(&Dialect {
        name: "poj1222",
        description: "Extended Lights Out: the press grid, 5 x 6",
        framing: Framing::Numbered,
        layout: grid(Size::Fixed { rows: 5, columns: 6 }, DIGITS),
        reply: Reply::Grid,
        ..USUAL
    }),
    Problem(&Dialect {
        name: "poj1681",
        description: "Painter's Problem: the fewest presses to all yellow, to 15 x 15",
        framing: Framing::Counted,
        layout: grid(Size::Square { most: 15 }, Alphabet(*b"yw")),
        impossible: Some("inf"),
        most_cases: Some(20),
        ..USUAL
    }),
    Problem(&Dialect {
        name: "uva10309",
        description: "Turn the Lights Off: the fewest presses, 10 x 10",
        framing: Framing::Named,
        layout: grid(Size::Fixed { rows: 10, columns: 10 }, Alphabet(*b"#O")),
        impossible: Some("-1"),
        longest_name: Some(100),
        ..USUAL
    }),
    Problem(&Dialect {
        name: "lights",
        aliases: &["p2962"],
        description: "Lights (USACO 2009 November): the fewest presses on a graph of up to 35",
        layout: Layout::Edges { most: 35 },
        ..USUAL
    }),
    Problem(&Dialect {
        name: "poj1830",
        description: "Switches: the number of solutions, for up to 28 linked switches",
        framing: Framing::Counted,
        layout: Layout::Switches { most: 28 },
        reply: Reply::Solutions,
        impossible: Some("Oh,it's impossible~!!"),
        seconds: 1,
        ..USUAL
    }),
    Problem(&Dialect {
        name: "poj2965",
        description: "The Pilots Brothers' Refrigerator: row and column, 4 x 4",
        layout: Layout::Grid {
            size: Size::Fixed { rows: 4, columns: 4 },
            alphabet: Alphabet(*b"-+"),
            rules: |rows, columns| Rules::grid(rows, columns).stencil(Stencil::ROOK),
        },
        reply: Reply::Places,
        may_be_solved: false,
        ..USUAL
    }),
    Problem(&Dialect {
        name: "clocks",
        aliases: &["poj1166"],
        description: "The Clocks, as POJ 1166 states it: nine moves on nine clocks of four states",
        layout: Layout::Clocks,
        reply: Reply::Buttons,
        ..USUAL
    }),
    Problem(&Dialect {
        name: "factory",
        description: "Factory (Advent of Code 2025, day 10): the fewest presses for the lights",
        ..FACTORY
    }),
    Problem(&Dialect {
        name: "factory2",
        description: "Factory, part 2: the fewest presses for the counters",
        reply: Reply::FewestForCounters,
        ..FACTORY
    }),
];

pub(super) const CLOCKS: Shape = Shape::grid(3, 3);

pub(super) fn clock_rules() -> RulesBuilder {
    let moves = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
    Rules::custom(CLOCKS, moves.map(|clocks| clocks.bytes().map(|clock| usize::from(clock - b'A')))).states(4)
}

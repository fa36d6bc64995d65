//! Every limit on input and on memory. The table in `docs/limits.md` repeats those that a user is likely to meet.

use crate::error::{Error, ErrorExt, Result};

/// Rows or columns of a grid.
pub const SIDE: u64 = 10_000_000;
/// Cells of a plain two-state rectangle, which take one bit each.
pub const CELLS: u64 = 1 << 34;
/// Cells, and buttons, under any other rules.
pub const WIRED_CELLS: u64 = 1 << 24;
/// Pairs of a button and a cell that it advances, under those other rules.
pub const WIRES: u64 = 1 << 27;
/// States of a cell, which takes a byte.
pub const STATES: u8 = 255;
/// The least common multiple of the cells' numbers of states, which is a residue's range.
pub const MODULUS: u64 = 65_535;
/// Entries of the dense systems that the chase leaves in one component, with two states.
pub const DENSE_BITS: u64 = 1 << 33;
/// The same with more states, where an entry takes two bytes.
pub const DENSE_RESIDUES: u64 = 1 << 29;

/// Bytes of one token in a contest problem's input: a row of the widest grid.
pub const JUDGE_TOKEN_BYTES: usize = SIDE as usize;
/// Lights, or switches, in one case of a contest problem.
pub const JUDGE_LIGHTS: u64 = 100_000;
/// Edges, or links, in that case.
pub const JUDGE_LINKS: u64 = 10_000_000;
/// Lights, or buttons, of one machine in `factory` and `factory2`: a bit each in one word.
pub const MACHINE_PARTS: u64 = 64;
/// The target of one of its counters.
pub const MACHINE_COUNTER: u32 = u32::MAX;
/// Sets of buttons that the search for those targets tries.
pub const MACHINE_TRIES: u64 = 1 << 27;
/// What is left of the targets, in the different states that this search remembers.
pub const MACHINE_REMAINDERS: usize = 1 << 21;
/// Tests in one set that is made for a contest problem.
pub const STRESS_TESTS: u64 = 100_000;
/// Bytes that a contestant's program may print, to each stream or file, on one test; and of a line that the checker reads.
pub const STRESS_OUTPUT_BYTES: u64 = 32 << 20;

/// Bytes of a typed text, which is read a line at a time.
pub const TEXT_BYTES: u64 = 1 << 36;
/// Bytes of one line of it, and of what is held whole: typed answers, a PNG file.
pub const HELD_BYTES: usize = 256 << 20;
/// Bytes of one puzzle in JSON.
pub const PUZZLE_BYTES: usize = 32 << 20;
/// Pairs of a button and a cell in a Flip game or a table, and in all the puzzles that are held at once.
pub const HELD_WIRES: u64 = 1 << 24;
/// Bytes of a TOML puzzle file, whose parser takes far more memory.
pub const TOML_BYTES: usize = 4 << 20;
/// Lines in a row that hold no cell, and bytes of a PBM header.
pub const FILLER: usize = 1_000_000;
/// Title lines in a row.
pub const TITLES: usize = 100;
/// Brackets that are open at once.
pub const NESTING: usize = 8;
/// Pixels of a PNG picture that is read.
pub const PNG_PIXELS: u64 = 1 << 30;
/// Pixels of a screenshot, which are held at four bytes each.
pub const SCREENSHOT_PIXELS: u64 = 1 << 26;
/// Rows or columns of the board in it.
pub const SCREENSHOT_SIDE: u64 = 100;
/// Cells, or buttons, of an SVG drawing.
pub const SVG_CELLS: u64 = 1 << 18;
/// Rows that are looked at to tell whether a first line is a size, a count or a row.
pub const LOOKAHEAD: usize = 10_000;
/// Boards that are held at once. A stream may have any number.
pub const BOARDS: usize = 1_000_000;

/// Bytes of quiet patterns that are written out at once. Past it the search is skipped.
pub const QUIET_BYTES: usize = 256 << 20;
/// Solutions with the fewest presses that are listed.
pub const BEST_SOLUTIONS: usize = 100_000;
/// Those solutions times their buttons.
pub const BEST_PLACES: usize = 1 << 27;
/// Bytes of the tables of a trellis, or of a transform for more than two states.
pub const TABLE_BYTES: usize = 768 << 20;
/// Bytes of merged columns. Past it the search sees only the first buttons, and proves a bound.
pub const COLUMN_BYTES: usize = 32 << 20;
/// Values, of six bytes, in the quarters method's four lists together.
pub const QUARTER_ENTRIES: usize = 200_000_000;

/// Cells, and buttons, of a puzzle in which order matters.
pub const ORDERED_CELLS: u64 = 1 << 12;
/// Bytes of the positions that its search remembers.
pub const POSITION_BYTES: usize = 768 << 20;

/// Solvable boards that a histogram counts, at two bits each.
pub const HISTOGRAM_POSITIONS: u64 = 1 << 28;
/// Those boards times the buttons that act differently.
pub const HISTOGRAM_MOVES: u64 = 1 << 35;
/// All the boards of a puzzle with costs, or in which order matters, whose histogram is asked for.
pub const HISTOGRAM_BOARDS: u64 = 1 << 26;
/// The greatest cost in that histogram.
pub const HISTOGRAM_COST: u64 = 1 << 20;
/// Cells times buttons of a puzzle whose histogram is asked for.
pub const HISTOGRAM_PAIRS: u64 = 1 << 24;
/// Columns of a board whose chase table is asked for.
pub const CHASE_TABLE_COLUMNS: u64 = 256;
/// Cells of that board.
pub const CHASE_TABLE_CELLS: u64 = 1 << 16;
/// Levels in one request, which are remembered so that none repeats.
pub const LEVELS: u64 = 1 << 24;
/// Cells of a level that is to be symmetric, or unlike the others however it is turned.
pub const SYMMETRY_CELLS: u64 = 1 << 16;
/// Buttons of a level with a chosen par, and that par.
pub const PAR_BUTTONS: u64 = 1 << 24;

/// Refuses a `count` of `what` above `limit`.
#[inline]
pub fn at_most(count: u64, limit: u64, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::too_large(format!("{count} {what} are more than the limit of {limit}")));
    }
    Ok(())
}

/// So little memory is taken without asking.
const TRIFLE: u64 = 16 << 20;

/// Refuses a job if the system will not grant this much memory, which would otherwise end the process.
#[inline]
pub fn afford(bytes: u64) -> Result<()> {
    let is_granted = |bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    // Room must be left for the trifles that follow.
    if bytes > TRIFLE && !usize::try_from(bytes.saturating_add(2 * TRIFLE)).is_ok_and(is_granted) {
        return Err(no_memory(bytes));
    }
    Ok(())
}

/// Refuses to go on with a long series of small jobs, if there is no room for some more of them.
pub fn afford_trifles() -> Result<()> {
    afford(2 * TRIFLE)
}

/// Makes room for `more` items, as a vector does when it grows. Lack of memory is an error.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| no_memory(items.len().max(more) as u64 * size_of::<T>() as u64))
}

#[cold]
fn no_memory(bytes: u64) -> Error {
    let megabytes = (bytes / 1_000_000).max(1);
    Error::too_large(format!("there is not enough memory: this puzzle needs {megabytes} MB more"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_the_true_limits() {
        let manual = include_str!("../../../docs/limits.md");
        let (_, table) = manual.split_once("| what | most |\n|---|--:|\n").unwrap();
        let shown = table.lines().take_while(|row| !row.is_empty()).map(|row| {
            let most = row.rsplit('|').nth(1).unwrap().trim().replace(',', "");
            let power = most.strip_prefix("2^").map(|exponent| 1 << exponent.parse::<u32>().unwrap());
            power.or(most.parse().ok()).expect(row)
        });
        macro_rules! values {
            ($($name:ident)*) => { [$($name as u64),*] };
        }
        let limits = values!(
            SIDE CELLS WIRED_CELLS WIRES ORDERED_CELLS STATES MODULUS DENSE_BITS DENSE_RESIDUES
            HELD_BYTES PUZZLE_BYTES TOML_BYTES SCREENSHOT_PIXELS SCREENSHOT_SIDE SVG_CELLS
            BEST_SOLUTIONS HISTOGRAM_POSITIONS HISTOGRAM_BOARDS CHASE_TABLE_COLUMNS LEVELS SYMMETRY_CELLS
            JUDGE_LIGHTS MACHINE_PARTS STRESS_TESTS TABLE_BYTES POSITION_BYTES QUARTER_ENTRIES
        );
        assert_eq!(Vec::from_iter(shown), limits);
    }
}

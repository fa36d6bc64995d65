/** A pasted board takes the place of the old one, under the old rules where they fit it. */

import * as engine from "./engine/engine.ts";
import type { Parameters, Reading } from "./engine/engine.ts";
import { isFlip, linkOf, rulesOf } from "./link.ts";
import {
  cellsOf,
  columnsOf,
  firstState,
  gridOf,
  hasOwnButtons,
  mostStates,
  patternOf,
  type Puzzle,
  withCells,
  withPattern,
} from "./puzzle.ts";

const RULES_DROPPED = "the rules that were set do not fit this board, and were dropped";
const BROKEN_DROPPED = "the broken buttons do not fit this board, and were dropped";
const GOAL_DROPPED = "the goal pattern does not fit this board, and was dropped";

export function readOnto(old: Puzzle, text: string, options: Parameters): Reading {
  if (engine.isPuzzleFile(text)) return engine.read([["board", text]]);
  const under = (rules: Parameters) => attempt(() => engine.read([["board", text], ...options, ...rules]));
  const isTable = hasOwnButtons(old) && !isFlip(old);
  let reading = under(isTable ? statesOf(old) : rulesOf(old));
  // A preset's rules may do at another size.
  if (reading instanceof engine.Refusal && old.preset && gridOf(old))
    reading = under(rulesOf({ ...old, preset: undefined }));
  const afresh = (otherwise: Reading | engine.Refusal): Reading => {
    const plain = under([]);
    const read = plain instanceof engine.Refusal ? otherwise : plain;
    if (read instanceof engine.Refusal) throw read;
    return { ...read, remarks: [...read.remarks, RULES_DROPPED] };
  };
  if (reading instanceof engine.Refusal) return afresh(reading);

  let puzzle: Puzzle = reading.puzzle;
  if (hasOwnButtons(old) && !hasOwnButtons(puzzle)) {
    const cells = cellsOf(puzzle);
    const isAlike = isTable ? cells.length === cellsOf(old).length : fits(puzzle, old);
    puzzle = withCells(old, cells);
    if (!isAlike || !fits(puzzle, old)) return afresh(reading);
  }
  const remarks = [...reading.remarks];
  if (old.broken?.length) {
    const kept = { ...puzzle, broken: old.broken };
    if (fits(kept, old)) puzzle = kept;
    else remarks.push(BROKEN_DROPPED);
  }
  const kept = { ...puzzle, goal: old.goal };
  if (!patternOf(old) || fits(kept, old)) puzzle = kept;
  else remarks.push(GOAL_DROPPED);
  return { puzzle, remarks };
}

/** The puzzle, with a pasted pattern as its goal. */
export function readGoal(old: Puzzle, text: string, options: Parameters): Reading {
  const cells = cellsOf(old).length;
  const columns = columnsOf(old) ?? cells;
  // A file states its own goal, so there the pattern is read on a bare grid of as many cells.
  const rules: Parameters = hasOwnButtons(old)
    ? [["size", `${cells / columns}x${columns}`], ...statesOf(old)]
    : linkOf(old).filter(([name]) => name !== "goal");
  const { puzzle, remarks } = engine.read([...rules, ["goal", text], ...options]);
  const pattern = patternOf(puzzle);
  return { puzzle: pattern ? withPattern(old, pattern) : { ...old, goal: puzzle.goal }, remarks };
}

function statesOf(puzzle: Puzzle): Parameters {
  return [
    ["states", String(mostStates(puzzle))],
    ["first-state", String(firstState(puzzle))],
  ];
}

/** Whether the puzzle is valid, and has the other's shape. */
function fits(puzzle: Puzzle, other: Puzzle): boolean {
  const shapeOf = (one: Puzzle) => JSON.stringify(engine.layout(one).rows);
  const isValid = !(attempt(() => engine.file(puzzle)) instanceof engine.Refusal);
  return isValid && shapeOf(puzzle) === shapeOf(other);
}

function attempt<Result>(act: () => Result): Result | engine.Refusal {
  try {
    return act();
  } catch (error) {
    if (error instanceof engine.Refusal) return error;
    throw error;
  }
}

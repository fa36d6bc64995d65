/** Presses, and the boards that they lead to. */

import type { Grid } from "fliptile";
import * as engine from "./engine/engine.ts";
import {
  ANY,
  bare,
  cellsOf,
  goalState,
  isOrdered,
  patternOf,
  type Puzzle,
  withCells,
  withPattern,
} from "./puzzle.ts";

/** A button from 0, and how many times it is pressed: backward, if that is negative. */
export type Press = readonly [button: number, times: number];

/** The puzzle as the moves leave it. Refuses a move that is not allowed. */
export function position(puzzle: Puzzle, moves: readonly Press[]): Puzzle {
  if (moves.length === 0) return puzzle;
  return { ...bare(puzzle), board: engine.task("press", puzzle, { presses: claimOf(puzzle, moves) }).board };
}

/** The moves as a task takes them. */
export function claimOf(puzzle: Puzzle, moves: readonly Press[]): number[] {
  return isOrdered(puzzle) ? moves.map(([button, turn]) => turn * (button + 1)) : totals(puzzle, moves);
}

export const isSolved = (puzzle: Puzzle) => engine.task("press", puzzle).solved;

/**
 * A puzzle whose solutions are the ways on from these moves. Where lit and unlit cells take turns, a puzzle
 * starts with a lit one; so after an odd number of moves, lit and unlit change places in the board and the goal.
 */
export function remainder(puzzle: Puzzle, moves: readonly Press[]): Puzzle {
  const now = position(puzzle, moves);
  if (puzzle.only !== "alternate" || moves.length % 2 === 0) return now;
  const opposite = (cell: number | null) => (cell === null || cell === ANY ? cell : 1 - cell);
  const [state, swapped] = [goalState(now), withCells(now, cellsOf(now).map(opposite))];
  const pattern =
    state === undefined ? patternOf(now) : cellsOf(now).map((cell) => (cell === null ? null : state));
  return pattern ? withPattern(swapped, pattern.map(opposite)) : swapped;
}

/** How often each button is pressed in all, less whole turns, and the shorter way round if there are two. */
export function totals(puzzle: Puzzle, presses: readonly Press[]): number[] {
  const { periods } = engine.layout(puzzle);
  const sums = periods.map(() => 0);
  for (const [button, times] of presses) sums[button] = (sums[button] ?? 0) + times;
  return periods.map((period, button) => {
    const forward = period && (((sums[button] ?? 0) % period) + period) % period;
    return puzzle.two_way && 2 * forward > period ? forward - period : forward;
  });
}

/** The places that have a number other than 0, each with it. */
export function nonzero(grid: Grid): Press[] {
  return grid.flat().flatMap((amount, place): Press[] => (amount ? [[place, amount]] : []));
}

export const countOf = (presses: readonly Press[]) =>
  presses.reduce((sum, [, times]) => sum + Math.abs(times), 0);

/** What a par measures: the cost of the presses, which with no costs is their number. */
export function costOf(puzzle: Puzzle, presses: readonly Press[]): number {
  const costs = puzzle.costs?.flat();
  return presses.reduce((sum, [button, times]) => sum + Math.abs(times) * (costs?.[button] ?? 1), 0);
}

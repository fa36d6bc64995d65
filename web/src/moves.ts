/** Presses, and the boards that they lead to. */

import type { Grid } from "fliptile";
import * as engine from "./engine/engine.ts";
import { bare, isOrdered, type Puzzle } from "./puzzle.ts";

/** A button from 0, and how many times it is pressed: backward, if that is negative. */
export type Press = readonly [button: number, times: number];

/** What is left of the puzzle after these moves, with whose turn it is. Refuses a move that is not allowed. */
export function position(puzzle: Puzzle, moves: readonly Press[]): Puzzle {
  if (moves.length === 0) return puzzle;
  const { board, only } = engine.task("press", puzzle, { presses: claimOf(puzzle, moves) });
  return { ...bare(puzzle), board, ...(only && { only }) };
}

/** The moves as a task takes them. */
export function claimOf(puzzle: Puzzle, moves: readonly Press[]): number[] {
  return isOrdered(puzzle) ? moves.map(([button, turn]) => turn * (button + 1)) : totals(puzzle, moves);
}

export const isSolved = (puzzle: Puzzle) => engine.task("press", puzzle).solved;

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

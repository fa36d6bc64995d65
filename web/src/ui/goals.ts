/** The list of goals, which the settings, the editor and the screenshot's dialog share. */

import type { GoalChoice } from "../edit.ts";
import { goalState, type Puzzle, stateWord } from "../puzzle.ts";
import { isNumbered } from "../words.ts";
import { setOptions } from "./dom.ts";

/** Past this many states, a goal of all in one is drawn as a pattern. */
const MOST_LISTED = 12;
const NAMED = ["off", "on"];

const valueOf = (state: number) => NAMED[state] ?? String(state);

export function showGoals(select: HTMLSelectElement, puzzle: Puzzle): void {
  const [state, fewest] = [goalState(puzzle), Math.min(...[puzzle.states].flat(), MOST_LISTED)];
  const states = new Set([...Array<number>(fewest).keys(), state ?? 0]);
  const name = (one: number) => `All ${isNumbered(puzzle) ? stateWord(puzzle, one) : valueOf(one)}`;
  setOptions(select, [
    ...[...states].map((one) => [name(one), valueOf(one)] as const),
    ["All alike", "uniform"],
    ["Pattern", "pattern"],
  ]);
  select.value = state !== undefined ? valueOf(state) : puzzle.goal === "uniform" ? "uniform" : "pattern";
}

export function goalOf(value: string): GoalChoice {
  if (value === "uniform" || value === "pattern") return value;
  return NAMED.includes(value) ? NAMED.indexOf(value) : Number(value);
}

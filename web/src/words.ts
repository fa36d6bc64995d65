/** What the page says about cells, rules and answers. Only a proved count is ever called the fewest. */

import type { Layout, Progress } from "./engine/engine.ts";
import { costOf, countOf, type Press } from "./moves.ts";
import type { Plan } from "./plan.ts";
import { firstState, goalState, gridOf, isOrdered, mostStates, type Puzzle, stateWord } from "./puzzle.ts";

export interface Message {
  readonly headline: string;
  readonly detail: string;
  readonly tone?: "good" | "bad";
}

/** It follows the number of a move that goes backward. */
export const BACKWARD = "↺";

export const numeral = (count: number) => count.toLocaleString("en");
export const presses = (count: number) => `${numeral(count)} ${count === 1 ? "press" : "presses"}`;
export const moves = (count: number) => `${numeral(count)} ${count === 1 ? "move" : "moves"}`;
export const position = (at: { row: number; column: number }) => `row ${at.row + 1}, column ${at.column + 1}`;
export const times = (count: number) => ["once", "twice"][count - 1] ?? `${count} times`;
export const turns = (amount: number) => `${amount < 0 ? "backward " : ""}${times(Math.abs(amount))}`;
export const pressing = (amount: number) => `press ${turns(amount)}`;
export const listed = (items: readonly string[]) => new Intl.ListFormat("en-GB").format(items);

/** So many presses, and what they cost if the buttons have costs. */
export const length = (puzzle: Puzzle, made: readonly Press[], noun = presses) =>
  noun(countOf(made)) + (puzzle.costs ? `, cost ${numeral(costOf(puzzle, made))}` : "");

export const best = (puzzle: Puzzle) => (puzzle.costs ? "the cheapest" : "the fewest possible");

/** Of a preset. */
export const titleOf = (description: string) => description.replace(/:.*/, "");

export const CAPTIONS: Partial<Record<Layout["kind"], string>> = {
  cube: "The cube, unfolded: up; then left, front, right, back; then down.",
  icosahedron: "The ball, unrolled: top, upper ring, lower ring, bottom.",
};

/** Whether cells show their states in writing, and not just as light and dark. */
export const isNumbered = (puzzle: Puzzle) =>
  mostStates(puzzle) > 2 || firstState(puzzle) > 0 || puzzle.state_names !== undefined;

export const stateName = (puzzle: Puzzle, state: number) =>
  isNumbered(puzzle) ? stateWord(puzzle, state) : state ? "lit" : "off";

/** How to follow an answer. It never says to press what a tap would edit. */
export function describeHow(puzzle: Puzzle, layout: Layout | undefined, tapsPress: boolean): string {
  const key = puzzle.two_way ? `; ${BACKWARD}\u00a0is backward` : "";
  const order = isOrdered(puzzle) ? `in the order of their numbers${key}` : "in any order";
  if (layout?.buttons) return `Press the marked buttons, ${order}.`;
  const what = puzzle.stencil?.startsWith("block")
    ? "the blocks whose top left cells are ringed"
    : "the ringed cells";
  return `${tapsPress ? "Press" : "In your game, press"} ${what}, ${order}.`;
}

const SURFACES: Record<string, string> = {
  torus: "Edges wrap around",
  cylinder: "Left and right edges join",
  moebius: "Left and right edges join upside down",
  klein: "Edges join as a Klein bottle",
  projective: "Both pairs of edges join reversed",
};

const STENCILS: Record<string, string> = {
  x: "the four diagonals",
  box: "all eight around",
  knight: "knight's moves",
  rook: "its row and column",
  lines: "a row, or a column",
};

const CONDITIONS = {
  lit: "Only lit cells can be pressed",
  unlit: "Only unlit cells can be pressed",
  alternate: "Lit and unlit cells are pressed in turn",
  "alternate-unlit": "Unlit and lit cells are pressed in turn",
};

/** What an answer rests on beside the cells. Plain Lights Out needs no words. A drawn goal comes last. */
export function describeRules(puzzle: Puzzle, layout: Layout, game?: string): string[] {
  const { stencil, wrap, two_way, neighbours_only, only, stops, costs, state_names } = puzzle;
  const own =
    !gridOf(puzzle) && (game ?? (layout.buttons ? undefined : "Each cell's press has its own shape"));
  const parts = [
    own,
    stencil && `A press reaches ${STENCILS[stencil] ?? stencil.replace("block:", "a block of ")}`,
    wrap && SURFACES[wrap],
    state_names
      ? `States: ${state_names.join(" ")}`
      : typeof puzzle.states === "number" && puzzle.states > 2 && `${puzzle.states} states`,
    two_way && "Buttons turn both ways",
    neighbours_only && "A press spares its own cell",
    only && CONDITIONS[only],
    stops && "Cells stop at their ends",
    costs && "Presses have costs",
    layout.broken.length > 0 && `${layout.broken.length} broken`,
    goalState(puzzle) !== 0 &&
      (Array.isArray(puzzle.goal) ? "Goal: a pattern" : `Goal: ${describeGoal(puzzle)}`),
  ];
  return parts.filter((part) => typeof part === "string");
}

export function describeGoal(puzzle: Puzzle): string {
  const state = goalState(puzzle);
  if (state !== undefined) return `all ${isNumbered(puzzle) ? "show" : "are"} ${stateName(puzzle, state)}`;
  return puzzle.goal === "uniform" ? "all are alike" : "the board matches the goal below it";
}

/** Where order matters, moves may have led into a dead end. */
export function describeImpossible(puzzle: Puzzle, reason = "", made = 0): Message {
  if (made === 0 || !isOrdered(puzzle))
    return { headline: "This board cannot be solved", detail: reason, tone: "bad" };
  return {
    headline: "No way on from here",
    detail: "No moves lead from here to the goal. Undo some.",
    tone: "bad",
  };
}

export function describePlan(puzzle: Puzzle, plan: Plan, how: string): Message {
  const count = length(puzzle, plan.presses);
  if (plan.status === "feasible")
    return {
      headline: `${count}, not proved best`,
      detail: `${how} No solution ${below(puzzle, plan.lower_bound)}.`,
    };
  const among =
    plan.solutions === "1"
      ? "It is the only solution."
      : `It is the best of ${large(plan.solutions)} solutions.`;
  // The count of solutions leaves order out of account.
  return {
    headline: `${count}, ${best(puzzle)}`,
    detail: isOrdered(puzzle) ? how : `${how} ${among}`,
    tone: "good",
  };
}

const below = (puzzle: Puzzle, bound: number) =>
  `${puzzle.costs ? "costs less" : "has fewer"} than ${numeral(bound)}`;

export function describeProgress(puzzle: Puzzle, { best, lowerBound }: Progress): string {
  const found = puzzle.costs ? `costs ${numeral(best)}` : `has ${presses(best)}`;
  return `The best found so far ${found}, and none ${below(puzzle, lowerBound)}.`;
}

function large(decimal: string): string {
  if (decimal.length <= 12) return numeral(Number(decimal));
  const power = String(decimal.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `over ${decimal.charAt(0)}.${decimal.charAt(1)} × 10${power}`;
}

/** What the page says about cells and answers. Only a proved count is ever called the fewest. */

import type { Impossible } from "fliptile";
import type { Layout, Progress } from "./engine/engine.ts";
import type { Plan } from "./game.ts";
import { ANY, firstState, mostStates, type Puzzle } from "./puzzle.ts";

export interface Message {
  readonly headline: string;
  readonly detail: string;
  readonly tone?: "good" | "bad";
}

export const numeral = (count: number) => count.toLocaleString("en");
export const presses = (count: number) => `${numeral(count)} ${count === 1 ? "press" : "presses"}`;
export const moves = (count: number) => `${numeral(count)} ${count === 1 ? "move" : "moves"}`;
export const position = (at: { row: number; column: number }) => `row ${at.row + 1}, column ${at.column + 1}`;
export const times = (count: number) => ["once", "twice"][count - 1] ?? `${count} times`;
export const turns = (amount: number) => `${amount < 0 ? "backward " : ""}${times(Math.abs(amount))}`;
export const pressing = (amount: number) => `press ${turns(amount)}`;

export const CAPTIONS: Partial<Record<Layout["kind"], string>> = {
  cube: "The cube, unfolded: up; then left, front, right, back; then down.",
  icosahedron: "The ball, unrolled: top, upper ring, lower ring, bottom.",
};

export function describeCell(cell: {
  name: string;
  state: number | null;
  /** The number of the first state, if states go by numbers. */
  first?: number;
  goal?: number | null;
  broken: boolean;
  mark?: "press" | "obstruction";
  amount: number;
}): string {
  const { first } = cell;
  const name = (state: number) => {
    if (state === ANY) return "any";
    return first === undefined ? (state ? "lit" : "off") : `state ${state + first}`;
  };
  const parts = [cell.name, cell.state === null ? "hole" : name(cell.state)];
  if (typeof cell.goal === "number") parts.push(`goal ${name(cell.goal)}`);
  if (cell.broken) parts.push("broken");
  if (cell.mark === "press") parts.push(pressing(cell.amount));
  if (cell.mark === "obstruction")
    parts.push(first === undefined ? "marked" : `marked, weight ${cell.amount}`);
  return parts.join(", ");
}

/** Whether cells show numerals, and not just light and dark. */
export const isNumbered = (puzzle: Puzzle) => mostStates(puzzle) > 2 || firstState(puzzle) > 0;

/** How to follow an answer. It never says to press what a tap would edit. */
export function describeHow({ stencil }: Puzzle, layout: Layout | undefined, tapsPress: boolean): string {
  if (layout?.buttons) return "Press the marked buttons, in any order.";
  const what = stencil?.startsWith("block")
    ? "the blocks whose top left cells are ringed"
    : "the ringed cells";
  return tapsPress
    ? `Press ${what}, in any order.`
    : `In your game, press ${what}; to try it here, choose Press.`;
}

const SURFACES: Record<string, string> = {
  torus: "Edges wrap around",
  cylinder: "Left and right edges join",
  moebius: "Left and right edges join upside down",
  klein: "Edges join as a Klein bottle",
  projective: "Both pairs of edges join reversed",
};

/** What an answer rests on that the board does not show. Plain Lights Out needs no words. */
export function describeRules(puzzle: Puzzle): string {
  const { goal, wrap, two_way, neighbours_only } = puzzle;
  const parts = [
    wrap && SURFACES[wrap],
    two_way && "Buttons turn both ways",
    neighbours_only && "A press spares its own cell",
    goal !== "off" && (typeof goal === "string" ? `Goal: ${describeGoal(puzzle)}` : "Goal:"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function describeAnswer(answer: Plan | Impossible, how = ""): Message {
  if (answer.status === "impossible") {
    return { headline: "This board cannot be solved", detail: answer.reason ?? "", tone: "bad" };
  }
  if (answer.status === "feasible") {
    return {
      headline: `${presses(answer.count)}, not proved best`,
      detail: `${how} ${describeBound(answer)}`,
    };
  }
  const among =
    answer.solutions === "1"
      ? "It is the only solution."
      : `It is the best of ${large(answer.solutions)} solutions.`;
  return {
    headline: `${presses(answer.count)}, the fewest possible`,
    detail: `${how} ${among}`,
    tone: "good",
  };
}

function describeBound({ lower_bound }: Plan): string {
  return `No solution has fewer than ${numeral(lower_bound)}.`;
}

export function describeProgress({ best, lowerBound }: Progress): string {
  return `The best found so far has ${presses(best)}, and none has fewer than ${numeral(lowerBound)}.`;
}

function large(decimal: string): string {
  if (decimal.length <= 12) return numeral(Number(decimal));
  const power = String(decimal.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `over ${decimal.charAt(0)}.${decimal.charAt(1)} × 10${power}`;
}

export function describeGoal(puzzle: Puzzle): string {
  const { goal } = puzzle;
  if (typeof goal !== "string") return "the board matches the goal below it";
  if (goal === "uniform") return "all are alike";
  if (isNumbered(puzzle)) return `all show ${firstState(puzzle) + (goal === "on" ? 1 : 0)}`;
  return `all are ${goal === "on" ? "lit" : "off"}`;
}

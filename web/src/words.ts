/** What the page says about cells and answers. Only a proved count is ever called the fewest. */

import type { Answer, Layout, Progress, Puzzle, Solution } from "./engine/types.ts";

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

export const CAPTIONS: Partial<Record<Layout["kind"], string>> = {
  cube: "The cube, unfolded: up; then left, front, right, back; then down.",
  icosahedron: "The ball, unrolled: top, upper ring, lower ring, bottom.",
};

export function describeCell(cell: {
  row: number;
  column: number;
  state: number | null;
  states: number;
  goal?: number | null;
  mark?: "press" | "obstruction";
  amount: number;
}): string {
  const name = (state: number) => (cell.states > 2 ? `state ${state}` : state ? "lit" : "off");
  const parts = [position(cell), cell.state === null ? "hole" : name(cell.state)];
  if (typeof cell.goal === "number") parts.push(`goal ${name(cell.goal)}`);
  if (cell.mark === "press") parts.push(`press ${times(cell.amount)}`);
  if (cell.mark === "obstruction") parts.push(cell.states > 2 ? `marked, weight ${cell.amount}` : "marked");
  return parts.join(", ");
}

export function describeAnswer(answer: Answer): Message {
  if (answer.status === "impossible") {
    return { headline: "This board cannot be solved", detail: answer.reason, tone: "bad" };
  }
  const how = "Press the ringed cells, in any order.";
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

function describeBound({ lowerBound }: Solution): string {
  return `The search ended early, having proved that no solution has fewer than ${numeral(lowerBound)}.`;
}

export function describeProgress({ best, lowerBound }: Progress): string {
  return `The best found so far has ${presses(best)}, and none has fewer than ${numeral(lowerBound)}.`;
}

function large(decimal: string): string {
  if (decimal.length <= 12) return numeral(Number(decimal));
  const power = String(decimal.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `over ${decimal.charAt(0)}.${decimal.charAt(1)} × 10${power}`;
}

export function describeGoal(goal: Puzzle["goal"], states: number): string {
  if (typeof goal !== "string") return "the board matches the pattern shown under Goal";
  if (goal === "uniform") return "all are alike";
  if (states > 2) return `all show ${goal === "on" ? 1 : 0}`;
  return `all are ${goal === "on" ? "lit" : "off"}`;
}

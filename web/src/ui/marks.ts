/** What an answer puts on cells and buttons. */

import type { Impossible } from "fliptile";
import { layout } from "../engine/engine.ts";
import { nonzero, type Press } from "../moves.ts";
import type { Plan } from "../plan.ts";
import { isOrdered, type Puzzle } from "../puzzle.ts";
import { BACKWARD, pressing } from "../words.ts";

export interface Marks {
  /** A culprit is the one dial that is to blame, whose weight tells nothing. */
  readonly kind: "press" | "obstruction" | "culprit";
  /** Presses, or weights, by place. Where order matters, only the next move. */
  readonly amounts: ReadonlyMap<number, number>;
  /** Where order matters: the moves, and the number of the first. */
  readonly order?: { readonly moves: readonly Press[]; readonly first: number };
}

export interface Mark {
  readonly kind: "press" | "obstruction" | "later";
  readonly badge: string;
  /** Whether the badge goes without saying on a light, as a single press does. */
  readonly isPlain: boolean;
  /** For a screen reader. */
  readonly label: string;
}

/** A button shows the numbers of so many of its moves. */
const MOST_NUMBERS = 2;

export function marksOf(puzzle: Puzzle, answer: Plan | Impossible, made = 0): Marks | undefined {
  if (answer.status === "impossible") {
    // A dead end is not explained by its marks.
    const weights = isOrdered(puzzle) && made > 0 ? [] : nonzero(answer.obstruction ?? []);
    const isCulprit = weights.length === 1 && layout(puzzle).kind === "dials";
    return { kind: isCulprit ? "culprit" : "obstruction", amounts: new Map(weights) };
  }
  const { presses } = answer;
  if (!isOrdered(puzzle)) return { kind: "press", amounts: new Map(presses) };
  return { kind: "press", amounts: new Map(presses.slice(0, 1)), order: { moves: presses, first: made + 1 } };
}

export function marksByPlace(marks?: Marks): Map<number, Mark> {
  const byPlace = new Map<number, Mark>();
  for (const [place, amount] of marks?.amounts ?? []) {
    const [kind = "press", badge] = [marks?.kind, amount < 0 ? `−${-amount}` : `×${amount}`];
    const label = kind === "press" ? pressing(amount) : `marked, weight ${amount}`;
    if (kind === "culprit")
      byPlace.set(place, { kind: "obstruction", badge: "", label: "marked", isPlain: true });
    else byPlace.set(place, { kind, badge, label, isPlain: amount === 1 });
  }
  const { moves = [], first = 1 } = marks?.order ?? {};
  const numbers = new Map<number, string[]>();
  for (const [at, [button, turn]] of moves.entries())
    numbers.set(button, [...(numbers.get(button) ?? []), `${first + at}${turn < 0 ? BACKWARD : ""}`]);
  for (const [button, own] of numbers) {
    const next = byPlace.get(button);
    const badge = own.slice(0, MOST_NUMBERS).join(",") + (own.length > MOST_NUMBERS ? "…" : "");
    const label = [next?.label, `move ${own.join(" and ").replaceAll(BACKWARD, " backward")}`]
      .filter(Boolean)
      .join(", ");
    byPlace.set(button, { kind: next ? "press" : "later", badge, label, isPlain: false });
  }
  return byPlace;
}

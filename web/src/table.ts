/** A puzzle of dials and buttons as it is typed in the editor, and the puzzle that this makes. */

import { type GoalChoice, withBroken } from "./edit.ts";
import * as engine from "./engine/engine.ts";
import {
  ANY,
  bare,
  cellsOf,
  firstState,
  goalState,
  namesIn,
  patternOf,
  type Puzzle,
  statesOf,
  stateWord,
  stepsOf,
  withCells,
  withPattern,
} from "./puzzle.ts";

export type Dial = Record<"name" | "states" | "start" | "goal", string>;

export interface Button {
  name: string;
  steps: string[];
  cost: string;
  broken: boolean;
}

export interface Table {
  /** It gives what the editor has no field for. */
  readonly base: Puzzle;
  readonly dials: Dial[];
  readonly buttons: Button[];
  goal: GoalChoice;
  first: string;
  names: string;
  twoWay: boolean;
  stops: boolean;
}

const MOST_STEP = 65535;

export function tableOf(puzzle: Puzzle): Table {
  const word = (state?: number | null) => (state === ANY ? "" : stateWord(puzzle, state ?? 0));
  const [pattern, costs, { broken }] = [patternOf(puzzle), puzzle.costs?.flat(), engine.layout(puzzle)];
  return {
    base: puzzle,
    dials: cellsOf(puzzle).map((cell, at) => ({
      name: puzzle.cell_names?.[at] ?? "",
      states: String(statesOf(puzzle, at)),
      start: word(cell),
      goal: pattern ? word(pattern[at]) : "",
    })),
    buttons: stepsOf(puzzle).map((steps, at) => ({
      name: puzzle.button_names?.[at] ?? "",
      steps: steps.map((step) => (step === 0 ? "" : String(step))),
      cost: String(costs?.[at] ?? ""),
      broken: broken.includes(at),
    })),
    goal: goalState(puzzle) ?? (pattern ? "pattern" : "uniform"),
    first: String(firstState(puzzle)),
    names: puzzle.state_names?.join(", ") ?? "",
    twoWay: puzzle.two_way ?? false,
    stops: puzzle.stops ?? false,
  };
}

/** Refuses a field that is wrong, by its name. A level that is unchanged stays that level. */
export function puzzleOf(table: Table): Puzzle {
  const { base, dials, buttons, goal } = table;
  const [state_names, first] = [namesIn(table.names), whole(table.first || "0", "Count from", 0, 255)];
  // States that have just been named may still be typed as numbers, but the puzzle numbers them no more.
  const first_state = state_names ? 0 : first;
  const states = dials.map((dial, at) =>
    whole(dial.states, `the number of states of dial ${at + 1}`, 2, 255),
  );
  const state = (key: "start" | "goal", dial: Dial, at: number) => {
    const [text, what] = [dial[key].trim().toLowerCase(), `the ${key} of dial ${at + 1}`];
    if (key === "goal" && ["", "?"].includes(text)) return ANY;
    const named = state_names?.findIndex((name) => name.toLowerCase() === text) ?? -1;
    if (named >= 0) return named;
    if (state_names && (!isWhole(text) || state_names.some(isWhole)))
      throw new engine.Refusal({ message: `${what} must be one of ${state_names.join(", ")}` });
    return whole(text, what, first, first + Number(dial.states) - 1) - first;
  };
  const names = (items: readonly { name: string }[], noun: string) =>
    items.some(({ name }) => name.trim())
      ? items.map(({ name }, at) => name.trim() || `${noun} ${at + 1}`)
      : undefined;
  const cost = (button: Button, at: number) =>
    whole(button.cost || "1", `the cost of button ${at + 1}`, 0, MOST_STEP);
  const rules: Puzzle = {
    ...bare(base),
    // A grid of dials stays one while their number does.
    board: dials.length === cellsOf(base).length ? base.board : [],
    states: new Set(states).size === 1 ? Math.max(...states) : states,
    first_state,
    state_names,
    two_way: table.twoWay,
    stops: table.stops,
    goal: typeof goal === "number" ? goal + first_state : "uniform",
    buttons: undefined,
    broken: undefined,
    steps: buttons.map(({ steps }, row) =>
      steps.map((step, at) =>
        whole(step || "0", `the step of button ${row + 1} on dial ${at + 1}`, -MOST_STEP, MOST_STEP),
      ),
    ),
    costs: buttons.some((button) => button.cost) ? buttons.map(cost) : undefined,
    cell_names: names(dials, "dial"),
    button_names: names(buttons, "button"),
  };
  const started = withCells(
    rules,
    dials.map((dial, at) => state("start", dial, at)),
  );
  const aimed =
    goal === "pattern"
      ? withPattern(
          started,
          dials.map((dial, at) => state("goal", dial, at)),
        )
      : started;
  const { puzzle, file } = engine.write(withBroken(aimed, (at) => buttons[at]?.broken ?? false));
  return file === engine.write(bare(base)).file ? base : puzzle;
}

const isWhole = (text: string) => /^\s*[-+−]?\d+\s*$/.test(text);

function whole(text: string, what: string, least: number, most: number): number {
  const number = isWhole(text) ? Number(text.replace("−", "-")) : NaN;
  if (number >= least && number <= most) return number;
  throw new engine.Refusal({ message: `${what} must be a whole number from ${least} to ${most}` });
}

/** Seeded random puzzles from every preset and setting. The page's engine makes them, in Node. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withBroken } from "../src/edit.ts";
import * as engine from "../src/engine/engine.ts";
import { ANY, cellsOf, type Puzzle, statesOf, withCells, withPattern } from "../src/puzzle.ts";

export async function startEngine(): Promise<void> {
  const bytes = readFileSync(join(import.meta.dirname, "../../bindings/js/wasm/page/engine_bg.wasm"));
  await engine.start(await WebAssembly.compile(bytes));
}

/** Park and Miller's generator. */
export class Dice {
  constructor(private seed: number) {}

  below(bound: number): number {
    this.seed = (this.seed * 48271) % (2 ** 31 - 1);
    return this.seed % bound;
  }

  pick<Item>(...items: Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** The value one time in so many. */
  rarely<Value>(times: number, value: Value): Value | undefined {
    return this.below(times) === 0 ? value : undefined;
  }

  list<Item>(length: number, item: (at: number) => Item): Item[] {
    return Array.from({ length }, (_, at) => item(at));
  }
}

const STENCILS = ["plus", "plus", "x", "box", "knight", "rook", "lines", "block:1x2", "011"];
const SURFACES = ["torus", "cylinder", "moebius", "klein", "projective"];
const STATE_NAMES = [
  ["N", "E", "S", "W", "↑", "↓"],
  ["on", "off", "eagle", "1", "0", "whale."],
];

function rulesOf(dice: Dice, preset?: string): engine.Keys {
  if (preset) return { preset, neighbours_only: dice.rarely(4, true) };
  const [rows, columns] = [dice.pick(1, 1, 2, 3, 4, 9), dice.pick(1, 1, 2, 3, 4, 9)];
  const states = (cells: number) =>
    dice.pick<number | number[]>(
      2,
      2,
      2,
      3,
      4,
      12,
      dice.list(cells, () => 2 + dice.below(4)),
    );
  if (dice.below(3) > 0) {
    const [stencil, wrap] = [dice.pick(...STENCILS), dice.rarely(3, dice.pick(...SURFACES))];
    return {
      size: [rows, columns],
      states: states(rows * columns),
      stencil,
      wrap,
      neighbours_only: dice.rarely(5, true),
    };
  }
  const cells = Math.min(rows * columns, 12);
  const steps = dice.list(dice.pick(cells, 1 + dice.below(5)), () =>
    dice.list(cells, () => dice.pick(0, 0, 1, 1, dice.pick(1, -1, 2))),
  );
  return {
    states: states(cells),
    steps,
    size: cells === rows * columns ? dice.rarely(3, [rows, columns]) : undefined,
  };
}

function attempt(dice: Dice, preset?: string): Puzzle {
  let { puzzle } = engine.read(rulesOf(dice, preset));
  const state = (at: number) => dice.below(dice.pick(2, statesOf(puzzle, at)));
  const hasHoles = !preset && !puzzle.steps && !puzzle.buttons && dice.below(3) === 0;
  const cells = cellsOf(puzzle).map((_, at) => (hasHoles && at > 0 && !dice.below(6) ? null : state(at)));
  const pattern = cells.map((cell, at) =>
    cell === null ? null : dice.pick(ANY, state(at), state(at), state(at)),
  );
  const names =
    typeof puzzle.states === "number" && puzzle.states <= 6
      ? dice.rarely(4, dice.pick(...STATE_NAMES).slice(0, puzzle.states))
      : undefined;
  const first = names ? 0 : dice.pick(0, 0, 1);
  puzzle = withCells(
    { ...puzzle, first_state: first, state_names: names, two_way: dice.rarely(3, true), goal: "off" },
    cells,
  );
  puzzle = dice.pick(puzzle, withPattern(puzzle, pattern), {
    ...puzzle,
    goal: dice.pick<Puzzle["goal"]>("on", "uniform", first + dice.below(3)),
  });
  const { periods } = engine.layout(puzzle);
  // Names that are numbers, and in another order than their buttons.
  const named = (count: number) =>
    dice.rarely(
      preset ? 12 : 4,
      dice.pick(
        dice.list(count, (at) => String(((at + 2) % count) + 1)),
        dice.list(count, (at) => `<b>é ${at}`),
      ),
    );
  const order = dice.pick<Partial<Puzzle>>(
    {},
    {},
    { stops: true },
    { only: dice.pick("lit", "unlit", "alternate", "alternate-unlit") },
    { costs: periods.map((period) => (period ? dice.below(12) : null)) },
  );
  puzzle = {
    ...puzzle,
    ...(puzzle.only ? {} : order),
    cell_names: named(cells.length),
    button_names: named(periods.length),
  };
  const level = dice.rarely(3, {
    name: dice.pick("Level 7", "Why & how? (#2)"),
    par: dice.rarely(2, dice.below(20)),
  });
  const breaks = dice.below(2) === 0;
  return engine.write({
    ...withBroken(puzzle, (at) => breaks && periods[at] !== 0 && !dice.below(5)),
    ...level,
  }).puzzle;
}

/** Settings that contradict each other are drawn again. */
export function randomPuzzle(dice: Dice, preset?: string): Puzzle {
  for (;;) {
    const puzzle = engine.attempt(() => attempt(dice, preset));
    if (!(puzzle instanceof engine.Refusal)) return puzzle;
  }
}

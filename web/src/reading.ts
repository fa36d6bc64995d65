/** What a pasted text or a file makes of the puzzle on show. A board takes the old one's place, under the old rules where they fit it. */

import { mentionsIn } from "./advice.ts";
import * as engine from "./engine/engine.ts";
import { attempt, type Keys, type Reading, Refusal } from "./engine/engine.ts";
import { bare, cellsOf, gridOf, mostStates, type Puzzle, withCells } from "./puzzle.ts";

/** What a text may be, beside a board or a whole puzzle. */
export const WIRINGS = ["steps", "turns", "graph"] as const;
export type Role = "board" | "goal" | "costs" | (typeof WIRINGS)[number];

export interface Input {
  /** In UTF-8, unless it is a PBM picture. */
  readonly bytes: Uint8Array;
  readonly role: Role;
  /** The settings that say how it is read. */
  readonly answers: Keys;
  /** Which of several puzzles is wanted. */
  readonly index?: number;
}

export interface Result extends Reading {
  /** Whether it took rules or a goal from the old puzzle. */
  readonly keepsRules?: boolean;
}

/** What belongs to a board of one shape, each with what it is called. */
const FITTED = {
  states: "numbers of states",
  cell_names: "names of the cells",
  button_names: "names of the buttons",
  broken: "broken buttons",
  costs: "costs",
  goal: "goal's cells",
} as const;

/** The settings that say which lines are cells. */
const LAYOUT = ["size_line", "header"];

export function readOnto(old: Puzzle, { bytes, role, answers, index }: Input): Result {
  const text = () => new TextDecoder().decode(bytes);
  if (role === "graph") return engine.read(answers, bytes, { isGraph: true, index });
  if (role === "steps" || role === "turns") return engine.read({ ...answers, [role]: text() });
  if (role !== "board") return engine.read({ ...bare(old), ...answers, [role]: text() });

  const plain = () => engine.read(answers, bytes, { index });
  if (answers.preset !== undefined || engine.isWhole(bytes)) return plain();
  const rules = {
    ...portable(old),
    ...(answers.states === undefined ? {} : { state_names: undefined }),
    ...answers,
  };
  const kept = attempt(() => fitted(old, engine.read(rules, bytes, { index })));
  if (!(kept instanceof Refusal)) return { ...kept, keepsRules: true };
  // The old rules are not at fault if they give the text a second reading.
  if (mentionsIn(kept.problem.help).some(({ setting }) => LAYOUT.includes(setting))) throw kept;
  const afresh = attempt(plain);
  if (afresh instanceof Refusal) throw kept;
  return {
    ...afresh,
    remarks: [...afresh.remarks, "the rules that were set do not fit this board, and were dropped"],
  };
}

/** The wirings that a text can be read as. Numbers and single letters are a sheet's own labels, and no names. */
export function wiringsOf(old: Puzzle, input: Input): { role: Role; hasNames: boolean }[] {
  return WIRINGS.flatMap((role) => {
    const result = attempt(() => readOnto(old, { ...input, role }));
    if (result instanceof Refusal) return [];
    return [{ role, hasNames: result.puzzle.button_names?.some((name) => /\p{L}{2}/u.test(name)) ?? false }];
  });
}

/** The rules under which another board is read. */
function portable(old: Puzzle): Keys {
  const { preset, stencil, wrap, first_state, state_names, two_way, neighbours_only, only, stops, goal } =
    old;
  const rules = {
    first_state,
    state_names,
    two_way,
    neighbours_only,
    only,
    stops,
    goal: Array.isArray(goal) ? "off" : goal,
  };
  if (preset) return { ...rules, preset };
  if (gridOf(old)) return { ...rules, stencil, wrap, states: mostStates(old) };
  return {
    ...rules,
    states: mostStates(old),
    buttons: old.buttons,
    steps: old.steps,
    cell_names: old.cell_names,
  };
}

/** Adds what the old puzzle said of its own cells and buttons, as far as that fits the new board. */
function fitted(old: Puzzle, reading: Reading): Reading {
  const shapeOf = (puzzle: Puzzle) => JSON.stringify(engine.layout(puzzle).rows);
  const [cells, isAlike] = [cellsOf(reading.puzzle), shapeOf(reading.puzzle) === shapeOf(old)];
  if (!gridOf(old)) {
    const fits = engine.layout(old).kind === "dials" ? cells.length === cellsOf(old).length : isAlike;
    if (!fits)
      throw new Refusal({
        message: `these buttons need a board of their own shape, with ${cellsOf(old).length} cells`,
      });
    return { ...reading, puzzle: engine.write(withCells(bare(old), cells)).puzzle };
  }
  let { puzzle } = reading;
  const remarks = [...reading.remarks];
  for (const [key, what] of Object.entries(FITTED)) {
    const value = old[key as keyof typeof FITTED];
    if (!Array.isArray(value) || value.length === 0) continue;
    const more = isAlike ? attempt(() => engine.write({ ...puzzle, [key]: value })) : undefined;
    if (more && !(more instanceof Refusal)) puzzle = more.puzzle;
    else remarks.push(`the ${what} do not fit this board, and were dropped`);
  }
  return { ...reading, puzzle, remarks };
}

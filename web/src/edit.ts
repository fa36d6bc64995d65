/** Changes that the user makes to a puzzle by hand. None presses a button, and its opposite brings back all that it hid. */

import { layout } from "./engine/engine.ts";
import {
  ANY,
  bare,
  cellsOf,
  columnsOf,
  firstState,
  goalState,
  type Grid,
  gridOf,
  inRows,
  mostStates,
  patternOf,
  type Puzzle,
  statesOf,
  withCells,
  withPattern,
} from "./puzzle.ts";

/** A value for each place or button, under a name that a change of size leaves alone. */
type Layer<Value = number> = Record<string, Value>;

/** All that has been said of any place or button. A puzzle shows as much of it as its rules have room for. */
interface Sheet {
  cells: Layer;
  holes: Layer;
  goal: Layer;
  states: Layer;
  broken: Layer;
  costs: Layer;
  cell_names: Layer<string>;
  button_names: Layer<string>;
  /** What fewer or more states have no room for. */
  state_names?: string[];
  goal_state?: number;
}

/** The part of the sheet that is out of sight. */
export type Spare = Readonly<Partial<Sheet>>;

export interface Draft {
  readonly puzzle: Puzzle;
  readonly spare?: Spare;
}

export type GoalChoice = number | "uniform" | "pattern";

function placesOf(puzzle: Puzzle, grid = gridOf(puzzle)): string[] {
  if (!grid) return cellsOf(puzzle).map((_, place) => String(place));
  const { rows, columns } = grid;
  return Array.from(
    { length: rows * columns },
    (_, place) => `${Math.floor(place / columns)},${place % columns}`,
  );
}

function buttonsOf(puzzle: Puzzle): string[] {
  const grid = gridOf(puzzle);
  const count = (length: number, noun: string) => Array.from({ length }, (_, at) => `${noun} ${at + 1}`);
  if (!grid) return count((puzzle.steps ?? puzzle.buttons ?? []).length, "button");
  if (grid.stencil === "lines") return [...count(grid.rows, "row"), ...count(grid.columns, "column")];
  return placesOf(puzzle).map((place) => (grid.stencil.startsWith("block") ? `block ${place}` : place));
}

function unpack({ puzzle, spare = {} }: Draft): Sheet {
  const [places, buttons, cells] = [placesOf(puzzle), buttonsOf(puzzle), cellsOf(puzzle)];
  /** A value that is on show replaces the spare one, unless it is that one, lowered to fit. */
  const merged = <Value>(
    names: string[],
    shown?: readonly (Value | null)[],
    kept?: Layer<Value>,
    lowers = false,
  ) => {
    const layer = { ...kept };
    for (const [at, name] of names.entries()) {
      const [value, old] = [shown?.[at] ?? undefined, layer[name]];
      const isLowered = lowers && value === statesOf(puzzle, at) - 1 && Number(old) > Number(value);
      if (value !== undefined && !isLowered) layer[name] = value;
    }
    return layer;
  };
  const { broken, periods } = layout(puzzle);
  const marks = periods.map((period, button) => (broken.includes(button) ? 1 : period ? 0 : null));
  const [state, isMixed] = [goalState(puzzle), Array.isArray(puzzle.states) || spare.states !== undefined];
  return {
    cells: merged(places, cells, spare.cells, true),
    holes: merged(
      places,
      cells.map((cell) => Number(cell === null)),
      spare.holes,
    ),
    goal: merged(places, patternOf(puzzle), spare.goal, true),
    states: merged(
      places,
      isMixed ? cells.map((cell, at) => (cell === null ? null : statesOf(puzzle, at))) : [],
      spare.states,
    ),
    broken: merged(buttons, marks, spare.broken),
    costs: merged(buttons, puzzle.costs?.flat(), spare.costs),
    cell_names: merged(places, puzzle.cell_names, spare.cell_names),
    button_names: merged(buttons, puzzle.button_names, spare.button_names),
    state_names: puzzle.state_names ?? spare.state_names,
    goal_state: state === mostStates(puzzle) - 1 ? Math.max(state, spare.goal_state ?? 0) : state,
  };
}

/** Fills these rules from the sheet. Of a goal's pattern, costs and names, they say only whether there are any. */
function pack(rules: Puzzle, sheet: Sheet, grid = gridOf(rules)): Draft {
  const spare: Record<string, unknown> = {};
  /** Takes a value for each name, and keeps the others as spare, but for those that go without saying. */
  const taken = <Value, Shown>(
    key: keyof Sheet,
    layer: Layer<Value>,
    names: string[],
    show: (value: Value | undefined, at: number) => Shown,
  ) => {
    const shown = new Map<string, unknown>(names.map((name, at) => [name, show(layer[name], at)]));
    const isSilent = (value: Value) => value === 0 && ["cells", "holes", "broken"].includes(key);
    const left = Object.entries(layer).filter(
      ([name, value]) => shown.get(name) !== value && !isSilent(value),
    );
    if (left.length > 0) spare[key] = Object.fromEntries(left);
    return [...shown.values()] as Shown[];
  };
  const places = placesOf(rules, grid);
  const where = (holds: unknown, names: string[]) => (holds ? names : []);
  const holes = taken("holes", sheet.holes, places, (hole) => hole ?? 0);
  const mixed = taken("states", sheet.states, where(Object.keys(sheet.states).length, places), (own, at) =>
    holes[at] ? undefined : (own ?? mostStates(rules)),
  );
  const states = mixed.length > 0 ? mixed.map((own) => own ?? 2) : rules.states;
  const ruled = { ...bare(rules), states, broken: undefined, costs: undefined };
  const lowered = (state: number | undefined, at: number) =>
    holes[at] ? null : Math.min(state ?? 0, statesOf(ruled, at) - 1);
  let puzzle = withCells(ruled, taken("cells", sheet.cells, places, lowered), grid?.columns);

  const pattern = taken("goal", sheet.goal, where(Array.isArray(rules.goal), places), lowered);
  const state = Math.min(sheet.goal_state ?? 0, mostStates(puzzle) - 1);
  if (pattern.length > 0) puzzle = withPattern(puzzle, pattern);
  else if (rules.goal !== "uniform") puzzle = { ...puzzle, goal: state + firstState(puzzle) };
  if (state < (sheet.goal_state ?? 0)) spare.goal_state = sheet.goal_state;
  if (!rules.state_names && sheet.state_names) spare.state_names = sheet.state_names;

  const buttons = buttonsOf(puzzle);
  const named = (key: "cell_names" | "button_names", names: string[]) =>
    rules[key] && taken(key, sheet[key], names, (name, at) => name ?? `at ${names[at] ?? ""}`);
  puzzle = {
    ...puzzle,
    cell_names: named("cell_names", places),
    button_names: named("button_names", buttons),
  };
  const { periods, buttons: listed } = layout(puzzle);
  const broken = taken("broken", sheet.broken, buttons, (mark, at) => (periods[at] ? mark : 0));
  const costs = taken("costs", sheet.costs, where(rules.costs, buttons), (cost, at) =>
    periods[at] ? (cost ?? 1) : null,
  );
  return {
    puzzle: {
      ...withBroken(puzzle, (at) => broken[at] === 1),
      costs: rules.costs && inRows(costs, listed ? undefined : columnsOf(puzzle)),
    },
    spare: Object.keys(spare).length > 0 ? spare : undefined,
  };
}

/** Changes the sheet, under the same rules or under others. */
function changed(draft: Draft, rules: Partial<Puzzle>, change?: (sheet: Sheet) => void): Draft {
  const sheet = unpack(draft);
  change?.(sheet);
  return pack({ ...draft.puzzle, ...rules }, sheet);
}

/** A file points at a button by its name, by its row and column or, in a list, by its number. */
export function withBroken(puzzle: Puzzle, isBroken: (button: number) => boolean): Puzzle {
  const { kind, rows, buttons, periods } = layout(puzzle);
  const row = (length: number, at: number) =>
    Array.from({ length }, (_, column): [number, number] => [at + 1, column + 1]);
  const pointers =
    puzzle.button_names ??
    (buttons || kind === "icosahedron"
      ? periods.map((_, button) => button + 1)
      : rows.flatMap(({ length }, at) => row(length, at)));
  return { ...puzzle, broken: pointers.filter((_, button) => isBroken(button)) };
}

const placeName = ({ puzzle }: Draft, place: number) => placesOf(puzzle)[place] ?? "";
const buttonName = ({ puzzle }: Draft, button: number) => buttonsOf(puzzle)[button] ?? "";

export function withNextState(draft: Draft, place: number): Draft {
  const next = ((cellsOf(draft.puzzle)[place] ?? 0) + 1) % statesOf(draft.puzzle, place);
  return changed(draft, {}, ({ cells }) => (cells[placeName(draft, place)] = next));
}

/** After the last state comes "any". */
export function withNextGoalState(draft: Draft, place: number): Draft {
  const next = (patternOf(draft.puzzle)?.[place] ?? 0) + 1;
  return changed(
    draft,
    {},
    ({ goal }) => (goal[placeName(draft, place)] = next < statesOf(draft.puzzle, place) ? next : ANY),
  );
}

export function withHoleToggled(draft: Draft, place: number): Draft {
  const name = placeName(draft, place);
  return changed(draft, {}, ({ holes }) => (holes[name] = holes[name] ? 0 : 1));
}

export function withBrokenToggled(draft: Draft, button: number): Draft {
  const name = buttonName(draft, button);
  return changed(draft, {}, ({ broken }) => (broken[name] = broken[name] ? 0 : 1));
}

export const withCost = (draft: Draft, button: number, cost: number) =>
  changed(draft, {}, ({ costs }) => (costs[buttonName(draft, button)] = cost));

export function filled(draft: Draft, layer: "cells" | "goal", state: number): Draft {
  const all = Object.fromEntries(placesOf(draft.puzzle).map((name) => [name, state]));
  return changed(draft, {}, (sheet) => (sheet[layer] = all));
}

/** A pattern starts as the one that was last drawn, or else as the goal that it replaces. */
export function withGoal(draft: Draft, choice: GoalChoice): Draft {
  const goal = choice === "pattern" ? [] : choice === "uniform" ? choice : "off";
  return changed(draft, { goal }, (sheet) => {
    const isDrawn = new Set(Object.values(sheet.goal)).size > 1;
    if (choice !== "pattern" && !isDrawn) sheet.goal = {};
    if (choice === "pattern")
      for (const name of placesOf(draft.puzzle)) sheet.goal[name] ??= goalState(draft.puzzle) ?? 0;
    sheet.goal_state = typeof choice === "number" ? choice : undefined;
  });
}

/** The cells keep their states, as far as the new rules have them, however those are then written. */
export const withRules = (draft: Draft, rules: Partial<Puzzle>) => changed(draft, rules);

/** The same level, with its states written otherwise. */
export function withNotation(draft: Draft, notation: Pick<Puzzle, "first_state" | "state_names">): Draft {
  const { puzzle, spare } = changed(draft, notation, (sheet) => (sheet.state_names = notation.state_names));
  const { name, par, solution } = draft.puzzle;
  return { puzzle: { ...puzzle, name, par, solution }, spare };
}

export function withStates(draft: Draft, states: number): Draft {
  const names = draft.puzzle.state_names ?? draft.spare?.state_names;
  const fits = names?.length === states && firstState(draft.puzzle) === 0;
  return changed(draft, { states, state_names: fits ? names : undefined }, (sheet) => (sheet.states = {}));
}

/** Cells keep their row and column. New ones are as they last were, or else off. */
export function withGrid(draft: Draft, change: Partial<Grid>): Draft {
  const old = gridOf(draft.puzzle);
  if (!old) return draft;
  const grid = { ...old, ...change };
  return pack({ ...draft.puzzle, stencil: grid.stencil, wrap: grid.wrap }, unpack(draft), grid);
}

/** Another game, with the cells of the present one if they fit it and are not blank. */
export function withCellsOf(game: Puzzle, present: Puzzle): Puzzle {
  const [cells, width] = [cellsOf(present), gridOf(present)?.columns];
  const fits =
    cells.every((cell) => cell !== null && cell < mostStates(game)) && cells.length === cellsOf(game).length;
  const isSameWidth = width === (gridOf(game)?.columns ?? width);
  return fits && isSameWidth && cells.some(Boolean) ? withCells(game, cells) : game;
}

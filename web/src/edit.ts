/** Changes that the user makes to a puzzle by hand. None of them presses a button, and none forgets a cell. */

import { layout } from "./engine/engine.ts";
import {
  ANY,
  type Cells,
  cellsOf,
  columnsOf,
  type Grid,
  gridOf,
  mostStates,
  type NamedGoal,
  patternOf,
  type Puzzle,
  statesOf,
  withCells,
  withPattern,
} from "./puzzle.ts";

/** A puzzle, with the cells that an edit has put out of sight, and that its opposite brings back. */
export interface Draft {
  readonly puzzle: Puzzle;
  readonly spare?: { readonly cells?: Spare; readonly goal?: Spare };
}

type Spare = Record<string, number | null>;

/** A place's name among the spare cells, which a change of size leaves alone. */
function nameOf(place: number, grid?: Grid): string {
  return grid ? `${Math.floor(place / grid.columns)},${place % grid.columns}` : String(place);
}

/**
 * Puts other rules in force, and changes the board and a drawn goal alike, since the two must keep one size
 * and the same holes. Each has its own spare cells, which `change` may add to.
 */
function both(
  draft: Draft,
  rules: Partial<Puzzle>,
  change: (cells: Cells, spare: Spare) => Cells = (cells) => cells,
  columns = columnsOf(draft.puzzle),
): Draft {
  const [ruled, pattern] = [{ ...draft.puzzle, ...rules }, patternOf(draft.puzzle)];
  const spare = { cells: { ...draft.spare?.cells }, goal: { ...draft.spare?.goal } };
  // Spare cells may date from when there were more states.
  const lowered = (cell: number | null, at: number) => cell && Math.min(cell, statesOf(ruled, at) - 1);
  const cells = change(cellsOf(draft.puzzle), spare.cells).map(lowered);
  const puzzle = withCells(ruled, cells, columns);
  if (!pattern) return { puzzle, spare };
  const goal = change(pattern, spare.goal).map((cell, at) => (cells[at] === null ? null : (cell ?? 0)));
  return { puzzle: withPattern(puzzle, goal.map(lowered)), spare };
}

export function withNextState({ puzzle, spare }: Draft, place: number): Draft {
  const cells = cellsOf(puzzle);
  const next = ((cells[place] ?? 0) + 1) % statesOf(puzzle, place);
  return { puzzle: withCells(puzzle, cells.with(place, next)), spare };
}

/** After the last state comes "any". */
export function withNextGoalState({ puzzle, spare }: Draft, place: number): Draft {
  const pattern = patternOf(puzzle);
  if (!pattern) return { puzzle, spare };
  const next = (pattern[place] ?? 0) + 1;
  return {
    puzzle: withPattern(puzzle, pattern.with(place, next < statesOf(puzzle, place) ? next : ANY)),
    spare,
  };
}

export function withHoleToggled(draft: Draft, place: number): Draft {
  const name = nameOf(place, gridOf(draft.puzzle));
  const { broken, buttons } = layout(draft.puzzle);
  // A hole has no button that could be broken.
  const mended = !buttons && broken.includes(place) ? withBrokenToggled(draft, place) : draft;
  return both(mended, { preset: undefined }, (cells, spare) => {
    if (cells[place] === null) return cells.with(place, spare[name] ?? 0);
    spare[name] = cells[place] ?? 0;
    return cells.with(place, null);
  });
}

export function withBrokenToggled({ puzzle, spare }: Draft, button: number): Draft {
  const { broken } = layout(puzzle);
  return { puzzle: withBroken(puzzle, (other) => broken.includes(other) !== (other === button)), spare };
}

/** A file points at a button by its row and column or, in a list, by its number, all from 1. */
export function withBroken(puzzle: Puzzle, isBroken: (button: number) => boolean): Puzzle {
  const { kind, rows, buttons, periods } = layout(puzzle);
  const row = (length: number, at: number) =>
    Array.from({ length }, (_, column): [number, number] => [at + 1, column + 1]);
  const pointers =
    buttons || kind === "icosahedron"
      ? periods.map((_, button) => button + 1)
      : rows.flatMap(({ length }, at) => row(length, at));
  return { ...puzzle, broken: pointers.filter((_, button) => isBroken(button)) };
}

export function filled({ puzzle, spare }: Draft, layer: "cells" | "goal", state: number): Draft {
  const cells = cellsOf(puzzle).map((cell) => (cell === null ? null : state));
  return {
    puzzle: (layer === "goal" ? withPattern : withCells)(puzzle, cells),
    spare: { ...spare, [layer]: {} },
  };
}

export function withGoal(draft: Draft, goal: NamedGoal | "pattern"): Draft {
  const { puzzle } = draft;
  const [grid, kept] = [gridOf(puzzle), { ...draft.spare?.goal }];
  patternOf(puzzle)?.forEach((cell, at) => (kept[nameOf(at, grid)] = cell));
  const pattern = cellsOf(puzzle).map((_, at) => kept[nameOf(at, grid)] ?? 0);
  const changed = goal === "pattern" ? withPattern(puzzle, pattern) : { ...puzzle, goal };
  return both({ puzzle: changed, spare: { ...draft.spare, goal: kept } }, {});
}

/** The cells keep their states, as far as the new rules have them, however those are then written. */
export const withRules = (draft: Draft, rules: Partial<Puzzle>) => both(draft, rules);

export const withStates = (draft: Draft, states: number) => both(draft, { states, preset: undefined });

/** Cells keep their row and column. New ones are as they last were, or else off. */
export function withGrid(draft: Draft, change: Partial<Grid>): Draft {
  const old = gridOf(draft.puzzle);
  if (!old) return draft;
  const grid = { ...old, ...change };
  const { rows, columns, stencil, wrap } = grid;
  const names = new Set(Array.from({ length: rows * columns }, (_, place) => nameOf(place, grid)));
  const resize = (cells: Cells, spare: Spare) => {
    const present = new Map(cells.map((cell, place) => [nameOf(place, old), cell]));
    for (const [name, cell] of present) if (!names.has(name)) spare[name] = cell;
    return [...names].map((name) => {
      const cell = present.has(name) ? present.get(name) : spare[name];
      return cell === undefined ? 0 : cell;
    });
  };
  // Lines and blocks have other buttons than the cells', and other ones again at another size.
  const areCells = ![old.stencil, stencil].some((name) => /^(lines|block)/.test(name));
  const stays = (at: number | [number, number]) =>
    "wrap" in change || (areCells && Array.isArray(at) && at[0] <= rows && at[1] <= columns);
  const broken = draft.puzzle.broken?.filter(stays);
  return both(draft, { preset: undefined, stencil, wrap, broken }, resize, columns);
}

/** Another game, with the cells of the present one if they fit it and are not blank. */
export function withCellsOf(game: Puzzle, present: Puzzle): Puzzle {
  const [cells, width] = [cellsOf(present), gridOf(present)?.columns];
  const fits =
    cells.every((cell) => cell !== null && cell < mostStates(game)) && cells.length === cellsOf(game).length;
  const isSameWidth = width === (gridOf(game)?.columns ?? width);
  return fits && isSameWidth && cells.some(Boolean) ? withCells(game, cells) : game;
}

/**
 * The page's puzzle is the library's puzzle file, which `docs/puzzles.md` describes. A file writes its cells in
 * rows, and from its first state. These functions give and take them as one list, from 0.
 */

import type * as T from "fliptile";

type Goal = "off" | "on" | "uniform" | number | (number | "?" | null)[] | (number | "?" | null)[][];

/** Its states are numbers, even if they have names. It names a preset only in place of listed buttons. */
export type Puzzle = Readonly<
  Omit<T.Level, "name" | "board" | "goal" | "broken"> & {
    name?: string;
    board: T.Grid;
    goal: Goal;
    broken?: (number | string | [number, number])[];
  }
>;

/** A state for each place in reading order; `null` in a hole. */
export type Cells = readonly (number | null)[];

/** In a goal's pattern, a cell that may end in any state. */
export const ANY = -1;

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly stencil: string;
  /** The surface. */
  readonly wrap?: string;
}

/** The library writes named states by name, and also reads them by number. */
export function numbered(file: T.Level): Puzzle {
  const states = new Map<unknown, number>(file.state_names?.map((name, state) => [name, state]));
  const number = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(number) : (states.get(value) ?? value);
  return { ...file, board: number(file.board) as T.Grid, goal: number(file.goal) as Goal };
}

/** Without what it says as a level, which no longer holds once it is changed. */
export const bare = (puzzle: Puzzle): Puzzle => ({
  ...puzzle,
  name: undefined,
  par: undefined,
  solution: undefined,
});

export const isOrdered = ({ only, stops }: Puzzle) => Boolean(only ?? stops);

export const firstState = (puzzle: Puzzle) => puzzle.first_state ?? 0;

export const mostStates = ({ states }: Puzzle) => Math.max(...[states].flat());

export const statesOf = ({ states }: Puzzle, place: number) =>
  typeof states === "number" ? states : (states[place] ?? 2);

/** A state as a board writes it. */
export const stateWord = (puzzle: Puzzle, state: number) =>
  puzzle.state_names?.[state] ?? String(state + firstState(puzzle));

/** The states' names in a text such as `N, E, S, W`, if it has any. */
export const namesIn = (text: string) => text.match(/[^\s,]+/g) ?? undefined;

/** The length of a row, if the cells stand in a rectangle. */
export const columnsOf = ({ board: [row] }: Puzzle) => (Array.isArray(row) ? row.length : undefined);

/** Whether the buttons are listed one by one, and are not a preset's. */
export const hasOwnButtons = ({ preset, buttons, steps }: Puzzle) => !preset && Boolean(buttons ?? steps);

/** The grid, if the buttons come from a stencil. */
export function gridOf(puzzle: Puzzle): Grid | undefined {
  const { board, stencil = "plus", wrap, buttons, steps } = puzzle;
  const columns = columnsOf(puzzle);
  return columns && !buttons && !steps ? { rows: board.length, columns, stencil, wrap } : undefined;
}

export function cellsOf(puzzle: Puzzle): Cells {
  return puzzle.board.flat().map((cell) => (cell === null ? null : cell - firstState(puzzle)));
}

/** The state in which the goal wants every cell, if it is of that kind. */
export function goalState(puzzle: Puzzle): number | undefined {
  const { goal } = puzzle;
  if (typeof goal === "number") return goal - firstState(puzzle);
  return goal === "off" ? 0 : goal === "on" ? 1 : undefined;
}

/** The goal's cells, if it is drawn. */
export function patternOf(puzzle: Puzzle): Cells | undefined {
  const { goal } = puzzle;
  if (!Array.isArray(goal)) return undefined;
  return goal.flat().map((cell) => (cell === "?" ? ANY : cell === null ? null : cell - firstState(puzzle)));
}

/** With no `columns`, the cells keep the puzzle's own layout. */
export function withCells(puzzle: Puzzle, cells: Cells, columns = columnsOf(puzzle)): Puzzle {
  const written = cells.map((cell) => (cell === null ? null : cell + firstState(puzzle)));
  return { ...puzzle, board: inRows(written, columns) };
}

/** The board must have the pattern's layout already. */
export function withPattern(puzzle: Puzzle, pattern: Cells): Puzzle {
  const written = pattern.map((cell) =>
    cell === ANY ? "?" : cell === null ? null : cell + firstState(puzzle),
  );
  return { ...puzzle, goal: inRows(written, columnsOf(puzzle)) };
}

/** A row for each listed button, and a column for each cell. */
export function stepsOf(puzzle: Puzzle): number[][] {
  const cells = cellsOf(puzzle);
  const row = (turned: number[]) => cells.map((_, at) => turned.filter((cell) => cell === at + 1).length);
  return puzzle.steps ?? puzzle.buttons?.map(row) ?? [];
}

export function inRows<Cell>(cells: Cell[], columns?: number): Cell[] | Cell[][] {
  if (!columns) return cells;
  return Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns),
  );
}

/**
 * The page's puzzle is the library's puzzle file, which `docs/puzzles.md` describes. A file writes its cells in
 * rows, and from its first state. These functions give and take them as one list, from 0.
 */

import type * as T from "fliptile";

/** A file whose states are numbers. The engine lets no other into the page. */
export type Numbered<File extends T.PuzzleFile> = Omit<File, "board" | "goal"> & {
  board: T.Grid;
  goal: NamedGoal | number | (number | "?" | null)[] | (number | "?" | null)[][];
};

export type Puzzle = Readonly<Numbered<T.PuzzleFile>>;

/** A state for each place in reading order; `null` in a hole. */
export type Cells = readonly (number | null)[];

/** In a goal's pattern, a cell that may end in any state. */
export const ANY = -1;

export type NamedGoal = "off" | "on" | "uniform";

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly stencil: string;
  /** The surface. */
  readonly wrap?: string;
}

export const firstState = (puzzle: Puzzle) => puzzle.first_state ?? 0;

export const mostStates = ({ states }: Puzzle) => Math.max(...[states].flat());

export const statesOf = (puzzle: Puzzle, place: number) =>
  [puzzle.states].flat()[place] ?? mostStates(puzzle);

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

/** The goal's cells, unless it has a name. */
export function patternOf(puzzle: Puzzle): Cells | undefined {
  const { goal } = puzzle;
  if (typeof goal === "string") return undefined;
  if (typeof goal === "number")
    return cellsOf(puzzle).map((cell) => (cell === null ? null : goal - firstState(puzzle)));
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

function inRows<Cell>(cells: Cell[], columns?: number): Cell[] | Cell[][] {
  if (!columns) return cells;
  return Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns),
  );
}

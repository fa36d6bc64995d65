/** The shortest parameters that read back as a puzzle: the keys of its file, less those that go without saying. */

import * as engine from "./engine/engine.ts";
import type { Parameters } from "./engine/engine.ts";
import {
  ANY,
  type Cells,
  cellsOf,
  columnsOf,
  firstState,
  gridOf,
  hasOwnButtons,
  mostStates,
  patternOf,
  type Puzzle,
} from "./puzzle.ts";

/** Above this, a state has two digits, and cells are written apart. */
const LAST_DIGIT = 9;

/** Refuses a puzzle that is not valid. */
export function linkOf(given: Puzzle): Parameters {
  const file = engine.file(given);
  const whole: Parameters = [["board", JSON.stringify(file)]];
  if (hasOwnButtons(given) && !isFlip(file)) return whole;
  // The library's writer has the usual spelling of a stencil.
  const puzzle = { ...given, stencil: file.stencil };
  const usualGoal = puzzle.preset
    ? engine.read([["preset", puzzle.preset]]).puzzle
    : { ...puzzle, goal: "off" as const };
  const parameters = [
    ...startOf(puzzle),
    ...rulesOf(puzzle),
    ...stated({
      broken: puzzle.broken?.length ? puzzle.broken.join("/") : undefined,
      goal: goalOf(puzzle) === goalOf(usualGoal) ? undefined : goalOf(puzzle),
    }),
  ];
  // The first row of a few narrow boards could be a size line, as in 1/1.
  const shorter: Parameters[] = [parameters, [...parameters, ["size-line", "no"]]];
  return shorter.find((link) => readsBack(link, puzzle)) ?? whole;
}

/** The preset, or else whatever differs from Lights Out; but no broken buttons, which need one size. */
export function rulesOf(puzzle: Puzzle): Parameters {
  const { preset, stencil, wrap, states } = puzzle;
  const own = {
    stencil: stencil === "plus" ? undefined : stencil,
    wrap: wrap === "torus" || wrap,
    states: states === 2 ? undefined : mostStates(puzzle),
  };
  return stated({
    ...(preset ? { preset } : own),
    "first-state": firstState(puzzle) || undefined,
    "two-way": puzzle.two_way,
    "neighbours-only": puzzle.neighbours_only,
  });
}

/** Whether a game ID of Simon Tatham's Flip can state the buttons: one on each cell of a grid, with two states. */
export function isFlip(puzzle: Puzzle): boolean {
  const { preset, states, buttons, cell_names, button_names } = puzzle;
  if (preset || states !== 2 || !columnsOf(puzzle) || cell_names || button_names) return false;
  const flipsOnce = (cells: number[]) => new Set(cells).size === cells.length;
  return buttons?.length === cellsOf(puzzle).length && buttons.every(flipsOnce);
}

/** A parameter with no value says yes. */
function stated(values: Record<string, string | number | boolean | undefined>): Parameters {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== false);
  return given.map(([name, value]) => [name, value === true ? "" : String(value)]);
}

function startOf(puzzle: Puzzle): Parameters {
  if (isFlip(puzzle)) return [["board", gameId(puzzle)]];
  const [cells, grid] = [cellsOf(puzzle), gridOf(puzzle)];
  const isAll = (state: number) => cells.every((cell) => cell === state);
  if (puzzle.preset && isAll(0)) return [];
  if (grid && (isAll(0) || isAll(1))) return [[isAll(0) ? "size" : "lit", `${grid.rows}x${grid.columns}`]];
  return [["board", typed(cells, puzzle)]];
}

function goalOf(puzzle: Puzzle): string {
  return typeof puzzle.goal === "string" ? puzzle.goal : typed(patternOf(puzzle) ?? [], puzzle);
}

/** Rows of cells, with `/` between them. */
function typed(cells: Cells, puzzle: Puzzle): string {
  const first = firstState(puzzle);
  const words = cells.map((cell) => (cell === null ? "_" : cell === ANY ? "?" : String(cell + first)));
  const between = first + mostStates(puzzle) - 1 > LAST_DIGIT ? "," : "";
  const { kind, rows } = engine.layout(puzzle);
  // The ball is drawn in rows, but is a list.
  if (kind === "icosahedron") return words.join(between);
  return rows.map(({ length }) => words.splice(0, length).join(between)).join("/");
}

/** `WxH:MATRIX,GRID`, where both parts are bits, four to a hex digit, high bit first. */
function gameId(puzzle: Puzzle): string {
  const cells = cellsOf(puzzle);
  const matrix = puzzle.buttons?.flatMap((flipped) => cells.map((_, at) => Number(flipped.includes(at + 1))));
  const hex = (bits: Cells = []) =>
    bits.join("").replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, "0"), 2).toString(16));
  return `${columnsOf(puzzle) ?? 0}x${puzzle.board.length}:${hex(matrix)},${hex(cells)}`;
}

function readsBack(parameters: Parameters, puzzle: Puzzle): boolean {
  const spelled = (one: Puzzle) => JSON.stringify([one.board, goalOf(one)]);
  try {
    return spelled(engine.readLink(parameters).puzzle) === spelled(puzzle);
  } catch {
    return false;
  }
}

/**
 * The library, with types. The page calls the quick functions itself; those that search are for the
 * worker alone.
 */

import * as wasm from "fliptile/internal";
import type * as T from "./types.ts";

/** The engine, or the page, turned a request down and says why. */
export class Refusal extends Error {
  constructor(readonly problem: T.Problem) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): T.Problem {
  if (error instanceof Refusal) return error.problem;
  return { message: error instanceof Error ? error.message : String(error) };
}

/** Asked and told by a search as it runs. */
export interface Watcher {
  shouldStop(): boolean;
  report(best: number, lowerBound: number): void;
}

export async function start(module: WebAssembly.Module): Promise<void> {
  await wasm.default({ module_or_path: module });
}

/** The engine returns JSON, and throws a problem as JSON. */
function call(request: () => string): unknown {
  try {
    return JSON.parse(request());
  } catch (error) {
    throw typeof error === "string" ? new Refusal(JSON.parse(error) as T.Problem) : error;
  }
}

const json = JSON.stringify;

export const catalog = () => call(wasm.catalog) as T.Catalog;

export const read = (parameters: T.Parameters) => call(() => wasm.read(json(parameters))) as T.Reading;

/** Parameters that read back as this puzzle. Refuses one that is not valid. */
export const write = (puzzle: T.Puzzle) => call(() => wasm.write(json(puzzle))) as T.Parameters;

let laidOut: { key: string; layout: T.Layout } | undefined;

/** It rests on the rules and the holes alone, so the last one nearly always serves again. */
export function layout(puzzle: T.Puzzle): T.Layout {
  const blank = { ...puzzle, spare: undefined, cells: puzzle.cells.map((cell) => cell && 0) };
  const key = json(blank);
  if (laidOut?.key !== key) laidOut = { key, layout: call(() => wasm.layout(key)) as T.Layout };
  return laidOut.layout;
}

/** The text of a puzzle file. */
export const file = (puzzle: T.Puzzle) => call(() => wasm.file(json(puzzle))) as string;

/** The puzzle, with a pasted pattern as its goal. */
export const readGoal = (puzzle: T.Puzzle, text: string, options: T.Parameters) =>
  call(() => wasm.read_goal(json(puzzle), text, json(options))) as T.Reading;

/** Refuses if the grid is to be found, and is not. */
export const readScreenshot = ({ data, width, height }: ImageData, request: T.ShotRequest) =>
  call(() =>
    wasm.read_screenshot(new Uint8Array(data.buffer), json({ ...request, width, height })),
  ) as T.Sighting;

export const reach = (puzzle: T.Puzzle, button: number) =>
  call(() => wasm.reach(json(puzzle), button)) as number[];

export const pressed = (puzzle: T.Puzzle, presses: readonly T.Press[]): T.Puzzle => ({
  ...puzzle,
  cells: call(() => wasm.pressed(json(puzzle), json(presses))) as T.Cells,
});

export const isSolved = (puzzle: T.Puzzle) => call(() => wasm.is_solved(json(puzzle))) as boolean;

export const anyAnswer = (puzzle: T.Puzzle) => call(() => wasm.any_answer(json(puzzle))) as T.Answer;

export const bestAnswer = (puzzle: T.Puzzle, watcher: Watcher) =>
  call(() => wasm.best_answer(json(puzzle), watcher)) as T.Answer;

/** A solvable board; with a par, one whose proved minimum is that. */
export const level = (puzzle: T.Puzzle, par: number | undefined, seed: number, watcher: Watcher) =>
  call(() => wasm.level(json(puzzle), par, seed, watcher)) as T.Cells;

/** A solution's presses, put in the order of the chase. */
export const chase = (puzzle: T.Puzzle, presses: readonly T.Press[], from: T.Edge) =>
  call(() => wasm.chase(json(puzzle), json(presses), from)) as T.Step[];

/** Reads a pasted board, and keeps as much of the puzzle's rules and goal as fits it. */
export const readOnto = (puzzle: T.Puzzle, text: string, options: T.Parameters) =>
  call(() => wasm.read_onto(json(puzzle), text, json(options))) as T.Reading;

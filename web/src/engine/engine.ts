/** The package, as the page calls it. Quick calls run on the page's own thread, and searches in the worker. */

import type { ErrorReport } from "fliptile";
import type * as T from "fliptile/internal";
import { reply, run, wasm } from "fliptile/internal";
import { cellsOf, gridOf, type Puzzle, withCells } from "../puzzle.ts";

export type { Layout, Watcher } from "fliptile/internal";

export type Reading = Omit<T.Reading, "puzzle"> & { puzzle: Puzzle };

/** The parameters of an address that describe a puzzle. */
export type Parameters = readonly (readonly [name: string, value: string])[];

/** Left, top, right and bottom, in a picture's pixels. */
export type Bounds = Readonly<T.Sighting["bounds"]>;

export interface Progress {
  readonly best: number;
  readonly lowerBound: number;
}

/** The engine, or the page, turned a request down and says why. */
export class Refusal extends Error {
  constructor(readonly problem: ErrorReport) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): ErrorReport {
  if (error instanceof Refusal) return error.problem;
  return { message: error instanceof Error ? error.message : String(error) };
}

export async function start(module: WebAssembly.Module): Promise<void> {
  await wasm.default({ module_or_path: module });
}

function refusing<Result>(act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw error instanceof RangeError && error.cause ? new Refusal(error.cause as ErrorReport) : error;
  }
}

const UNWATCHED: T.Watcher = { shouldStop: () => false, report: () => undefined };

export function task<Task extends keyof T.Tasks>(
  name: Task,
  puzzle: Puzzle,
  request: Partial<T.Tasks[Task]["request"]> = {},
  watcher = UNWATCHED,
): T.Tasks[Task]["report"] {
  return refusing(() => run(name, puzzle, request, watcher));
}

const call = (request: () => string) => refusing(() => reply(request));
const json = JSON.stringify;

export const catalog = () => call(wasm.catalog) as T.Catalog;

export const isPuzzleFile = (text: string) => wasm.is_puzzle_file(text);

/** The puzzle as the library writes it, which names no preset. Refuses one that is not valid. */
export const file = (puzzle: Puzzle) => call(() => wasm.rewrite(json(puzzle))) as Puzzle;

export const reach = (puzzle: Puzzle, button: number) =>
  call(() => wasm.reach(json(puzzle), button)) as number[];

export function read(parameters: Parameters): Reading {
  const { puzzle, remarks } = call(() => wasm.read(json(parameters))) as Reading;
  return { puzzle: gridOf(puzzle) ? showable(puzzle) : puzzle, remarks };
}

/** The page's grids have no names and one number of states. Cells that differ in that are dials. */
function showable(grid: Puzzle): Puzzle {
  if (typeof grid.states === "number") return { ...grid, cell_names: undefined, button_names: undefined };
  const cells = (button: number) => reach({ ...grid, broken: undefined }, button).map((cell) => cell + 1);
  const buttons = layout(grid).periods.map((_, button) => cells(button));
  return file({ ...grid, buttons, stencil: undefined, wrap: undefined, neighbours_only: undefined });
}

/** A link parts its board's rows with slashes. So cells with none are one row, though they would fill a square. */
export function readLink(parameters: Parameters): Reading {
  try {
    return read(parameters);
  } catch (error) {
    try {
      return read(parameters.map(([name, value]) => [name, name === "board" && value ? `${value}/` : value]));
    } catch {
      throw error;
    }
  }
}

let laidOut: { key: string; layout: T.Layout } | undefined;

/** It rests on the rules and the holes alone, so the last one nearly always serves again. */
export function layout(puzzle: Puzzle): T.Layout {
  const key = json(
    withCells(
      puzzle,
      cellsOf(puzzle).map((cell) => cell && 0),
    ),
  );
  if (laidOut?.key !== key)
    laidOut = { key, layout: call(() => wasm.layout(key, Boolean(puzzle.preset))) as T.Layout };
  return laidOut.layout;
}

/** Refuses if the grid is to be found, and is not. */
export function readScreenshot(
  { data, width, height }: ImageData,
  request: Omit<T.ShotRequest, "width" | "height" | "bounds"> & { bounds?: Bounds },
): T.Sighting {
  const rgba = new Uint8Array(data.buffer);
  return call(() => wasm.read_screenshot(rgba, json({ ...request, width, height }))) as T.Sighting;
}

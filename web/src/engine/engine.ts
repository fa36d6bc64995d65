/** The package, as the page calls it. Quick calls run on the page's own thread, and searches in the worker. */

import type { ErrorReport } from "fliptile";
import type * as T from "fliptile/internal";
import { reply, wasm } from "fliptile/internal";
import { bare, cellsOf, numbered, type Puzzle, withCells } from "../puzzle.ts";

export type { Layout, Watcher } from "fliptile/internal";

export type Reading = Omit<T.Reading, "puzzle"> & { puzzle: Puzzle };

/** The parameters of an address that describe a puzzle. */
export type Parameters = readonly (readonly [name: string, value: string])[];

/** Those of a puzzle file. */
export type Keys = Readonly<Record<string, unknown>>;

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

const json = JSON.stringify;

function call(request: () => string): unknown {
  try {
    return reply(request);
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
  return call(() => wasm.task(json(puzzle), json({ [name]: request }), watcher)) as T.Tasks[Task]["report"];
}

export const catalog = () => call(wasm.catalog) as T.Catalog;

/** Whether a text states rules of its own. */
export const isWhole = (text: Uint8Array) => wasm.is_whole(text);

/** The puzzle as the library writes it: as the page holds it, as a file and as a link. Refuses one that is not valid. */
export function write(given: Puzzle): { puzzle: Puzzle; file: string; link: Parameters } {
  const { puzzle, link } = call(() => wasm.write(json(given))) as T.Writing;
  return { puzzle: numbered(puzzle), file: `${json(puzzle)}\n`, link };
}

export const reach = (puzzle: Puzzle, button: number) =>
  call(() => wasm.reach(json(puzzle), button)) as number[];

function reading(request: () => string): Reading {
  const read = call(request) as T.Reading;
  return { ...read, puzzle: numbered(read.puzzle) };
}

export const readLink = (parameters: Parameters) => reading(() => wasm.read_link(json(parameters)));

/** The puzzle that the keys make of a text in UTF-8, or else by themselves. */
export function read(given: Keys, text?: Uint8Array, { isGraph = false, index = 0 } = {}): Reading {
  const keys = Object.entries(given).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, json(value)]],
  );
  return reading(() => wasm.read(text, json({ keys, is_graph: isGraph, index })));
}

/** The result, or the refusal. */
export function attempt<Result>(act: () => Result): Result | Refusal {
  try {
    return act();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const layouts = new WeakMap<Puzzle, T.Layout>();
let last: { key: string; layout: T.Layout } | undefined;

/** It rests on the rules and the holes alone, so the last one nearly always serves again. */
export function layout(puzzle: Puzzle): T.Layout {
  const known = layouts.get(puzzle);
  if (known) return known;
  const holes = cellsOf(puzzle).map((cell) => cell && 0);
  const key = json(withCells(bare(puzzle), holes));
  if (last?.key !== key) last = { key, layout: call(() => wasm.layout(key)) as T.Layout };
  layouts.set(puzzle, last.layout);
  return last.layout;
}

/** Refuses if the grid is to be found, and is not. */
export function readScreenshot(
  { data, width, height }: ImageData,
  request: Omit<T.ShotRequest, "width" | "height" | "bounds"> & { bounds?: Bounds },
): T.Sighting {
  const rgba = new Uint8Array(data.buffer);
  return call(() => wasm.read_screenshot(rgba, json({ ...request, width, height }))) as T.Sighting;
}

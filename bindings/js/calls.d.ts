/** `fliptile/internal`, for Fliptile's own page. Any release may change or remove it. */

import type { Board } from "./index.js";
import type * as T from "./wasm/reports.js";

export type * from "./wasm/page.js";
export * as wasm from "./wasm/engine.js";

/** Asked and told by a search as it runs. */
export interface Watcher {
  shouldStop(): boolean;
  report(best: number, lowerBound: number): void;
}

export interface Tasks {
  solve: { request: T.SolveRequest; report: T.SolveReport };
  press: { request: T.PressRequest; report: T.PressReport };
  explain: { request: T.ExplainRequest; report: T.ExplainReport };
  generate: { request: T.GenerateRequest; report: T.Level[] };
}

/** What the package's call of that name does, at once. The WebAssembly must have been started. */
export function run<Task extends keyof Tasks>(
  task: Task,
  board: Board,
  request: Partial<Tasks[Task]["request"]>,
  watcher: Watcher,
): Tasks[Task]["report"];

/** What a function of `wasm` returns. A refusal is a `RangeError` whose cause is an `ErrorReport`. */
export function reply(call: () => string): unknown;

/** `fliptile/internal`, for Fliptile's own page. Any release may change or remove it. */

import type * as T from "./wasm/reports.js";

export type * from "./wasm/page/types.js";
export * as wasm from "./wasm/page/engine.js";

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

/** What a function of `wasm` returns. A refusal is a `RangeError` whose cause is an `ErrorReport`. */
export function reply(call: () => string): unknown;

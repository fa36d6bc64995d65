/** The messages between the page and its worker. */

import type { ErrorReport, Solved, SolveReport } from "fliptile";
import type { Puzzle } from "../puzzle.ts";
import type { Progress } from "./engine.ts";

export type Job = { readonly puzzle: Puzzle; readonly seconds?: number } & (
  | { readonly kind: "solve" }
  /** Each par is tried in turn. An undefined one takes any board that can be solved. */
  | { readonly kind: "level"; readonly pars: readonly (number | undefined)[]; readonly seed: number }
);

export interface Results {
  solve: SolveReport;
  /** With its par, if that is one of those asked for. */
  level: Puzzle;
}

export interface Order {
  readonly module: WebAssembly.Module;
  readonly job: Job;
  readonly token: string;
}

export type Report =
  | { readonly kind: "first"; readonly solution: Solved }
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "done"; readonly result: Results[keyof Results] }
  | { readonly kind: "refused"; readonly problem: ErrorReport }
  /** The engine trapped, as when memory runs out, and must not be used again. */
  | { readonly kind: "crashed"; readonly problem: ErrorReport };

/** The messages between the page and its worker. */

import type { ErrorReport, Level, Solved, SolveReport } from "fliptile";
import type { Numbered, Puzzle } from "../puzzle.ts";
import type { Progress } from "./engine.ts";

export type Job = { readonly puzzle: Puzzle; readonly seconds?: number } & (
  { readonly kind: "solve" } | { readonly kind: "level"; readonly par?: number; readonly seed: number }
);

export interface Results {
  solve: SolveReport;
  level: Numbered<Level>;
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

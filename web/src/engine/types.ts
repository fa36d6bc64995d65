/** What crosses between the page and `engine/`, whose Rust structs have the same names. */

/** A value for each place in reading order; `null` in a hole. */
export type Cells = readonly (number | null)[];

export type NamedGoal = "off" | "on" | "uniform";

export interface Puzzle {
  readonly preset: string | null;
  /** A game ID of Simon Tatham's Flip, which supplies the buttons. */
  readonly flip: string | null;
  /** `null` where the preset or the game ID wires the buttons one by one. */
  readonly grid: Grid | null;
  readonly states: number;
  readonly cells: Cells;
  readonly goal: NamedGoal | Cells;
}

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly stencil: string;
  readonly wrap: boolean;
}

/** The parameters of an address that describe a puzzle. */
export type Parameters = readonly (readonly [name: string, value: string])[];

export interface Reading {
  readonly puzzle: Puzzle;
  /** What the reader skipped or assumed. */
  readonly remarks: readonly string[];
}

export interface Layout {
  readonly kind: "grid" | "hexagon" | "cube" | "icosahedron";
  /** An indent is in halves of a cell. */
  readonly rows: readonly { readonly length: number; readonly indent: number }[];
}

export interface Catalog {
  readonly presets: readonly { readonly name: string; readonly description: string }[];
  readonly longestSide: number;
}

export interface Problem {
  readonly message: string;
  readonly excerpt?: string | null;
  readonly help?: string | null;
}

/** A button, and how many times it is pressed. */
export type Press = readonly [button: number, times: number];

export interface Progress {
  readonly best: number;
  readonly lowerBound: number;
}

export interface Solution {
  readonly status: "optimal" | "feasible";
  readonly count: number;
  readonly lowerBound: number;
  /** In decimal: it outgrows a number. */
  readonly solutions: string;
  readonly presses: readonly Press[];
  /** `null` if the board is at its goal. */
  readonly hint: Hint | null;
}

export interface Obstruction {
  readonly status: "impossible";
  readonly weights: readonly (readonly [cell: number, weight: number])[];
  readonly reason: string;
}

export type Answer = Solution | Obstruction;

export interface Hint {
  readonly button: number;
  /** The presses after this one. */
  readonly remaining: number;
  readonly proved: boolean;
}

export type Edge = "top" | "bottom" | "left" | "right";

export interface Step {
  /** The row or column, from 0, or `null` if the board cannot be chased and a step is one button. */
  readonly line: number | null;
  readonly presses: readonly Press[];
}

/** What crosses between the page and `bindings/js/src/page/`, whose Rust structs have the same names. */

/** A value for each place in reading order; `null` in a hole. */
export type Cells = readonly (number | null)[];

export type NamedGoal = "off" | "on" | "uniform";

/** In a goal's pattern, a cell that may end in any state. */
export const ANY = -1;

/** The buttons come from `grid`, `table` or `flip`, whichever is there, or else from the preset. */
export interface Puzzle {
  readonly preset: string | null;
  /** A game ID of Simon Tatham's Flip. */
  readonly flip: string | null;
  readonly grid: Grid | null;
  readonly table: Table | null;
  /** The most that a cell has. */
  readonly states: number;
  /** The number by which state 0 is shown. */
  readonly firstState: number;
  readonly twoWay: boolean;
  readonly neighboursOnly: boolean;
  readonly broken: readonly number[];
  readonly cells: Cells;
  readonly goal: NamedGoal | Cells;
  /** The page's own: cells that an edit has put out of sight, and that its opposite brings back. */
  readonly spare?: { readonly cells?: Spare; readonly goal?: Spare };
}

export type Spare = Record<string, number | null>;

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly stencil: string;
  /** The surface. */
  readonly wrap: string | null;
}

export interface Table {
  /** If the dials stand in a grid. */
  readonly columns: number | null;
  readonly states: readonly number[];
  /** A row for each button, and a column for each dial. */
  readonly steps: readonly (readonly number[])[];
  readonly cellNames: readonly string[] | null;
  readonly buttonNames: readonly string[] | null;
}

/** The parameters of an address that describe a puzzle. */
export type Parameters = readonly (readonly [name: string, value: string])[];

export interface Reading {
  readonly puzzle: Puzzle;
  /** What the reader skipped or assumed. */
  readonly remarks: readonly string[];
}

export interface Layout {
  readonly kind: "grid" | "hexagon" | "cube" | "icosahedron" | "dials";
  /** An indent is in halves of a cell. */
  readonly rows: readonly { readonly length: number; readonly indent: number }[];
  /** What each dial is called. */
  readonly names: readonly string[] | null;
  /** What each button is called, if the buttons are not the cells. */
  readonly buttons: readonly string[] | null;
  /** For each button, how many presses take it all the way round; 0 if it cannot be pressed. */
  readonly periods: readonly number[];
  /** The edges from which the board can be chased. */
  readonly edges: readonly Edge[];
}

/** Left, top, right and bottom, in a picture's pixels. */
export type Bounds = readonly [number, number, number, number];

export interface ShotRequest {
  readonly rows: number;
  readonly columns: number;
  readonly states: number;
  /** Whether a grid of another size is taken too. */
  readonly anySize: boolean;
  /** Where the user has put the corners. Without them, the grid is looked for. */
  readonly bounds?: Bounds;
}

/** A grid in a picture, with either its cells or why they cannot be read. */
export interface Sighting {
  readonly rows: number;
  readonly columns: number;
  readonly bounds: Bounds;
  /** Ranks by brightness, from 0 for the darkest. */
  readonly ranks: readonly number[] | null;
  readonly refusal: string | null;
}

export interface Catalog {
  readonly presets: readonly { readonly name: string; readonly description: string }[];
  readonly longestSide: number;
  readonly mostDials: number;
}

export interface Problem {
  readonly message: string;
  readonly excerpt?: string | null;
  readonly help?: string | null;
}

/** A button, and how many times it is pressed: backward, if that is negative. */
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
}

export interface Obstruction {
  readonly status: "impossible";
  readonly weights: readonly (readonly [cell: number, weight: number])[];
  readonly reason: string;
}

export type Answer = Solution | Obstruction;

export type Edge = "top" | "bottom" | "left" | "right";

export interface Step {
  /** The row or column, from 0, or `null` if the board cannot be chased and a step is one button. */
  readonly line: number | null;
  readonly presses: readonly Press[];
}

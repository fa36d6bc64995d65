import type * as T from "./wasm/reports.js";

/** The requests and reports, which are generated from the library's. */
export type * from "./wasm/reports.js";

/** What a setting takes: a text as typed after its flag, a whole number, yes or no, a move, or a list of these. */
export type Value = string | number | boolean | null | ArrayBufferView | T.Move | readonly Value[];

/** The keys of a puzzle file, such as `states`, `goal`, `wrap` and `two_way`. */
export interface Settings {
  readonly [setting: string]: Value | undefined;
}

/** Lists of cells, the text of a board or a file, a puzzle file's object, or `null` if the options tell it. */
export type Board = string | ArrayBufferView | readonly Value[] | Settings | null;

export interface Options extends Settings {
  /** Seconds for the whole call: 10 unless given, and `null` for no limit. */
  readonly time_limit?: number | null;
}

export interface GenerateOptions extends Options, Partial<Omit<T.GenerateRequest, "presses">> {
  /** The par of every level, or the two ends of pars that rise evenly. */
  readonly presses?: number | readonly [number, number];
}

/** The report on presses that were given. */
export type Checked = T.CheckReport & { count: number };

type With<Request> = Options & Partial<Request>;

/**
 * The fewest presses that reach the goal, or why none do. If order matters and time runs out before any list of
 * moves is found, it rejects with a `RangeError` whose `cause` is an `ErrorReport` with a `lower_bound`.
 */
export function solve(board: Board, options?: With<T.SolveRequest>): Promise<T.SolveReport>;

/** One press of the solution that `solve` gives. */
export function hint(board: Board, options?: With<T.SolveRequest>): Promise<T.HintReport>;

/** Whether these presses, or where order matters these moves, reach the goal, and whether they are the fewest. */
export function check(
  board: Board,
  presses: readonly Value[],
  options?: With<T.CheckRequest>,
): Promise<Checked>;
/** Whether a level can be solved, and its par and its solution are right. */
export function check(level: Board, presses?: null, options?: With<T.CheckRequest>): Promise<T.CheckReport>;

/** The board after these presses or moves, and whether it is at its goal. */
export function press(board: Board, presses: readonly Value[], options?: Options): Promise<T.PressReport>;

/** The best solution step by step, with why the first line of a chase is what it is. */
export function explain(board: Board, options?: With<T.ExplainRequest>): Promise<T.ExplainReport>;

/** What the rules allow, whatever the board: how many solutions, how many boards, and the worst case. */
export function analyze(board: Board, options?: With<T.AnalyzeRequest>): Promise<T.AnalyzeReport>;

/** Random levels, all different, for a `size`, a `preset`, or the holes of a `board`. */
export function generate(options: GenerateOptions): Promise<T.Level[]>;

/** The puzzle as an integer program in CPLEX's LP format, for another solver to confirm its minimum. */
export function exportModel(board: Board, options?: Settings): Promise<T.ExportReport>;

export {};

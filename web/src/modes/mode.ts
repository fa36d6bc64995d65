/** What the three modes have in common. */

import type { View } from "../address.ts";
import type { Puzzle } from "../engine/types.ts";
import type { Stage } from "../ui/stage.ts";

/**
 * Why a puzzle is being shown. The browser's Back button undoes all but a `touch`, which is a change
 * too small to deserve a place in the history.
 */
export type Cause = "opening" | "touch" | "board" | "rules";

/** The page, as a mode sees it. */
export interface Host {
  readonly stage: Stage;
  readonly puzzle: Puzzle;
  readonly view: View;
  /** Refuses a puzzle that is not valid, and then nothing has changed. */
  change(puzzle: Puzzle, cause: Cause, view?: View): void;
}

export interface Mode {
  show(cause: Cause): void;
  /** Left out if the board is only to be looked at. */
  tap?(place: number): void;
  /** Whether a tap presses a button. */
  readonly presses: boolean;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

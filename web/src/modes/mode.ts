/** What the three modes have in common. */

import type { View } from "../address.ts";
import type { Game, Press } from "../game.ts";
import type { Stage } from "../ui/stage.ts";

/**
 * Why a game is being shown. `board` and `rules` get a place in the browser's history; a `touch` is too
 * small for one. `passing` through a mode, or through Undo's list, must change nothing.
 */
export type Cause = "opening" | "passing" | "touch" | "board" | "rules";

/** The page, as a mode sees it. */
export interface Host {
  readonly stage: Stage;
  readonly game: Game;
  readonly view: View;
  /** Goes on to this game, in a step that Undo takes back. */
  change(game: Game, cause: Cause): void;
  /** Notes something about the present game, such as its par. It is no step, and draws nothing. */
  amend(game: Game): void;
  look(view: View, cause: Cause): void;
  /** Opens the puzzle of one of the page's links, or refuses. */
  openLink(address: string): void;
}

export interface Mode {
  show(cause: Cause): void;
  /** Whether a tap on a cell presses its button. */
  readonly presses: boolean;
  press(move: Press): void;
  /** Any other tap on a cell. */
  tap?(place: number): void;
  /** Any tap on a button that is no cell, if that is not to be a press. Returns whether it was taken. */
  mark?(button: number): boolean;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

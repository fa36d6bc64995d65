/** What the three modes have in common. */

import type { View } from "../address.ts";
import type { Draft } from "../edit.ts";
import type { Parameters } from "../engine/engine.ts";
import type { Game, Tool } from "../game.ts";
import type { Press } from "../moves.ts";
import type { Tab } from "../tab.ts";
import type { Way } from "../track.ts";
import type { Stage } from "../ui/stage.ts";

/**
 * Why a game is being shown. `board` and `rules` get a place in the browser's history; a `touch` is too
 * small for one. After a change of `goal`, or of how states are written, the moves made still hold. `passing`
 * through a mode, or through Undo's list, must change nothing.
 */
export type Cause = "opening" | "passing" | "touch" | "goal" | "board" | "rules";

/** The page, as a mode or a dialog sees it. */
export interface Host {
  readonly stage: Stage;
  readonly tab: Tab;
  readonly game: Game;
  /** Stores what the player has done with the present game, and shows it. */
  update(game: Game): void;
  /** Notes something about it, such as its par, and draws nothing. */
  note(game: Game): void;
  /** Goes on to another puzzle. Refuses one that is not valid. */
  enter(draft: Draft, cause: Cause, tool?: Tool): void;
  /** The same, for a puzzle that is made of the one on show. */
  edit(change: (draft: Draft) => Draft, cause: Cause, tool?: Tool): void;
  look(view: View, cause: Cause, tool?: Tool): void;
  /** Says why another board has taken a level's place, and offers the way back. */
  offerLevel(level: Game, why: string): void;
  /** Shows the tab's game again, with its address. */
  refresh(cause: Cause): void;
  /** Opens the puzzle of one of the page's links, or refuses. */
  openLink(address: string, answers?: Parameters): void;
}

export interface Mode {
  show(cause: Cause): void;
  /** Whether a tap on a cell presses its button. */
  readonly presses: boolean;
  /** Refuses a move that is not allowed. */
  press(move: Press): void;
  /** Any other tap on a cell. */
  tap?(place: number): void;
  /** Any tap on a button that is no cell, if that is not to be a press. Returns whether it was taken. */
  mark?(button: number): boolean;
  /** What has been done in this mode. */
  readonly done: readonly unknown[];
  can(way: Way): boolean;
  step(way: Way): void;
  /** Goes back to the start, in a step that Undo takes back. */
  restart(): void;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

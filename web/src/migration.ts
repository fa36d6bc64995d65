/** Brings a history that version 0.1.0 saved into today's form. `tests/history-1.txt` is one. */

import * as engine from "./engine/engine.ts";
import type { Parameters } from "./engine/engine.ts";
import { type Game, newGame, type Plan, type Press, totals } from "./game.ts";
import type { Puzzle } from "./puzzle.ts";

export interface Saved<Version, Item> {
  readonly version: Version;
  readonly past: readonly Item[];
  readonly now: Item;
  readonly future: readonly Item[];
}

/** Its key is its link, and so tells the puzzle. Of the puzzle itself, only what a link leaves out is needed. */
export interface SavedGame1 extends Omit<Game, "puzzle" | "spare" | "plan"> {
  readonly puzzle: {
    readonly spare?: Game["spare"];
    readonly flip: string | null;
    readonly table: { readonly steps: number[][] } | null;
  };
  readonly plan?: Omit<Plan, "lower_bound" | "presses"> & { lowerBound: number; presses: Press[] };
}

/** A game that cannot be read is left out, so that it takes no other with it. */
export function fromVersion1({ past, now, future }: Saved<1, SavedGame1>): Saved<2, Game> {
  const all = (games: readonly SavedGame1[]) =>
    games.flatMap((game) => {
      try {
        return [migrated(game)];
      } catch {
        return [];
      }
    });
  const [earlier, later] = [all([...past, now]), all(future)];
  const present = earlier.pop() ?? later.pop() ?? newGame(engine.read([]));
  return { version: 2, past: earlier, now: present, future: later };
}

function migrated({ puzzle: { spare, flip, table }, plan, ...rest }: SavedGame1): Game {
  const link = JSON.parse(rest.key) as Parameters;
  // No typed board in a link has a size line, and saying so leaves it one reading.
  const told: Parameters = flip ? link : [...link, ["size-line", "no"]];
  // A table's link is its file, without the steps of its broken buttons.
  const linked = table ? (JSON.parse(link[0]?.[1] ?? "") as Puzzle) : engine.readLink(told).puzzle;
  const puzzle = table ? engine.file({ ...linked, buttons: undefined, steps: table.steps }) : linked;
  const game = { ...rest, puzzle, spare, key: newGame({ puzzle: linked }).key };
  if (!plan) return game;
  const { lowerBound, presses, ...kept } = plan;
  return { ...game, plan: { ...kept, lower_bound: lowerBound, presses: totals(puzzle, presses) } };
}

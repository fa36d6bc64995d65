/** A puzzle, and all that the player has done with it. Each mode has its own moves, and its own Undo. */

import type { Edge } from "fliptile";
import { DEFAULT_VIEW, type View } from "./address.ts";
import type { Draft } from "./edit.ts";
import * as engine from "./engine/engine.ts";
import { isSolved, position, type Press } from "./moves.ts";
import type { Plan } from "./plan.ts";
import { firstState, patternOf } from "./puzzle.ts";
import { EMPTY, type Track } from "./track.ts";
import type { Trail } from "./trail.ts";

export const TOOLS = ["set", "press", "hole", "broken", "cost", "goal"] as const;
export type Tool = (typeof TOOLS)[number];

export interface Par {
  readonly count: number;
  /** A search may end with a solution that it has not proved best, or with none. */
  readonly kind: "proved" | "known" | "stated" | "unknown";
}

/** The end of a step, or a press of the step that follows. */
export type Stride = "next" | Press;

/** Its puzzle is as it was entered or dealt. Moves leave that alone. */
export interface Game extends Draft {
  /** Its link, less any name and par, by which it is found again. */
  readonly key: string;
  /** The key of its link in 0.1.0, which left out the steps of a table's broken buttons. */
  readonly formerKey?: string;
  readonly view: View;
  readonly tool: Tool;
  /** When it was last used. */
  readonly time: number;
  /** The edits that led to it. */
  readonly trail?: Trail;
  readonly solve: Track<Press>;
  readonly play: Track<Press>;
  /** A chase keeps to its plan, or its steps would change under it. */
  readonly chase?: { readonly plan: Plan; readonly from: Partial<Record<Edge, Track<Stride>>> };
  /** The last solution that was found. */
  readonly plan?: Plan;
  /** A puzzle has one once it has been opened in Play. */
  readonly par?: Par;
  readonly hints: number;
  /** Whether a hint is on show. */
  readonly hinted?: boolean;
  /** Whether Solve or Chase has shown the answer. */
  readonly hasSeen?: boolean;
}

/** Refuses a puzzle that is not valid. */
export function newGame({ puzzle: given, spare }: Draft): Game {
  const { puzzle, link } = engine.write(given);
  // The release wrote a goal such as "all 2" as a pattern, so the two are one game.
  const [state = 0, ...others] = new Set(patternOf(puzzle)?.filter((cell) => cell !== null));
  const isOneState = state > 1 && others.length === 0;
  const own = isOneState ? engine.write({ ...puzzle, goal: state + firstState(puzzle) }).link : link;
  const key = JSON.stringify(own.filter(([name]) => name !== "name" && name !== "par"));
  return {
    puzzle,
    spare,
    key,
    view: DEFAULT_VIEW,
    tool: "set",
    time: 0,
    solve: EMPTY,
    play: EMPTY,
    hints: 0,
  };
}

/** Whether it holds anything that its link does not. */
export function hasProgress({ solve, play, chase, hints }: Game): boolean {
  const tracks = [solve, play, ...Object.values(chase?.from ?? {})];
  return hints > 0 || tracks.some(({ undo, redo }) => undo.length + redo.length > 0);
}

export const isWon = ({ puzzle, play }: Game) =>
  play.items.length > 0 && isSolved(position(puzzle, play.items));

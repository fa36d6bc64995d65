/** A puzzle, and all that the player has done with it. Every mode shows the same one. */

import type { Grid, Solved } from "fliptile";
import type { Draft } from "./edit.ts";
import * as engine from "./engine/engine.ts";
import { linkOf } from "./link.ts";
import type { Puzzle } from "./puzzle.ts";

/** A button from 0, and how many times it is pressed: backward, if that is negative. */
export type Press = readonly [button: number, times: number];

/** The part of a solver's report that can be kept up as moves are made. */
export type Plan = Pick<Solved, "status" | "count" | "lower_bound" | "solutions" | "presses">;

export const TOOLS = ["set", "press", "hole", "broken", "goal"] as const;
export type Tool = (typeof TOOLS)[number];

export interface Par {
  readonly count: number;
  readonly proved: boolean;
}

/** Its puzzle is as it was entered or dealt. Moves leave that alone. */
export interface Game extends Draft {
  /** Its parameters, by which an address finds the game again. */
  readonly key: string;
  readonly moves: readonly Press[];
  readonly hints: number;
  readonly tool: Tool;
  readonly par?: Par;
  /** A solution from after the moves. It is kept up, not searched for again, while it is followed. */
  readonly plan?: Plan;
  /** Whether a move has left a proved plan, so that a search may well do better. */
  readonly strayed?: boolean;
  /** Whether the plan's first press is on show as a hint. */
  readonly hinted?: boolean;
  /** The steps of the chase that are done, and what has been pressed of the next. */
  readonly chase?: { readonly step: number; readonly tapped: readonly Press[] };
}

/** Refuses a puzzle that is not valid. */
export function newGame({ puzzle, spare }: Draft, tool: Tool = "set"): Game {
  return { puzzle, spare, key: JSON.stringify(linkOf(puzzle)), moves: [], hints: 0, tool };
}

/** The puzzle as the moves have left it. */
export function position({ puzzle, moves }: Pick<Game, "puzzle" | "moves">): Puzzle {
  if (moves.length === 0) return puzzle;
  return { ...puzzle, board: engine.task("press", puzzle, { presses: totals(puzzle, moves) }).board };
}

export const isSolved = (puzzle: Puzzle) => engine.task("press", puzzle).solved;

/** How often each button is pressed in all, less whole turns. */
export function totals(puzzle: Puzzle, presses: readonly Press[]): number[] {
  const { periods } = engine.layout(puzzle);
  const sums = periods.map(() => 0);
  for (const [button, times] of presses)
    sums[button] = ((sums[button] ?? 0) + times) % (periods[button] ?? 1);
  return sums;
}

/** The places that have a number other than 0, each with it. */
export function nonzero(grid: Grid): Press[] {
  return grid.flat().flatMap((amount, place): Press[] => (amount ? [[place, amount]] : []));
}

/** The plan, unless it is time to search again. */
export const currentPlan = (game: Game) => (game.strayed ? undefined : game.plan);

/** Takes a search's solution, unless that is unproved and the plan in hand is as short. */
export function withPlan(game: Game, found: Plan): Game {
  const { plan } = game;
  const keepsOwn = plan && found.status === "feasible" && plan.count <= found.count;
  const lower_bound = Math.max(found.lower_bound, plan?.lower_bound ?? 0);
  return { ...game, plan: { ...(keepsOwn ? plan : found), lower_bound }, strayed: false };
}

export function withMove(game: Game, move: Press): Game {
  const plan = game.plan && rest(game.plan, move, game.puzzle);
  const strayed = game.strayed === true || plan?.status !== game.plan?.status;
  return { ...game, moves: [...game.moves, move], plan, strayed, hinted: false, chase: undefined };
}

/** Back at the start. The hints stay counted, since they have been seen. */
export function restarted({ puzzle, spare, key, hints, tool, par }: Game): Game {
  return { puzzle, spare, key, moves: [], hints, tool, par };
}

/**
 * What is left of a solution after a move. Presses commute, so it is still a solution; and if the move was
 * one of its own, the rest of a best solution is best. One move lowers the minimum by at most one.
 */
function rest(plan: Plan, [button, turn]: Press, puzzle: Puzzle): Plan {
  const period = engine.layout(puzzle).periods[button] ?? 1;
  const presses = plan.presses.flat();
  const before = presses[button] ?? 0;
  const forward = (((before - turn) % period) + period) % period;
  const after = puzzle.two_way && 2 * forward > period ? forward - period : forward;
  const count = plan.count - Math.abs(before) + Math.abs(after);
  return {
    solutions: plan.solutions,
    status: count === plan.count - 1 ? plan.status : "feasible",
    count,
    lower_bound: Math.max(plan.lower_bound - 1, 0),
    presses: presses.with(button, after),
  };
}

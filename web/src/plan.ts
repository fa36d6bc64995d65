/** A solution, and what is left of it after some moves. So following one takes no further search. */

import type { Solved } from "fliptile";
import { costOf, countOf, nonzero, type Press, totals } from "./moves.ts";
import { isOrdered, type Puzzle } from "./puzzle.ts";
import { shared } from "./track.ts";

export interface Plan extends Pick<Solved, "status" | "lower_bound" | "solutions"> {
  /** Where order matters, one by one. */
  readonly presses: readonly Press[];
  /** The moves that it follows. */
  readonly after: readonly Press[];
}

export const isProved = (puzzle: Puzzle, plan: Plan) => costOf(puzzle, plan.presses) === plan.lower_bound;

/** The way on from these moves, unless they have left a best solution, so that a search may well do better. */
export function currentPlan(
  puzzle: Puzzle,
  plan: Plan | undefined,
  moves: readonly Press[],
): Plan | undefined {
  const left = plan && rest(puzzle, plan, moves);
  return left?.status === plan?.status ? left : undefined;
}

/** Takes a search's solution, unless that is unproved and the plan in hand is as good. */
export function bestPlan(
  puzzle: Puzzle,
  plan: Plan | undefined,
  moves: readonly Press[],
  answer: Solved,
): Plan {
  const { status, solutions } = answer;
  const listed = answer.moves?.map(({ button, backward }): Press => [button - 1, backward ? -1 : 1]);
  const presses = listed ?? nonzero(answer.presses);
  const own = plan && rest(puzzle, plan, moves);
  const lower_bound = Math.max(answer.lower_bound, own?.lower_bound ?? 0);
  const keepsOwn = own && status === "feasible" && costOf(puzzle, own.presses) <= costOf(puzzle, presses);
  return keepsOwn ? { ...own, lower_bound } : { status, solutions, presses, lower_bound, after: moves };
}

/**
 * Where presses commute, a solution less the moves made since is still one, and if they were its own, the rest of
 * a best solution is best. Moves lower the minimum by at most their cost.
 */
function rest(puzzle: Puzzle, plan: Plan, moves: readonly Press[]): Plan | undefined {
  const left = (presses: readonly Press[], made: readonly Press[]): Plan => ({
    ...plan,
    status: countOf(made) + countOf(presses) === countOf(plan.presses) ? plan.status : "feasible",
    lower_bound: Math.max(plan.lower_bound - costOf(puzzle, made), 0),
    presses,
    after: moves,
  });
  if (isOrdered(puzzle)) {
    const whole = [...plan.after, ...plan.presses];
    const isFollowed = moves.length >= plan.after.length && shared(moves, whole) === moves.length;
    return isFollowed ? left(whole.slice(moves.length), moves.slice(plan.after.length)) : undefined;
  }
  const less = (presses: readonly Press[], others: readonly Press[]) =>
    nonzero(totals(puzzle, [...presses, ...others.map(([button, times]): Press => [button, -times])]));
  const made = less(moves, plan.after);
  return left(less(plan.presses, made), made);
}

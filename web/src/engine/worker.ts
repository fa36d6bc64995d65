/** Runs one search at a time, away from the page's thread. */

import { bare, numbered, type Puzzle } from "../puzzle.ts";
import * as engine from "./engine.ts";
import type { Order, Report, Results } from "./protocol.ts";
import { watchToken } from "./stop-token.ts";

function send(report: Report): void {
  postMessage(report);
}

function watcherFor({ job, token }: Order): engine.Watcher {
  const isRevoked = watchToken(token);
  const deadline = Date.now() + 1000 * (job.seconds ?? Infinity);
  return {
    shouldStop: () => isRevoked() || Date.now() > deadline,
    report: (best, lowerBound) => {
      if (job.kind === "solve") send({ kind: "progress", progress: { best, lowerBound } });
    },
  };
}

function deal(order: Order, pars: readonly (number | undefined)[], seed: number): Puzzle {
  const { puzzle } = order.job;
  const [par, ...others] = pars;
  try {
    const [level] = engine.task("generate", puzzle, { presses: par, seed, solve: false }, watcherFor(order));
    if (!level) throw new engine.Refusal({ message: "no level was found" });
    return { ...bare(puzzle), board: numbered(level).board, par };
  } catch (error) {
    if (error instanceof engine.Refusal && others.length > 0) return deal(order, others, seed);
    throw error;
  }
}

function run(order: Order): Results[keyof Results] {
  const { job } = order;
  if (job.kind === "level") return deal(order, job.pars, job.seed);
  const watcher = watcherFor(order);
  // The page gets a valid solution first, so that it has one whatever becomes of the search.
  const first = engine.task("solve", job.puzzle, { any: true, reason: true }, watcher);
  if (first.status !== "feasible") return first;
  send({ kind: "first", solution: first });
  return engine.task("solve", job.puzzle, {}, watcher);
}

async function serve(order: Order): Promise<void> {
  try {
    await engine.start(order.module);
    send({ kind: "done", result: run(order) });
  } catch (error) {
    send({ kind: error instanceof engine.Refusal ? "refused" : "crashed", problem: engine.problemOf(error) });
  }
}

addEventListener("message", (event: MessageEvent<Order>) => void serve(event.data));

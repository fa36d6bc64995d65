/** Runs one search at a time, away from the page's thread. */

import * as engine from "./engine.ts";
import type { Job, Order, Report, Results } from "./protocol.ts";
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

function run(job: Job, watcher: engine.Watcher): Results[keyof Results] {
  if (job.kind === "level") {
    const [level] = engine.task(
      "generate",
      job.puzzle,
      { presses: job.par, seed: job.seed, solve: false },
      watcher,
    );
    if (!level) throw new engine.Refusal({ message: "no level was found" });
    return level as Results["level"];
  }
  // The page gets a valid solution first, so that it has one whatever becomes of the search.
  const first = engine.task("solve", job.puzzle, { any: true, reason: true }, watcher);
  if (first.status !== "feasible") return first;
  send({ kind: "first", solution: first });
  return engine.task("solve", job.puzzle, {}, watcher);
}

async function serve(order: Order): Promise<void> {
  try {
    const watcher = watcherFor(order);
    await engine.start(order.module);
    send({ kind: "done", result: run(order.job, watcher) });
  } catch (error) {
    send({ kind: error instanceof engine.Refusal ? "refused" : "crashed", problem: engine.problemOf(error) });
  }
}

addEventListener("message", (event: MessageEvent<Order>) => void serve(event.data));

/** The page's side of the worker: starts a search, stops it, or drops it. */

import type { ErrorReport, Solved } from "fliptile";
import type { Progress } from "./engine.ts";
import type { Job, Order, Report, Results } from "./protocol.ts";
import { issueToken, revokeToken } from "./stop-token.ts";
// Inline, so that a worker is started again without the network.
import SearchWorker from "./worker.ts?worker&inline";

/** How long a stopped search has to hand over its best, before the worker is ended. */
const GRACE_MS = 2000;
/** WebAssembly never gives memory back, so a worker that has searched this long is replaced. */
const WORN_MS = 3000;

export interface Listener<Result> {
  /** Where the search stands, once it has a valid solution. */
  progress?(progress: Progress): void;
  done(result: Result): void;
  failed(problem: ErrorReport): void;
}

interface Search {
  readonly listener: Listener<Results[keyof Results]>;
  readonly token: string;
  readonly started: number;
  first?: Solved;
  grace?: number;
}

export class Searcher {
  private worker?: Worker;
  private search?: Search;

  /** The worker starts now, while the engine is still on its way. */
  constructor(private readonly module: () => WebAssembly.Module) {
    this.worker = this.spawn();
  }

  /** Drops any earlier search, whose listener hears no more. */
  start<J extends Job>(job: J, listener: Listener<Results[J["kind"]]>): void {
    this.cancel();
    this.search = { listener, token: issueToken(), started: performance.now() };
    this.worker ??= this.spawn();
    this.worker.postMessage({ module: this.module(), job, token: this.search.token } satisfies Order);
  }

  /** Ends the search early. Its listener gets the best that there is. */
  stop(): void {
    if (!this.search) return;
    revokeToken(this.search.token);
    this.search.grace ??= window.setTimeout(() => {
      this.abandon({ message: "the search was stopped before it had an answer" });
    }, GRACE_MS);
  }

  cancel(): void {
    if (this.search) this.finish({ keepWorker: false });
  }

  private spawn(): Worker {
    const worker = new SearchWorker();
    worker.addEventListener("message", (event: MessageEvent<Report>) => {
      if (worker === this.worker) this.receive(event.data);
    });
    worker.addEventListener("error", () => {
      if (worker === this.worker)
        this.abandon({ message: "the solver did not start", help: "reload the page" });
    });
    return worker;
  }

  private receive(report: Report): void {
    const search = this.search;
    if (!search) return;
    const keepWorker = performance.now() - search.started < WORN_MS;
    switch (report.kind) {
      case "first":
        search.first = report.solution;
        search.listener.progress?.({
          best: search.first.cost ?? search.first.count,
          lowerBound: search.first.lower_bound,
        });
        break;
      case "progress":
        if (!search.first) break;
        search.first = {
          ...search.first,
          lower_bound: Math.max(search.first.lower_bound, report.progress.lowerBound),
        };
        search.listener.progress?.(report.progress);
        break;
      case "done":
        this.finish({ keepWorker });
        search.listener.done(report.result);
        break;
      case "refused":
        this.finish({ keepWorker });
        search.listener.failed(report.problem);
        break;
      case "crashed":
        this.abandon({
          message: `the solver failed, perhaps for lack of memory (${report.problem.message})`,
        });
    }
  }

  /** Ends the worker, and falls back on its first solution with the best bound that it reported. */
  private abandon(problem: ErrorReport): void {
    const search = this.search;
    this.finish({ keepWorker: false });
    if (search?.first) search.listener.done(search.first);
    else search?.listener.failed(problem);
  }

  private finish({ keepWorker }: { keepWorker: boolean }): void {
    if (!keepWorker) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    if (this.search) revokeToken(this.search.token);
    clearTimeout(this.search?.grace);
    this.search = undefined;
  }
}

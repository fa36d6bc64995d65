/** The centre of the page: the board, the words around it, and the search in progress. */

import * as engine from "../engine/engine.ts";
import type { Job, Results } from "../engine/protocol.ts";
import type { Searcher } from "../engine/searcher.ts";
import type { Answer, Problem, Progress, Puzzle, Solution } from "../engine/types.ts";
import { CAPTIONS, describeProgress, type Message } from "../words.ts";
import { Board, type Marks, type Picture } from "./board.ts";
import { byId, element, onClick, problemNotice, setAttribute } from "./dom.ts";

/** A search that ends sooner than this is never shown, so that the page does not flicker. */
const PATIENCE_MS = 150;
/** Past this many rows or columns, the cells may be too small to tap. */
const CRAMPED = 10;

export interface Waiting<Result> {
  readonly headline: string;
  /** Called once the wait is long enough to show, and again when there is a first solution. */
  meanwhile?(first?: Solution): void;
  done(result: Result): void;
  /** Called after the problem has been put on the page. */
  failed?(): void;
}

export function marksOf(answer: Answer): Marks {
  return answer.status === "impossible"
    ? { kind: "obstruction", amounts: new Map(answer.weights) }
    : { kind: "press", amounts: new Map(answer.presses) };
}

export class Stage {
  readonly board = new Board(element("board"));
  private patience?: number;

  constructor(private readonly searcher: Searcher) {
    onClick("stop", () => {
      searcher.stop();
    });
  }

  draw(puzzle: Puzzle, extras: Pick<Picture, "marks" | "isSettled"> = {}): void {
    const layout = engine.layout(puzzle);
    const goal = typeof puzzle.goal === "string" ? undefined : puzzle.goal;
    this.board.draw({ layout, states: puzzle.states, cells: puzzle.cells, goal, ...extras });

    element("caption").textContent = CAPTIONS[layout.kind] ?? "";
    element("caption").hidden = !CAPTIONS[layout.kind];
    const cramped = layout.rows.length > CRAMPED || layout.rows.some((row) => row.length > CRAMPED);
    element("zoom-label").hidden = !cramped;
    if (!cramped) byId("zoom", HTMLInputElement).checked = false;
  }

  say({ headline, detail, tone }: Message): void {
    element("headline").textContent = headline;
    setAttribute(element("headline"), "data-tone", tone);
    element("detail").textContent = detail;
    this.announce(`${headline.replace(/[…!]$/, "")}. ${detail}`);
  }

  /** For a screen reader alone. */
  announce(text: string): void {
    if (element("announcer").textContent !== text) element("announcer").textContent = text;
  }

  notify(...notices: HTMLElement[]): void {
    element("notice").replaceChildren(...notices);
  }

  /** Runs a job in the worker, in place of any earlier one. */
  search<J extends Job>(job: J, waiting: Waiting<Results[J["kind"]]>): void {
    let latest: { first: Solution; progress: Progress } | undefined;
    let shown = false;
    const showProgress = () => {
      if (latest) element("detail").textContent = describeProgress(latest.progress);
      showMeter(latest?.progress);
    };
    clearTimeout(this.patience);
    element("stage").dataset.state = "working";
    this.patience = window.setTimeout(() => {
      shown = true;
      element("search").hidden = false;
      this.say({ headline: waiting.headline, detail: "" });
      showProgress();
      waiting.meanwhile?.(latest?.first);
    }, PATIENCE_MS);

    this.searcher.start(job, {
      progress: (first, progress) => {
        if (shown && !latest) waiting.meanwhile?.(first);
        latest = { first, progress };
        if (shown) showProgress();
      },
      done: (result) => {
        this.rest();
        waiting.done(result);
      },
      failed: (problem: Problem) => {
        this.rest();
        this.notify(problemNotice(job.kind === "level" ? "No new board" : "No answer", problem));
        if (waiting.failed) waiting.failed();
        else this.say({ headline: "No answer", detail: "", tone: "bad" });
      },
    });
  }

  /** Drops the search, if there is one. */
  rest(): void {
    this.searcher.cancel();
    clearTimeout(this.patience);
    element("stage").dataset.state = "ready";
    if (document.activeElement === element("stop")) {
      this.board.root.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    }
    element("search").hidden = true;
  }
}

/** The bar fills as the proved bound closes on the best count. */
function showMeter(progress?: Progress): void {
  const percent = progress && Math.floor((100 * progress.lowerBound) / Math.max(progress.best, 1));
  setAttribute(element("meter"), "aria-valuenow", percent);
  element("meter").style.setProperty("--done", `${percent ?? 0}%`);
}

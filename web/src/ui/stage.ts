/** The centre of the page: the board, the words around it, and the search in progress. */

import type { Impossible } from "fliptile";
import * as engine from "../engine/engine.ts";
import type { Layout, Progress } from "../engine/engine.ts";
import type { Job, Results } from "../engine/protocol.ts";
import type { Searcher } from "../engine/searcher.ts";
import { nonzero, type Plan } from "../game.ts";
import { cellsOf, firstState, mostStates, patternOf, type Puzzle } from "../puzzle.ts";
import { CAPTIONS, describeProgress, describeRules, isNumbered, type Message, position } from "../words.ts";
import { Board, type Marks, type Picture } from "./board.ts";
import { Buttons } from "./buttons.ts";
import { byId, element, onClick, problemNotice, setAttribute } from "./dom.ts";

/** A search that ends sooner than this is never shown, so that the page does not flicker. */
const PATIENCE_MS = 150;
/** Past this many rows or columns, the cells may be too small to tap. */
const CRAMPED = 10;

export interface Waiting<Result> {
  readonly headline: string;
  /** Called once the wait is long enough to show. */
  meanwhile?(): void;
  done(result: Result): void;
  /** Called after the problem has been put on the page. */
  failed?(): void;
}

export function marksOf(answer: Plan | Impossible): Marks {
  return answer.status === "impossible"
    ? { kind: "obstruction", amounts: new Map(nonzero(answer.obstruction ?? [])) }
    : { kind: "press", amounts: new Map(nonzero(answer.presses)) };
}

export class Stage {
  readonly board = new Board(element("board"));
  readonly buttons = new Buttons(element("buttons"));
  /** Of the puzzle on show. */
  layout?: Layout;
  private readonly goal = new Board(element("goal-board"));
  private readonly backward = byId("backward", HTMLInputElement);
  private presses?: Marks["amounts"];
  private patience?: number;
  private stopped = false;

  constructor(private readonly searcher: Searcher) {
    onClick("stop", () => {
      this.stopped = true;
      searcher.stop();
    });
  }

  /** `isGoal` puts the goal, which is being drawn, in the board's place. */
  draw(puzzle: Puzzle, extras: Pick<Picture, "marks" | "isSettled"> & { isGoal?: boolean } = {}): void {
    const { marks, isSettled, isGoal } = extras;
    const layout = (this.layout = engine.layout(puzzle));
    const pattern = patternOf(puzzle);
    const [cells, goal] = isGoal && pattern ? [pattern] : [cellsOf(puzzle), pattern];
    const look = {
      layout,
      states: mostStates(puzzle),
      first: isNumbered(puzzle) ? firstState(puzzle) : undefined,
    };
    this.presses = marks?.kind === "press" ? marks.amounts : undefined;
    const onCells = layout.buttons
      ? { marks: this.presses ? undefined : marks }
      : { marks, broken: layout.broken };
    this.board.draw({ ...look, cells, goal, isSettled, ...onCells });
    this.buttons.draw(layout.buttons ?? [], layout.broken, this.presses);

    element("rules").textContent = isGoal ? "" : describeRules(puzzle);
    element("goal-frame").hidden = !goal;
    if (goal) this.goal.draw({ ...look, cells: goal });
    element("backward-label").hidden = !puzzle.two_way;
    if (!puzzle.two_way) this.backward.checked = false;
    element("caption").textContent = CAPTIONS[layout.kind] ?? "";
    element("caption").hidden = !CAPTIONS[layout.kind];
    const cramped = layout.rows.length > CRAMPED || layout.rows.some((row) => row.length > CRAMPED);
    element("zoom-label").hidden = !cramped;
    if (!cramped) byId("zoom", HTMLInputElement).checked = false;
  }

  /** Which way a tap turns a button: as its mark says, unless the player asks for backward. */
  turnOf(button: number): number {
    return this.backward.checked || (this.presses?.get(button) ?? 0) < 0 ? -1 : 1;
  }

  nameOf(button: number): string {
    const spot = this.board.spots[button];
    return this.layout?.buttons?.[button] ?? (spot ? position(spot) : "");
  }

  /** Scrolls to the first mark, which an enlarged board may hide. */
  reveal(): void {
    element("stage")
      .querySelector('[data-mark="press"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  say({ headline, detail, tone }: Message): void {
    element("headline").textContent = headline;
    setAttribute(element("headline"), "data-tone", tone);
    element("detail").textContent = detail;
    this.announce(`${headline.replace(/[…!]$/, "")}. ${detail}`);
  }

  /** New words under the same headline. */
  explain(detail: string): void {
    element("detail").textContent = detail;
    this.announce(detail);
  }

  /** For a screen reader alone. */
  announce(text: string): void {
    if (element("announcer").textContent !== text) element("announcer").textContent = text;
  }

  notify(...notices: HTMLElement[]): void {
    element("notice").replaceChildren(...notices);
    if (notices.length === 0) return;
    // The notice has pushed down the control that it answers. If only one of them fits, it is the notice.
    document.activeElement?.closest(".tools")?.scrollIntoView({ block: "nearest" });
    element("notice").scrollIntoView({ block: "nearest" });
  }

  /** Runs a job in the worker, in place of any earlier one. */
  search<J extends Job>(job: J, waiting: Waiting<Results[J["kind"]]>): void {
    let latest: Progress | undefined;
    let shown = false;
    this.stopped = false;
    const showProgress = () => {
      if (latest) element("detail").textContent = describeProgress(latest);
      showMeter(latest);
    };
    clearTimeout(this.patience);
    element("stage").dataset.state = "working";
    this.patience = window.setTimeout(() => {
      shown = true;
      element("search").hidden = false;
      this.say({ headline: waiting.headline, detail: "" });
      showProgress();
      waiting.meanwhile?.();
    }, PATIENCE_MS);

    this.searcher.start(job, {
      progress: (progress) => {
        latest = progress;
        if (shown) showProgress();
      },
      done: (result) => {
        this.rest();
        waiting.done(result);
      },
      failed: (problem) => {
        this.rest();
        // One who has stopped a search needs no telling why it has no result.
        if (!this.stopped)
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

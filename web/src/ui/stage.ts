/** The centre of the page: the board, the words around it, and the search in progress. */

import * as engine from "../engine/engine.ts";
import type { Layout, Progress } from "../engine/engine.ts";
import type { Job, Results } from "../engine/protocol.ts";
import type { Searcher } from "../engine/searcher.ts";
import { position, type Press } from "../moves.ts";
import { patternOf, type Puzzle } from "../puzzle.ts";
import * as words from "../words.ts";
import { Board, type Picture, pictureOf } from "./board.ts";
import { Buttons } from "./buttons.ts";
import { byId, create, element, onClick, setAttribute } from "./dom.ts";
import type { Marks } from "./marks.ts";
import { problemNotice } from "./notices.ts";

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

interface Extras extends Pick<Picture, "marks" | "isSettled"> {
  /** Those made since the puzzle's start. */
  readonly moves?: readonly Press[];
  /** Puts the goal, which is being drawn, in the board's place. */
  readonly isGoal?: boolean;
}

export class Stage {
  readonly board = new Board(element("board"));
  readonly buttons = new Buttons(element("buttons"));
  /** Of the puzzle on show. */
  layout?: Layout;
  private readonly goal = new Board(element("goal-board"));
  private readonly backward = byId("backward", HTMLInputElement);
  private readonly titles = new Map<string | null, string>(
    engine.catalog().presets.map(({ name, description }) => [name, words.titleOf(description)]),
  );
  private presses?: Marks["amounts"];
  private patience?: number;
  private stopped = false;

  constructor(private readonly searcher: Searcher) {
    onClick("stop", () => {
      this.stopped = true;
      searcher.stop();
    });
  }

  draw(puzzle: Puzzle, { moves = [], marks, isSettled, isGoal }: Extras = {}): void {
    const picture = pictureOf(position(puzzle, moves));
    const layout = (this.layout = picture.layout);
    const [pattern, costs] = [patternOf(puzzle), puzzle.costs?.flat()];
    const [cells, goal] = isGoal && pattern ? [pattern] : [picture.cells, pattern];
    const presses = marks?.kind === "press" ? marks : undefined;
    this.presses = presses?.amounts;
    const onCells = layout.buttons
      ? { marks: presses ? undefined : marks }
      : { marks, costs, broken: layout.broken };
    this.board.draw({ ...picture, cells, goal, isSettled, ...onCells });
    this.buttons.draw(layout.buttons ?? [], layout.broken, costs, presses);
    this.listMoves(marks?.order);

    const game = this.titles.get(layout.preset);
    element("name").textContent = puzzle.name ?? "";
    element("rules").textContent = isGoal ? "" : words.describeRules(puzzle, layout, game).join(" · ");
    element("goal-frame").hidden = !goal;
    if (goal) this.goal.draw({ ...picture, cells: goal });
    element("backward-label").hidden = !puzzle.two_way;
    if (!puzzle.two_way) this.backward.checked = false;
    element("caption").textContent = words.CAPTIONS[layout.kind] ?? "";
    element("caption").hidden = !words.CAPTIONS[layout.kind];
    const cramped = layout.rows.length > CRAMPED || layout.rows.some((row) => row.length > CRAMPED);
    element("zoom-label").hidden = !cramped;
    if (!cramped) byId("zoom", HTMLInputElement).checked = false;
  }

  get isSearching(): boolean {
    return element("stage").dataset.state === "working";
  }

  /** Which way a tap turns a button: as its mark says, unless the player asks for backward. */
  turnOf(button: number): number {
    return this.backward.checked || (this.presses?.get(button) ?? 0) < 0 ? -1 : 1;
  }

  nameOf(button: number): string {
    const spot = this.board.spots[button];
    return (
      this.layout?.buttons?.[button] ?? this.layout?.names?.[button] ?? (spot ? words.position(spot) : "")
    );
  }

  /** Scrolls to the first mark, which an enlarged board may hide. */
  reveal(): void {
    element("stage")
      .querySelector('[data-mark="press"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /** Brings the answer back into view, after a dialog or a control that lies far from it. */
  showAnswer(): void {
    const [{ top }, { bottom }] = [
      element("headline").getBoundingClientRect(),
      this.board.root.getBoundingClientRect(),
    ];
    if (top < 0 || bottom > innerHeight) element("headline").scrollIntoView({ block: "start" });
    // The control that had the focus is now out of sight.
    if (top < 0 || document.activeElement?.closest("[hidden]")) this.focusBoard();
  }

  say({ headline, detail, tone }: words.Message): void {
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

  /** Adds to the notices that are there. */
  remark(notice: HTMLElement): void {
    element("notice").append(notice);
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
      if (latest) element("detail").textContent = words.describeProgress(job.puzzle, latest);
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
    if (document.activeElement === element("stop")) this.focusBoard();
    element("search").hidden = true;
  }

  private focusBoard(): void {
    this.board.root.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  private listMoves(order: Marks["order"]): void {
    const list = byId("moves", HTMLOListElement);
    const names =
      order?.moves.map(([button, turn]) => this.nameOf(button) + (turn < 0 ? " backward" : "")) ?? [];
    list.hidden = names.length === 0;
    list.start = order?.first ?? 1;
    list.replaceChildren(...names.map((name) => create("li", name)));
  }
}

/** The bar fills as the proved bound closes on the best count. */
function showMeter(progress?: Progress): void {
  const percent = progress && Math.floor((100 * progress.lowerBound) / Math.max(progress.best, 1));
  setAttribute(element("meter"), "aria-valuenow", percent);
  element("meter").style.setProperty("--done", `${percent ?? 0}%`);
}

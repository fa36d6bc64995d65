/** Holds the puzzle, keeps the address in step with it, and hands it to the current mode. */

import { DEFAULT_VIEW, formatAddress, MODES, oneOf, parseAddress, type View } from "./address.ts";
import * as engine from "./engine/engine.ts";
import type { Puzzle } from "./engine/types.ts";
import { Chase } from "./modes/chase.ts";
import type { Cause, Host, Mode } from "./modes/mode.ts";
import { Play } from "./modes/play.ts";
import { Solve } from "./modes/solve.ts";
import { listenToBoard } from "./ui/board-input.ts";
import { element, onChoice, onClick, problemNotice, remarkNotice, setChoice } from "./ui/dom.ts";
import { listenForPastes } from "./ui/paste.ts";
import { Settings } from "./ui/settings.ts";
import type { Stage } from "./ui/stage.ts";

const RETRY_MS = 1000;
const COPIED_MS = 2000;

export class App implements Host {
  puzzle: Puzzle = engine.read([]).puzzle;
  view: View = DEFAULT_VIEW;
  private readonly settings = new Settings(this);
  private readonly modes = { solve: new Solve(this), play: new Play(this), chase: new Chase(this) };
  private retry?: number;

  constructor(readonly stage: Stage) {
    listenToBoard(stage.board, {
      tap: (place) => this.mode.tap?.(place),
      reach: (place) => (this.mode.presses ? engine.reach(this.puzzle, place) : []),
    });
    listenForPastes(this);
    onChoice("modes", (mode) => {
      this.change(this.puzzle, "opening", { ...this.view, mode: oneOf(MODES, "mode", mode) });
    });
    onClick("share", () => void this.copyLink());
    addEventListener("popstate", () => {
      this.openAddress();
    });
  }

  /** A broken address stays as it is, to be mended, over an empty board. */
  openAddress(): void {
    clearTimeout(this.retry);
    try {
      const { parameters, view } = parseAddress(location.href);
      const { puzzle, remarks } = engine.read(parameters);
      this.show(puzzle, "opening", view);
      if (remarks.length > 0) this.stage.notify(remarkNotice(remarks));
    } catch (error) {
      this.show(engine.read([]).puzzle, "opening", DEFAULT_VIEW);
      this.stage.notify(problemNotice("This link could not be read", engine.problemOf(error)));
    }
  }

  change(puzzle: Puzzle, cause: Cause, view = this.view): void {
    this.record(addressOf(puzzle, view), cause !== "touch");
    this.show(puzzle, cause, view);
  }

  private get mode(): Mode {
    return this.modes[this.view.mode];
  }

  private show(puzzle: Puzzle, cause: Cause, view: View): void {
    this.puzzle = puzzle;
    this.view = view;
    document.body.dataset.mode = view.mode;
    setChoice("modes", view.mode);
    this.stage.board.root.setAttribute("aria-readonly", String(!this.mode.tap));
    this.stage.notify();
    this.settings.show(puzzle);
    this.mode.show(cause);
  }

  private record(address: string, isNewEntry: boolean): void {
    clearTimeout(this.retry);
    if (address === location.href) return;
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    } catch {
      // Browsers ration changes of address: some throw, and others pass over them in silence.
    }
    if (address === location.href) return;
    this.retry = window.setTimeout(() => {
      this.record(address, isNewEntry);
    }, RETRY_MS);
  }

  private async copyLink(): Promise<void> {
    const button = element("share");
    try {
      await navigator.clipboard.writeText(addressOf(this.puzzle, this.view));
      button.textContent = "Copied";
      this.stage.announce("The link is copied.");
      setTimeout(() => (button.textContent = "Copy link"), COPIED_MS);
    } catch {
      this.stage.notify(
        remarkNotice(["the browser keeps its clipboard shut, so copy the link from the address bar"]),
      );
    }
  }
}

function addressOf(puzzle: Puzzle, view: View): string {
  const page = location.href.replace(/[?#].*/s, "");
  return new URL(page + formatAddress(engine.write(puzzle), view)).href;
}

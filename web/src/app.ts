/** Holds the history, keeps the address in step with it, and hands the present game to the current mode. */

import { DEFAULT_VIEW, formatAddress, MODES, oneOf, readAddress, type View } from "./address.ts";
import * as engine from "./engine/engine.ts";
import type { Parameters } from "./engine/engine.ts";
import { type Game, newGame } from "./game.ts";
import { History } from "./history.ts";
import { Chase } from "./modes/chase.ts";
import type { Cause, Host, Mode } from "./modes/mode.ts";
import { Play } from "./modes/play.ts";
import { Solve } from "./modes/solve.ts";
import { listenToBoard } from "./ui/board-input.ts";
import { element, onChoice, onClick, problemNotice, remarkNotice, setChoice, setUsable } from "./ui/dom.ts";
import { Editor } from "./ui/editor.ts";
import { listenForFiles } from "./ui/files.ts";
import { listenForPastes } from "./ui/paste.ts";
import { ScreenshotDialog } from "./ui/screenshot.ts";
import { Settings } from "./ui/settings.ts";
import type { Stage } from "./ui/stage.ts";

const RETRY_MS = 1000;
const COPIED_MS = 2000;

export class App implements Host {
  view: View = DEFAULT_VIEW;
  /** There is none until the first address is opened, unless one was saved. */
  private history = History.load();
  private readonly blank = newGame(engine.read([]));
  private readonly settings = new Settings(this, new Editor(this));
  private readonly modes = { solve: new Solve(this), play: new Play(this), chase: new Chase(this) };
  private retry?: number;

  constructor(readonly stage: Stage) {
    listenToBoard(stage.board, {
      tap: (place) => {
        if (!this.mode.presses) this.mode.tap?.(place);
        else if (!stage.layout?.buttons) this.press(place);
      },
      reach: (place) =>
        this.mode.presses && !stage.layout?.buttons ? engine.reach(this.game.puzzle, place) : [],
    });
    stage.buttons.onTap((button) => {
      if (!this.mode.mark?.(button)) this.press(button);
    });
    listenForPastes(this);
    listenForFiles(this, new ScreenshotDialog(this));
    this.listenToHeader();
    addEventListener("popstate", () => {
      this.openAddress();
    });
  }

  get game(): Game {
    return this.history?.now ?? this.blank;
  }

  /** A broken address stays as it is, to be mended, over an empty board. */
  openAddress(): void {
    clearTimeout(this.retry);
    // The icon on a home screen has no puzzle in its address, and takes up the last game.
    const isLaunch = !/[?#]/.test(location.href) && matchMedia("(display-mode: standalone)").matches;
    try {
      if (isLaunch) this.show("opening");
      else this.open(location.href);
    } catch (error) {
      this.view = DEFAULT_VIEW;
      this.step(this.blank);
      this.show("opening");
      this.stage.notify(problemNotice("This link could not be read", engine.problemOf(error)));
    }
  }

  openLink(address: string): void {
    this.open(address);
    this.record(true);
  }

  change(game: Game, cause: Cause): void {
    this.step(game);
    this.record(cause !== "touch");
    this.show(cause);
  }

  amend(game: Game): void {
    if (this.history) this.history.now = game;
    this.history?.save();
  }

  look(view: View, cause: Cause): void {
    const isOtherMode = view.mode !== this.view.mode;
    this.view = view;
    this.record(isOtherMode);
    this.show(cause);
  }

  private get mode(): Mode {
    return this.modes[this.view.mode];
  }

  private listenToHeader(): void {
    // Arrow keys choose each mode that they pass.
    let byArrow = false;
    element("modes").addEventListener("keydown", ({ key }) => (byArrow = key.startsWith("Arrow")));
    element("modes").addEventListener("pointerdown", () => (byArrow = false));
    onChoice("modes", (mode) => {
      this.look({ ...this.view, mode: oneOf(MODES, "mode", mode) }, byArrow ? "passing" : "opening");
    });
    for (const way of ["undo", "redo"] as const) {
      onClick(way, () => {
        this.history?.[way]();
        this.record(false);
        this.show("passing");
      });
    }
    onClick("share", () => void this.copyLink());
  }

  /** Takes up the latest game of the address's puzzle, if there is one. */
  private open(address: string): void {
    const { puzzle, remarks, view } = readAddress(address);
    const fresh = newGame({ puzzle });
    this.view = view;
    this.step(this.history?.find(fresh.key) ?? fresh);
    this.show("opening");
    if (remarks.length > 0) this.stage.notify(remarkNotice(remarks));
  }

  private step(game: Game): void {
    this.history ??= new History(game);
    if (game !== this.history.now) this.history.push(game);
  }

  private press(button: number): void {
    if (this.stage.layout?.periods[button]) this.mode.press([button, this.stage.turnOf(button)]);
  }

  private show(cause: Cause): void {
    this.history?.save();
    document.body.dataset.mode = this.view.mode;
    setChoice("modes", this.view.mode);
    setUsable("undo", this.history?.canUndo ?? false);
    setUsable("redo", this.history?.canRedo ?? false);
    this.stage.notify();
    this.settings.show(this.game.puzzle);
    this.mode.show(cause);
  }

  private get address(): string {
    const page = location.href.replace(/[?#].*/s, "");
    return new URL(page + formatAddress(JSON.parse(this.game.key) as Parameters, this.view)).href;
  }

  private record(isNewEntry: boolean): void {
    clearTimeout(this.retry);
    const { address } = this;
    if (address === location.href) return;
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    } catch {
      // Browsers ration changes of address: some throw, and others pass over them in silence.
    }
    if (address === location.href) return;
    this.retry = window.setTimeout(() => {
      this.record(isNewEntry);
    }, RETRY_MS);
  }

  private async copyLink(): Promise<void> {
    const button = element("share");
    try {
      await navigator.clipboard.writeText(this.address);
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

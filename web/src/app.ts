/** Joins the tab, its address and the current mode. */

import { DEFAULT_VIEW, formatAddress, readAddress, type View } from "./address.ts";
import type { Draft } from "./edit.ts";
import * as engine from "./engine/engine.ts";
import type { Parameters } from "./engine/engine.ts";
import { type Game, newGame, type Tool } from "./game.ts";
import { Chase } from "./modes/chase.ts";
import type { Cause, Host, Mode } from "./modes/mode.ts";
import { Play } from "./modes/play.ts";
import { Solve } from "./modes/solve.ts";
import { isSolved, position } from "./moves.ts";
import { entryOf, Games } from "./saved/games.ts";
import { migrate } from "./saved/migration.ts";
import { Tab } from "./tab.ts";
import { areEqual } from "./track.ts";
import { AddressBar } from "./ui/address-bar.ts";
import { listenToBoard } from "./ui/board-input.ts";
import { element } from "./ui/dom.ts";
import { Editor } from "./ui/editor.ts";
import { listenForFiles } from "./ui/files.ts";
import { Header } from "./ui/header.ts";
import { linkScene, problemNotice, remarkNotice } from "./ui/notices.ts";
import { PasteDialog } from "./ui/paste.ts";
import { listSavedGames } from "./ui/saved-games.ts";
import { ScreenshotDialog } from "./ui/screenshot.ts";
import { Settings } from "./ui/settings.ts";
import type { Stage } from "./ui/stage.ts";

export class App implements Host {
  private readonly blank = newGame(engine.readLink([]));
  readonly tab = new Tab(new Games(), this.blank);
  private readonly bar = new AddressBar(() =>
    formatAddress(engine.write(this.tab.level).link, this.tab.view),
  );
  private readonly settings = new Settings(this, new Editor(this));
  private readonly modes = { solve: new Solve(this), play: new Play(this), chase: new Chase(this) };
  private readonly header = new Header(this, this.bar, () => this.mode);
  /** What the mode had done when it was last drawn. */
  private shown: readonly unknown[] = [];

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
    listenForFiles(this, new PasteDialog(this), new ScreenshotDialog(this));
    listSavedGames(this);
    for (const dialog of document.querySelectorAll("dialog"))
      dialog.addEventListener("close", () => {
        if (!document.querySelector("dialog[open]")) stage.showAnswer();
      });
    addEventListener("popstate", ({ state }) => {
      // An entry with no state is a new link that differs only after its `#`.
      this.openAddress(state !== null);
    });
    // Another tab has played on in this game. A page that comes back from the browser's cache has missed such news.
    addEventListener("storage", ({ key }) => {
      if (key === entryOf(this.game.key)) this.catchUp();
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.catchUp();
    });
  }

  get game(): Game {
    return this.tab.game;
  }

  start(): void {
    const address = engine.attempt(() => readAddress(location.href));
    migrate(
      this.tab.games,
      (address instanceof engine.Refusal ? undefined : address.view.from) ?? DEFAULT_VIEW.from,
    );
    this.tab.games.tidy();
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    this.openAddress(visit?.type === "reload" || visit?.type === "back_forward");
  }

  openLink(address: string, answers?: Parameters): void {
    this.open(address, false, true, answers);
  }

  update(game: Game): void {
    this.tab.update(game);
    this.show("touch");
  }

  note(game: Game): void {
    this.tab.note(game);
    // The link of a level carries its par.
    if (this.tab.view.mode === "play") this.bar.record(false);
  }

  enter(draft: Draft, cause: Cause, tool?: Tool): void {
    this.tab.enter(draft, cause === "goal", tool);
    this.refresh(cause);
    if (cause === "board") this.tellOfResuming("this puzzle");
  }

  /** An edit is of the board that is seen, which so becomes the start; unless that leaves nothing to solve. */
  edit(change: (draft: Draft) => Draft, cause: Cause, tool?: Tool): void {
    const { puzzle, spare, solve } = this.game;
    const moves = cause === "goal" || this.tab.view.mode === "play" ? [] : solve.items;
    const seen = position(puzzle, moves);
    // Whose turn it is belongs to the board that is seen, but a game that is over has none.
    const start = !isSolved(seen) ? seen : cause === "rules" ? puzzle : { ...seen, only: puzzle.only };
    this.enter(change({ puzzle: start, spare }), cause, tool);
  }

  look(view: View, cause: Cause, tool?: Tool): void {
    const isOtherMode = view.mode !== this.tab.view.mode;
    this.tab.look(view, tool);
    this.bar.record(isOtherMode);
    const level = isOtherMode && view.mode === "play" && !this.game.par ? this.tab.levelLeft() : undefined;
    this.show(level ? "passing" : cause);
    if (level) this.offerLevel(level, "this board was edited");
  }

  offerLevel(level: Game, why: string): void {
    const goBack = () => {
      this.tab.open(level, this.tab.view);
      this.refresh("board");
    };
    this.stage.notify(
      remarkNotice([`${why}, and the level that you were playing is kept`], [["Back to the level", goBack]]),
    );
  }

  refresh(cause: Cause): void {
    this.bar.record(cause === "board" || cause === "rules");
    this.show(cause);
  }

  private get mode(): Mode {
    return this.modes[this.tab.view.mode];
  }

  /** A broken address stays as it is, to be mended, over an empty board. */
  private openAddress(isReturn: boolean): void {
    const address = location.href;
    this.bar.settle();
    const attempt = (answers: Parameters = []) => {
      try {
        this.open(address, isReturn, false, answers);
      } catch (error) {
        this.tab.open(this.blank, DEFAULT_VIEW);
        this.show("opening");
        const scene = linkScene((answer) => {
          attempt([...answers, answer]);
        });
        this.stage.notify(problemNotice("This link could not be read", engine.problemOf(error), scene));
      }
    };
    attempt();
  }

  /**
   * On a return, by a reload or by Back, the address says all. Otherwise a game is in the mode that it was left
   * in, unless the link names one; and the plain address, which a home screen's icon has, takes up the last game.
   */
  private open(address: string, isReturn: boolean, isNewEntry: boolean, answers?: Parameters): void {
    const { puzzle, remarks, view, isPlain } = readAddress(address, answers);
    const isResumed = isPlain && !isReturn && this.tab.resume();
    if (!isResumed) this.tab.open({ puzzle }, isReturn ? { ...DEFAULT_VIEW, ...view } : view);
    if (isResumed || !isPlain) this.bar.record(isNewEntry);
    this.show("opening");
    if (remarks.length > 0) this.stage.remark(remarkNotice(remarks, [], linkScene()));
    if (!isReturn && !isPlain) this.tellOfResuming("this link");
  }

  private tellOfResuming(subject: string): void {
    if (this.mode.done.length === 0) return;
    const restart = () => {
      this.mode.restart();
    };
    this.stage.remark(
      remarkNotice([`${subject} takes up your saved game where you left it`], [["Start over", restart]]),
    );
  }

  private catchUp(): void {
    this.tab.isOnlooker = true;
    if (areEqual(this.shown, this.mode.done)) this.header.show();
    else this.show("passing");
  }

  private press(button: number): void {
    if (!this.stage.layout?.periods[button]) return;
    const refusal = engine.attempt(() => {
      this.mode.press([button, this.stage.turnOf(button)]);
    });
    if (refusal)
      this.stage.explain(`That is not allowed: ${refusal.message.replace(/.* is not allowed: /s, "")}.`);
  }

  private show(cause: Cause): void {
    document.body.dataset.mode = this.tab.view.mode;
    element("unsaved").hidden = this.tab.isSaved;
    this.stage.notify();
    this.settings.show(this.game.puzzle);
    this.mode.show(cause);
    this.header.show();
    this.shown = this.mode.done;
  }
}

/** Where this tab is: its game, its mode, its tool and its trail of edits. Only the game is shared with other tabs. */

import { DEFAULT_VIEW, type View } from "./address.ts";
import type { Draft } from "./edit.ts";
import { type Game, hasProgress, isWon, newGame, type Tool } from "./game.ts";
import { isSolved, type Press } from "./moves.ts";
import { hasOwnButtons, type Puzzle } from "./puzzle.ts";
import type { Games } from "./saved/games.ts";
import * as storage from "./saved/storage.ts";
import { advanced, type Way } from "./track.ts";
import { leading, newTrail, type Stop, type Trail, trimmed, walked } from "./trail.ts";

const ENTRY = "fliptile.tab";

/** What outlives a reload. */
type Place = Pick<Game, "key" | "puzzle" | "spare" | "view" | "tool" | "trail">;

const buttonsOf = ({ puzzle }: Game) => JSON.stringify(puzzle.buttons ?? puzzle.steps);

export class Tab {
  view = DEFAULT_VIEW;
  tool: Tool = "set";
  trail = newTrail();
  /** Whether the store took the last change. */
  isSaved = true;
  /**
   * Whether another tab has made the last move. This one then stores nothing until the player comes back to it:
   * it hears of moves late, and would write over those that are on their way.
   */
  isOnlooker = false;
  /** Where the tab was before it was loaded, if it was anywhere. */
  private earlier = storage.parse(storage.read("sessionStorage", ENTRY)) as Place | undefined;

  constructor(
    readonly games: Games,
    private known: Game,
  ) {
    this.trail = this.earlier?.trail ?? this.trail;
  }

  get game(): Game {
    return (this.known = this.games.load(this.known.key) ?? this.known);
  }

  /** The puzzle as it is shared: in Play, with the par that is proved. */
  get level(): Puzzle {
    const { puzzle, par } = this.game;
    return this.view.mode === "play" && par?.kind === "proved" ? { ...puzzle, par: par.count } : puzzle;
  }

  /** Stores what the player has done. */
  update(game: Game = this.game): void {
    const { view, tool } = this;
    const trail = trimmed(this.trail);
    this.isOnlooker = false;
    const isOthers = game.trail && game.trail.id !== trail.id && game.trail.undo.length > 0;
    this.note({ ...game, view, tool, time: Date.now(), trail: isOthers ? game.trail : trail });
    const { key, puzzle, spare } = game;
    this.earlier = { key, puzzle, spare, view, tool, trail };
    // An older place must not outlive one that did not fit.
    if (!storage.write("sessionStorage", ENTRY, JSON.stringify(this.earlier)))
      storage.write("sessionStorage", ENTRY);
  }

  /** Stores what the page has found out, which does not make this the latest game. */
  note(game: Game): void {
    this.known = game;
    if (this.isOnlooker) this.games.hold(game);
    else this.isSaved = this.games.save(game);
  }

  /** Goes back to this tab's last game or, in a new tab, to the last of any. Returns whether there is one. */
  resume(): boolean {
    const place = this.earlier ?? this.games.all()[0];
    if (!place) return false;
    this.open(place, place.view);
    this.tool = place.tool;
    this.update();
    return true;
  }

  /** Takes up the game of a link. With no mode given, a game that was begun has its own. */
  open(draft: Draft, view: Partial<View>): void {
    const game = this.gameOf(draft);
    const isHere = this.earlier?.key === game.key;
    if (!isHere) this.trail = this.trailTo(game.key) ?? game.trail ?? newTrail();
    this.tool = isHere && this.earlier ? this.earlier.tool : isSolved(game.puzzle) ? "set" : "press";
    this.view = { ...(hasProgress(game) || game.par ? game.view : DEFAULT_VIEW), ...view };
    this.update(game);
  }

  /** Solve and Chase answer a level where it stands, on moves of their own. */
  look(view: View, tool?: Tool): void {
    let { game } = this;
    if (this.view.mode === "play" && view.mode !== "play" && game.par) {
      game = { ...game, solve: advanced(game.solve, isWon(game) ? [] : game.play.items) };
      this.tool = "press";
    }
    [this.view, this.tool] = [view, tool ?? this.tool];
    this.update(game);
  }

  /** Goes on to a puzzle that was edited, read or dealt. With `keepsMoves`, the moves made so far come along. */
  enter(draft: Draft, keepsMoves = false, tool = this.tool): void {
    const old = this.game;
    let game = { ...this.gameOf(draft), spare: draft.spare };
    this.tool = tool;
    if (this.view.mode === "play") {
      if (game.key !== old.key) {
        if (!hasProgress(old) && !old.trail?.undo.length) this.games.remove(old.key);
        this.trail = game.trail ?? newTrail();
      }
      if (keepsMoves && !hasProgress(game))
        game = { ...game, play: old.play, hints: old.hints, hasSeen: old.hasSeen };
    } else {
      const moves: readonly Press[] = keepsMoves ? old.solve.items : [];
      game = { ...game, solve: advanced(game.solve, moves) };
      if (game.key !== old.key) {
        this.trail = leading(this.trail, this.here, game.solve.undo.length);
        this.leave(hasOwnButtons(old.puzzle) && buttonsOf(old) !== buttonsOf(game));
      }
    }
    this.update(game);
  }

  /** One step along the trail. */
  walk(way: Way): void {
    const [trail, stop] = walked(this.trail, this.here, way);
    this.leave();
    this.trail = trail;
    this.update({ ...this.gameOf(stop), spare: stop.spare });
  }

  /** The level that was edited into this puzzle, if it is not finished. */
  levelLeft(): Game | undefined {
    const others = this.trail.undo.filter(({ key }) => key !== this.known.key);
    return others.map(({ key }) => this.games.load(key)).findLast((game) => game?.par && !isWon(game));
  }

  private get here(): Stop {
    const { key, puzzle, spare } = this.game;
    return { key, puzzle, spare, floor: this.trail.floor };
  }

  /** The saved game of a puzzle, with whatever more the draft tells of it; or else a new one. */
  private gameOf(draft: Draft): Game {
    const fresh = newGame(draft);
    const saved = this.games.load(fresh.key);
    if (!saved) {
      const mayBeFormer = hasOwnButtons(fresh.puzzle) && fresh.puzzle.broken !== undefined;
      return (
        (mayBeFormer ? this.games.all().find(({ formerKey }) => formerKey === fresh.key) : undefined) ?? fresh
      );
    }
    return { ...saved, puzzle: { ...saved.puzzle, ...fresh.puzzle }, spare: fresh.spare ?? saved.spare };
  }

  /** The trail moves on with the tab, and a puzzle that it only passed needs no entry, unless it took work to make. */
  private leave(isWork = false): void {
    const { game } = this;
    if (game.trail && game.trail.id !== this.trail.id) return;
    if (isWork || hasProgress(game) || game.par) this.games.save({ ...game, trail: undefined });
    else this.games.remove(game.key);
  }

  /** The tab's trail, walked to a puzzle that lies on it, as it does after the browser's Back. */
  private trailTo(key: string): Trail | undefined {
    const way = (["undo", "redo"] as const).find((side) => this.trail[side].some((stop) => stop.key === key));
    if (!way || !this.earlier) return undefined;
    const { key: start, puzzle, spare } = this.earlier;
    let [trail, stop]: [Trail, Stop] = [this.trail, { key: start, puzzle, spare, floor: this.trail.floor }];
    while (stop.key !== key) [trail, stop] = walked(trail, stop, way);
    return trail;
  }
}

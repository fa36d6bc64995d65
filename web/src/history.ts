/** The one list of games that Undo and Redo walk, and its saved form. */

import type { Game } from "./game.ts";
import { fromVersion1, type Saved, type SavedGame1 } from "./migration.ts";

const STORE = "fliptile.history";
/** A saved history of a later version is passed over. `docs/web.md` describes this one. */
const VERSION = 2;
const MOST_GAMES = 1000;
/** Browsers store some five million characters for a host, which other pages may share. */
const MOST_SAVED = 1_000_000;

/** Each game is spelled once, however often the history is saved. */
const spelled = new WeakMap<Game, string>();

export class History {
  /** Both have the game nearest to the present last. */
  private past: Game[] = [];
  private future: Game[] = [];

  constructor(public now: Game) {}

  /** This tab's own history or, in a new tab, the last that any tab saved. */
  static load(): History | undefined {
    try {
      const text = sessionStorage.getItem(STORE) ?? localStorage.getItem(STORE) ?? "{}";
      const stored = JSON.parse(text) as Saved<2, Game> | Saved<1, SavedGame1>;
      const saved = stored.version === 1 ? fromVersion1(stored) : stored;
      if ((saved.version as number) !== VERSION || !saved.now.key) return undefined;
      const history = new History(saved.now);
      [history.past, history.future] = [[...saved.past], [...saved.future]];
      return history;
    } catch {
      return undefined;
    }
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The latest game of this puzzle. */
  find(key: string): Game | undefined {
    return [...this.future, ...this.past, this.now].findLast((game) => game.key === key);
  }

  push(game: Game): void {
    this.past = [...this.past.slice(1 - MOST_GAMES), this.now];
    this.future = [];
    this.now = game;
  }

  undo(): void {
    this.shift(this.past, this.future);
  }

  redo(): void {
    this.shift(this.future, this.past);
  }

  save(): void {
    const list = (games: Game[]) => `[${nearest(games).join()}]`;
    const text = `{"version":${VERSION},"past":${list(this.past)},"now":${spell(this.now)},"future":${list(this.future)}}`;
    try {
      sessionStorage.setItem(STORE, text);
      localStorage.setItem(STORE, text);
    } catch {
      // The store is shut or full. The address still holds the puzzle.
    }
  }

  private shift(from: Game[], to: Game[]): void {
    const game = from.pop();
    if (!game) return;
    to.push(this.now);
    // A hint that has been seen cannot be taken back.
    const isSame = game.key === this.now.key;
    this.now = isSame ? { ...game, hints: Math.max(game.hints, this.now.hints) } : game;
  }
}

function spell(game: Game): string {
  const text = spelled.get(game) ?? JSON.stringify(game);
  spelled.set(game, text);
  return text;
}

/** As many of the last games as fit in half of the room. */
function nearest(games: readonly Game[]): string[] {
  let room = MOST_SAVED / 2;
  const tooMany = games.findLastIndex((game) => (room -= spell(game).length) < 0);
  return games.slice(tooMany + 1).map(spell);
}

/** The saved games, an entry for each puzzle. A game is read anew before each use, since another tab may have played on. */

import { type Game, hasProgress } from "../game.ts";
import { position } from "../moves.ts";
import * as storage from "./storage.ts";

const PREFIX = "fliptile.game.";
/** `docs/web.md` describes it. */
const VERSION = 2;
/** Browsers store some five million characters for a host, which other pages may share. */
const ROOM = 2_000_000;

type Stored = Partial<Game & { version: number }> | null | undefined;

export const entryOf = (key: string) => PREFIX + key;

const spelled = (game: Game) => JSON.stringify({ ...game, version: VERSION });

function parsed(text: string | null): Game | undefined {
  const game = storage.parse(text) as Stored;
  const isWhole = game?.version === VERSION && game.puzzle && game.view && game.solve && game.play;
  return isWhole ? (game as Game) : undefined;
}

function canBePlayed({ puzzle, solve, play }: Game): boolean {
  try {
    for (const { items } of [solve, play]) position(puzzle, items);
    return true;
  } catch {
    return false;
  }
}

export class Games {
  /** What this tab knows of each game, and the text that was stored then. It outlasts a store that is full or cleared. */
  private readonly held = new Map<string, { game: Game; text: string | null }>();

  load(key: string): Game | undefined {
    const [text, held] = [storage.read("localStorage", entryOf(key)), this.held.get(key)];
    const game = text === held?.text ? undefined : parsed(text);
    if (!game || !canBePlayed(game)) return held?.game;
    this.held.set(key, { game, text });
    return game;
  }

  /** Returns whether the game is stored. */
  save(game: Game): boolean {
    const entry = entryOf(game.key);
    const isLater = this.isLater(game.key);
    const put = (one: Game) => storage.write("localStorage", entry, spelled(one));
    const lean = { ...game, trail: undefined };
    const isStored = !isLater && (put(game) || put(lean) || this.shedUntil(() => put(lean), game.key));
    this.held.set(game.key, { game, text: isLater ? null : storage.read("localStorage", entry) });
    return isStored;
  }

  /** For this tab alone, until the stored game changes. */
  hold(game: Game): void {
    this.held.set(game.key, { game, text: this.held.get(game.key)?.text ?? null });
  }

  remove(key: string): void {
    if (!this.isLater(key)) storage.write("localStorage", entryOf(key));
    this.held.delete(key);
  }

  /** The latest first. */
  all(): Game[] {
    const games = this.entries().flatMap((entry) => parsed(storage.read("localStorage", entry)) ?? []);
    return games.sort((a, b) => b.time - a.time);
  }

  /** Keeps the games within their share of the store. */
  tidy(): void {
    const length = (entry: string) => entry.length + (storage.read("localStorage", entry)?.length ?? 0);
    const fits = () => this.entries().reduce((sum, entry) => sum + length(entry), 0) <= ROOM;
    if (!fits()) this.shedUntil(fits);
  }

  /** A game that a later version wrote is left alone. */
  private isLater(key: string): boolean {
    const text = storage.read("localStorage", entryOf(key));
    return text !== this.held.get(key)?.text && ((storage.parse(text) as Stored)?.version ?? 0) > VERSION;
  }

  private entries(): string[] {
    return storage.names("localStorage").filter((name) => name.startsWith(PREFIX));
  }

  /** From the oldest on, drops the games that have no moves, and the trails of the others. Moves are never dropped. */
  private shedUntil(isEnough: () => boolean, spared?: string): boolean {
    const others = this.all().filter(({ key }) => key !== spared);
    // A quarter at a time, since each trial reads or writes much.
    const batch = Math.ceil(others.length / 4);
    while (others.length > 0) {
      for (const game of others.splice(-batch)) {
        const kept = hasProgress(game) ? spelled({ ...game, trail: undefined }) : undefined;
        storage.write("localStorage", entryOf(game.key), kept);
      }
      if (isEnough()) return true;
    }
    return false;
  }
}

/** Parts the one history that version 0.1.0 saved into a game for each puzzle. `tests/history-1.txt` is one. */

import type { Edge } from "fliptile";
import type { Spare } from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Parameters } from "../engine/engine.ts";
import { type Game, hasProgress, newGame, type Stride, type Tool } from "../game.ts";
import type { Press } from "../moves.ts";
import type { Plan } from "../plan.ts";
import type { Puzzle } from "../puzzle.ts";
import { advanced, EMPTY, extended, shared, stepped, type Track } from "../track.ts";
import { newTrail, type Stop } from "../trail.ts";
import type { Games } from "./games.ts";
import * as storage from "./storage.ts";

const ENTRY = "fliptile.history";
/** Where a history goes that could not be read whole, so that it is neither lost nor converted again. */
const UNREAD = `${ENTRY}.unread`;

type Cells1 = Record<string, number | null>;

/** One step of its Undo. Its key is its link, and so tells the puzzle, but for what a link left out. */
interface State {
  readonly key: string;
  readonly puzzle: {
    readonly spare?: { readonly cells?: Cells1; readonly goal?: Cells1 };
    readonly flip: string | null;
    readonly table: { readonly steps: number[][] } | null;
  };
  readonly moves: readonly Press[];
  readonly hints: number;
  readonly hinted?: boolean;
  readonly tool: Tool;
  readonly par?: { readonly count: number; readonly proved: boolean };
  readonly plan?: Pick<Plan, "status" | "solutions" | "presses"> & { readonly lowerBound: number };
  readonly strayed?: boolean;
  readonly chase?: { readonly step: number; readonly tapped: readonly Press[] };
}

/** `future` has the state nearest to the present last. */
type History = { version: number; past: State[]; now: State; future: State[] } | null | undefined;

/** The history stays until all its games are stored. A chase's edge was only in the address, and is `from`. */
export function migrate(games: Games, from: Edge): void {
  const done = new Set<string>();
  // The tab's own history comes first, since it is the one that this tab showed.
  for (const [age, store] of (["sessionStorage", "localStorage"] as const).entries()) {
    const text = storage.read(store, ENTRY) ?? "";
    const history = storage.parse(text) as History;
    if (history?.version !== 1 || ![history.past, history.future].every(Array.isArray)) continue;
    const { found, isWhole } = gamesOf(history, from, Date.now() - age * history.past.length - age);
    const stored = found.map((game) => {
      const known = games.load(game.key);
      const isKept = known && (hasProgress(known) || (done.has(game.key) && !hasProgress(game)));
      done.add(game.key);
      if (!isKept) return games.save(game);
      return games.save(store === "sessionStorage" && hasProgress(game) ? joined(known, game) : known);
    });
    if (stored.every(Boolean) && (isWhole || storage.write(store, UNREAD, text))) storage.write(store, ENTRY);
  }
}

/** Each tab had moves of its own. This one's go on from those that are saved, which Undo brings back. */
function joined(known: Game, own: Game): Game {
  return {
    ...known,
    solve: advanced(known.solve, own.solve.items),
    play: own.par ? advanced(known.play, own.play.items) : known.play,
    hints: Math.max(known.hints, own.hints),
  };
}

function gamesOf({ past, now, future }: NonNullable<History>, from: Edge, time: number) {
  const fresh = new Map<string, Game>();
  const read = (states: readonly State[], isAhead: boolean) =>
    states.flatMap((state) => {
      try {
        const name = JSON.stringify([state.key, state.puzzle.table]);
        const game = fresh.get(name) ?? gameOf(state);
        fresh.set(name, game);
        return [{ state, isAhead, game: { ...game, spare: spareOf(state) } }];
      } catch {
        // A state that cannot be read is left out, so that it takes no other with it.
        return [];
      }
    });
  const [behind, ahead] = [read([...past, now], false), read(future.toReversed(), true)];
  const timeline = [...behind, ...ahead];
  const present = Math.max(behind.length - 1, 0);
  // Moves were steps of that one Undo too, but are none of the trail.
  const stops = (entries: typeof timeline): Stop[] =>
    entries
      .filter(({ game }, at) => game.key !== (entries[at + 1] ?? timeline[present])?.game.key)
      .map(({ game: { key, puzzle, spare } }) => ({ key, puzzle, spare, floor: 0 }));
  const trail = {
    ...newTrail(),
    undo: stops(timeline.slice(0, present)),
    redo: stops(timeline.slice(present + 1).reverse()),
  };

  const found = [...new Set(timeline.map(({ game }) => game.key))].flatMap((key): Game[] => {
    const own = timeline.filter(({ game }) => game.key === key);
    // As a link did, it takes up the latest state that is not undone, or else the nearest that is.
    const last = own.findLast(({ isAhead }) => !isAhead) ?? own[0];
    if (!last) return [];
    const states = own.map(({ state }) => state);
    const distance = Math.abs(present - timeline.indexOf(last));
    const game = { ...played(last.game, states, own.indexOf(last), from), time: time - distance };
    if (distance === 0) return [{ ...game, trail }];
    // A board that was only passed on the way to the next, under the same rules, lives on in the trail.
    const next = timeline[timeline.indexOf(last) + 1]?.game;
    const isPassed = next && rulesOf(next) === rulesOf(game) && !hasProgress(game) && !game.par;
    return isPassed ? [] : [game];
  });
  return { found, isWhole: timeline.length === past.length + 1 + future.length };
}

const rulesOf = ({ puzzle }: Game) => JSON.stringify({ ...puzzle, board: puzzle.board.flat().length });

function gameOf({ key, puzzle: { flip, table } }: State): Game {
  const link = JSON.parse(key) as Parameters;
  // A table's link is its file, without the steps of its broken buttons.
  if (table) {
    const file = JSON.parse(link[0]?.[1] ?? "") as Puzzle;
    const game = newGame({ puzzle: { ...file, buttons: undefined, steps: table.steps } });
    return file.broken ? { ...game, formerKey: newGame({ puzzle: file }).key } : game;
  }
  // No typed board in a link has a size line, and saying so leaves it one reading.
  const told: Parameters = [...link.filter(([name]) => name !== "size-line"), ["size-line", "no"]];
  return newGame(engine.readLink(flip ? link : told));
}

function spareOf({ puzzle: { spare } }: State): Spare | undefined {
  if (!spare) return undefined;
  const numbers = (cells: Cells1 = {}) =>
    Object.fromEntries(
      Object.entries(cells).flatMap(([name, cell]) => (cell === null ? [] : [[name, cell]])),
    );
  const holes = Object.entries(spare.cells ?? {}).flatMap(([name, cell]) =>
    cell === null ? [[name, 1] as const] : [],
  );
  return { cells: numbers(spare.cells), goal: numbers(spare.goal), holes: Object.fromEntries(holes) };
}

/** The game after its states up to `at`, with the later ones to redo. */
function played(game: Game, states: readonly State[], at: number, from: Edge): Game {
  const { moves = [], hinted, tool = "set", plan: old, strayed, chase } = states[at] ?? {};
  const track = trackOf(
    states.map((state) => state.moves),
    at,
  );
  const par = states.findLast((state) => state.par)?.par;
  const plan =
    old && !strayed
      ? {
          status: old.status,
          solutions: old.solutions,
          presses: old.presses,
          lower_bound: old.lowerBound,
          after: moves,
        }
      : undefined;
  const strides = chase && [...Array<Stride>(chase.step).fill("next"), ...chase.tapped];
  return {
    ...game,
    view: { mode: chase ? "chase" : par ? "play" : "solve", from },
    tool,
    // The modes shared their moves.
    solve: track,
    play: par ? track : EMPTY,
    chase: plan && strides && { plan, from: { [from]: trackOf([strides], 0) } },
    plan,
    par: par && { count: par.count, kind: par.proved ? "proved" : "known" },
    hints: Math.max(...states.map(({ hints }) => hints)),
    hinted,
  };
}

/** A list that grew gets a step for each item, also where the history no longer reaches back to them. */
function trackOf<Item>(lists: readonly (readonly Item[])[], at: number): Track<Item> {
  let track: Track<Item> = EMPTY;
  let depth = 0;
  for (const [index, items] of lists.entries()) {
    const grows = shared(track.items, items) === track.items.length;
    track = grows ? items.slice(track.items.length).reduce(extended, track) : advanced(track, items);
    if (index === at) depth = track.undo.length;
  }
  while (track.undo.length > depth) track = stepped(track, "undo");
  return track;
}

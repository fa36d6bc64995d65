/** A list that changes in steps, with its own Undo and Redo. */

export type Way = "undo" | "redo";

/** How to make one list of another: keep so many items, and add these. */
type Step<Item> = readonly [kept: number, ...added: Item[]];

export interface Track<Item> {
  readonly items: readonly Item[];
  /** Both have the nearest step last. */
  readonly undo: readonly Step<Item>[];
  readonly redo: readonly Step<Item>[];
}

export const EMPTY: Track<never> = { items: [], undo: [], redo: [] };

/** How many items two lists share at their start. */
export function shared<Item>(one: readonly Item[], other: readonly Item[]): number {
  const differing = one.findIndex((item, at) => at >= other.length || String(item) !== String(other[at]));
  return differing < 0 ? one.length : differing;
}

export const areEqual = <Item>(one: readonly Item[], other: readonly Item[]) =>
  one.length === other.length && shared(one, other) === one.length;

function stepBetween<Item>(from: readonly Item[], to: readonly Item[]): Step<Item> {
  const kept = shared(from, to);
  return [kept, ...to.slice(kept)];
}

/** Goes on to these items, in one step. */
export function advanced<Item>(track: Track<Item>, items: readonly Item[]): Track<Item> {
  if (areEqual(track.items, items)) return track;
  return { items, undo: [...track.undo, stepBetween(items, track.items)], redo: [] };
}

export const extended = <Item>(track: Track<Item>, item: Item) => advanced(track, [...track.items, item]);

export function stepped<Item>(track: Track<Item>, way: Way): Track<Item> {
  const step = track[way].at(-1);
  if (!step) return track;
  const [kept, ...added] = step;
  const items = [...track.items.slice(0, kept), ...added];
  const back = way === "undo" ? "redo" : "undo";
  const returning = [...track[back], stepBetween(items, track.items)];
  return { ...track, items, [way]: track[way].slice(0, -1), [back]: returning };
}

/** The puzzles that edits have led through, which Undo walks in Solve. Each has its own saved game. */

import type { Draft } from "./edit.ts";
import type { Way } from "./track.ts";

const MOST_STOPS = 1000;
/** In characters of the stops' keys, each way. A stop takes some three times as many. */
const ROOM = 60_000;

export interface Stop extends Draft {
  readonly key: string;
  /** The steps of Undo that the puzzle's presses had when it was reached. They belong to another visit. */
  readonly floor: number;
}

export interface Trail {
  /** Tells one tab's trail from another's. */
  readonly id: number;
  /** That of the present puzzle. */
  readonly floor: number;
  /** Both have the nearest stop last. */
  readonly undo: readonly Stop[];
  readonly redo: readonly Stop[];
}

export const newTrail = (): Trail => ({ id: Math.random(), floor: 0, undo: [], redo: [] });

export function leading(trail: Trail, from: Stop, floor: number): Trail {
  return { ...trail, floor, undo: [...trail.undo.slice(1 - MOST_STOPS), from], redo: [] };
}

/** The trail after one step from `here`, and the stop that this reaches. */
export function walked(trail: Trail, here: Stop, way: Way): [Trail, Stop] {
  const [stop = here, back] = [trail[way].at(-1), way === "undo" ? "redo" : "undo"] as const;
  if (stop === here) return [trail, here];
  return [
    { ...trail, floor: stop.floor, [way]: trail[way].slice(0, -1), [back]: [...trail[back], here] },
    stop,
  ];
}

/** As much of it as is worth storing. */
export function trimmed(trail: Trail): Trail {
  const nearest = (stops: readonly Stop[]) => {
    let room = ROOM;
    return stops.slice(stops.findLastIndex(({ key }) => (room -= key.length) < 0) + 1);
  };
  return { ...trail, undo: nearest(trail.undo), redo: nearest(trail.redo) };
}

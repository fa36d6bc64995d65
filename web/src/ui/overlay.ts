/** A grid drawn over a picture, with four corners that a pointer or the arrow keys move. */

import type { Bounds } from "../engine/engine.ts";
import { create, element, setAttribute } from "./dom.ts";

/** For each corner, in the order of their buttons, the two sides of `Bounds` that meet there. */
const CORNERS = [
  [0, 1],
  [2, 1],
  [0, 3],
  [2, 3],
] as const;
type Corner = (typeof CORNERS)[number];
type Point = readonly [x: number, y: number];

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far an arrow key moves a corner, alone and with Shift, in pixels of the screen. */
const [STEP, STRIDE] = [1, 10];
/** How near two opposite sides may come, likewise. */
const NARROWEST = 16;

/** Round a grid that is shown close, as a part of its longer side. */
const MARGIN = 0.08;

export class Overlay {
  private readonly grid = element("shot-grid");
  private readonly cells = element("shot-cells");
  bounds: Bounds = [0, 0, 0, 0];

  constructor(
    private readonly picture: HTMLCanvasElement,
    private readonly listener: { moved(): void; tapped(place: number): void },
  ) {
    this.cells.addEventListener("click", ({ target }) => {
      listener.tapped([...this.cells.children].findIndex((cell) => cell === target));
    });
    const handles = this.grid.querySelectorAll("button");
    for (const [at, corner] of CORNERS.entries()) {
      const handle = handles.item(at);
      // The corner keeps its distance from the pointer, so that it does not jump to where it is grasped.
      let grasp: { bounds: Bounds; x: number; y: number } | undefined;
      handle.addEventListener("pointerdown", ({ pointerId, x, y }) => {
        handle.setPointerCapture(pointerId);
        grasp = { bounds: this.bounds, x, y };
      });
      handle.addEventListener("pointermove", ({ x, y }) => {
        if (grasp) this.move(corner, grasp.bounds, [x - grasp.x, y - grasp.y]);
      });
      for (const end of ["pointerup", "pointercancel"])
        handle.addEventListener(end, () => (grasp = undefined));
      handle.addEventListener("keydown", (event) => {
        const [way, length] = [ARROWS[event.key], event.shiftKey ? STRIDE : STEP];
        if (!way) return;
        event.preventDefault();
        this.move(corner, this.bounds, [way[0] * length, way[1] * length]);
      });
    }
  }

  /** Shows the whole picture, or only the grid and a margin, which makes that larger. */
  frame(isClose: boolean): void {
    const { width, height } = this.picture;
    const [left, top, right, bottom] = this.bounds;
    const margin = isClose ? MARGIN * Math.max(right - left, bottom - top) : Infinity;
    const [x, y] = [Math.max(left - margin, 0), Math.max(top - margin, 0)];
    const [across, down] = [Math.min(right + margin, width) - x, Math.min(bottom + margin, height) - y];
    const parts = { aspect: across / down, zoom: width / across, x: x / across, y: y / down };
    for (const [name, value] of Object.entries(parts))
      element("shot-frame").style.setProperty(`--${name}`, String(value));
  }

  hide(): void {
    this.grid.hidden = true;
  }

  /** Each cell shows its state, if that is known: by its word, or else as lit or off. */
  draw(rows: number, columns: number, states: readonly number[], words?: readonly string[]): void {
    const [left, top, right, bottom] = this.bounds;
    const { width, height } = this.picture;
    const insets = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    this.grid.hidden = false;
    this.grid.style.inset = insets.map((part) => `${100 * part}%`).join(" ");
    this.cells.style.setProperty("--across", String(columns));
    this.cells.style.setProperty("--down", String(rows));
    const letters = Math.max(1, ...new Set(words?.map(({ length }) => length)));
    this.cells.style.setProperty("--letters", String(letters));
    if (this.cells.childElementCount !== rows * columns)
      this.cells.replaceChildren(...Array.from({ length: rows * columns }, () => create("span")));
    for (const [place, cell] of [...this.cells.children].entries()) {
      setAttribute(cell, "data-state", states[place]);
      setAttribute(cell, "data-numeral", words?.[place]);
    }
  }

  /** Moves a corner from where it was in `from`, by pixels of the screen. It stays in the picture. */
  private move(corner: Corner, from: Bounds, by: Point): void {
    const size = [this.picture.width, this.picture.height] as const;
    const scale = this.picture.width / this.picture.clientWidth;
    const bounds: [number, number, number, number] = [...from];
    for (const axis of [0, 1] as const) {
      const side = corner[axis];
      const [start, end] = axis === 0 ? [from[0], from[2]] : [from[1], from[3]];
      const [least, most] =
        side === axis ? [0, end - NARROWEST * scale] : [start + NARROWEST * scale, size[axis]];
      bounds[side] = Math.min(Math.max(from[side] + by[axis] * scale, least), most);
    }
    this.bounds = bounds;
    this.listener.moved();
  }
}

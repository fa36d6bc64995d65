/** Draws cells and their marks. Elements are kept while the layout lasts, and so is the focus. */

import type { Layout } from "../engine/engine.ts";
import { ANY, type Cells } from "../puzzle.ts";
import { describeCell, position } from "../words.ts";
import { badge } from "./buttons.ts";
import { create, setAttribute } from "./dom.ts";

export interface Marks {
  readonly kind: "press" | "obstruction";
  /** Presses, or weights, by place. */
  readonly amounts: ReadonlyMap<number, number>;
}

export interface Picture {
  readonly layout: Layout;
  readonly states: number;
  /** The number of the first state, if states go by numbers. */
  readonly first?: number;
  readonly broken?: readonly number[];
  readonly cells: Cells;
  /** A drawn goal, for the labels. */
  readonly goal?: Cells;
  readonly marks?: Marks;
  /** Whether a cell is behind the chase, and so is drawn faint. */
  readonly isSettled?: (row: number, column: number) => boolean;
}

export interface Spot {
  readonly element: HTMLElement;
  readonly place: number;
  readonly row: number;
  readonly column: number;
  /** Halves of a cell from the left edge. */
  readonly across: number;
  /** What it shows, so that drawing can pass over what has not changed. */
  shown?: string;
}

/** Past this many cells, glow and motion are left out. */
const FINE = 400;

export class Board {
  spots: readonly Spot[] = [];
  private layoutKey = "";

  /** A root with the role `grid` gets cells that take the focus. */
  constructor(readonly root: HTMLElement) {}

  draw(picture: Picture): void {
    const layoutKey = JSON.stringify([picture.layout.kind, picture.layout.rows, picture.layout.names]);
    if (layoutKey !== this.layoutKey) this.build(picture.layout);
    this.layoutKey = layoutKey;
    setAttribute(this.root, "data-numbered", picture.first !== undefined);
    for (const spot of this.spots) drawCell(spot, picture, this.isGrid);
  }

  private get isGrid(): boolean {
    return this.root.getAttribute("role") === "grid";
  }

  private build({ kind, rows, names }: Layout): void {
    const hadFocus = this.root.contains(document.activeElement);
    const spots: Spot[] = [];
    const lines = rows.map(({ length, indent }, row) => {
      const line = create("div");
      line.className = "row";
      line.style.setProperty("--indent", String(indent));
      setAttribute(line, "role", this.isGrid && "row");
      for (let column = 0; column < length; column++) {
        const element = line.appendChild(create(this.isGrid ? "button" : "span"));
        element.className = "cell";
        if (this.isGrid) {
          element.setAttribute("role", "gridcell");
          element.tabIndex = spots.length === 0 ? 0 : -1;
        }
        setAttribute(element, "data-name", names?.[spots.length]);
        spots.push({ element, place: spots.length, row, column, across: indent + 2 * column });
      }
      return line;
    });
    this.spots = spots;
    this.root.dataset.kind = kind;
    setAttribute(this.root, "data-fine", spots.length > FINE);
    this.root.style.setProperty(
      "--across",
      String(Math.max(...rows.map((row) => row.length + row.indent / 2))),
    );
    this.root.style.setProperty("--down", String(rows.length));
    this.root.replaceChildren(...lines);
    if (hadFocus) spots[0]?.element.focus();
  }
}

function drawCell(spot: Spot, picture: Picture, labelled: boolean): void {
  const { cells, states, first, goal, marks, isSettled, layout } = picture;
  const { element, place, row, column } = spot;
  const state = cells[place] ?? null;
  const amount = marks?.amounts.get(place) ?? 0;
  const mark = amount === 0 ? undefined : marks?.kind;
  const settled = isSettled?.(row, column) ?? false;
  const broken = picture.broken?.includes(place) ?? false;
  const shown = [state, states, first, goal?.[place], mark, amount, settled, broken].join();
  if (shown === spot.shown) return;
  spot.shown = shown;

  const numbered = first !== undefined && state !== null;
  setAttribute(element, "data-hole", state === null);
  setAttribute(element, "data-any", state === ANY);
  setAttribute(element, "data-broken", broken);
  setAttribute(element, "data-lit", (state ?? 0) > 0);
  setAttribute(element, "data-numeral", state === ANY ? "?" : numbered && state + first);
  setAttribute(element, "data-mark", mark);
  setAttribute(element, "data-settled", settled);
  if (numbered) element.style.setProperty("--turn", String((state - 1) / Math.max(states - 1, 2.2)));
  element.replaceChildren();
  // Drawn by the style sheet, since the label already says it in words.
  if (numbered && mark) element.appendChild(create("b")).dataset.amount = badge(amount);
  const name = layout.names?.[place] ?? position(spot);
  if (labelled)
    element.ariaLabel = describeCell({ name, state, first, goal: goal?.[place], broken, mark, amount });
}

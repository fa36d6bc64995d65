/** Draws cells and their marks. Elements are kept while the layout lasts, and so is the focus. */

import * as engine from "../engine/engine.ts";
import type { Layout } from "../engine/engine.ts";
import { ANY, type Cells, cellsOf, mostStates, type Puzzle, stateWord } from "../puzzle.ts";
import { isNumbered, position } from "../words.ts";
import { create, setAttribute } from "./dom.ts";
import { type Mark, type Marks, marksByPlace } from "./marks.ts";

export interface Picture {
  readonly layout: Layout;
  /** How each state is written, unless they are off and lit. */
  readonly words?: readonly string[];
  readonly costs?: Cells;
  readonly broken?: readonly number[];
  readonly cells: Cells;
  /** A drawn goal, for the labels. */
  readonly goal?: Cells;
  readonly marks?: Marks;
  /** Whether a cell is behind the chase, and so is drawn faint. */
  readonly isSettled?: (row: number, column: number) => boolean;
}

/** The puzzle's board, with no marks. */
export function pictureOf(puzzle: Puzzle): Picture {
  const words = Array.from({ length: mostStates(puzzle) }, (_, state) => stateWord(puzzle, state));
  return {
    layout: engine.layout(puzzle),
    words: isNumbered(puzzle) ? words : undefined,
    cells: cellsOf(puzzle),
  };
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
    const layoutKey = JSON.stringify([picture.layout.kind, picture.layout.rows]);
    if (layoutKey !== this.layoutKey) this.build(picture.layout);
    this.layoutKey = layoutKey;
    const marks = marksByPlace(picture.marks);
    setAttribute(this.root, "data-numbered", picture.words !== undefined);
    setAttribute(this.root, "data-badged", Boolean(picture.costs ?? picture.marks?.order));
    const letters = Math.max(1, ...(picture.words ?? []).map(({ length }) => length));
    this.root.style.setProperty("--letters", String(letters));
    setAttribute(this.root, "data-wordy", letters > 2);
    for (const spot of this.spots) drawCell(spot, picture, marks.get(spot.place), this.isGrid);
  }

  private get isGrid(): boolean {
    return this.root.getAttribute("role") === "grid";
  }

  private build({ kind, rows }: Layout): void {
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

function drawCell(spot: Spot, picture: Picture, mark: Mark | undefined, labelled: boolean): void {
  const { cells, words, goal, costs, isSettled, layout } = picture;
  const { element, place, row, column } = spot;
  const [state = null, wanted, cost = null] = [cells[place], goal?.[place], costs?.[place]];
  const settled = isSettled?.(row, column) ?? false;
  const broken = picture.broken?.includes(place) ?? false;
  const nameOf = (one: number) =>
    one === ANY ? "any" : words ? `state ${words[one] ?? ""}` : one ? "lit" : "off";
  const label = [
    layout.names?.[place] ?? position(spot),
    state === null ? "hole" : nameOf(state),
    typeof wanted === "number" && `goal ${nameOf(wanted)}`,
    broken && "broken",
    cost !== null && `cost ${cost}`,
    mark?.label,
  ]
    .filter(Boolean)
    .join(", ");
  const shown = [label, state, words?.length, settled].join();
  if (shown === spot.shown) return;
  spot.shown = shown;

  const numbered = words !== undefined && state !== null;
  setAttribute(element, "data-hole", state === null);
  setAttribute(element, "data-any", state === ANY);
  setAttribute(element, "data-broken", broken);
  setAttribute(element, "data-lit", (state ?? 0) > 0);
  setAttribute(element, "data-numeral", state === ANY ? "?" : numbered && words[state]);
  setAttribute(element, "data-mark", mark?.kind);
  setAttribute(element, "data-settled", settled);
  if (numbered) element.style.setProperty("--turn", String((state - 1) / Math.max(words.length - 1, 2.2)));
  // Drawn by the style sheet, since the label already says them in words.
  const notes = {
    b: mark && (numbered || !mark.isPlain) && mark.badge,
    i: cost !== null && String(cost),
    small: layout.kind === "dials" && layout.names?.[place],
  };
  element.replaceChildren();
  for (const [tag, text] of Object.entries(notes))
    if (text) element.appendChild(document.createElement(tag)).dataset.text = text;
  if (labelled) element.ariaLabel = label;
}

/** A small board that is only looked at. */
export function miniature(picture: Picture, label: string): HTMLElement {
  const board = Object.assign(create("div"), { className: "board", role: "img", ariaLabel: label });
  new Board(board).draw(picture);
  return Object.assign(create("div", board), { className: "frame" });
}

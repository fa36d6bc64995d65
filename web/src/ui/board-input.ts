/** Taps and keys on the board. One cell is in the tab order, and the arrows move it. */

import type { Board, Spot } from "./board.ts";

export interface BoardListener {
  tap(place: number): void;
  /** The cells to single out while the pointer or the focus is on this one. */
  reach(place: number): readonly number[];
}

export function listenToBoard(board: Board, listener: BoardListener): void {
  const { root } = board;
  const spotAt = ({ target }: Event) =>
    board.spots.find((spot) => target instanceof Node && spot.element.contains(target));

  const preview = (spot?: Spot) => {
    for (const cell of root.querySelectorAll("[data-reached]")) cell.removeAttribute("data-reached");
    for (const place of spot ? listener.reach(spot.place) : []) {
      board.spots[place]?.element.setAttribute("data-reached", "");
    }
  };

  root.addEventListener("click", (event) => {
    const spot = spotAt(event);
    if (spot) listener.tap(spot.place);
  });
  root.addEventListener("focusin", (event) => {
    const spot = spotAt(event);
    if (spot) makeTabStop(board, spot.place);
    if (spot?.element.matches(":focus-visible")) preview(spot);
  });
  root.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") preview(spotAt(event));
  });
  for (const leaving of ["focusout", "pointerleave"]) {
    root.addEventListener(leaving, () => {
      preview();
    });
  }
  root.addEventListener("keydown", (event) => {
    const from = spotAt(event);
    const to = from && !event.altKey && !event.metaKey && destination(board.spots, from, event);
    if (!to) return;
    event.preventDefault();
    to.element.focus();
  });
}

/** Makes this the cell that Tab arrives on. */
export function makeTabStop(board: Board, place: number): void {
  board.root.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  board.spots[place]?.element.setAttribute("tabindex", "0");
}

function destination(spots: readonly Spot[], from: Spot, { key, ctrlKey }: KeyboardEvent): Spot | undefined {
  const row = (down: number) => spots.filter((spot) => spot.row === from.row + down);
  const distance = (spot: Spot) => Math.abs(spot.across - from.across);
  // Between two cells as near, up goes left and down goes right, so that one undoes the other.
  const nearest = (candidates: Spot[]) => candidates.sort((a, b) => distance(a) - distance(b))[0] ?? from;
  switch (key) {
    case "ArrowLeft":
      return row(0)[from.column - 1] ?? from;
    case "ArrowRight":
      return row(0)[from.column + 1] ?? from;
    case "ArrowUp":
      return nearest(row(-1));
    case "ArrowDown":
      return nearest(row(1).reverse());
    case "Home":
      return (ctrlKey ? spots : row(0))[0];
    case "End":
      return (ctrlKey ? spots : row(0)).at(-1);
    default:
      return undefined;
  }
}

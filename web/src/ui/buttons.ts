/** The buttons of a puzzle whose buttons are not its cells: whole lines, or the controls of dials. */

import type { Cells } from "../puzzle.ts";
import { create, setAttribute } from "./dom.ts";
import { type Marks, marksByPlace } from "./marks.ts";

export class Buttons {
  private names = "";

  constructor(private readonly root: HTMLElement) {}

  onTap(act: (button: number) => void): void {
    this.root.addEventListener("click", ({ target }) => {
      const button = [...this.root.children].findIndex((child) => child === target);
      if (button >= 0) act(button);
    });
  }

  /** Elements are kept while the names last, and so is the focus. */
  draw(names: readonly string[], broken: readonly number[], costs?: Cells, marks?: Marks): void {
    const byButton = marksByPlace(marks);
    this.root.hidden = names.length === 0;
    if (names.join("\n") !== this.names)
      this.root.replaceChildren(...names.map((name) => create("button", name)));
    this.names = names.join("\n");
    for (const [button, element] of [...this.root.children].entries()) {
      const [mark, cost] = [byButton.get(button), costs?.[button] ?? undefined];
      const notes = [broken.includes(button) && "broken", cost !== undefined && `cost ${cost}`, mark?.label];
      setAttribute(element, "data-broken", broken.includes(button));
      setAttribute(element, "data-cost", cost);
      setAttribute(element, "data-mark", mark?.kind);
      setAttribute(element, "data-text", mark?.badge);
      element.ariaLabel = [names[button], ...notes].filter(Boolean).join(", ");
    }
  }
}

/** Takes a board as text: in a dialog, or pasted straight onto the page. */

import * as engine from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { byId, element, onClick, onSubmit, problemNotice, remarkNotice } from "./dom.ts";

export function listenForPastes(host: Host): void {
  const dialog = byId("paste-dialog", HTMLDialogElement);
  const text = byId("paste-text", HTMLTextAreaElement);
  const lit = byId("paste-on", HTMLInputElement);
  const sizeLine = byId("paste-size-line", HTMLSelectElement);

  const use = () => {
    try {
      const options = Object.entries({ on: lit.value, "size-line": sizeLine.value }).filter(
        ([, value]) => value,
      );
      const { puzzle, remarks } = engine.readOnto(host.puzzle, text.value, options);
      host.change(puzzle, "board");
      if (remarks.length > 0) host.stage.notify(remarkNotice(remarks));
      dialog.close();
    } catch (error) {
      if (!dialog.open) dialog.showModal();
      element("paste-problem").replaceChildren(problemNotice("Not read", engine.problemOf(error)));
    }
  };

  onClick("paste", () => {
    element("paste-problem").replaceChildren();
    dialog.showModal();
    text.select();
  });
  onClick("paste-cancel", () => {
    dialog.close();
  });
  onSubmit("paste-form", use);
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || dialog.open || document.activeElement?.matches("[type=text], [type=number]")) return;
    event.preventDefault();
    [text.value, lit.value, sizeLine.value] = [pasted, "", ""];
    use();
  });
}

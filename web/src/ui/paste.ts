/** Takes a board as text: in a dialog, or pasted straight onto the page. */

import { isLink } from "../address.ts";
import * as engine from "../engine/engine.ts";
import type { Parameters } from "../engine/engine.ts";
import { newGame } from "../game.ts";
import type { Host } from "../modes/mode.ts";
import { readGoal, readOnto } from "../pasted.ts";
import { byId, element, onClick, onSubmit, problemNotice, remarkNotice } from "./dom.ts";

/** Takes a typed board in place of what is on show: the goal while that is drawn, and else the board. */
export function useText(host: Host, text: string, options: Parameters, onto = host.game.puzzle): void {
  const isGoal = host.view.mode === "solve" && host.game.tool === "goal" && typeof onto.goal !== "string";
  const { puzzle, remarks } = (isGoal ? readGoal : readOnto)(onto, text, options);
  host.change(newGame({ puzzle }, isGoal ? "goal" : "set"), "board");
  if (remarks.length > 0) host.stage.notify(remarkNotice(remarks));
}

/** A spreadsheet copies its cells as a picture too, and a file manager copies a file's name with it. */
export function pastedFile({ clipboardData }: ClipboardEvent): File | undefined {
  const [file, text] = [clipboardData?.files[0], clipboardData?.getData("text/plain").trim()];
  return file && (!text || text.endsWith(file.name)) ? file : undefined;
}

export function listenForPastes(host: Host): void {
  const dialog = byId("paste-dialog", HTMLDialogElement);
  const text = byId("paste-text", HTMLTextAreaElement);
  const lit = byId("paste-on", HTMLInputElement);
  const sizeLine = byId("paste-size-line", HTMLSelectElement);

  const use = () => {
    const options = Object.entries({ on: lit.value, "size-line": sizeLine.value }).filter(
      ([, value]) => value,
    );
    try {
      if (isLink(text.value)) host.openLink(text.value.trim());
      else useText(host, text.value, options);
      dialog.close();
    } catch (error) {
      if (!dialog.open) dialog.showModal();
      element("paste-problem").replaceChildren(problemNotice("Not read", engine.problemOf(error)));
    }
  };

  onClick("paste", () => {
    element("paste-problem").replaceChildren();
    [lit.value, sizeLine.value] = ["", ""];
    dialog.showModal();
    text.select();
  });
  onClick("paste-cancel", () => {
    dialog.close();
  });
  onSubmit("paste-form", use);
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (
      !pasted ||
      pastedFile(event) ||
      document.querySelector("dialog[open]") ||
      document.activeElement?.matches("[type=text], [type=number]")
    )
      return;
    event.preventDefault();
    [text.value, lit.value, sizeLine.value] = [pasted, "", ""];
    use();
  });
}

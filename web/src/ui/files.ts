/** Opens files that are chosen, dropped or pasted, be they text or pictures, and saves puzzle files. */

import * as engine from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { byId, create, onClick } from "./dom.ts";
import { problemNotice } from "./notices.ts";
import { type PasteDialog, pastedFile } from "./paste.ts";
import { drawnBoard, isPicture } from "./picture.ts";
import type { ScreenshotDialog } from "./screenshot.ts";

/** The engine's limit on a text, in the widest encoding that is read. */
const MOST_BYTES = 2 << 20;

export function listenForFiles(host: Host, texts: PasteDialog, screenshots: ScreenshotDialog): void {
  const chooser = byId("file", HTMLInputElement);
  const read = async (file: File) => {
    if (await isPicture(file)) {
      const board = await drawnBoard(file);
      if (board) texts.open(board, { first_state: "0" });
      else await screenshots.open(file);
    } else if (file.size > MOST_BYTES) {
      throw new engine.Refusal({ message: "it is past this page's limit of 1 MiB" });
    } else {
      texts.openFile(new Uint8Array(await file.arrayBuffer()));
    }
  };
  const open = async (file?: File) => {
    if (!file) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await read(file).catch((error: unknown) => {
      host.stage.notify(problemNotice(`${file.name} was not read`, engine.problemOf(error)));
    });
  };

  for (const [button, accept] of Object.entries({ open: "", screenshot: "image/*" })) {
    onClick(button, () => {
      chooser.accept = accept;
      chooser.click();
    });
  }
  chooser.addEventListener("change", () => {
    void open(chooser.files?.[0]);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  document.addEventListener("paste", (event) => void open(pastedFile(event)));
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });
  onClick("save", () => {
    const link = create("a");
    link.download = "puzzle.json";
    link.href = URL.createObjectURL(
      new Blob([engine.write(host.tab.level).file], { type: "application/json" }),
    );
    link.click();
  });
}

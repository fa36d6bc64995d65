/** Opens files that are chosen, dropped or pasted, be they text or screenshots, and saves puzzle files. */

import * as engine from "../engine/engine.ts";
import { newGame } from "../game.ts";
import type { Host } from "../modes/mode.ts";
import { readOnto } from "../pasted.ts";
import { byId, create, onClick, problemNotice, remarkNotice } from "./dom.ts";
import { pastedFile } from "./paste.ts";
import type { ScreenshotDialog } from "./screenshot.ts";

/** The engine's limit on a text, in the widest encoding that is read. */
const MOST_BYTES = 512 << 10;

/** A Netpbm picture is for the engine, since no browser decodes it. */
const PICTURE_TYPE = /^image\/(?!x-portable)/;

export function listenForFiles(host: Host, screenshots: ScreenshotDialog): void {
  const chooser = byId("file", HTMLInputElement);
  const open = async (file?: File) => {
    if (!file) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    try {
      await (PICTURE_TYPE.test(file.type) ? screenshots.open(file) : openText(host, file));
    } catch (error) {
      host.stage.notify(problemNotice(`${file.name} was not read`, engine.problemOf(error)));
    }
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
    const text = `${JSON.stringify(engine.file(host.game.puzzle))}\n`;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.click();
  });
}

async function openText(host: Host, file: File): Promise<void> {
  if (file.size > MOST_BYTES)
    throw new engine.Refusal({ message: "it is past this page's limit of 256 KiB" });
  const { puzzle, remarks } = readOnto(host.game.puzzle, decode(await file.arrayBuffer()), []);
  host.change(newGame({ puzzle }), "board");
  if (remarks.length > 0) host.stage.notify(remarkNotice(remarks));
}

/** UTF-8, or UTF-16 with its mark. The tables that tell code pages apart are too large for the page. */
function decode(bytes: ArrayBuffer): string {
  const mark = bytes.byteLength >= 2 ? new DataView(bytes).getUint16(0) : 0;
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new engine.Refusal({ message: "it is not text in UTF-8 or UTF-16", help: "save it as UTF-8" });
  }
}

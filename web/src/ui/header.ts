/** The modes, Undo and Redo with their keys, and Copy link. */

import { MODES, oneOf } from "../address.ts";
import type { Host, Mode } from "../modes/mode.ts";
import type { AddressBar } from "./address-bar.ts";
import { element, onChoice, onClick, setChoice, setUsable } from "./dom.ts";
import { remarkNotice } from "./notices.ts";

const COPIED_MS = 2000;
const WAYS = ["undo", "redo"] as const;

export class Header {
  constructor(
    private readonly host: Host,
    private readonly bar: AddressBar,
    private readonly mode: () => Mode,
  ) {
    // Arrow keys choose each mode that they pass.
    let byArrow = false;
    element("modes").addEventListener("keydown", ({ key }) => (byArrow = key.startsWith("Arrow")));
    element("modes").addEventListener("pointerdown", () => (byArrow = false));
    onChoice("modes", (chosen) => {
      host.look({ ...host.tab.view, mode: oneOf(MODES, "mode", chosen) }, byArrow ? "passing" : "opening");
    });
    for (const way of WAYS) {
      onClick(way, () => {
        if (mode().can(way)) mode().step(way);
      });
    }
    document.addEventListener("keydown", (event) => {
      const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
      // A field of text has an Undo of its own.
      const isTaken = document.querySelector("dialog[open], [type=text]:focus");
      if (!way || !(event.ctrlKey || event.metaKey) || event.altKey || isTaken) return;
      event.preventDefault();
      element(way).click();
    });
    onClick("share", () => void this.copyLink());
  }

  show(): void {
    setChoice("modes", this.host.tab.view.mode);
    for (const way of WAYS) setUsable(way, this.mode().can(way));
  }

  private async copyLink(): Promise<void> {
    const [button, { stage }] = [element("share"), this.host];
    try {
      await navigator.clipboard.writeText(this.bar.address);
      button.textContent = "Copied";
      stage.announce("The link is copied.");
      setTimeout(() => (button.textContent = "Copy link"), COPIED_MS);
    } catch {
      stage.notify(
        remarkNotice(["the browser keeps its clipboard shut, so copy the link from the address bar"]),
      );
    }
  }
}

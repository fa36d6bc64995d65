/** Loads the engine once, for the page and its worker alike, and opens the address. */

import wasmAddress from "fliptile/internal.wasm?url";
import noticesAddress from "fliptile/notices.txt?url&no-inline";
import { App } from "./app.ts";
import * as engine from "./engine/engine.ts";
import { Searcher } from "./engine/searcher.ts";
import { byId, element } from "./ui/dom.ts";
import { problemNotice } from "./ui/notices.ts";
import { Stage } from "./ui/stage.ts";

async function open(): Promise<void> {
  byId("licences", HTMLAnchorElement).href = noticesAddress;
  const searcher = new Searcher(() => module);
  const response = await fetch(wasmAddress);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  // Not `compileStreaming`, which fails where a host gives the file another media type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await engine.start(module);
  new App(new Stage(searcher)).start();
  // A host that is not https has no service workers, and the page works without one.
  if (import.meta.env.PROD && "serviceWorker" in navigator) {
    navigator.serviceWorker.register("./service-worker.js").catch(() => undefined);
  }
}

open().catch((error: unknown) => {
  const help = "reload the page; it needs a browser from 2024 or later, with WebAssembly allowed";
  element("notice").replaceChildren(
    problemNotice("The solver did not load", { ...engine.problemOf(error), help }),
  );
  element("headline").textContent = "No solver";
});

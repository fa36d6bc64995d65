/** The package in a browser or a worker. Bundlers follow this form of address, and copy the file. */

import { bind } from "./api.js";

export const { solve, hint, check, press, explain, analyze, generate, exportModel } = bind(async () => {
  const response = await fetch(new URL("./wasm/engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`fliptile: ${response.url} did not load (${response.status})`);
  return response.arrayBuffer();
});

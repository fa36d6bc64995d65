/** The package in Node. Its bundlers copy no files, so here the WebAssembly is a module, in Base64. */

import { Buffer } from "node:buffer";
import { bind } from "./api.js";

export const { solve, hint, check, press, explain, analyze, generate, exportModel } = bind(async () => {
  const { default: base64 } = await import("./wasm/base64.js");
  return Buffer.from(base64, "base64");
});

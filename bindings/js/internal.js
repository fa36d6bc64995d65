/** `fliptile/internal`: the WebAssembly of Fliptile's own page. It is not packed. */

export { reply } from "./calls.js";
export * as wasm from "./wasm/page/engine.js";

/** The package in Node, whose fetch reads no files. */

import { readFile } from "node:fs/promises";
import { bind } from "./api.js";

export const { solve, hint, check, generate } = bind(() =>
  readFile(new URL("./wasm/public.wasm", import.meta.url)),
);

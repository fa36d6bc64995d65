/**
 * Makes the import of `FILE?xz` give the address of that file, packed. The engine travels so, since that is a
 * fifth smaller than gzip, the best that every host and browser has.
 */

import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";
import type { Plugin } from "vite";

const SUFFIX = "?xz";

export const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(SUFFIX)) return;
    const path = id.slice(0, -SUFFIX.length);
    const source = await buffer(createReadStream(path).pipe(lzma.createCompressor()));
    // The development server emits no files.
    if (this.environment.mode === "dev")
      return `export default "data:;base64,${Buffer.from(source).toString("base64")}";`;
    const file = this.emitFile({ type: "asset", name: `${basename(path)}.xz`, source });
    return `export default import.meta.ROLLUP_FILE_URL_${file};`;
  },
};

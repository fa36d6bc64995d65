/** Makes the import of `FILE?lzma` give the address of that file, packed. `src/engine/lzma.ts` unpacks it. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Plugin } from "vite";

// Its name is kept from tsc, since its types are its source, which fails this project's checks.
const PACKER = "lzma1";
const { compress } = (await import(PACKER)) as {
  compress: (bytes: Uint8Array, effort: number) => Uint8Array;
};

const SUFFIX = "?lzma";
/** Of 1 to 9. The last has only a larger window, which no file here fills. */
const EFFORT = 8;

export const pack = (bytes: Uint8Array) => compress(bytes, EFFORT);

export const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  load(id) {
    if (!id.endsWith(SUFFIX)) return;
    const path = id.slice(0, -SUFFIX.length);
    const source = pack(readFileSync(path));
    // The development server emits no files.
    if (this.environment.mode === "dev")
      return `export default "data:;base64,${Buffer.from(source).toString("base64")}";`;
    const file = this.emitFile({ type: "asset", name: `${basename(path)}.lzma`, source });
    return `export default import.meta.ROLLUP_FILE_URL_${file};`;
  },
};

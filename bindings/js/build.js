/** Builds the WebAssembly, and makes of it one file for the package's calls and one for the page's. */

import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";

const COMPILED = "target/wasm32-unknown-unknown/release/fliptile_js.wasm";
const BOUND = "wasm/engine_bg.wasm";
const [PUBLIC, INTERNAL] = ["wasm/public.wasm", "wasm/internal.wasm"];
/** The exports of `src/calls.rs`. */
const CALLS = ["solve", "check", "generate"];
/** What Rust's target has by default, and SIMD. Binaryen must use nothing newer. */
const FEATURES = [
  "BulkMemory",
  "BulkMemoryOpt",
  "CallIndirectOverlong",
  "Multivalue",
  "MutableGlobals",
  "NontrappingFPToInt",
  "ReferenceTypes",
  "SignExt",
  "SIMD128",
];
/** The standard library's functions that only word a panic and raise it. */
const PANICS = /^core\b.*::(panicking::|(unwrap|expect)_failed|slice_(index|error)_fail|len_mismatch_fail)/;
const LONGEST_PATH = 500;
const UNPROMISED =
  "// Internal to Fliptile. Nothing here is promised: any release may change or remove it.\n";

const run = (program, words) => execFileSync(program, words.split(" "), { stdio: "inherit" });
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

run("cargo", "build --release --target-dir target");
if (changed(INTERNAL) < Math.max(changed(COMPILED), changed(import.meta.filename))) {
  rmSync("wasm", { recursive: true, force: true });
  run(
    "wasm-bindgen",
    `--target web --omit-default-module-path --remove-producers-section --out-dir wasm --out-name engine ${COMPILED}`,
  );
  const { default: binaryen } = await import("binaryen");
  const whole = shrink(binaryen, withoutLocations(binaryen, readFileSync(BOUND)));
  for (const path of [BOUND, `${BOUND}.d.ts`]) rmSync(path);
  // Whoever opens one of the page's functions, or its types, is told.
  for (const path of ["wasm/engine.js", "wasm/engine.d.ts"])
    writeFileSync(path, UNPROMISED + readFileSync(path, "utf8"));
  const isGlue = (name) => name === "memory" || name.startsWith("__");
  writeFileSync(
    PUBLIC,
    keep(binaryen, whole, (name) => isGlue(name) || CALLS.includes(name)),
  );
  writeFileSync(
    INTERNAL,
    keep(binaryen, whole, (name) => !CALLS.includes(name)),
  );
}

function load(binaryen, bytes) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
  return module;
}

/**
 * Blanks what only a panic reads: each `Location` among the constants, which is the address and the length
 * of a path ending in `.rs`, a line and a column. The paths go too, since they are the builder's own.
 */
function withoutLocations(binaryen, bytes) {
  const module = load(binaryen, bytes);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const inFile = bytes.subarray(bytes.indexOf(constants));
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const start = constants.readUint32LE(at) - offset;
    const end = start + constants.readUint32LE(at + 4);
    if (start < 0 || end - start > LONGEST_PATH || !constants.toString("latin1", start, end).endsWith(".rs"))
      continue;
    inFile.fill(0, start, end).fill(0, at, at + 16);
  }
  return bytes;
}

/** As `wasm-opt -Oz`. A panic's message has nowhere to go, so it traps at once; every check stays. */
function shrink(binaryen, bytes) {
  const module = load(binaryen, bytes);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.Function.getName(func))) binaryen.Function.setBody(func, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  module.optimize();
  // Copies of one generic function then lie side by side, and compress well.
  module.runPasses(["reorder-functions-by-name"]);
  return module.emitBinary();
}

/** The module with only these exports, and what they call. */
function keep(binaryen, bytes, isWanted) {
  const module = load(binaryen, bytes);
  for (let index = module.getNumExports() - 1; index >= 0; index--) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (!isWanted(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

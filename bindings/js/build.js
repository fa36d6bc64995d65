/** Builds the WebAssembly, and makes of it one file for the package's calls and one for the page's. */

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const TARGET = process.env.CARGO_TARGET_DIR ?? "../../target";
const COMPILED = join(TARGET, "wasm32-unknown-unknown/wasm/fliptile_js.wasm");
const BOUND = "wasm/engine_bg.wasm";
const [PUBLIC, INTERNAL] = ["wasm/public.wasm", "wasm/internal.wasm"];
/** The exports of `src/calls.rs`. */
const CALLS = ["solve", "check", "generate"];
const WASM_OPT = "node_modules/binaryen/bin/wasm-opt";
const UNPROMISED =
  "// Internal to Fliptile. Nothing here is promised: any release may change or remove it.\n";

const run = (program, words, ...more) =>
  execFileSync(program, [...words.split(" "), ...more], { stdio: "inherit" });
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// A panic names its source file, and those names must not be the builder's paths. The last match wins.
const remaps = [
  `${resolve("../..")}=fliptile`,
  `${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
  `${execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim()}=rust`,
].map((remap) => `--remap-path-prefix=${remap}`);

// Cargo adds these flags to those of `.cargo/config.toml`.
const flags = `target.wasm32-unknown-unknown.rustflags=${JSON.stringify(remaps)}`;
run("cargo", "build --locked --profile wasm --target-dir", TARGET, "--config", flags);
if (changed(INTERNAL) < Math.max(changed(COMPILED), changed(import.meta.filename))) {
  rmSync("wasm", { recursive: true, force: true });
  run(
    "wasm-bindgen",
    "--target web --omit-default-module-path --remove-producers-section --out-dir wasm --out-name engine",
    COMPILED,
  );
  run(process.execPath, `${WASM_OPT} -Oz ${BOUND} -o ${BOUND}`);
  const { default: binaryen } = await import("binaryen");
  const whole = readFileSync(BOUND);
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

/** The module with only these exports, and what they call. */
function keep(binaryen, bytes, isWanted) {
  const module = binaryen.readBinary(bytes);
  for (let index = module.getNumExports() - 1; index >= 0; index--) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (!isWanted(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

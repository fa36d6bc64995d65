/** Builds the WebAssembly, its glue and the types of the reports into `wasm/`. */

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const TARGET = process.env.CARGO_TARGET_DIR ?? "../../target";
const COMPILED = join(TARGET, "wasm32-unknown-unknown/wasm/fliptile_js.wasm");
const BOUND = "wasm/engine_bg.wasm";
/** Written last, so that its date is that of a whole build. */
const BASE64 = "wasm/base64.js";
const WASM_OPT = "node_modules/binaryen/bin/wasm-opt";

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
if (changed(BASE64) < Math.max(changed(COMPILED), changed(import.meta.filename))) {
  rmSync("wasm", { recursive: true, force: true });
  run(
    "wasm-bindgen",
    "--target web --omit-default-module-path --remove-producers-section --out-dir wasm --out-name engine",
    COMPILED,
  );
  // Functions compress better when they stay apart, and when like ones stand together, as they do by name.
  const passes = "--one-caller-inline-max-function-size 20 -Oz --reorder-functions-by-name";
  run(process.execPath, `${WASM_OPT} ${passes} ${BOUND} -o ${BOUND}`);
  // From the root, where cargo builds for this machine.
  const types = "run --locked -p fliptile-js --example types --features typescript --".split(" ");
  execFileSync("cargo", [...types, resolve("wasm")], { cwd: "../..", stdio: "inherit" });
  writeFileSync(BASE64, `export default "${readFileSync(BOUND, "base64")}";\n`);
}

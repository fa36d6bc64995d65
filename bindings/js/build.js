/** Builds the package's WebAssembly and the page's, their glue, the types of the reports and the licence notices into `wasm/`. */

import { execFile, execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { notices } from "./notices.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? "../../target";
const BUILT = join(TARGET, "wasm32-unknown-unknown/wasm");
const ENGINES = [
  { compiled: join(BUILT, "fliptile_js.wasm"), folder: "wasm" },
  { compiled: join(BUILT, "examples/page.wasm"), folder: "wasm/page" },
];
const PASSES = [
  // These save bytes, but make like functions differ, which gzip pays more for.
  "--skip-pass merge-similar-functions --skip-pass local-cse --skip-pass code-pushing --skip-pass ssa-nomerge",
  // The lowest memory is the far end of Rust's stack.
  "--low-memory-unused",
  // Laying out the branches anew takes a second round.
  "--flatten --rereloop -Os",
  // Functions compress better when they stay apart, and when like ones stand together, as they do by name.
  "--one-caller-inline-max-function-size 20 -Os --reorder-functions-by-name",
].flatMap((words) => words.split(" "));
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
run("cargo", "build --locked --lib --example page --profile wasm --target-dir", TARGET, "--config", flags);
if (
  changed(BASE64) <
  Math.max(...ENGINES.map(({ compiled }) => changed(compiled)), changed(import.meta.filename))
) {
  rmSync("wasm", { recursive: true, force: true });
  const optimized = ENGINES.map(({ compiled, folder }) => {
    const binding =
      "--target web --omit-default-module-path --remove-producers-section --out-name engine --out-dir";
    run("wasm-bindgen", binding, folder, compiled);
    const bound = `${folder}/engine_bg.wasm`;
    return promisify(execFile)(process.execPath, [WASM_OPT, ...PASSES, bound, "-o", bound]);
  });
  // From the root, where cargo builds for this machine.
  const types = "run --locked -p fliptile-js --example types --features typescript --".split(" ");
  execFileSync("cargo", [...types, resolve("wasm")], { cwd: "../..", stdio: "inherit" });
  writeFileSync("wasm/notices.txt", notices());
  await Promise.all(optimized);
  writeFileSync(BASE64, `export default "${readFileSync("wasm/engine_bg.wasm", "base64")}";\n`);
}

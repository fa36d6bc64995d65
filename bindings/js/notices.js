/** The licence notices of the crates that are compiled into the WebAssembly, as one text. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(72)}\n\n`;

const cargo = (words) => execFileSync("cargo", words.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });

/** Where a crate offers MIT or another licence, MIT is taken. All that it requires beside are kept. */
function textsOf({ name, license, manifest_path }) {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  const offersMit = files.some((file) => /mit/i.test(file));
  const taken = files.filter((file) => !(offersMit && /apache|zlib/i.test(file)));
  if (taken.length === 0) throw new Error(`the crate ${name} (${license}) has no licence file`);
  return taken.map((file) => readFileSync(join(folder, file), "utf8").trim());
}

export function notices() {
  const tree = cargo(`tree --locked --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  const { packages } = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${TARGET}`));
  const own = readFileSync("../../LICENSE-MIT", "utf8").trim();
  const standard = own.replace(/^Copyright.*$/m, "Copyright (c) The Rust Project Contributors");
  const users = new Map([
    [own, ["Fliptile, which may also be used under the Apache License 2.0"]],
    [standard, ["Rust's standard library"]],
  ]);
  for (const crate of packages.filter(({ source }) => source)) {
    const title = `${crate.name} v${crate.version}`;
    if (!linked.has(title)) continue;
    for (const text of textsOf(crate)) users.set(text, [...(users.get(text) ?? []), title]);
  }
  return `${[...users].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`).join(RULE)}\n`;
}

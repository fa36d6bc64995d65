/** Does one job of `run.py` through the npm package. */

import { readFileSync } from "node:fs";
import * as fliptile from "../../bindings/js/node.js";

const { task, request, settings, side, grids, seconds } = JSON.parse(process.argv[2]);
const cut = (list, length) =>
  Array.from({ length: list.length / length }, (_, at) => list.slice(at * length, (at + 1) * length));
const read = (path) => (path ? cut(cut([...readFileSync(path)], side), side) : [null]);
const [boards, [presses], [goal]] = [grids.board, grids.presses, grids.goal].map(read);
const options = { ...settings, ...request, goal, time_limit: null };

async function call() {
  if (task === "generate") return fliptile.generate(options);
  const reports = [];
  for (const board of boards)
    reports.push(await fliptile[task](board, ...(presses ? [presses] : []), options));
  return reports;
}

// The first call starts the WebAssembly.
await fliptile.press("1");
const times = [];
let first;
for (let spent = 0; spent < seconds; spent += times.at(-1)) {
  const start = performance.now();
  const reports = await call();
  times.push((performance.now() - start) / 1000);
  first ??= { status: readFileSync("/proc/self/status", "utf8"), reports };
}
console.log(
  [{ times, status: first.status }, ...first.reports].map((line) => JSON.stringify(line)).join("\n"),
);

/** The package's calls: each starts the WebAssembly if need be, and runs a task against the clock. */

import { isList, run, wasm } from "./calls.js";

/** In seconds, as the program's. */
const TIME_LIMIT = 10;

/** `load` gives the bytes of the WebAssembly, when the first call needs them. */
export function bind(load) {
  let started;
  async function call(task, board, options = {}, more = {}) {
    if (options === null || typeof options !== "object" || isList(options))
      throw new TypeError("options: an object is wanted here");
    started ??= load().then((bytes) => wasm.default({ module_or_path: bytes }));
    await started.catch((error) => {
      // The next call tries again, since the network may be back by then.
      started = undefined;
      throw error;
    });
    const { time_limit, ...keywords } = { ...options, ...more };
    const report = run(task, board, keywords, timer(time_limit));
    // The library has no clock here, and knows only that it was asked to stop.
    return report.stopped === "asked" ? { ...report, stopped: "time_limit" } : report;
  }
  return {
    solve: (board, options) => call("solve", board, options),
    hint: (board, options) => call("hint", board, options),
    check: (board, presses, options) => call("check", board, options, { presses }),
    press: (board, presses, options) => call("press", board, options, { presses }),
    explain: (board, options) => call("explain", board, options),
    analyze: (board, options) => call("analyze", board, options),
    exportModel: (board, options) => call("export", board, options),
    generate: (options) => call("generate", null, options, { seed: options?.seed ?? randomSeed() }),
  };
}

const randomSeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

function timer(seconds = TIME_LIMIT) {
  if (seconds !== null && !(typeof seconds === "number" && seconds >= 0)) {
    throw new RangeError(`time_limit: seconds or null are wanted here, not ${String(seconds)}`);
  }
  const deadline = Date.now() + 1000 * (seconds ?? Infinity);
  return { shouldStop: () => Date.now() >= deadline, report() {} };
}

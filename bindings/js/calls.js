/** Hands a call's arguments to one of the library's tasks as JSON, and its report back. */

import * as wasm from "./wasm/engine.js";

export { wasm };

export function run(task, board, options, watcher) {
  const [text, keywords] = withBoard(board, options);
  const [pairs, grids] = [[], []];
  for (const [keyword, value] of Object.entries(keywords)) {
    const grid = ["board", "goal", "presses"].includes(keyword) && packed(value);
    if (grid) grids.push({ keyword, ...grid });
    else if (value != null) pairs.push([keyword, json(keyword, value)]);
  }
  return reply(() => wasm.run(task, text, JSON.stringify(pairs), grids, watcher));
}

/** Rows of one length as bytes, if they hold nothing else. */
function packed(rows) {
  const columns = Array.isArray(rows) && isList(rows[0]) && rows[0].length;
  if (!columns || rows.findIndex((row) => !isList(row) || row.length !== columns) >= 0) return undefined;
  const bytes = new Uint8Array(rows.length * columns);
  let at = 0;
  for (const row of rows) {
    for (let column = 0; column < columns; column++) {
      const cell = row[column];
      if (typeof cell !== "number" || cell !== (cell & 0xff)) return undefined;
      bytes[at++] = cell;
    }
  }
  return { columns, bytes };
}

/** The WebAssembly returns JSON. It throws a refusal as JSON too, which tells that from a trap. */
export function reply(call) {
  let refusal;
  try {
    return JSON.parse(call());
  } catch (error) {
    if (typeof error !== "string") throw error;
    refusal = JSON.parse(error);
  }
  throw new RangeError(refusal.message, { cause: refusal.cause });
}

export function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** A list is the setting `board`; a text or an object is read as a file would be. */
function withBoard(board, options) {
  if (board == null) return [undefined, options];
  // `solve(level.board, level)` gives the same board twice.
  if (options.board != null && options.board !== board) throw new RangeError("board: it is given twice");
  if (isList(board) || board === options.board) return [undefined, { ...options, board }];
  if (typeof board === "string") return [board, options];
  if (typeof board === "object") return [json("board", board), options];
  throw new TypeError("board: a list, a text or a puzzle is wanted here");
}

/** JSON.stringify alone writes NaN, and a gap in a list, as null, which in a board is a hole. */
function json(keyword, value) {
  return JSON.stringify(value, function (_, item) {
    const isLost =
      ["function", "symbol", "bigint"].includes(typeof item) ||
      (typeof item === "number" && !Number.isFinite(item)) ||
      (item === undefined && Array.isArray(this));
    if (isLost) throw new TypeError(`${keyword}: it cannot hold ${String(item)} (${typeof item})`);
    return ArrayBuffer.isView(item) ? Array.from(item) : item;
  });
}

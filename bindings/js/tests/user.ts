/** A user's file. `web/tests/package.test.ts` checks it against the packed types, and runs it. */

import { analyze, check, explain, generate, hint, press, solve, type Level, type Options } from "fliptile";

const options: Options = { states: 3, two_way: true, time_limit: null };
const board: number[][] = [
  [2, 2],
  [2, 0],
];
const answer = await solve(board, options);
// @ts-expect-error An impossible board has no presses.
void answer.presses;
if (answer.status !== "impossible") {
  const { verdict } = await check(board, answer.presses, options);
  console.log(answer.count.toFixed(1), verdict); // 1.0 best
}

const levels: Level[] = await generate({ size: "3x3", presses: [2, 4], count: 2, seed: 1 });
for (const level of levels.slice(1)) {
  const next = await hint(level);
  if (next.status === "optimal") console.log(level.par, next.remaining); // 4 3
}

for (const level of levels.slice(0, 1)) {
  const lesson = await explain(null, { ...level, from: "left" });
  if (lesson.status !== "impossible") {
    const { solved } = await press(level, lesson.presses);
    console.log(lesson.proved, lesson.steps.length, solved); // true 3 true
  }
}
console.log((await analyze(null, { size: "3x3", histogram: true })).worst_case?.toFixed(1)); // 9.0

const ordered = await solve("11", { only: "lit" });
if (ordered.status !== "impossible" && ordered.moves) {
  const { verdict } = await check("11", ordered.moves, { only: "lit" });
  const { status } = await explain("11", { only: "lit", presses: ordered.moves });
  console.log(ordered.moves[0]?.column, verdict, status); // 1 best feasible
}

// @ts-expect-error There is no such edge.
await explain("11", { from: "middle" }).catch(() => undefined);
// @ts-expect-error A time limit is a number.
await solve(Uint8Array.of(1, 1), { time_limit: "soon" }).catch(() => undefined);

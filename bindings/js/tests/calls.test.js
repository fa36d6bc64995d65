import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze, check, explain, exportModel, generate, hint, press, solve } from "fliptile";

test("a board gives one answer in every form", async () => {
  const best = {
    status: "optimal",
    count: 1,
    lower_bound: 1,
    solutions: "2",
    presses: [[0, 1]],
    proved: true,
  };
  const forms = [
    [[1, 1]],
    [[true, true]],
    [Uint8Array.of(1, 1)],
    "11",
    "1.000000000000000000e+00 1.000000000000000000e+00",
    "board = [[1.0, +1e0]]",
    "board = [[1, 1]]",
    { board: [[1, 1]] },
  ];
  for (const board of forms) assert.deepEqual(await solve(board), best);
  assert.deepEqual(await solve(null, { lit: "1x2", goal: undefined }), best);
});

test("rows of bytes mean what any other rows do", async () => {
  const options = { states: 3, first_state: 1 };
  const rows = (text) => text.split("/").map((row) => [...row].map(Number));
  // Numbers in quotes go the slow way.
  const quoted = (grid) => grid.map((row) => row.map(String));
  const [board, goal, presses] = ["312/123", "221/133", "102/010"].map(rows);
  for (const call of [check, press]) {
    const slow = await call(quoted(board), quoted(presses), { ...options, goal: quoted(goal) });
    assert.deepEqual(await call(board, presses, { ...options, goal }), slow);
  }
  assert.deepEqual((await press([1, 1], [[1, 0]], { edges: [[1, 2]] })).board, [0, 0]);
  await assert.rejects(solve(board, { states: 3 }), /board has 3 at row 1, column 1/);
  await assert.rejects(solve([[1]], { presses: [[1]] }), /presses/);
});

test("an impossible board has an obstruction, and no hint", async () => {
  for (const call of [solve, hint]) {
    assert.deepEqual(await call([[1, 0]]), { status: "impossible", obstruction: [[1, 1]] });
  }
});

test("a search that is out of time is not called optimal", async () => {
  const { status, count, lower_bound, proved, stopped } = await solve(null, { lit: "95x95", time_limit: 0 });
  assert.deepEqual([status, proved, stopped], ["feasible", false, "time_limit"]);
  assert.ok(lower_bound < count);
});

test("check tells the verdicts apart", async () => {
  const verdict = async (board, row) => (await check(board, [row])).verdict;
  assert.equal(await verdict("11", [0, 1]), "best");
  assert.equal(await verdict("11", [1, 0]), "not_smallest");
  assert.equal(await verdict("00", [1, 1]), "not_fewest");
  const { message, ...figures } = await check("11", [[0, 0]]);
  assert.deepEqual(figures, { passed: false, verdict: "not_solved", count: 0, wrong_cells: 2 });
  assert.match(message, /2 cells/);
  assert.equal((await check("00", [[1, 1]], { require: "fewest" })).passed, false);
});

test("a seed gives the same levels, whose solutions pass", async () => {
  const options = { preset: "2000", presses: 7, count: 2, seed: 5 };
  const levels = await generate(options);
  assert.deepEqual(await generate(options), levels);
  assert.equal(levels.length, 2);
  for (const level of levels) assert.equal((await check(level, level.solution)).fewest, 7);
});

test("a count can be proved though the tie is not broken", async () => {
  const { count, proved } = await solve(null, { lit: "39x39", tie_break: false });
  assert.deepEqual([count, proved], [561, true]);
});

test("a level is its own options, and is checked by itself", async () => {
  const [level] = await generate({ preset: "arrow-hard", presses: 4, seed: 2 });
  assert.deepEqual((await solve(null, level)).presses, level.solution);
  assert.deepEqual((await solve(level.board, level)).presses, level.solution);
  assert.equal((await press(level.board, level.solution, level)).solved, true);
  assert.equal((await generate({ ...level, presses: 3 }))[0].par, 3);
  assert.equal((await check(level)).passed, true);
  assert.equal((await check({ ...level, par: 5 })).verdict, "wrong_par");
});

test("the steps of an explanation, pressed in turn, lead through its boards to the goal", async () => {
  const [start, options] = [
    [
      [2, 1, 0],
      [1, 2, 2],
    ],
    { states: 3, goal: "on" },
  ];
  const { steps, count } = await explain(null, { ...options, board: start, from: "left", boards: true });
  const made = Array(6).fill(0);
  for (const step of steps) {
    for (const [button, times] of step.presses) made[button - 1] += times;
    assert.deepEqual((await press(start, made, options)).board, step.board);
  }
  assert.deepEqual(await press(start, made, options), {
    board: [
      [1, 1, 1],
      [1, 1, 1],
    ],
    count,
    solved: true,
  });
});

test("the first rows are listed, whether or not one works", async () => {
  const working = async (board) => {
    const { rows } = (await explain(board, { first_rows: true })).first_rows;
    return rows.filter((row) => row.works).map((row) => `${row.first.join("")} ${row.wins}`);
  };
  assert.deepEqual(await working("11"), ["01 true", "10 false"]);
  assert.deepEqual(await working("10"), []);
});

test("analyze gives the known figures of Lights Out", async () => {
  const { nullity, worst_case, histogram } = await analyze(null, { preset: "classic", histogram: true });
  assert.deepEqual([nullity, worst_case, Number(histogram.at(-1))], [2, 15, 7350]);
});

test("analyze bounds the worst case, with a board that needs the least", async () => {
  const { worst_case_bounds, hardest } = await analyze(null, { size: "14x14", worst_case: true });
  assert.deepEqual([...worst_case_bounds, (await solve(hardest)).count], [123, 123, 123]);
  const timed = await analyze(null, { size: "19x19", worst_case: true, persist: true, time_limit: 0.2 });
  assert.deepEqual([timed.stopped, timed.worst_case], ["time_limit", undefined]);
});

test("a model is exported unless order matters", async () => {
  assert.match((await exportModel("11")).model, /^Minimize\n presses: \+ x_1_1 \+ x_1_2$/m);
  await assert.rejects(exportModel("11", { only: "lit" }), /order matters/);
});

test("bad input is refused by its keyword", async () => {
  const refusals = [
    ["board", solve([[1, NaN]])],
    ["board", solve([[1, undefined]])],
    ["board", solve([[1, 0.5]])],
    ["board", solve([[1, 256]])],
    ["board", solve([[1, 0], [1]])],
    ["board", solve(5)],
    ["stats", solve("11", { stats: 3 })],
    ["wrap", solve("11", { wrap: "maybe" })],
    ["time_limit", solve("11", { time_limit: "soon" })],
    ["presses", check("11/11", [[1, 0, 0, 0]])],
    ["from", explain("11", { from: "middle" })],
    ["histogram", analyze("11", { histogram: "yes" })],
    ["seed", generate({ size: "3x3", seed: -1 })],
  ];
  const rejects = ([keyword, call]) => assert.rejects(call, { message: new RegExp(`^${keyword}: `) });
  await Promise.all(refusals.map(rejects));
  await assert.rejects(solve("XO/OX"), /\{ on: "X" \}/);
});

test("costs choose the cheapest presses, and every report has their cost", async () => {
  const options = { costs: [Uint16Array.of(2, 300)] };
  const { presses, count, cost, lower_bound } = await solve("11", options);
  assert.deepEqual([presses, count, cost, lower_bound], [[[1, 0]], 1, 2, 2]);
  const dear = await check("11", [[0, 1]], options);
  assert.deepEqual([dear.verdict, dear.cost, dear.fewest], ["not_fewest", 300, 2]);
  assert.equal((await press("11", [[1, 1]], options)).cost, 302);
  await assert.rejects(solve("11", { costs: [[1, -1]] }), { message: /^costs: / });
});

test("moves are taken back in every form", async () => {
  const options = { only: "lit" };
  const { moves } = await solve("11/11", options);
  const forms = [moves, moves.map(({ button }) => button), moves.map(({ row, column }) => [row, column])];
  for (const presses of forms) {
    assert.equal((await check("11/11", presses, options)).verdict, "best");
    assert.equal((await press("11/11", presses, options)).solved, true);
    assert.equal((await explain("11/11", { ...options, presses })).steps.length, moves.length);
  }
  const { verdict, refused_move } = await check("11/11", [1, 2], options);
  assert.deepEqual([verdict, refused_move], ["not_allowed", 2]);
});

test("a board that only its stops make impossible has a reason, and no obstruction", async () => {
  const { status, obstruction, reason } = await solve([1], { steps: [[1]], states: 3, stops: true });
  assert.deepEqual([status, obstruction, typeof reason], ["impossible", undefined, "string"]);
});

test("a search that is stopped with no list of moves gives its bound", async () => {
  const error = await solve(null, { lit: "20x20", only: "alternate", time_limit: 0 }).catch((error) => error);
  assert.ok(error instanceof RangeError);
  assert.ok(error.cause.lower_bound > 0 && error.cause.lower_bound <= 224);
});

test("states are read by name, and a level writes them so", async () => {
  const options = { state_names: ["N", "E", "S", "W"] };
  assert.deepEqual(await solve([["W", "W"]], options), await solve("33", { states: 4 }));
  await assert.rejects(solve([[1, 2]], { state_names: ["1", "2", "3"] }), /name or its number/);
  const [level] = await generate({ ...options, size: "2x2", seed: 1 });
  assert.match(level.board.flat().join(""), /^[NESW]{4}$/);
  assert.equal((await check(level)).verdict, "best");
});

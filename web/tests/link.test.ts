/**
 * A link opens the puzzle that it was written for, by this version or by 0.1.0.
 *
 * Each line of `released.tsv` was recorded from 0.1.0, and is never rewritten: a link's query, its
 * board, and the best presses, which show its rules and its goal. From `board=1011` on, the queries are those
 * that it wrote itself. The page's modules run in Node here, since nothing is drawn.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import type { Grid } from "fliptile";
import { withBroken } from "../src/edit.ts";
import * as engine from "../src/engine/engine.ts";
import { linkOf } from "../src/link.ts";
import { ANY, cellsOf, patternOf, type Puzzle, withCells, withPattern } from "../src/puzzle.ts";

const LINES = readFileSync(join(import.meta.dirname, "released.tsv"), "utf8")
  .split("\n")
  .filter(Boolean);

test.beforeAll(async () => {
  const bytes = readFileSync(join(import.meta.dirname, "../../bindings/js/wasm/engine_bg.wasm"));
  await engine.start(await WebAssembly.compile(bytes));
});

/** The board and the best presses, as the record writes them. */
function shown(puzzle: Puzzle): string[] {
  const { kind, rows, buttons } = engine.layout(puzzle);
  const typed = (grid: Grid, isList: boolean) => {
    const words = grid.flat().map((value) => value ?? "_");
    return isList ? words.join(" ") : rows.map(({ length }) => words.splice(0, length).join(" ")).join("/");
  };
  const [report, isList] = [engine.task("solve", puzzle), kind === "dials" || kind === "icosahedron"];
  const presses = report.status === "impossible" ? "impossible" : typed(report.presses, isList || !!buttons);
  return [typed([...cellsOf(puzzle)], isList), presses];
}

test("a released link opens the same puzzle, and is written again", () => {
  expect(LINES.length).toBeGreaterThan(100);
  for (const [query = "", ...recorded] of LINES.map((line) => line.split("\t"))) {
    const { puzzle } = engine.readLink([...new URLSearchParams(query)]);
    expect(shown(puzzle), query).toEqual(recorded);
    const again = engine.readLink(linkOf(puzzle)).puzzle;
    expect(shown(again), `${query}, as the page writes it`).toEqual(recorded);
    // Or a reload would not find the saved game.
    expect(linkOf(again), query).toEqual(linkOf(puzzle));
  }
});

test("a link that the release wrote is written the same today", () => {
  const written = LINES.slice(LINES.findIndex((line) => line.startsWith("board=1011\t")));
  for (const [query = ""] of written.map((line) => line.split("\t"))) {
    const parameters = [...new URLSearchParams(query)];
    expect.soft(linkOf(engine.readLink(parameters).puzzle), query).toEqual(parameters);
  }
});

test("random puzzles, narrow ones above all, are the same after their links", () => {
  // Park and Miller's generator, from a fixed seed.
  let seed = 1;
  const below = (bound: number) => (seed = (seed * 48271) % (2 ** 31 - 1)) % bound;
  const pick = <Item>(...items: Item[]) => items[below(items.length)] as Item;
  const facts = (puzzle: Puzzle) => [
    { ...engine.file(puzzle), goal: patternOf(puzzle) ?? puzzle.goal },
    engine.layout(puzzle),
  ];
  const { presets } = engine.catalog();
  for (let round = 0; round < 2000; round++) {
    const own: engine.Parameters = [
      ["size", `${pick(1, 1, 2, 3, 4, 9)}x${pick(1, 1, 2, 3, 4, 9)}`],
      ["states", pick("2", "2", "3", "10", "12")],
      ["stencil", pick("plus", "plus", "rook", "011")],
      ["wrap", pick("no", "no", "torus", "cylinder")],
    ];
    const switches = ["first-state", "two-way", "neighbours-only"].map(
      (name) => [name, pick("0", "0", "1")] as const,
    );
    const rules: engine.Parameters = below(4) ? own : [["preset", pick(...presets).name]];
    const blank = engine.read([...rules, ...switches]).puzzle;
    const state = () => below(pick(2, Number(blank.states)));
    const cells = cellsOf(blank).map((_, at) => (at > 0 && !blank.preset && !below(12) ? null : state()));
    const pattern = cells.map((cell) => (cell === null ? null : pick(ANY, state(), state(), state())));
    const started = withCells(blank, cells);
    const aimed = below(2) ? started : withPattern(started, pattern);
    const puzzle = withBroken(aimed, (at) => cells[at] !== null && !below(20));
    const link = linkOf(puzzle);
    const again = engine.readLink(link).puzzle;
    expect(JSON.stringify([facts(again), linkOf(again)]), link.join("&")).toBe(
      JSON.stringify([facts(puzzle), link]),
    );
  }
});

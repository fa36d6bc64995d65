/**
 * A link opens the puzzle that it was written for, by this version or by 0.1.0.
 *
 * Each line of `released.tsv` was recorded from 0.1.0, and is never rewritten: a link's query, its
 * board, and the best presses, which show its rules and its goal.
 * The page's modules run in Node here, since nothing is drawn.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import type { Grid } from "fliptile";
import { DEFAULT_VIEW, formatAddress, readAddress } from "../src/address.ts";
import * as edit from "../src/edit.ts";
import * as engine from "../src/engine/engine.ts";
import { bare, cellsOf, gridOf, mostStates, type Puzzle } from "../src/puzzle.ts";
import { Dice, randomPuzzle, startEngine } from "./puzzles.ts";

const LINES = readFileSync(join(import.meta.dirname, "released.tsv"), "utf8")
  .split("\n")
  .filter(Boolean);

test.beforeAll(startEngine);

const linkOf = (puzzle: Puzzle) => engine.write(puzzle).link;
const fileOf = (puzzle: Puzzle) => engine.write(puzzle).file;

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
    const { puzzle } = readAddress(`?${query}`);
    expect(shown(puzzle), query).toEqual(recorded);
    const again = engine.readLink(linkOf(puzzle)).puzzle;
    expect(shown(again), `${query}, as the page writes it`).toEqual(recorded);
    // Or a reload would not find the saved game.
    expect(linkOf(again), query).toEqual(linkOf(puzzle));
  }
});

function* randomPuzzles(count: number): Generator<[Puzzle, Dice]> {
  const [dice, { presets }] = [new Dice(1), engine.catalog()];
  for (let round = 0; round < count; round++)
    yield [randomPuzzle(dice, dice.rarely(4, dice.pick(...presets).name)), dice];
}

test("random puzzles are the same after their files, and after their links in a sentence", () => {
  for (const [puzzle, dice] of randomPuzzles(1500)) {
    const { file, link } = engine.write(puzzle);
    const address = formatAddress(link, DEFAULT_VIEW) + dice.pick("", "", ".", ").", "#top", ",", "!");
    expect(fileOf(readAddress(address).puzzle), address).toBe(file);
    expect(fileOf(engine.read({}, new TextEncoder().encode(file)).puzzle)).toBe(file);
  }
});

test("an edit and its opposite leave a random puzzle as it was", () => {
  let done = 0;
  for (const [puzzle, dice] of randomPuzzles(600)) {
    const grid = gridOf(puzzle);
    if (!grid) continue;
    const place = dice.below(grid.rows * grid.columns);
    const pairs: ((draft: edit.Draft) => edit.Draft)[][] = [
      [(draft) => edit.withGrid(draft, { rows: 2, columns: 2 }), (draft) => edit.withGrid(draft, grid)],
      [(draft) => edit.withGrid(draft, { stencil: "lines" }), (draft) => edit.withGrid(draft, grid)],
      [(draft) => edit.withHoleToggled(draft, place), (draft) => edit.withHoleToggled(draft, place)],
      [
        (draft) => edit.withRules(draft, { costs: undefined }),
        (draft) => edit.withRules(draft, { costs: puzzle.costs }),
      ],
    ];
    if (!Array.isArray(puzzle.states))
      pairs.push([
        (draft) => edit.withStates(draft, 2),
        (draft) => edit.withStates(draft, mostStates(puzzle)),
      ]);
    for (const [at, pair] of pairs.entries()) {
      // As on the page, each is written by the library, which may refuse it.
      const written = (draft: edit.Draft) => ({ ...draft, puzzle: engine.write(draft.puzzle).puzzle });
      const after = engine.attempt(() => pair.reduce((draft, change) => written(change(draft)), { puzzle }));
      if (after instanceof engine.Refusal) continue;
      expect(fileOf(after.puzzle), `pair ${at}`).toBe(fileOf(bare(puzzle)));
      done++;
    }
  }
  expect(done).toBeGreaterThan(1000);
});

/** `history-1.txt` is a saved history as version 0.1.0 stores it, and is never rewritten. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./site.ts";

const SAVED = readFileSync(join(import.meta.dirname, "history-1.txt"), "utf8");
const PRESENT = "?board=1001/0110/0110/1001&broken=2,1/3,4&mode=play";

test.beforeEach(async ({ context }) => {
  await context.addInitScript((saved) => {
    // Only before the first page: later ones find what the page itself has stored.
    if (location.protocol !== "http:" || localStorage.getItem("seeded")) return;
    localStorage.setItem("seeded", "yes");
    localStorage.setItem("fliptile.history", saved);
  }, SAVED);
});

test("a game that the first release saved goes on, with its hint counted", async ({ site }) => {
  await site.open(PRESENT);
  await expect(site.headline).toHaveText("1 move, par 4");
  expect(await site.board()).toBe("0111/0010/0110/1001");
  for (const place of [2, 13, 14]) await site.cells.nth(place).click();
  await expect(site.headline).toHaveText("Solved in 4 moves");
  await expect(site.detail).toContainText("1 hint");
});

test("its moves can be redone, and undone back to an earlier puzzle", async ({ site }) => {
  await site.open(PRESENT);
  await site.click("Redo");
  expect(await site.board()).toBe("0000/0000/0110/1001");
  await site.click("Undo");
  await site.click("Undo");
  expect(await site.board()).toBe("1001/0110/0110/1001");
  await site.click("Undo");
  await expect(site.headline).toHaveText("1 move, par 2");
  expect(await site.board()).toBe("0111");
});

test("the link of an earlier game, on a board of one row, takes it up", async ({ site }) => {
  await site.open("?board=1011&mode=play");
  await expect(site.headline).toHaveText("1 move, par 2");
  expect(await site.board()).toBe("0111");
});

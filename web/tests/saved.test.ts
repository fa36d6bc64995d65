/** The files `history-1*.txt` are saved histories as version 0.1.0 stores them, and are never rewritten. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Site, test } from "./site.ts";

const stored = (name: string) => readFileSync(join(import.meta.dirname, name), "utf8");
const [SAVED, OTHER_RULES] = [stored("history-1.txt"), stored("history-1-rules.txt")];
const PRESENT = "?board=1001/0110/0110/1001&broken=2,1/3,4&mode=play";

async function seed(site: Site, history: string): Promise<void> {
  await site.page.context().addInitScript((saved) => {
    // Only before the first page: later ones find what the page itself has stored.
    if (location.protocol !== "http:" || localStorage.getItem("seeded")) return;
    localStorage.setItem("seeded", "yes");
    localStorage.setItem("fliptile.history", saved);
  }, history);
}

test("a game that the first release saved goes on, with its hint counted", async ({ site }) => {
  await seed(site, SAVED);
  await site.open(PRESENT);
  await expect(site.headline).toHaveText("1 move, par 4");
  expect(await site.board()).toBe("0111/0010/0110/1001");
  for (const place of [2, 13, 14]) await site.cells.nth(place).click();
  await expect(site.headline).toHaveText("Solved in 4 moves");
  await expect(site.detail).toContainText("1 hint");
});

test("its moves can be redone and undone, and Solve goes on back to an earlier puzzle", async ({ site }) => {
  await seed(site, SAVED);
  await site.open(PRESENT);
  await site.click("Redo");
  expect(await site.board()).toBe("0000/0000/0110/1001");
  await site.click("Undo");
  await site.click("Undo");
  expect(await site.board()).toBe("1001/0110/0110/1001");
  await expect(site.button("Undo")).toBeDisabled();
  await site.choose("Solve");
  // The first takes back the visit, which brought the level's position along.
  for (let step = 0; step < 3; step++) await site.click("Undo");
  expect(await site.board()).toBe("0111");
});

test("the link of an earlier game, on a board of one row, takes it up", async ({ site }) => {
  await seed(site, SAVED);
  await site.open("?board=1011&mode=play");
  await expect(site.headline).toHaveText("1 move, par 2");
  expect(await site.board()).toBe("0111");
});

/** The links that the release wrote for the games of `OTHER_RULES`, and what it showed. */
const LEFT_AT = {
  "?board=3x3:d074191345d1644c17058,ff8&broken=1,2&mode=play": ["1 move, par 5", "001/011/111"],
  "?board=0110/01110/001100/0000000/000000/00000/0000&preset=arrow-expert&two-way&broken=1,1&mode=play": [
    "1 move, par 1",
    "0110/02210/012200/0011000/000000/00000/0000",
  ],
  "?board=123/312&states=3&first-state=1&two-way&goal=333/333&mode=play": ["1 move, par 4", "233/112"],
  "?board=123/312&states=3&first-state=1&two-way&goal=3&mode=play": ["1 move, par 4", "233/112"],
  "?board=1001/0110/0110/1001&mode=chase": ["Step 2 of 4: row 2", "0001/1010/1110/1001"],
};

test("games under other rules go on where they were left, also once they are saved again", async ({
  site,
}) => {
  await seed(site, OTHER_RULES);
  for (const [link, shown] of Object.entries(LEFT_AT)) {
    await site.open(link);
    expect([await site.headline.innerText(), await site.board()], link).toEqual(shown);
  }
});

test("what no link holds is kept: a broken button's steps, and a row that was cut off", async ({ site }) => {
  await seed(site, OTHER_RULES);
  await site.open(
    '?board={"version":2,"states":4,"board":[1,3,2],"goal":"off","buttons":[[1,2],[],[3]],"broken":[2]}',
  );
  await site.choose("Broken");
  await site.click("button 2, broken");
  await expect(site.headline).toHaveText("5 presses, the fewest possible");
  await site.open("?board=101/010");
  await site.type("Rows", "3");
  expect(await site.board()).toBe("101/010/011");
});

test("a game that cannot be read takes no other with it, and is not thrown away", async ({ site }) => {
  const damaged = SAVED.replace(String.raw`\"1011\"`, String.raw`\"1x/y\"`);
  await seed(site, damaged);
  await site.open(PRESENT);
  await expect(site.headline).toHaveText("1 move, par 4");
  await site.click("Saved games…");
  await site.page.getByRole("button", { name: "par 7" }).click();
  await expect(site.headline).toHaveText("1 move, par 7");
  expect(await site.page.evaluate(() => localStorage.getItem("fliptile.history.unread"))).toBe(damaged);
});

test("the plain address takes up the release's game, and the old history goes once all are stored", async ({
  site,
}) => {
  await seed(site, SAVED);
  await site.open();
  await expect(site.headline).toHaveText("1 move, par 4");
  await site.click("Saved games…");
  await expect(site.page.locator("#saved-list small:visible")).toContainText([
    "1 move · par 4",
    "1 move · par 2",
    "1 move · par 7",
  ]);
  const entries = await site.page.evaluate(() => Object.keys(localStorage));
  expect(entries.filter((entry) => entry.startsWith("fliptile.history"))).toEqual([]);
});

test("a tab of the release that is reloaded later keeps its own moves, and loses no others", async ({
  site,
}) => {
  await seed(site, SAVED);
  await site.open(PRESENT);
  await site.cell(1, 1).click();
  await site.page.evaluate((own) => {
    sessionStorage.setItem("fliptile.history", own);
  }, SAVED);
  await site.reload();
  await expect(site.headline).toHaveText("1 move, par 4");
  await site.click("Undo");
  await expect(site.headline).toHaveText("2 moves, par 4");
});

test("while there is no room for its games, the old history stays", async ({ site }) => {
  await seed(site, SAVED);
  await site.page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await site.open(PRESENT);
  await expect(site.headline).toHaveText("1 move, par 4");
  expect(await site.page.evaluate(() => localStorage.getItem("fliptile.history"))).toBe(SAVED);
});

/** End stops, lit-only and toggle; costs; and named states. */

import { example, expect, type Site, test } from "./site.ts";

/** Taps the one ring for each move that the answer has, and checks its number. */
async function follow(site: Site): Promise<void> {
  const ring = site.page.locator('#stage [data-mark="press"]');
  const count = parseInt(await site.headline.innerText());
  await expect(site.page.locator("#moves li")).toHaveCount(count);
  for (let move = 1; move <= count; move++) {
    await expect(ring).toHaveAccessibleName(new RegExp(`once, move ${move}\\b`));
    await ring.click();
  }
  await expect(site.headline).toHaveText("Solved");
}

test("lit-only moves are numbered and followed in order, and an unlit cell refuses", async ({ site }) => {
  await site.open("?board=0110/0110&only=lit");
  await expect(site.headline).toHaveText("8 presses, the fewest possible");
  await expect(site.cell(1, 2)).toHaveAccessibleName(/move 1 and 3$/);
  await site.cell(1, 1).click();
  await expect(site.detail).toHaveText("That is not allowed: its cell is off.");
  await follow(site);
});

test("end stops are followed both ways, and a move past one is refused by name", async ({ site }) => {
  await site.open();
  await site.openFile("plates.toml", example("plates.toml"));
  await expect(site.headline).toHaveText("17 presses, the fewest possible");
  await site.page.getByRole("button", { name: "slide second" }).click();
  await expect(site.detail).toHaveText("That is not allowed: it would take first past 7.");
  await follow(site);
});

test("in the toggle game, the answer after one stray move starts on an unlit cell", async ({ site }) => {
  await site.open("?preset=deluxe-toggle&mode=play");
  await expect(site.headline).toHaveText("0 moves, par 5");
  await site.choose("Solve");
  await site.page.locator("#board [data-lit]:not([data-mark])").first().click();
  await site.settle();
  const ring = site.page.locator('#board [data-mark="press"]');
  await expect(ring).toHaveAccessibleName(/, off, press once, move 2/);
  for (let left = parseInt(await site.headline.innerText()); left > 0; left--) await ring.click();
  await expect(site.headline).toHaveText("Solved");
});

test("a dead end is told apart from an impossible start, and Chase goes move by move", async ({ site }) => {
  await site.open(
    '?board={"states":3,"stops":true,"board":[0,0],"goal":[2,2],"buttons":[[1,2],[1]]}&mode=chase',
  );
  await expect(site.headline).toHaveText("Step 1 of 2");
  await site.choose("Play");
  await site.click("button 2");
  await site.click("Hint");
  await expect(site.headline).toHaveText("No way on from here");
});

test("the rules are set by their controls", async ({ site }) => {
  await site.open("?lit=2x2");
  await site.unfoldRules();
  await site.select("A button works", "unlit");
  await site.page.getByLabel("Cells stop").check();
  expect(site.query).toBe("?lit=2x2&only=unlit&stops");
  await site.page.getByLabel("Presses have costs").click();
  await expect(site.page.locator("#settings-problem")).toContainText(
    "“Presses have costs” cannot be given where order matters",
  );
  await expect(site.page.getByLabel("Presses have costs")).not.toBeChecked();
});

test("costs are tapped in or pasted, and the answer and the par go by them", async ({ site }) => {
  await site.open("?board=11");
  await site.unfoldRules();
  await site.page.getByLabel("Presses have costs").check();
  await site.page.locator("#cost").fill("9");
  await site.cell(1, 2).click();
  await expect(site.headline).toHaveText("1 press, cost 1, the cheapest");
  expect([site.query, await site.presses()]).toEqual(["?lit=1x2&costs=1,9", "10"]);
  await site.button("Paste…").click();
  await site.page.getByLabel("Rows of cells").fill("7 3");
  await site.select("Read as", "costs");
  await site.click("Use this board");
  await site.choose("Play");
  await expect(site.headline).toHaveText("0 moves, cost 0, par 3");
  await site.cell(1, 1).click();
  await expect(site.detail).toContainText("4 over par");
});

test("states go by their names on the board, in the goal and in a paste", async ({ site }) => {
  await site.open("?board=01/10");
  await site.unfoldRules();
  await site.type("State names", "N E S W");
  await site.page.locator("#goal").selectOption({ label: "All S" });
  await site.paste("nw\nse");
  expect(site.query).toBe("?board=NW/SE&state-names=N,E,S,W&goal=S");
  await expect(site.cell(1, 2)).toHaveAccessibleName(/state W/);
  await expect(site.page.locator("#rules")).toContainText("Goal: all show S");
});

test("a move that goes backward says so on its button, and toggling says what is due", async ({ site }) => {
  await site.open('?board={"board":[2],"states":3,"buttons":[[1]],"two_way":true,"stops":true}');
  await expect(site.page.getByRole("button", { name: "move 1 backward and 2 backward" })).toHaveAttribute(
    "data-text",
    "1↺,2↺",
  );
  await site.open("?board=110/100&only=alternate&mode=play");
  await expect(site.detail).toContainText("The next must be lit.");
  await site.cell(1, 2).click();
  await expect(site.detail).toContainText("The next must be unlit.");
});

test("an edit half way through the toggle game keeps whose turn it is", async ({ site }) => {
  await site.open("?board=101/010/101&only=alternate");
  await site.cell(1, 1).click();
  await expect(site.headline).toHaveText(/^8 presses/);
  await site.choose("Set cells");
  await site.cell(1, 2).click();
  await expect(site.headline).toHaveText("4 presses, the fewest possible");
  expect(site.query).toBe("?board=001/110/101&only=alternate-unlit");

  await site.open("?board=110/100&only=alternate");
  await follow(site);
  await site.choose("Set cells");
  await site.cell(1, 1).click();
  await expect.poll(() => site.query).toBe("?board=100/000&only=alternate");
});

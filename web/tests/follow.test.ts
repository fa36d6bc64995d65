/** Doing what the page says works. */

import { expect, test } from "./site.ts";

const SAMPLE = "?board=1001/0110/0110/1001";

test("after a link or a paste, a tap on a ring presses it", async ({ site }) => {
  await site.open(SAMPLE);
  await expect(site.detail).toContainText("Press the ringed cells, in any order.");
  await site.tapRings();
  await expect(site.headline).toHaveText("Solved");
  await site.click("Clear");
  await site.paste("111/111/111");
  await site.tapRings();
  await expect(site.headline).toHaveText("Solved");
});

test("after a board is tapped in, one button leads on to following", async ({ site }) => {
  await site.open("?size=2x3");
  for (const place of [0, 1, 3]) await site.cells.nth(place).click();
  await expect(site.detail).toContainText("In your game, press the ringed cells");
  await site.click("Follow the presses");
  await site.tapRings();
  await expect(site.headline).toHaveText("Solved");
  expect(site.query).toBe("?board=110/100");
});

test("a visit to Solve cannot wreck a level, and counts as help", async ({ site }) => {
  await site.open(`${SAMPLE}&mode=play`);
  await site.cell(2, 1).click();
  await site.choose("Solve");
  await site.tapRings();
  await site.choose("Play");
  await expect(site.headline).toHaveText("1 move, par 4");
  await site.choose("Solve");
  await site.click("Clear");
  await site.choose("Play");
  await site.click("Back to the level");
  for (const place of [7, 8, 11]) await site.cells.nth(place).click();
  await expect(site.detail).toHaveText("Right on par, with a look at the answer.");
});

test("Light all, Clear and Paste act on the goal while that is drawn", async ({ site }) => {
  await site.open("?board=10/00&goal=00/01");
  await site.choose("Goal");
  await site.click("Light all");
  expect(site.query).toBe("?board=10/00&goal=11/11");
  await site.click("Clear");
  expect(site.query).toBe("?board=10/00&goal=00/00");
  await site.paste("01\n11");
  expect(site.query).toBe("?board=10/00&goal=01/11");
});

test("taps work the chase, and a stray one is explained", async ({ site }) => {
  await site.open(`${SAMPLE}&mode=chase`);
  await site.click("Next");
  await site.cell(1, 1).click();
  await expect(site.detail).toHaveText("That is not in this step. Press column 1 and column 4.");
  await site.tapRings();
  await expect(site.headline).toHaveText("Step 3 of 4: row 3");
});

test("Solve answers the position of a game in progress", async ({ site }) => {
  await site.open(`${SAMPLE}&mode=play`);
  await site.cell(2, 1).click();
  await site.choose("Solve");
  expect(await site.presses()).toBe("0000/0001/1001/0000");
});

test("after a change of game a tap sets cells again", async ({ site }) => {
  await site.open(SAMPLE);
  await site.choose("Press");
  await site.select("Game", "classic");
  await expect(site.page.getByRole("radio", { name: "Set cells" })).toBeChecked();
});

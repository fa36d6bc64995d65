/** Doing what the page says works. */

import { expect, test } from "./site.ts";

const SAMPLE = "?board=1001/0110/0110/1001";

test("the page says to press only what a tap presses", async ({ site }) => {
  await site.open(SAMPLE);
  await expect(site.detail).toContainText(
    "In your game, press the ringed cells; to try it here, choose Press.",
  );
  await site.choose("Press");
  await expect(site.detail).toContainText("Press the ringed cells, in any order.");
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

/** The player's work is never lost. */

import { expect, test } from "./site.ts";

const SAMPLE = "?board=1001/0110/0110/1001";

test("moves and hints outlive a reload, another mode and Back", async ({ site }) => {
  await site.open(`${SAMPLE}&mode=play`);
  await site.click("Hint");
  await site.tapRings();
  await site.reload();
  await site.choose("Solve");
  await expect(site.headline).toHaveText("3 presses, the fewest possible");
  expect(site.query).toBe(`${SAMPLE}&par=4`);
  await site.page.goBack();
  await expect(site.headline).toHaveText("1 move, par 4");
  await site.click("Undo");
  await site.click("Redo");
  for (const place of [7, 8, 11]) await site.cells.nth(place).click();
  await expect(site.detail).toHaveText("Right on par, with 1 hint and a look at the answer.");
});

test("a setting and its opposite lose no cells", async ({ site }) => {
  await site.open("?lit=5x5");
  await site.type("Rows", "4");
  await site.type("Rows", "5");
  await site.choose("Holes");
  await site.cell(1, 1).dblclick();
  await site.select("Game", "classic");
  expect(site.query).toBe("?lit=5x5");
});

test("following the presses leaves the board that was entered", async ({ site }) => {
  await site.open(SAMPLE);
  await site.choose("Press");
  await site.tapRings();
  await site.reload();
  expect(site.query).toBe(SAMPLE);
  await site.click("Back to the start");
  expect(await site.board()).toBe("1001/0110/0110/1001");
});

test("a drawn goal comes back after another goal", async ({ site }) => {
  await site.open("?board=10/00&goal=00/01");
  await site.select("Goal", "on");
  await site.reload();
  await site.select("Goal", "pattern");
  expect(site.query).toBe("?board=10/00&goal=00/01");
});

test("arrowing through Play to Chase deals no level", async ({ site }) => {
  await site.open("?size=3x3");
  await site.page.getByRole("radio", { name: "Solve" }).focus();
  for (const headline of ["No level yet", "Nothing to chase"]) {
    await site.page.keyboard.press("ArrowRight");
    await expect(site.headline).toHaveText(headline);
  }
  expect(site.query).toBe("?size=3x3&mode=chase");
});

test("a reload keeps the tool and the chase's step", async ({ site }) => {
  await site.open(SAMPLE);
  await site.choose("Holes");
  await site.reload();
  await expect(site.page.getByRole("radio", { name: "Holes" })).toBeChecked();
  await site.choose("Chase");
  await site.click("Next");
  await site.reload();
  await expect(site.headline).toHaveText("Step 2 of 4: row 2");
});

import { afterPresses, fewestPresses, sum } from "./plus.ts";
import { expect, test } from "./site.ts";

const SAMPLE = "1001/0110/0110/1001";

test("tapping in the Fliptile sample shows its 4 presses", async ({ site }) => {
  await site.open();
  await expect(site.headline).toHaveText("Tap in your board");
  await site.type("Rows", "4");
  await site.type("Columns", "4");
  for (const place of [0, 3, 5, 6, 9, 10, 12, 15]) await site.cells.nth(place).click();
  await site.settle();
  await expect(site.headline).toHaveText("4 presses, the fewest possible");
  expect(await site.presses()).toBe("0000/1001/1001/0000");
  expect(site.query).toBe(`?board=${SAMPLE}`);
});

test("pressing the rings plays the answer through", async ({ site }) => {
  await site.open(`?board=${SAMPLE}`);
  await site.choose("Press");
  await site.cell(2, 1).click();
  await expect(site.headline).toHaveText("3 presses, the fewest possible");
  await site.tapRings();
  await expect(site.headline).toHaveText("Solved");
});

test("an impossible board shows an obstruction that holds", async ({ site }) => {
  await site.open("?board=01000/00100/11000/00100/01110");
  await expect(site.headline).toHaveText("This board cannot be solved");
  await expect(site.detail).toContainText("even number");
  const { states, weights, presses } = await site.read();
  expect(sum(presses)).toBe(0);
  // The plus is symmetric, so no press changes the marked cells' parity if pressing them changes nothing.
  expect(afterPresses(states, weights)).toEqual(states);
  expect(weights.flat().filter((weight, place) => weight && states.flat()[place]).length % 2).toBe(1);
  await expect(site.page.locator('#board [data-mark="obstruction"]')).toHaveCount(sum(weights));
});

test("the all-lit 39 x 39 takes 561 presses", async ({ site }) => {
  await site.open("?lit=39x39");
  await expect(site.headline).toHaveText("561 presses, the fewest possible");
  const { states, presses } = await site.read();
  expect([sum(states), sum(presses), sum(afterPresses(states, presses))]).toEqual([39 * 39, 561, 0]);
});

test("holes and states can be tapped in", async ({ site }) => {
  await site.open("?size=3x3");
  await site.type("States", "3");
  await site.choose("Holes");
  await site.cell(1, 3).click();
  await site.choose("Set cells");
  for (const place of [0, 0, 2, 4]) await site.cells.nth(place).click();
  await site.settle();
  expect(site.query).toBe("?board=20_/010/000&states=3");
  const fewest = fewestPresses((await site.read()).states, 3);
  await expect(site.headline).toHaveText(
    fewest < Infinity ? `${fewest} presses, the fewest possible` : /cannot/,
  );
});

test("the stencil and wrapping change what a press reaches", async ({ site }) => {
  await site.open("?size=3x4");
  await site.choose("Press");
  const corner = async () => {
    await site.cell(1, 1).click();
    const board = await site.board();
    await site.cell(1, 1).click();
    return board;
  };
  await site.select("A press reaches", "rook");
  expect(await corner()).toBe("1111/1000/1000");
  await site.select("A press reaches", "drawn");
  await site.type("Pattern, with", "110");
  expect(await corner()).toBe("1000/0000/0000");
  await site.page.getByLabel("Wrap").check();
  expect(await corner()).toBe("1001/0000/0000");
  expect(site.query).toBe("?size=3x4&stencil=110&wrap");
});

test("a setting that is refused says why and changes nothing", async ({ site }) => {
  await site.open(`?board=${SAMPLE}`);
  const problem = site.page.locator("#settings-problem");
  await site.type("Rows", "5000");
  await expect(problem).toContainText("1 to 100 rows");
  expect(site.query).toBe(`?board=${SAMPLE}`);
  await site.select("A press reaches", "drawn");
  await site.type("Pattern, with", "11/11");
  await expect(problem).toContainText("no centre position");
  expect(await site.board()).toBe(SAMPLE);
});

test("a goal can be drawn", async ({ site }) => {
  await site.open("?size=3x3");
  await site.select("Goal", "pattern");
  await site.choose("Goal");
  for (const place of [0, 1, 3]) await site.cells.nth(place).click();
  await site.choose("Set cells");
  expect(await site.presses()).toBe("100/000/000");
  expect(site.query).toBe("?size=3x3&goal=110/100/000");
});

test("every preset is solved, and its address opens it again", async ({ site }) => {
  await site.open();
  const options = site.page.locator("#preset option");
  const names = await options.evaluateAll((all) => all.map((option) => option.getAttribute("value") ?? ""));
  expect(names).toEqual(expect.arrayContaining(["classic", "cube", "orbix", "arrow-expert"]));
  // A random board of the others may take a long search.
  for (const name of names.filter((one) => !/lit|toggle|alien/.test(one))) {
    await site.select("Game", name);
    await site.click("Random");
    await expect(site.page.locator("#preset")).toHaveValue(name);
    await expect(site.headline).toHaveText(/^\d+ press(es)?, the fewest possible$|Tap in/);
    const [headline, board] = [await site.headline.innerText(), await site.board()];
    const link = site.query;
    await site.forget();
    await site.open(link);
    await expect(site.page.locator("#preset")).toHaveValue(name);
    expect([await site.headline.innerText(), await site.board()]).toEqual([headline, board]);
  }
});

test("the cube and the hexagon have their shapes", async ({ site }) => {
  const lengths = async () => (await site.read()).states.map((row) => row.length);
  await site.open("?preset=cube");
  await site.click("Light all");
  expect(await lengths()).toEqual([3, 3, 3, 12, 12, 12, 3, 3, 3]);
  await expect(site.headline).toHaveText("14 presses, the fewest possible");
  await site.select("Game", "arrow-hard");
  expect(await lengths()).toEqual([4, 5, 6, 7, 6, 5, 4]);
  await site.choose("Press");
  await site.cell(4, 4).click();
  expect(await site.board()).toBe("0000/00000/001100/0011100/001100/00000/0000");
});

test("a random board can be solved, and Back restores the one before", async ({ site }) => {
  await site.open(`?board=${SAMPLE}`);
  await site.type("Rows", "9");
  await site.type("Columns", "9");
  const before = await site.board();
  await site.click("Random");
  const { states, presses } = await site.read();
  expect(await site.board()).not.toBe(before);
  expect(sum(afterPresses(states, presses))).toBe(0);
  await site.page.goBack();
  await expect.poll(() => site.board()).toBe(before);
});

import { fewestPresses, sum } from "./plus.ts";
import { expect, test } from "./site.ts";

test("a level played on hints ends on par", async ({ site }) => {
  await site.open();
  await site.choose("Play");
  await site.type("Par", "9");
  await site.click("New level");
  for (let move = 0; move < 9; move++) {
    await expect(site.headline).toHaveText(new RegExp(`^${move} moves?, par 9$`));
    expect(sum((await site.read()).presses)).toBe(0);
    await site.click("Hint");
    expect(sum((await site.read()).presses)).toBe(1);
    await expect(site.detail).toContainText(`takes ${9 - move} press`);
    await site.tapRings();
  }
  await expect(site.headline).toHaveText("Solved in 9 moves");
  await expect(site.detail).toHaveText("Right on par, with 9 hints.");
  expect(sum((await site.read()).states)).toBe(0);
});

test("a new level has the par that was asked for, and its link opens it", async ({ site }) => {
  await site.open("?size=4x4&mode=play");
  await site.type("Par", "7");
  await site.click("New level");
  expect(fewestPresses((await site.read()).states)).toBe(7);
  const board = await site.board();
  await site.cell(1, 1).click();
  const link = site.query;
  expect(link).toContain("&par=7");
  await site.forget();
  await site.open(link);
  expect(await site.board()).toBe(board);
  await expect(site.headline).toHaveText("0 moves, par 7");
});

test("undo and restart take moves back, with three states too", async ({ site }) => {
  await site.open("?board=220/200/000&states=3&mode=play");
  await expect(site.button("Undo")).toBeDisabled();
  await site.cell(3, 3).click();
  await site.cell(2, 2).click();
  await site.click("Undo");
  await expect(site.headline).toHaveText("1 move, par 1");
  expect(await site.board()).toBe("220/201/011");
  await site.click("Restart");
  expect(await site.board()).toBe("220/200/000");
  for (const place of [8, 8, 8, 0]) await site.cells.nth(place).click();
  await expect(site.detail).toHaveText("3 over par, with no hints.");
});

test("a par that no board has is refused, and the level goes on", async ({ site }) => {
  await site.open("?board=1001/0110/0110/1001&mode=play");
  await site.type("Par", "8");
  await site.click("New level");
  await expect(site.notice).toContainText("par 8");
  await site.cell(2, 1).click();
  await expect(site.headline).toHaveText("1 move, par 4");
});

test("an impossible board is not offered as a level", async ({ site }) => {
  await site.open("?board=10&mode=play");
  await expect(site.headline).toHaveText("This board cannot be solved");
  await expect(site.button("Hint")).toBeDisabled();
});

test("choosing another game deals a level of it", async ({ site }) => {
  await site.open("?mode=play");
  await site.select("Game", "arrow-hard");
  await expect(site.cells).toHaveCount(37);
  await expect(site.headline).toHaveText("0 moves, par 6");
});

test("every change of the rules deals a level that can be solved", async ({ site }) => {
  await site.open("?mode=play");
  await site.unfoldRules();
  const changes = [
    () => site.select("Game", "2000"),
    () => site.page.getByLabel("Wrap").check(),
    () => site.type("Rows", "4"),
    () => site.select("A press reaches", "lines"),
    () => site.type("States", "2"),
    () => site.select("Goal", "on"),
    () => site.select("Game", "deluxe-lit"),
    () => site.select("Game", "orbix"),
  ];
  for (const change of changes) {
    await change();
    await site.settle();
    await expect(site.headline).toHaveText(/^0 moves, par [1-9]/);
    await site.click("Hint");
    await expect(site.detail).toContainText(
      `takes ${/par (\d+)/.exec(await site.headline.innerText())?.[1] ?? ""} press`,
    );
  }
});

test("a par that a link states wrongly is not believed", async ({ site }) => {
  await site.open("?board=1001/0110/0110/1001&par=3&mode=play");
  await expect(site.headline).toHaveText("0 moves, par 4");
  await expect(site.detail).toContainText("The par of 3 that it states is wrong.");
});

test("rules under which no press leads to the goal say so", async ({ site }) => {
  await site.open("?size=3x3&stops&mode=play");
  await expect(site.headline).toHaveText("No level was found");
  await site.select("Goal", "on");
  await expect(site.headline).toHaveText(/^0 moves, par/);
});

import { afterPresses, sum } from "./plus.ts";
import { expect, test } from "./site.ts";

const EDGES = { top: "row 1", bottom: "row 4", left: "column 1", right: "column 6" };

for (const [edge, firstLine] of Object.entries(EDGES)) {
  test(`the chase from the ${edge} clears the board a line at a time`, async ({ site }) => {
    await site.open("?board=110100/001011/100000/011101");
    const best = (await site.read()).presses;
    await site.choose("Chase");
    await site.select("Start from", edge);
    const lines = firstLine.startsWith("row") ? 4 : 6;
    await expect(site.headline).toHaveText(`Step 1 of ${lines}: ${firstLine}`);
    let pressed = 0;
    for (let line = 0; line < lines; line++) {
      const { states, presses } = await site.read();
      await site.click("Next");
      expect((await site.read()).states).toEqual(afterPresses(states, presses));
      pressed += sum(presses);
    }
    expect([sum((await site.read()).states), pressed]).toEqual([0, sum(best)]);
    await expect(site.headline).toHaveText(`Solved in ${pressed} presses`);
    await expect(site.button("Next")).toBeFocused();
  });
}

test("a link opens the chase, which says what to press and can go back", async ({ site }) => {
  await site.open("?board=1001/0110/0110/1001&mode=chase&from=bottom");
  await site.click("Next");
  await expect(site.detail).toContainText("Press column 1 and column 4.");
  expect(await site.presses()).toBe("0000/0000/1001/0000");
  await site.click("Back");
  await expect(site.headline).toHaveText("Step 1 of 4: row 4");
});

test("rules that cannot be chased go cell by cell", async ({ site }) => {
  await site.open("?board=1101/1000/0000/1000&wrap&mode=chase");
  await expect(site.detail).toContainText("Press row 1, column 1. These rules cannot be chased");
  await site.click("Next");
  await expect(site.headline).toHaveText("Solved in 1 press");
});

test("the lesson shows the trial, what it leaves, and how that picks the first row", async ({ site }) => {
  await site.open("?lit=5x5&mode=chase");
  const lesson = site.page.getByRole("region", { name: "Why the chase works" });
  const grid = (name: string, attribute: string) =>
    lesson
      .getByRole("img", { name })
      .locator(".row")
      .evaluateAll(
        (rows, key) => rows.map((row) => [...row.children].map((cell) => Number(cell.hasAttribute(key)))),
        attribute,
      );
  const [trial, left] = [
    await grid("The presses of the trial", "data-mark"),
    await grid("What the trial leaves", "data-lit"),
  ];
  expect(left).toEqual(afterPresses((await site.read()).states, trial));
  expect([trial[0], sum(left.slice(0, 4)), left[4]]).toEqual([[0, 0, 0, 0, 0], 0, [1, 0, 0, 0, 1]]);
  await expect(lesson.locator("tbody [data-chosen] th")).toHaveText(["column 4", "column 5"]);
  await expect(lesson).toContainText("So pressing columns 4, 5 flips just the cells that are wrong.");
});

test("an impossible puzzle of dials is explained by name", async ({ site }) => {
  await site.open('?board={"states":4,"cell_names":["left","middle"],"board":[1,3],"steps":[[1,2],[1,0]]}');
  await expect(site.detail).toHaveText("middle moves only in steps of 2, so from 3 it never reaches 0.");
  await expect(site.cells.last()).toHaveAccessibleName("middle, state 3, marked");
});

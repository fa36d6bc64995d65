import axe from "axe-core";
import { expect, test } from "./site.ts";

test("the board is one tab stop, and arrows and Space work it", async ({ site }) => {
  await site.open("?size=3x3");
  const { keyboard } = site.page;
  await site.button("Copy link").focus();
  await keyboard.press("Tab");
  await expect(site.cell(1, 1)).toBeFocused();
  for (const key of [
    "Control+End",
    "Space",
    "ArrowRight",
    "ArrowUp",
    "Enter",
    "ArrowDown",
    "Home",
    "ArrowRight",
    "Space",
  ]) {
    await keyboard.press(key);
  }
  await site.settle();
  await expect(site.cell(3, 2)).toBeFocused();
  await expect(site.cell(3, 3)).toHaveAccessibleName("row 3, column 3, lit, press once");
  await expect(site.cell(1, 1)).toHaveAccessibleName("row 1, column 1, off");
  await expect(site.page.getByRole("status")).toContainText("1 press, the fewest possible");
  await keyboard.press("Tab");
  await expect(site.button("Follow the presses")).toBeFocused();
  await keyboard.press("Shift+Tab");
  await expect(site.cell(3, 2)).toBeFocused();
});

test("arrows follow the drawing of the cube", async ({ site }) => {
  await site.open("?preset=cube");
  await site.cell(3, 1).focus();
  await site.page.keyboard.press("ArrowDown");
  await expect(site.cell(4, 4)).toBeFocused();
});

test("a hint is spoken, and Tab leads to its cell", async ({ site }) => {
  await site.open("?board=000/001/011&mode=play");
  await site.click("Hint");
  await expect(site.page.getByRole("status")).toContainText("Hint: press row 3, column 3");
  for (let back = 0; back < 2; back++) await site.page.keyboard.press("Shift+Tab");
  await expect(site.cell(3, 3)).toBeFocused();
});

const VIEWS = [
  "?board=1001/0110/0110/1001",
  "?board=1_2/021/110&states=3&goal=0_0/111/000",
  "?board=10&mode=chase",
  "?preset=cube&mode=play",
  "?lit=39x39&mode=chase",
  "?lit=5x5&mode=chase",
  "?board=0110/0110&only=lit",
  `?board=${"1".repeat(90)}/1`,
];

for (const colorScheme of ["light", "dark"] as const) {
  test(`at 360 pixels in ${colorScheme}, nothing spills and axe finds no fault`, async ({ site }) => {
    await site.page.emulateMedia({ colorScheme });
    await site.page.setViewportSize({ width: 360, height: 740 });
    const faults = async () => {
      await site.page.evaluate(axe.source);
      const { violations } = await site.page.evaluate<axe.AxeResults>("axe.run()");
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`);
    };
    for (const view of VIEWS) {
      await site.open(view);
      const spill = (root: Element) => root.scrollWidth - root.clientWidth;
      expect(await site.page.locator("html").evaluate(spill), view).toBe(0);
      expect(await site.page.locator("#board").evaluate(spill), view).toBe(0);
      if (!view.includes("39x39")) expect(await faults(), view).toEqual([]);
    }
    await site.paste("1 0\n1");
    expect(await faults()).toEqual([]);
    await site.open("?board=110/100/001");
    await site.page
      .locator("#file")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: await site.page.screenshot() });
    await expect(site.button("Top left corner")).toBeVisible();
    expect(await faults()).toEqual([]);
    await site.click("Cancel");
    await site.unfoldRules();
    for (const dialog of ["Edit dials and buttons…", "Saved games…"]) {
      await site.click(dialog);
      expect(await faults(), dialog).toEqual([]);
      await site.click("Close");
    }
  });
}

test("small cells can be enlarged to the size of a finger", async ({ site }) => {
  await site.page.setViewportSize({ width: 360, height: 740 });
  await site.open("?lit=20x20");
  await site.page.getByLabel("Enlarge").check();
  expect((await site.cell(1, 1).boundingBox())?.width).toBeGreaterThanOrEqual(36);
});

test("nothing moves for those who ask for less motion", async ({ site }) => {
  await site.open();
  const duration = () =>
    site.cell(1, 1).evaluate((cell) => getComputedStyle(cell, "::before").transitionDuration);
  expect(await duration()).not.toBe("0s");
  await site.page.emulateMedia({ reducedMotion: "reduce" });
  expect(await duration()).toBe("0s");
});

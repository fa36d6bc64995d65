/** What matters is in view on a phone. */

import { expect, test } from "./site.ts";

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

const WHOLE = { ratio: 0.99 };

test("the goal and the wrap are beside the answer", async ({ site }) => {
  await site.open("?lit=9x9&wrap&goal=on");
  await expect(site.page.getByText("Edges wrap around · Goal: all are lit")).toBeInViewport(WHOLE);
  for (const link of ["?size=3x3&wrap&goal=111/101/111", "?preset=merlin", "?preset=merlin&mode=play"]) {
    await site.open(link);
    for (const part of [site.headline, site.page.locator("#goal-board"), site.detail])
      await expect(part, link).toBeInViewport(WHOLE);
  }
});

test("a refusal is beside its field", async ({ site }) => {
  await site.open();
  for (const label of ["Rows", "Columns", "States"]) {
    await site.type(label, "500");
    await expect(site.page.getByText("Not changed"), label).toBeInViewport(WHOLE);
    await expect(site.page.locator(`#${label.toLowerCase()}`)).toBeInViewport(WHOLE);
  }
  await site.open("?size=4x4&mode=play");
  await site.type("Par", "8");
  await site.click("New level");
  for (const part of [site.notice, site.page.locator("#par")]) await expect(part).toBeInViewport(WHOLE);
});

test("a hint or a step on an enlarged board is scrolled to", async ({ site }) => {
  const blank = Array<string>(18).fill("0".repeat(20));
  const link = `?board=${[...blank, "1".padStart(20, "0"), "11".padStart(20, "0")].join("/")}`;
  await site.open(`${link}&mode=play`);
  await site.page.getByLabel("Enlarge").check();
  await expect(site.cell(20, 20)).not.toBeInViewport();
  await site.click("Hint");
  await expect(site.cell(20, 20)).toBeInViewport(WHOLE);

  await site.open(`${link}&mode=chase`);
  await site.page.getByLabel("Enlarge").check();
  await site.page.getByRole("slider").fill("18");
  await site.click("Next");
  await expect(site.cell(20, 20)).toBeInViewport(WHOLE);
});

test("an old error clears at the next move, and the board stays under the finger", async ({ site }) => {
  await site.open("?board=1001/0110/0110/1001&mode=play");
  await site.type("Par", "8");
  await site.click("New level");
  const corner = async () => (await site.page.locator("#board").boundingBox())?.y;
  const before = await corner();
  await site.cell(3, 1).tap();
  await expect(site.notice).toBeEmpty();
  expect(await corner()).toBe(before);

  // These taps make the board impossible, solvable, and blank again.
  await site.open("?size=5x5");
  const [start, headlines] = [await corner(), new Set<string>()];
  for (const place of [0, 1, 5, 0, 1, 5]) {
    await site.cells.nth(place).tap();
    await site.settle();
    headlines.add(await site.headline.innerText());
    expect(await corner()).toBe(start);
  }
  expect(headlines.size).toBeGreaterThanOrEqual(3);
});

test("all five tools have room", async ({ site }) => {
  await site.open("?size=3x3&broken=1,1&goal=111/101/111");
  const margins = await site.page.locator("#tool label:visible").evaluateAll((labels) =>
    labels.map((label) => {
      const words = document.createRange();
      words.selectNode(label.lastChild ?? label);
      return label.clientWidth - words.getBoundingClientRect().width;
    }),
  );
  expect(margins).toHaveLength(5);
  expect(Math.min(...margins)).toBeGreaterThanOrEqual(12);
});

for (const size of ["100%", "200%"]) {
  test(`at 320 pixels, with text at ${size}, nothing scrolls sideways`, async ({ site }) => {
    await site.page.setViewportSize({ width: 320, height: 568 });
    const spills = () =>
      site.page
        .locator("html, dialog[open]")
        .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth).filter(Boolean));
    const name = "a".repeat(60);
    for (const link of [
      "?size=3x3&broken=1,1&costs=1,1,1/1,1,1/1,1,1&goal=111/101/111",
      "?board=10&mode=play",
      "?lit=12x12&mode=chase",
      "?preset=cube&goal=on",
      `?board={"board":[1,1],"buttons":[[1,2]],"stops":true,"two_way":true,"button_names":["${name}"]}&name=${name}`,
      "?board=XO/OX",
    ]) {
      await site.open(link);
      await site.page.addStyleTag({ content: `html { font-size: ${size} }` });
      await site.unfoldRules();
      expect(await spills(), link).toEqual([]);
    }
    const picture = await site.page.screenshot();
    for (const open of [
      () => site.paste("101100001"),
      () => site.click("Edit dials and buttons…"),
      () => site.click("Saved games…"),
      () => site.openFile("shot.png", picture),
    ]) {
      await open();
      await expect(site.page.locator("dialog[open]")).toBeVisible();
      expect(await spills(), open.toString()).toEqual([]);
      await site.page.keyboard.press("Escape");
    }
  });
}

test("the answer is in view after every dialog", async ({ site }) => {
  await site.page.setViewportSize({ width: 320, height: 568 });
  await site.open("?board=1001/0110/0110/1001");
  const picture = await site.page.screenshot();
  await site.unfoldRules();
  for (const act of [
    () => site.paste("111/111/111"),
    async () => {
      await site.button("Open file…").scrollIntoViewIfNeeded();
      await site.openFile("shot.png", picture);
      for (const name of ["Colour 2 is lit?", "Use this board"]) await site.click(name);
    },
    async () => {
      await site.button("Open file…").scrollIntoViewIfNeeded();
      await site.openFile("board.txt", "11/10");
    },
    async () => {
      for (const name of ["Edit dials and buttons…", "Use this puzzle"]) await site.click(name);
    },
  ]) {
    await act();
    for (const part of [site.headline, site.page.locator('#stage [data-mark="press"]').last()])
      await expect(part, act.toString()).toBeInViewport(WHOLE);
  }
});

import { expect, test } from "./site.ts";

test("the newer rules open from links, and their marks lead to the goal", async ({ site }) => {
  const links = [
    "lit=2x2&stencil=lines",
    "lit=4x4&stencil=block:2x2",
    "lit=1x2&broken=1,2",
    "lit=1x2&states=5&two-way",
    "board=10&goal=0%3F",
    "lit=3x3&wrap=klein",
  ];
  for (const link of links) {
    await site.open(`?${link}`);
    await site.choose("Press");
    const marks = site.page.locator('#stage [data-mark="press"]');
    for (let left = parseInt(await site.headline.innerText()); left > 0; left--) await marks.first().click();
    await expect(site.headline, link).toHaveText("Solved");
    expect(site.query).toBe(`?${link}`);
  }
});

test("a broken button of Flip or of a preset is mended after its link is opened", async ({ site }) => {
  for (const link of ["?board=3x3:d074191345d1644c17058,ff8", "?board=111/111/111&preset=merlin"]) {
    await site.open(link);
    const presses = await site.presses();
    await site.forget();
    await site.open(`${link}&broken=2,2`);
    await site.choose("Broken");
    await site.cell(2, 2).click();
    await site.settle();
    expect([site.query, await site.presses()]).toEqual([link, presses]);
  }
});

test("Count from renames the states of the board and the goal, and changes none", async ({ site }) => {
  await site.open("?board=012/210&states=3&goal=0%3F2/111");
  await site.page.getByText("More rules").click();
  await site.type("Count from", "1");
  expect(site.query).toBe("?board=123/321&states=3&first-state=1&goal=1%3F3/222");
});

test("dials are edited, saved and opened again", async ({ site }) => {
  await site.open();
  await site.page.getByText("More rules").click();
  await site.click("Edit dials and buttons…");
  await site.type("Name of button 1", "lever");
  await site.click("Use this puzzle");
  await expect(site.button("lever, press 3 times")).toBeVisible();
  const [link, download] = [site.query, site.page.waitForEvent("download")];
  await site.click("Save file");
  await site.open();
  await site.page.locator("#file").setInputFiles(await (await download).path());
  await expect.poll(() => site.query).toBe(link);
});

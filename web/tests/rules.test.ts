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

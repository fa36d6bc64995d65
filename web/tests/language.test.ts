/** The page speaks of its own controls, and says what is so. */

import { expect, test } from "./site.ts";

test("messages name the page's controls, and no flags", async ({ site }) => {
  const problem = site.page.locator("#paste-problem");
  await site.open();
  for (const [text, control] of Object.entries({
    "102/010": "“States",
    "XO/OX": "“Lit symbols",
    "5x5": "“Size",
  })) {
    await site.paste(text);
    await expect(problem).toContainText(control);
    await expect(problem).not.toContainText(/--|=|docs\//);
    for (const [, name = ""] of (await problem.innerText()).matchAll(/“([^”:]+?)(?: and|[”:])/g))
      await expect(site.page.getByLabel(name).locator("visible=true").first(), name).toBeVisible();
    await site.click("Cancel");
  }
});

test("Stop in Play is no error", async ({ site }) => {
  await site.open("?size=79x79&mode=play");
  await site.type("Par", "2900");
  await site.button("New level").click();
  await site.click("Stop");
  await expect(site.notice).toBeEmpty();
  await expect(site.headline).toHaveText("0 moves, par 6");
});

test("a step says how often to press each cell", async ({ site }) => {
  await site.open("?board=2211/2001&states=3&mode=chase");
  await expect(site.detail).toContainText("Press column 1 once and column 4 twice.");
});

test("a torus cannot be chased from any edge, and none is offered", async ({ site }) => {
  await site.open("?lit=3x3&wrap&mode=chase");
  await expect(site.detail).toContainText("cannot be chased");
  await expect(site.page.locator("#lesson")).toContainText(
    "the edges join, so there is no first row and no last",
  );
  await expect(site.page.getByLabel("Start from")).toBeHidden();
});

test("the Key shows the badges, and describes the edge that is chosen", async ({ site }) => {
  await site.open("?lit=3x3&mode=chase");
  const key = site.page.getByRole("region", { name: "Key" });
  await expect(key.locator('[data-text="×2"]')).toBeVisible();
  await site.select("Start from", "right");
  await expect(key).toContainText(/first column is pressed.*cell to the right/);
});

test("the Par field keeps what was typed, and else shows the level's par", async ({ site }) => {
  const par = site.page.locator("#par");
  await site.open("?board=1001/0110/0110/1001&mode=play");
  await expect(par).toHaveValue("");
  await expect(par).toHaveAttribute("placeholder", "4");
  await site.type("Par", "9");
  await site.select("Game", "merlin");
  await expect(par).toHaveValue("9");
});

test("the lit symbols of one paste do not spoil the next", async ({ site }) => {
  await site.open();
  await site.paste("XXO\nXOO");
  await site.click("Lit symbols: X");
  await site.paste("01\n11");
  expect(site.query).toBe("?board=01/11");
});

import { expect, type Site, test } from "./site.ts";

async function openEditor(site: Site): Promise<void> {
  await site.unfoldRules();
  await site.click("Edit dials and buttons…");
}

const field = (site: Site, label: string) => site.page.getByLabel(label, { exact: true });

test("the editor keeps the goal, two-way and Count from", async ({ site }) => {
  await site.open("?size=3x3&states=4&first-state=1&two-way&goal=uniform");
  await openEditor(site);
  for (const [at, start] of ["3", "3", "4"].entries()) await site.type(`Start of dial ${at + 1}`, start);
  await site.click("Use this puzzle");
  await expect(site.headline).toHaveText("1 press, the fewest possible");
  await expect(site.button("button 3, press backward once")).toBeVisible();
  expect(JSON.parse(await site.saved())).toMatchObject({
    board: [3, 3, 4],
    goal: "uniform",
    first_state: 1,
    two_way: true,
  });
});

test("a puzzle that passes through the editor unchanged is the same", async ({ site }) => {
  const rules = '"steps":[[1,-1],[0,1]],"state_names":["a","b","c"],"broken":[2],"costs":[4,0]';
  await site.open(`?board={"board":["c","b"],"goal":["?","a"],${rules},"cell_names":["x","y"]}&name=Mine`);
  const link = site.query;
  await openEditor(site);
  await site.click("Use this puzzle");
  expect(site.query).toBe(link);
});

test("a draft outlives closing, another puzzle and a reload, and Enter does not use it", async ({ site }) => {
  await site.open("?size=3x3");
  await openEditor(site);
  await site.type("Name of button 1", "lever");
  await field(site, "Step of button 1 on dial 3").press("Enter");
  await expect(field(site, "Cost of button 1")).toBeFocused();
  await site.page.keyboard.press("Escape");
  expect(site.query).toBe("?size=3x3");
  await site.click("Light all");
  await site.reload();
  await openEditor(site);
  await expect(field(site, "Name of button 1")).toHaveValue("lever");
  await site.click("Discard the draft");
  await expect(field(site, "Name of button 1")).toHaveValue("");
});

test("a field that holds no number is refused by name", async ({ site }) => {
  await site.open();
  await openEditor(site);
  await field(site, "Step of button 2 on dial 1").pressSequentially("-");
  await site.click("Use this puzzle");
  await expect(site.page.locator("#editor-problem")).toContainText("the step of button 2 on dial 1 must be");
});

test("at 8 x 8 on a phone, the names stay in view, and a tap selects a field for a numeric keyboard", async ({
  site,
}) => {
  await site.page.setViewportSize({ width: 320, height: 568 });
  await site.open();
  await openEditor(site);
  for (let more = 0; more < 5; more++)
    for (const name of ["Add a dial", "Add a button"]) await site.click(name);
  const step = field(site, "Step of button 8 on dial 8");
  await step.fill("12");
  await step.blur();
  await step.click();
  await site.page.keyboard.type("3");
  await expect(step).toHaveValue("3");
  for (const name of ["Name of button 8", "Name of dial 8"])
    await expect(field(site, name)).toBeInViewport({ ratio: 0.9 });
  await expect(step).toHaveAttribute("type", "number");
  await expect(field(site, "Start of dial 8")).toHaveAttribute("inputmode", "numeric");
});

test("naming the states keeps the dials that were typed as numbers", async ({ site }) => {
  await site.open('?board={"board":[1,3],"states":3,"first_state":1,"goal":2,"buttons":[[1],[2]]}');
  await openEditor(site);
  await site.page.locator("#editor-names").fill("low, mid, high");
  await site.click("Use this puzzle");
  expect(JSON.parse(await site.saved())).toMatchObject({ board: ["low", "high"], goal: "mid" });
});

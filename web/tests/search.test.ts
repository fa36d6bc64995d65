import { afterPresses, longSearch, sum } from "./plus.ts";
import { expect, type Site, test } from "./site.ts";

async function startSearch(site: Site): Promise<void> {
  await site.visit(longSearch());
  await expect(site.detail).toContainText("The best found so far");
  await expect(site.page.locator("#meter")).toHaveAttribute("aria-valuenow", /^\d+$/);
  await expect(site.headline).not.toContainText("fewest");
}

async function figures(site: Site): Promise<number[]> {
  const text = `${await site.headline.innerText()} ${await site.detail.innerText()}`;
  return text.replaceAll(",", "").match(/\d+/g)?.map(Number) ?? [];
}

async function expectValidButUnproved(site: Site): Promise<number> {
  await site.settle();
  await expect(site.headline).toHaveText(/^[\d,]+ presses, not proved best$/);
  await expect(site.page.locator("#stage")).not.toContainText("fewest");
  const [count = NaN, bound = NaN] = await figures(site);
  const { states, presses } = await site.read();
  expect([sum(presses), sum(afterPresses(states, presses))]).toEqual([count, 0]);
  // A press changes at most five cells.
  expect(bound).toBeGreaterThanOrEqual(sum(states) / 5);
  expect(bound).toBeLessThan(count);
  return count;
}

test("a stopped search leaves the best solution that it found, and its bound", async ({ site }) => {
  await startSearch(site);
  expect(sum((await site.read()).presses)).toBe(0);
  const [reported = NaN] = await figures(site);
  await site.page.locator("#stop").click();
  const count = await expectValidButUnproved(site);
  expect(count).toBeLessThanOrEqual(reported);

  // Following it changes no other ring, and starts no search; nor does a reload.
  const before = (await site.read()).presses.flat();
  await site.page.locator("#tool [value=press]").check();
  await site.page.locator("#board .cell").nth(before.indexOf(1)).click();
  await site.reload();
  expect((await site.read()).presses.flat()).toEqual(before.with(before.indexOf(1), 0));
  expect((await figures(site))[0]).toBe(count - 1);
});

test("hints follow a stopped answer, each a press nearer the end", async ({ site }) => {
  await startSearch(site);
  await site.page.locator("#stop").click();
  const count = await expectValidButUnproved(site);
  await site.page.locator("#modes [value=play]").check();
  await site.page.locator("#stop").click();
  await site.settle();
  const [, known = NaN] = await figures(site);
  expect(known).toBeLessThanOrEqual(count);
  for (const left of [known, known - 1, known - 2]) {
    await site.page.locator("#hint").click();
    await expect(site.detail).toContainText(`a solution of ${left.toLocaleString("en")} presses`);
    await site.page.locator('#board [data-mark="press"]').click();
  }
});

test("a search that does not hear the stop is ended, and a valid solution stays", async ({ site }) => {
  await site.page.addInitScript(() => {
    URL.revokeObjectURL = () => undefined;
  });
  await startSearch(site);
  await site.page.locator("#stop").click();
  await expectValidButUnproved(site);
  await site.page.locator("#clear").click();
  await expect(site.headline).toHaveText("Tap in your board");
});

test("the page can be edited during a search, which that cancels", async ({ site }) => {
  await startSearch(site);
  const [searching] = site.page.workers();
  await site.page.locator("#preset").selectOption("xl25-knight");
  await expect(site.headline).toHaveText("17 presses, the fewest possible");
  await expect(site.button("Stop")).toBeHidden();
  expect(searching).toBeDefined();
  await expect.poll(() => site.page.workers().some((worker) => worker === searching)).toBe(false);
});

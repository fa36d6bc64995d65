/** Each puzzle has its own saved game, with its mode and its own Undo. */

import { expect, type Site, test } from "./site.ts";

const SAMPLE = "?board=1001/0110/0110/1001";

async function beginLevel(site: Site): Promise<void> {
  await site.open(`${SAMPLE}&mode=play`);
  await site.cell(2, 1).click();
  await expect(site.headline).toHaveText("1 move, par 4");
}

/** Leaves no room for one more character. */
const fillStorage = ({ page }: Site) =>
  page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`other ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });

test("the plain address takes up the level in progress, in a new tab too", async ({ site }) => {
  await beginLevel(site);
  for (const tab of [site, await site.newTab()]) {
    await tab.open("?utm_source=x");
    await expect(tab.headline).toHaveText("1 move, par 4");
    expect(tab.query).toBe(`${SAMPLE}&par=4&mode=play`);
  }
});

test("a launch from the home screen takes it up too, and shows no answer", async ({ site, request }) => {
  await beginLevel(site);
  const manifest = (await (await request.get(`${site.home}manifest.json`)).json()) as {
    start_url: string;
    display: string;
  };
  const launched = await site.newTab();
  await site.page.close();
  const session = await launched.page.context().newCDPSession(launched.page);
  await session.send("Emulation.setEmulatedMedia", {
    features: [{ name: "display-mode", value: manifest.display }],
  });
  await launched.page.goto(new URL(manifest.start_url, site.home).href);
  await expect(launched.headline).toHaveText("1 move, par 4");
  await expect(launched.page.locator("#stage [data-mark]")).toHaveCount(0);
});

test("a link that resumes a game says so, in its mode, and offers the start", async ({ site }) => {
  await beginLevel(site);
  await site.reload();
  await expect(site.notice).toBeEmpty();
  const other = await site.newTab();
  await other.open(SAMPLE);
  await expect(other.headline).toHaveText("1 move, par 4");
  await expect(other.notice).toContainText("this link takes up your saved game");
  await other.click("Start over");
  await expect(other.headline).toHaveText("0 moves, par 4");
  await other.click("Undo");
  await expect(other.headline).toHaveText("1 move, par 4");
});

test("a tab that only looks on stores nothing, and so cannot write over a move", async ({ site }) => {
  await site.open(SAMPLE);
  const other = await site.newTab();
  await other.open(SAMPLE);
  await site.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      document.title = "stored";
    };
  });
  // These presses leave the plan, so each tab searches again.
  for (const column of [1, 2, 3]) await other.cell(1, column).click();
  await other.settle();
  await expect.poll(() => site.board()).toBe(await other.board());
  await site.settle();
  await expect(site.page).not.toHaveTitle("stored");
});

test("Undo crosses no level and no mode, and the list has the level that was left", async ({ site }) => {
  await beginLevel(site);
  await site.click("New level");
  await expect(site.button("Undo")).toBeDisabled();
  await site.choose("Chase");
  await expect(site.button("Undo")).toBeDisabled();
  for (const name of ["Next", "Next", "Undo"]) await site.click(name);
  await expect(site.headline).toHaveText("Step 2 of 4: row 2");
  await site.choose("Play");
  await expect(site.button("Undo")).toBeDisabled();
  await site.click("Saved games…");
  await site.page.getByRole("button", { name: "Play · 1 move · par 4" }).click();
  await expect(site.headline).toHaveText("1 move, par 4");
});

test("edits are undone and redone by keys, also from the link in another tab", async ({ site }) => {
  await site.open("?size=2x3");
  for (const place of [0, 1, 3]) await site.cells.nth(place).click();
  await site.page.keyboard.press("Control+z");
  const other = await site.newTab();
  await other.open(site.query);
  for (const [keys, board] of [
    ["Control+z", "100/000"],
    ["Control+y", "110/000"],
    ["Control+Shift+z", "110/100"],
  ] as const) {
    await other.page.keyboard.press(keys);
    expect(await other.board()).toBe(board);
  }
});

test("a change of goal keeps the presses made", async ({ site }) => {
  for (const mode of ["solve", "play"]) {
    await site.forget();
    await site.open(`?board=110/100/001&mode=${mode}`);
    await site.cell(1, 1).click();
    await site.select("Goal", "on");
    expect(await site.board()).toBe("000/000/001");
    await site.click(mode === "play" ? "Undo" : "Back to the start");
    expect([await site.board(), site.query]).toEqual(["110/100/001", expect.stringContaining("goal=on")]);
  }
});

test("a full store gives up old puzzles that have no moves, and never moves", async ({ site }) => {
  await site.open(`?board=${"1".repeat(60)}${"/0".padEnd(61, "0").repeat(20)}`);
  await site.open("?board=111/111&mode=play");
  await site.cell(1, 1).click();
  await fillStorage(site);
  await beginLevel(site);
  await expect(site.page.locator("#unsaved")).toBeHidden();
  const other = await site.newTab();
  for (const link of [SAMPLE, "?board=111/111"]) {
    await other.open(link);
    await expect(other.headline).toContainText("1 move,");
  }
});

test("with no room at all the page says so, plays on, and saves once there is room", async ({ site }) => {
  await site.forget();
  await fillStorage(site);
  await beginLevel(site);
  await expect(site.page.locator("#unsaved")).toBeVisible();
  await site.page.evaluate(() => {
    localStorage.clear();
  });
  await site.cell(2, 4).click();
  await expect(site.page.locator("#unsaved")).toBeHidden();
  await site.reload();
  await expect(site.headline).toHaveText("2 moves, par 4");
});

test("a store that is cleared during a game loses none of it", async ({ site }) => {
  await beginLevel(site);
  await (await site.newTab()).forget();
  await site.cell(2, 4).click();
  await site.reload();
  await site.click("Undo");
  await expect(site.headline).toHaveText("1 move, par 4");
});

test("a store that is shut, damaged or a later version's leaves a working page", async ({ site }) => {
  await beginLevel(site);
  const changed = (change: [string, string]) =>
    site.page.evaluate(([from, to]) => {
      for (const [name, text] of Object.entries<string>(localStorage))
        localStorage.setItem(name, text.replace(from, to));
      return Object.values<string>(localStorage).join();
    }, change);
  await changed(['"version":2}', '"version":3}']);
  await site.reload();
  await site.cell(1, 1).click();
  expect(await changed(["", ""])).toContain('"items":[[4,1]]');
  await changed(['"version":3}', '"ver']);
  await site.reload();
  await expect(site.headline).toHaveText("0 moves, par 4");

  await site.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const store of ["localStorage", "sessionStorage"]) Object.defineProperty(window, store, { get });
  });
  await beginLevel(site);
  await expect(site.page.locator("#unsaved")).toBeVisible();
});

test("a rule that deals a new level offers the way back to the one in progress", async ({ site }) => {
  await beginLevel(site);
  await site.page.getByLabel("Wrap around").check();
  await site.click("Back to the level");
  await expect(site.headline).toHaveText("1 move, par 4");
});

test("a puzzle with buttons of its own stays saved when another takes its place", async ({ site }) => {
  await site.open();
  await site.unfoldRules();
  for (const name of ["Edit dials and buttons…", "Use this puzzle"]) await site.click(name);
  await site.paste('{"board":[[1,1],[1,0]]}');
  await site.click("Saved games…");
  await expect(site.page.locator("#saved-list")).toContainText("3 cells · 4 states");
});

/** Solve, Stop, paste, Copy link, a screenshot and a saved game, in the browsers that Playwright cannot drive as installed. */

import { writeFileSync } from "node:fs";
import { expect, test as base } from "@playwright/test";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { longSearch } from "../plus.ts";
import { servePage } from "../site.ts";

/** Each browser's WebDriver server, which must be on `PATH`, and what is asked of it. */
const BROWSERS = {
  Firefox: { program: "geckodriver", capabilities: { browserName: "firefox" } },
  WebKitGTK: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

const SAMPLE = "?board=1001/0110/0110/1001";

class Tab {
  constructor(
    readonly driver: WebDriver,
    readonly home: string,
  ) {}

  async open(query: string, headline: string | RegExp): Promise<void> {
    // WebKit's driver does not load the address that is already open.
    await this.driver.get("about:blank");
    await this.driver.get(this.home + query);
    await this.expectText("#headline", headline);
  }

  find(selector: string) {
    return this.driver.findElement(By.css(selector));
  }

  async expectText(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(() => this.find(selector).getText()).toMatch(text);
  }

  /** With the system's own clipboard. */
  async control(key: string): Promise<void> {
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }
}

for (const [name, { program, capabilities }] of Object.entries(BROWSERS)) {
  const test = base.extend<object, { tab: Tab }>({
    tab: [
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const page = await servePage();
        const server = new DriverService.Builder(program).setLoopback(true).build();
        try {
          const driver = await new Builder()
            .usingServer(await server.start())
            .withCapabilities(capabilities)
            .build();
          await driver.manage().window().setRect({ width: 1200, height: 900 });
          await use(new Tab(driver, page.resolvedUrls?.local[0] ?? ""));
          await driver.quit();
        } finally {
          await server.kill();
          await page.close();
        }
      },
      { scope: "worker" },
    ],
  });

  test(`${name}: a board that is tapped in is solved, and so is the 39 x 39`, async ({ tab }) => {
    await tab.open("?size=2x3", "Tap in your board");
    for (const cell of ["row 1, column 1", "row 1, column 2", "row 2, column 1"])
      await tab.find(`[aria-label^="${cell}"]`).click();
    await tab.expectText("#headline", "1 press, the fewest possible");
    await tab.open("?lit=39x39", "561 presses, the fewest possible");
  });

  test(`${name}: Stop leaves the best solution that the search reported`, async ({ tab }) => {
    await tab.open(longSearch(), "Searching");
    const count = async (selector: string) =>
      Number(/[\d,]+/.exec(await tab.find(selector).getText())?.[0].replace(",", ""));
    // A worker that does not hear the stop leaves its first solution, so the search must be past that.
    await tab.expectText("#detail", "The best found so far");
    await tab.driver.sleep(2000);
    const reported = await count("#detail");
    await tab.find("#stop").click();
    await tab.expectText("#headline", "not proved best");
    expect(await count("#headline")).toBeLessThanOrEqual(reported);
  });

  test(`${name}: a board is pasted into the dialog, and onto the page`, async ({ tab }) => {
    await tab.open("?size=5x5", "Tap in your board");
    const rows = ["#..#", ".##.", ".##.", "#..#"];
    await tab.find("#paste").click();
    await tab.find("#paste-text").sendKeys(rows.join(Key.ENTER));
    expect(await tab.find("#paste-text").getProperty("value")).toBe(rows.join("\n"));
    for (const key of "ac") await tab.control(key);
    await tab.find("#paste-form .primary").click();
    await tab.expectText("#headline", "4 presses, the fewest possible");
    await tab.open("?size=5x5", "Tap in your board");
    await tab.find("#headline").click();
    await tab.control("v");
    await tab.expectText("#headline", "4 presses, the fewest possible");
  });

  test(`${name}: Copy link puts the link on the clipboard`, async ({ tab }) => {
    await tab.open(SAMPLE, "4 presses");
    await tab.find("#share").click();
    await tab.expectText("#share", "Copied");
    await tab.find("#paste").click();
    await tab.control("v");
    await expect.poll(() => tab.find("#paste-text").getProperty("value")).toBe(tab.home + SAMPLE);
  });

  test(`${name}: a level is taken up at the plain address, and Ctrl+Z takes a move back`, async ({ tab }) => {
    await tab.open("?board=110/100/001&mode=play", "0 moves");
    for (const cell of ["row 1, column 1", "row 2, column 2"])
      await tab.find(`[aria-label^="${cell}"]`).click();
    await tab.open("", "2 moves");
    await tab.find("#headline").click();
    await tab.control("z");
    await tab.expectText("#headline", "1 move,");
  });

  test(`${name}: its own screenshot of the page is read`, async ({ tab }) => {
    await tab.open(SAMPLE, "4 presses");
    const path = test.info().outputPath("shot.png");
    writeFileSync(path, await tab.driver.takeScreenshot(), "base64");
    await tab.open("?size=5x5", "Tap in your board");
    await tab.find("#file").sendKeys(path);
    await tab.expectText("#shot-status", "a board of 4 x 4");
    await tab.find("#shot-colours button:last-child").click();
    await tab.find("#shot-use").click();
    await tab.expectText("#headline", "4 presses, the fewest possible");
  });
}

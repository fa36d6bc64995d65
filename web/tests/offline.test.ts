/** The page is kept on the device. Here a host of the test's own serves it, and fails in several ways. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { expect, test as base } from "@playwright/test";
import { Site } from "./site.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".txt": "text/plain",
};
const UNANSWERED = "/unanswered";
const SAMPLE = "?board=1001/0110/0110/1001";

interface Host {
  site: Site;
  state: "up" | "hanging" | "unavailable" | "rebuilt";
}

/** A new build has another title, another script under another name, and so another worker. */
function served(path: string, isRebuilt: boolean): Buffer | string {
  const read = (name: string) => readFileSync(join(import.meta.dirname, "../dist", name));
  if (!isRebuilt) return read(path);
  if (path.startsWith("/assets/index-")) throw new Error("the old build is gone");
  if (path.startsWith("/assets/")) return read(path.replace("next-", "index-"));
  if (!["/index.html", "/service-worker.js"].includes(path)) return read(path);
  return read(path)
    .toString()
    .replaceAll("assets/index-", "assets/next-")
    .replace("<title>", "<title>New ")
    .replace('"hash":"', '"hash":"new');
}

const test = base.extend<{ host: Host }>({
  host: async ({ page }, use) => {
    const server = createServer(({ url = "" }, response) => {
      if (host.state === "hanging" || url === UNANSWERED) return;
      const path = url.replace(/\?.*/, "").replace(/\/$/, "/index.html");
      try {
        const body = served(path, host.state === "rebuilt");
        response.writeHead(host.state === "unavailable" ? 503 : 200, {
          "content-type": TYPES[extname(path)] ?? "application/octet-stream",
        });
        response.end(host.state === "unavailable" ? "Unavailable" : body);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    const host: Host = {
      site: new Site(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
      state: "up",
    };
    await host.site.open(`${SAMPLE}&mode=play`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await host.site.cell(2, 1).click();
    await use(host);
    server.close().closeAllConnections();
  },
});
test.use({ serviceWorkers: "allow" });

for (const state of ["hanging", "unavailable"] as const) {
  test(`the page opens and solves while its host is ${state}`, async ({ host }) => {
    host.state = state;
    await host.site.open();
    await expect(host.site.headline).toHaveText("1 move, par 4");
    await host.site.open("index.html?lit=5x5");
    await expect(host.site.headline).toHaveText("15 presses, the fewest possible");
  });
}

test("the page and its licence notices open with no network", async ({ host: { site }, context }) => {
  await context.setOffline(true);
  await site.open("?lit=5x5");
  await site.page.getByRole("link", { name: "Licences" }).click();
  for (const words of ["serde_json v", "Rust's standard library", "Permission is hereby granted"])
    await expect(site.page.locator("body")).toContainText(words);
});

for (const isBusy of [false, true]) {
  const old = isBusy ? "an old one whose worker is busy" : "the old one";
  test(`a new build is fetched behind ${old}, and goes on with the game`, async ({ host }) => {
    const { site } = host;
    if (isBusy) {
      // No new worker takes over while the old one has a request to answer.
      const other = await site.newTab();
      await other.page.goto(`${site.home}manifest.json`);
      await other.page.evaluate((path) => void fetch(path), UNANSWERED);
    }
    host.state = "rebuilt";
    await site.open();
    await expect(site.page).toHaveTitle(/^Fliptile/);
    // Chromium looks for a new worker only once a page has been left alone for a moment.
    await expect.poll(() => site.page.evaluate(async () => (await caches.keys()).length)).toBe(2);
    await expect(async () => {
      await site.reload();
      expect(await site.page.title()).toMatch(/^New /);
    }).toPass();
    host.state = "hanging";
    await site.open();
    await expect(site.page).toHaveTitle(/^New /);
    await expect(site.headline).toHaveText("1 move, par 4");
  });
}

test("files that the browser has cleared are kept again", async ({ host }) => {
  const { page } = host.site;
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await host.site.reload();
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("./")))).toBe(true);
  host.state = "hanging";
  await host.site.reload();
  await expect(host.site.headline).toHaveText("1 move, par 4");
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "../packed.ts";
import { unpack } from "../src/engine/lzma.ts";
import { expect, test } from "./site.ts";

function gzippedBytes(): number {
  const entries = readdirSync(join(import.meta.dirname, "../dist"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  expect(files.filter((file) => file.endsWith(".lzma"))).toHaveLength(1);
  return files.reduce((total, file) => total + gzipSync(readFileSync(file)).length, 0);
}

test("the whole page is at most 450 kB gzipped", () => {
  expect(gzippedBytes()).toBeLessThanOrEqual(450_000);
});

test("what is packed unpacks to the same bytes, and a cut or foreign file is refused", () => {
  const engine = readFileSync(join(import.meta.dirname, "../node_modules/fliptile/wasm/internal.wasm"));
  for (const bytes of [Buffer.alloc(0), Buffer.from("a"), Buffer.alloc(1000), engine]) {
    const file = Uint8Array.from(pack(bytes)).buffer;
    expect(bytes.equals(unpack(file))).toBe(true);
    if (bytes === engine) expect(() => unpack(file.slice(0, 1000))).toThrow("cut short");
  }
  expect(() => unpack(new TextEncoder().encode("<!doctype html>").buffer)).toThrow("another file");
});

test("a missing engine is reported", async ({ site }) => {
  await site.page.route("**/*.lzma", (route) => route.fulfill({ status: 404 }));
  await site.page.goto(site.home);
  await expect(site.notice).toContainText("The solver did not load: the host answered 404");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });
  test("the page opens and solves with no network", async ({ site, context }) => {
    await site.open();
    await site.page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await site.open("?board=1001/0110/0110/1001");
    await expect(site.headline).toHaveText("4 presses, the fewest possible");
  });
});

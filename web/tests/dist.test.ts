import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./site.ts";

test("the whole page is at most 300 kB gzipped", () => {
  const entries = readdirSync(join(import.meta.dirname, "../dist"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  expect(files.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  const bytes = files.reduce((total, file) => total + gzipSync(readFileSync(file)).length, 0);
  expect(bytes).toBeLessThanOrEqual(300_000);
});

test("a missing engine is reported", async ({ site }) => {
  await site.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await site.page.goto(site.home);
  await expect(site.notice).toContainText("The solver did not load: the host answered 404");
});

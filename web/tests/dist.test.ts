import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./site.ts";

function gzippedBytes(): number {
  const entries = readdirSync(join(import.meta.dirname, "../dist"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  expect(files.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  return files.reduce((total, file) => total + gzipSync(readFileSync(file)).length, 0);
}

test("the whole page is at most 850 kB gzipped", () => {
  expect(gzippedBytes()).toBeLessThanOrEqual(850_000);
});

test("the engine holds no path of the machine that built it", () => {
  const engine = readFileSync(
    join(import.meta.dirname, "../../bindings/js/wasm/page/engine_bg.wasm"),
    "latin1",
  );
  const sources = engine.match(/[\w./-]+\.rs/g) ?? [];
  expect(sources).toContainEqual(expect.stringContaining("src/minimize/"));
  const folders = [join(import.meta.dirname, "../.."), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
  expect(sources.filter((source) => folders.some((folder) => source.includes(folder)))).toEqual([]);
});

test("a foreign or cut file in the engine's place is reported", async ({ site }) => {
  const folder = join(import.meta.dirname, "../dist/assets");
  const [engine] = readdirSync(folder).filter((name) => name.endsWith(".wasm"));
  for (const body of ["<!doctype html>", readFileSync(join(folder, engine ?? "")).subarray(0, 1000)]) {
    await site.page.route("**/*.wasm", (route) => route.fulfill({ body }));
    await site.page.goto(site.home);
    await expect(site.notice).toContainText("The solver did not load");
  }
});

test("a missing engine is reported", async ({ site }) => {
  await site.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await site.page.goto(site.home);
  await expect(site.notice).toContainText("The solver did not load: the host answered 404");
});

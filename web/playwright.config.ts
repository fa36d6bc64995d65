import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error("The tests need Chromium: put it on PATH, or set CHROMIUM to its full path.");
  return found;
}

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "chromium", testIgnore: "browsers/*" },
    { name: "others", testMatch: "browsers/*" },
  ],
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Only to end a test that hangs: no test measures time.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});

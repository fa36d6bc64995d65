import { defineConfig } from "vite";
import { offline } from "./offline.ts";
import { packed } from "./packed.ts";

export default defineConfig({
  // Relative addresses, so that the page works from any folder of a host.
  base: "./",
  appType: "mpa",
  // Packing takes a few seconds, which is no news.
  build: { modulePreload: false, rolldownOptions: { checks: { bundlerTimings: false } } },
  plugins: [packed, offline],
  // The package is linked from beside this folder.
  server: { fs: { allow: [".", "../bindings/js"] } },
});

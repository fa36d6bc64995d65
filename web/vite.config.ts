import { defineConfig } from "vite";
import { offline } from "./offline.ts";

export default defineConfig({
  // Relative addresses, so that the page works from any folder of a host.
  base: "./",
  appType: "mpa",
  build: { modulePreload: false },
  plugins: [offline],
  // The package is linked from beside this folder.
  server: { fs: { allow: [".", "../bindings/js"] } },
});

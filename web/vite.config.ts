import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the page works from any folder of a host.
  base: "./",
  appType: "mpa",
  build: { modulePreload: false },
  worker: { format: "es" },
});

/** Installs the packed npm package in a new folder, and uses it there as its users would. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { build, createServer, preview } from "vite";

const WEB = join(import.meta.dirname, "..");
const PACKAGE = join(WEB, "../bindings/js");
const LOOPBACK = { host: "127.0.0.1", port: 0 };

let root: string;
const write = (name: string, text: string) => {
  writeFileSync(join(root, name), text);
};
const run = (cwd: string, command: string, ...words: string[]) =>
  execFileSync(command, words, { cwd, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } });

/** The manual's examples in one language. */
function examples(language: string): string[] {
  const pages = ["README.md", "../../docs/javascript.md"].map((page) =>
    readFileSync(join(PACKAGE, page), "utf8"),
  );
  const blocks = [...pages.join("").matchAll(/```(\w+)\n(.*?)```/gs)].filter(([, name]) => name === language);
  expect(blocks.length).toBeGreaterThan(0);
  return blocks.map(([, , code = ""]) => code);
}

/** What an example's comments say that it prints. */
const promised = (code: string) => [...code.matchAll(/\); \/\/ (.*\n)/g)].map(([, line]) => line).join("");

async function expectToPrint(
  page: Page,
  server: { resolvedUrls: { local: string[] } | null; close(): Promise<void> },
  code: string,
) {
  let printed = "";
  page.on("console", (message) => (printed += message.type() === "log" ? `${message.text()}\n` : ""));
  page.on("pageerror", (error) => (printed += error.message));
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await expect.poll(() => printed).toBe(promised(code));
  } finally {
    await server.close();
  }
}

test.beforeAll(() => {
  // Packing builds the WebAssembly.
  test.setTimeout(0);
  root = realpathSync(mkdtempSync(join(tmpdir(), "fliptile-")));
  run(PACKAGE, "npm", "pack", "--silent", "--pack-destination", root);
  const [packed = ""] = readdirSync(root);
  write("package.json", '{ "type": "module" }');
  run(root, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
});

test.afterAll(() => {
  rmSync(root, { recursive: true });
});

test("the package has its licences, and exports its calls", () => {
  expect(readdirSync(join(root, "node_modules/fliptile"))).toEqual(
    expect.arrayContaining(["LICENSE-APACHE", "LICENSE-MIT"]),
  );
  write("names.js", 'console.log(Object.keys(await import("fliptile")).join());');
  expect(run(root, process.execPath, "names.js")).toBe(
    "analyze,check,explain,exportModel,generate,hint,press,solve\n",
  );
});

test("in Node, the examples print what their comments say", () => {
  for (const code of examples("js")) {
    write("example.js", code);
    expect(run(root, process.execPath, "example.js")).toBe(promised(code));
  }
});

test("bundled by esbuild for Node, the examples need no other file", () => {
  const elsewhere = mkdtempSync(join(tmpdir(), "fliptile-bundle-"));
  const bundled = (code: string, format: "esm" | "cjs") => {
    const outfile = join(elsewhere, format === "esm" ? "bundle.mjs" : "bundle.cjs");
    buildSync({
      stdin: { contents: code, resolveDir: root },
      bundle: true,
      platform: "node",
      format,
      outfile,
    });
    return run(elsewhere, process.execPath, outfile);
  };
  try {
    for (const code of examples("js")) expect(bundled(code, "esm")).toBe(promised(code));
    const required = 'require("fliptile").solve("11").then(({ count }) => console.log(count));';
    expect(bundled(required, "cjs")).toBe("1\n");
  } finally {
    rmSync(elsewhere, { recursive: true });
  }
});

test("the manual's page works with no bundler", async ({ page }) => {
  const [html = ""] = examples("html");
  write("index.html", html);
  // Vite's preview serves the files as they are.
  await expectToPrint(
    page,
    await preview({ root, configFile: false, logLevel: "error", build: { outDir: "." }, preview: LOOPBACK }),
    html,
  );
});

test("Vite builds and serves an example with no settings", async ({ context }) => {
  const [code = ""] = examples("js");
  write("main.js", code);
  write("index.html", '<script type="module" src="/main.js"></script>');
  const project = { root, configFile: false, logLevel: "error" } as const;
  await build(project);
  await expectToPrint(await context.newPage(), await preview({ ...project, preview: LOOPBACK }), code);
  const server = await createServer({ ...project, server: LOOPBACK });
  await expectToPrint(await context.newPage(), await server.listen(), code);
});

test("a TypeScript user's file is checked against the types", () => {
  write("user.ts", readFileSync(join(PACKAGE, "tests/user.ts"), "utf8"));
  const tsc = [join(WEB, "node_modules/typescript/bin/tsc"), "--strict", "--target", "es2022", "user.ts"];
  run(root, process.execPath, ...tsc, "--noEmit", "--module", "preserve", "--moduleResolution", "bundler");
  run(root, process.execPath, ...tsc, "--module", "nodenext");
  expect(run(root, process.execPath, "user.js")).toBe(promised(readFileSync(join(root, "user.ts"), "utf8")));
});

/**
 * The built page, served from a sub-folder on localhost, and a user's view of it. Every test fails if
 * the page throws, or asks for anything outside that folder.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { preview } from "vite";

const FOLDER = "/games/lights/";

export const example = (name: string) => readFileSync(join(import.meta.dirname, "../../examples", name));

export class Site {
  readonly headline: Locator;
  readonly detail: Locator;
  readonly notice: Locator;
  readonly cells: Locator;

  constructor(
    readonly page: Page,
    readonly home: string,
  ) {
    this.headline = page.locator("#headline");
    this.detail = page.locator("#detail");
    this.notice = page.locator("#notice");
    this.cells = page.getByRole("gridcell");
  }

  /** Opens an address, and leaves any search running. */
  async visit(query = ""): Promise<void> {
    await this.page.goto(this.home + query);
    await this.page.locator("#board .cell").first().waitFor();
  }

  async open(query = ""): Promise<void> {
    await this.visit(query);
    await this.settle();
  }

  /** As if the next address were opened on another device. */
  async forget(): Promise<void> {
    await this.page.goto(`${this.home}icon.svg`);
    await this.page.evaluate(() => {
      localStorage.clear();
      sessionStorage.clear();
    });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  async settle(): Promise<void> {
    await expect(this.page.locator("#stage")).toHaveAttribute("data-state", "ready");
  }

  get query(): string {
    return this.page.url().slice(this.home.length);
  }

  /** From 1, as the labels count. */
  cell(row: number, column: number): Locator {
    return this.page.locator(`[aria-label^="row ${row}, column ${column},"]`);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name: string): Promise<void> {
    await this.button(name).click();
    await this.settle();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
    await this.settle();
  }

  async select(label: string, value: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label }).last().selectOption(value);
    await this.settle();
  }

  async type(label: string, value: string): Promise<void> {
    const field = this.page.getByLabel(label).and(this.page.locator("input:visible"));
    await field.fill(value);
    await field.blur();
    await this.settle();
  }

  async paste(text: string): Promise<void> {
    await this.button("Paste…").click();
    await this.page.getByLabel("Rows of cells").fill(text);
    await this.click("Use this board");
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    await this.page.locator("#file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  async unfoldRules(): Promise<void> {
    await this.page.locator("#more").evaluate((more: HTMLDetailsElement) => (more.open = true));
  }

  /** The text of the file that Save file gives. */
  async saved(): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.unfoldRules();
    await this.button("Save file").click();
    return readFileSync(await (await download).path(), "utf8");
  }

  /** Another tab of the same browser. */
  async newTab(): Promise<Site> {
    return new Site(await this.page.context().newPage(), this.home);
  }

  /** What a screen reader is told of each cell: -1 is a hole. */
  async read(): Promise<{ states: number[][]; presses: number[][]; weights: number[][] }> {
    const labels = await this.page
      .locator("#board > *")
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.ariaLabel ?? "")));
    const each = (value: (label: string) => number) => labels.map((row) => row.map(value));
    const figure = (pattern: RegExp, label: string, otherwise: number) =>
      Number(pattern.exec(label)?.[1] ?? otherwise);
    return {
      states: each((label) =>
        label.includes("hole") ? -1 : figure(/, state (\d+)/, label, +label.includes(", lit")),
      ),
      presses: each((label) =>
        figure(/press (\d+) times/, label, label.includes("twice") ? 2 : +label.includes("once")),
      ),
      weights: each((label) => figure(/weight (\d+)/, label, +label.includes("marked"))),
    };
  }

  async board(): Promise<string> {
    return typed((await this.read()).states);
  }

  async presses(): Promise<string> {
    return typed((await this.read()).presses);
  }

  /** Taps each ringed cell as often as it says. */
  async tapRings(): Promise<void> {
    const presses = (await this.read()).presses.flat();
    for (const [place, times] of presses.entries()) {
      for (let done = 0; done < times; done++) await this.cells.nth(place).click();
    }
    await this.settle();
  }
}

function typed(rows: number[][]): string {
  return rows.map((row) => row.map((value) => (value < 0 ? "_" : value)).join("")).join("/");
}

export const servePage = () =>
  preview({ base: FOLDER, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });

export const test = base.extend<{ site: Site }, { home: string }>({
  home: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await servePage();
      await use(server.resolvedUrls?.local[0] ?? "");
      await server.close();
    },
    { scope: "worker" },
  ],
  site: async ({ page, context, home }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const address = request.url();
      const isOwn = address.startsWith(home) || address.startsWith(`blob:${new URL(home).origin}/`);
      if (!isOwn) faults.push(`asked for ${address}`);
    });
    await use(new Site(page, home));
    expect(faults).toEqual([]);
  },
});

export { expect };

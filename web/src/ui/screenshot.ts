/** Takes a board from a picture. The browser decodes it, the engine reads it, and the user confirms. */

import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Bounds } from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { firstState, gridOf, mostStates, type Puzzle } from "../puzzle.ts";
import { isNumbered, numeral } from "../words.ts";
import { byId, element, onChoice, onClick, setAttribute, setUsable, wholeNumber } from "./dom.ts";
import { Overlay } from "./overlay.ts";
import { useText } from "./paste.ts";

/** A larger picture is shrunk to this. Phones refuse a canvas of four times as many. */
const MOST_PIXELS = 1 << 22;
/** The part of the picture that a grid takes until it is found or placed. */
const FIRST_SPAN = 0.8;
const ADVICE = "Check the numbers below, or drag the corners to the board's own.";

export class ScreenshotDialog {
  private readonly dialog = byId("shot", HTMLDialogElement);
  private readonly canvas = byId("shot-picture", HTMLCanvasElement);
  private readonly rows = byId("shot-rows", HTMLInputElement);
  private readonly columns = byId("shot-columns", HTMLInputElement);
  private readonly states = byId("shot-states", HTMLInputElement);
  private readonly overlay = new Overlay(this.canvas, () => {
    this.isPlaced = true;
    this.read();
  });
  private pixels?: ImageData;
  /** Whether the user has moved a corner. From then on the grid is not looked for. */
  private isPlaced = false;
  /** It lasts from one picture to the next, which is likely of the same game. */
  private darkIsLit = false;
  /** What was last asked for, with the size that was found. */
  private size = { rows: 0, columns: 0, states: 0 };
  private ranks?: readonly number[];

  constructor(private readonly host: Host) {
    this.rows.max = this.columns.max = String(engine.catalog().longest_side);
    element("shot-size").addEventListener("change", () => {
      this.read();
    });
    onChoice("shot-lit", (lit) => {
      this.darkIsLit = lit === "dark";
      if (this.ranks) this.show();
    });
    onClick("shot-cancel", () => {
      this.dialog.close();
    });
    onClick("shot-use", () => {
      this.use();
    });
  }

  /** Refuses a file that the browser cannot decode. */
  async open(file: File): Promise<void> {
    const pixels = await decode(file, this.canvas);
    const { puzzle } = this.host.game;
    const { kind, rows } = engine.layout(puzzle);
    const [down, across] = [rows.length, rows[0]?.length ?? 0];
    const isAlike = kind === "grid" && Math.min(down, across) > 1;
    this.size = isAlike
      ? { rows: down, columns: across, states: mostStates(puzzle) }
      : { rows: 5, columns: 5, states: 2 };
    this.showSize();
    [this.pixels, this.isPlaced] = [pixels, false];
    this.overlay.bounds = centred(pixels, this.size);
    this.overlay.hide();
    this.say("Looking for the board…");
    setUsable("shot-use", false);
    element("shot-frame").style.setProperty("--aspect", String(pixels.width / pixels.height));
    this.dialog.showModal();
    // The search holds the page for a moment, so the picture is painted first.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    this.read({ anySize: true });
  }

  private read({ anySize } = { anySize: false }): void {
    if (!this.pixels) return;
    this.ranks = undefined;
    try {
      this.size = {
        rows: wholeNumber(this.rows, "rows"),
        columns: wholeNumber(this.columns, "columns"),
        states: wholeNumber(this.states, "states"),
      };
      const request = {
        ...this.size,
        any_size: anySize,
        bounds: this.isPlaced ? this.overlay.bounds : undefined,
      };
      const { rows, columns, bounds, ranks, refusal } = engine.readScreenshot(this.pixels, request);
      [this.size, this.overlay.bounds, this.ranks] = [
        { ...this.size, rows, columns },
        bounds,
        ranks ?? undefined,
      ];
      this.showSize();
      this.show(refusal ?? undefined);
    } catch (error) {
      this.show(engine.problemOf(error).message);
    }
  }

  private get cells(): number[] | undefined {
    return this.ranks?.map((rank) => (this.darkIsLit ? this.size.states - 1 - rank : rank));
  }

  /** The puzzle that the board goes into: the page's own, unless its rules cannot take these states. */
  private get base(): Puzzle {
    const { puzzle } = this.host.game;
    if (mostStates(puzzle) === this.size.states && engine.layout(puzzle).kind === "grid") return puzzle;
    return edit.withStates(gridOf(puzzle) ? { puzzle } : engine.read([]), this.size.states).puzzle;
  }

  private showSize(): void {
    for (const field of ["rows", "columns", "states"] as const) this[field].valueAsNumber = this.size[field];
  }

  private show(refusal?: string): void {
    const { cells, base, size } = this;
    this.overlay.draw(size.rows, size.columns, cells, isNumbered(base) ? firstState(base) : undefined);
    setUsable("shot-use", cells !== undefined);
    if (!cells) {
      this.say(`Not read: ${refusal ?? ""}. ${ADVICE}`, "bad");
      return;
    }
    const found = `Read a board of ${size.rows} x ${size.columns}`;
    if (isNumbered(base))
      this.say(`${found}. States go by brightness, so compare the numerals with your game.`);
    else
      this.say(
        `${found}, with ${numeral(cells.filter(Boolean).length)} lit. Check that the blue dots are on the lit cells.`,
      );
  }

  private say(text: string, tone?: "bad"): void {
    element("shot-status").textContent = text;
    setAttribute(element("shot-status"), "data-tone", tone);
  }

  private use(): void {
    const { cells = [], base, size } = this;
    const typed = cells.map(
      (state, place) => `${state + firstState(base)}${(place + 1) % size.columns ? " " : "\n"}`,
    );
    try {
      useText(this.host, typed.join(""), Object.entries({ "size-line": "no", header: "no" }), base);
      this.dialog.close();
    } catch (error) {
      this.say(`Not used: ${engine.problemOf(error).message}.`, "bad");
    }
  }
}

/** Draws the picture on the canvas, upright, and gives its pixels. */
async function decode(file: File, canvas: HTMLCanvasElement): Promise<ImageData> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new engine.Refusal({
      message: "this browser cannot open it as a picture",
      help: "save it as PNG or JPEG",
    });
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new engine.Refusal({ message: "this browser cannot draw it" });
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** Square cells in the middle of the picture. */
function centred({ width, height }: ImageData, { rows, columns }: { rows: number; columns: number }): Bounds {
  const pitch = FIRST_SPAN * Math.min(width / columns, height / rows);
  const [left, top] = [(width - pitch * columns) / 2, (height - pitch * rows) / 2];
  return [left, top, width - left, height - top];
}

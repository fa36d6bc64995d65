/** Takes a board from a picture. The browser decodes it, the engine finds its cells and their colours, and the user names those. */

import { worded } from "../advice.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Bounds } from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { gridOf, mostStates, type Puzzle, stateWord } from "../puzzle.ts";
import { readOnto } from "../reading.ts";
import { describeGoal, isNumbered, numeral, stateName } from "../words.ts";
import { byId, create, element, onClick, setAttribute, setUsable, wholeNumber } from "./dom.ts";
import { goalOf, showGoals } from "./goals.ts";
import { Overlay } from "./overlay.ts";
import { bitmapOf, decode } from "./picture.ts";
import { roleOnShow, take } from "./take.ts";

/** The part of the picture that a grid takes until it is found or placed. */
const FIRST_SPAN = 0.8;
/** Two pictures of one game differ by no more than this in any sample of a colour. */
const ALIKE = 24;
const ADVICE = "Check the numbers below, or drag the corners to the board's own.";

interface Cells {
  readonly rows: number;
  readonly columns: number;
  /** From dark to bright, and each cell's index among them. There are none if the cells were not read. */
  readonly colours: readonly (readonly number[])[];
  readonly ranks: readonly number[];
  readonly is_brighter_lit?: boolean;
}

export class ScreenshotDialog {
  private readonly dialog = byId("shot", HTMLDialogElement);
  private readonly canvas = byId("shot-picture", HTMLCanvasElement);
  private readonly rows = byId("shot-rows", HTMLInputElement);
  private readonly columns = byId("shot-columns", HTMLInputElement);
  private readonly statesField = byId("shot-states", HTMLInputElement);
  private readonly goal = byId("shot-goal", HTMLSelectElement);
  private readonly whole = byId("shot-whole", HTMLInputElement);
  private readonly overlay = new Overlay(this.canvas, {
    moved: () => {
      this.isPlaced = true;
      this.read();
    },
    tapped: (place) => {
      this.rename(this.cells.ranks[place]);
    },
  });
  private pixels?: ImageData;
  /** Whether the user has moved a corner. From then on the grid is not looked for. */
  private isPlaced = false;
  private cells: Cells = { rows: 0, columns: 0, colours: [], ranks: [] };
  private states = 2;
  /** Each colour's state. */
  private meanings: number[] = [];
  /** What the user last said of some colours. It holds for the next picture that has them. */
  private named?: { readonly colours: Cells["colours"]; readonly meanings: number[] };
  private chosenGoal?: edit.GoalChoice;

  constructor(private readonly host: Host) {
    this.rows.max = this.columns.max = String(engine.catalog().longest_side);
    for (const field of [this.rows, this.columns])
      field.addEventListener("change", () => {
        this.read();
      });
    this.statesField.addEventListener("change", () => {
      if (this.statesField.validity.valid) this.states = this.statesField.valueAsNumber;
      this.show();
    });
    this.goal.addEventListener("change", () => {
      this.chosenGoal = goalOf(this.goal.value);
      this.show();
    });
    this.whole.addEventListener("change", () => {
      this.overlay.frame(!this.whole.checked);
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
    const { kind, rows } = engine.layout(this.host.game.puzzle);
    const [down, across] = [rows.length, rows[0]?.length ?? 0];
    const size =
      kind === "grid" && Math.min(down, across) > 1
        ? { rows: down, columns: across }
        : { rows: 5, columns: 5 };
    [this.rows.valueAsNumber, this.columns.valueAsNumber] = [size.rows, size.columns];
    [this.pixels, this.isPlaced, this.chosenGoal] = [pixels, false, undefined];
    this.cells = { ...size, colours: [], ranks: [] };
    this.overlay.bounds = centred(pixels, size);
    this.overlay.hide();
    this.overlay.frame(false);
    this.say("Looking for the board…");
    setUsable("shot-use", false);
    element("shot-colours").replaceChildren();
    element("shot-goal-label").hidden = roleOnShow(this.host) === "goal";
    this.dialog.showModal();
    // The search holds the page for a moment, so the picture is painted first.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    this.read(true);
    // The board is shown large, unless it has still to be placed.
    this.whole.checked = this.cells.colours.length === 0;
    this.overlay.frame(!this.whole.checked);
  }

  private read(isFirst = false): void {
    const { pixels, cells: before } = this;
    if (!pixels) return;
    let refusal: string | undefined;
    try {
      const size = { rows: wholeNumber(this.rows, "rows"), columns: wholeNumber(this.columns, "columns") };
      this.cells = { ...size, colours: [], ranks: [] };
      const bounds = this.isPlaced ? this.overlay.bounds : undefined;
      const sighting = engine.readScreenshot(pixels, { ...size, any_size: isFirst, bounds });
      [this.cells, this.overlay.bounds, refusal] = [sighting, sighting.bounds, sighting.refusal ?? undefined];
    } catch (error) {
      this.cells = { ...this.cells, colours: [], ranks: [] };
      refusal = engine.problemOf(error).message;
    }
    const isSmall = Math.max(pixels.width, pixels.height) <= Number(this.rows.max);
    const bitmap = isFirst && isSmall && refusal !== undefined && bitmapOf(pixels);
    if (bitmap) [this.cells, this.overlay.bounds] = [bitmap, [0, 0, pixels.width, pixels.height]];
    if (this.cells.colours.length > 0 && this.cells.colours.length !== before.colours.length)
      this.guessStates();
    this.meanings = this.told ?? [...this.cells.colours.keys()];
    // The program's bitmaps have their lit cells in black, and others have them opaque.
    if (bitmap) this.name(bitmap.colours[1]?.every((sample) => sample === 255) ? [1, 0] : [0, 1]);
    if (isFirst)
      [this.rows.valueAsNumber, this.columns.valueAsNumber] = [this.cells.rows, this.cells.columns];
    this.show(refusal);
  }

  /** As many states as colours; but a board of the page's own size may well lack some of the page's states. */
  private guessStates(): void {
    const { rows, columns, colours } = this.cells;
    const { puzzle } = this.host.game;
    const grid = gridOf(puzzle);
    const isAlike = grid?.rows === rows && grid.columns === columns;
    this.states = Math.max(colours.length, isAlike ? mostStates(puzzle) : 0);
  }

  /** The states of these colours, if they have been named. */
  private get told(): number[] | undefined {
    const [ours, theirs] = [this.cells.colours.flat(), this.named?.colours.flat() ?? []];
    const isAlike = (sample: number, at: number) => Math.abs(sample - (theirs[at] ?? NaN)) <= ALIKE;
    return ours.length === theirs.length && ours.every(isAlike) ? this.named?.meanings : undefined;
  }

  /** A board that is read inverted gets the right answer to the wrong puzzle, so a doubt must be settled. */
  private get isAsking(): boolean {
    const { colours, is_brighter_lit } = this.cells;
    return colours.length === 2 && this.states === 2 && !is_brighter_lit && !this.told;
  }

  private name(meanings: number[]): void {
    this.meanings = meanings;
    this.named = { colours: this.cells.colours, meanings };
  }

  /** Gives a colour the next state. Of two colours with two states, the other takes the one that is left. */
  private rename(rank?: number): void {
    if (rank === undefined) return;
    const next = this.isAsking ? 1 : (this.stateOf(rank) + 1) % this.states;
    const isPair = this.states === 2 && this.meanings.length === 2;
    this.name(this.meanings.map((state, at) => (at === rank ? next : isPair ? 1 - next : state)));
    this.show();
  }

  private stateOf(rank: number): number {
    return Math.min(this.meanings[rank] ?? 0, this.states - 1);
  }

  /** The puzzle that the board goes into: the page's own, unless its rules cannot take these states. */
  private get base(): Puzzle {
    const { puzzle } = this.host.game;
    const isKept = mostStates(puzzle) === this.states && engine.layout(puzzle).kind === "grid";
    const restated = () => edit.withStates(gridOf(puzzle) ? { puzzle } : engine.readLink([]), this.states);
    const tried = isKept ? { puzzle } : engine.attempt(restated);
    const draft = tried instanceof engine.Refusal ? edit.withStates(engine.readLink([]), this.states) : tried;
    return (this.chosenGoal === undefined ? draft : edit.withGoal(draft, this.chosenGoal)).puzzle;
  }

  private show(refusal = "no board was found"): void {
    const { base, cells, isAsking } = this;
    const states = cells.ranks.map((rank) => (isAsking ? 0 : this.stateOf(rank)));
    const words = isNumbered(base) ? states.map((state) => stateWord(base, state)) : undefined;
    this.overlay.draw(cells.rows, cells.columns, states, words);
    this.statesField.valueAsNumber = this.states;
    showGoals(this.goal, base);
    this.showColours(base);
    setUsable("shot-use", states.length > 0 && !isAsking);
    if (states.length === 0) {
      this.say(`Not read: ${refusal}. ${ADVICE}`, "bad");
      return;
    }
    if (isAsking) {
      this.say(
        `Found a board of ${cells.rows} x ${cells.columns}. Tap the colour that is ${stateName(base, 1)}.`,
      );
      return;
    }
    const guess = this.told || this.states === 2 ? "" : " The states are guessed, from dark to bright.";
    const found = words ? `${cells.colours.length} colours` : `${numeral(states.filter(Boolean).length)} lit`;
    const goal = element("shot-goal-label").hidden
      ? ""
      : ` Goal: ${Array.isArray(base.goal) ? "the pattern" : describeGoal(base)}.`;
    this.say(
      `Read a board of ${cells.rows} x ${cells.columns}, with ${found}.${goal}${guess} Tap a colour to change its state.`,
    );
  }

  /** The buttons are kept while their number lasts, and so is the focus. */
  private showColours(base: Puzzle): void {
    const [group, { colours }] = [element("shot-colours"), this.cells];
    if (group.childElementCount !== colours.length) {
      const button = (rank: number) =>
        Object.assign(create("button"), {
          type: "button",
          onclick: () => {
            this.rename(rank);
          },
        });
      group.replaceChildren(...[...colours.keys()].map(button));
    }
    for (const [rank, button] of group.querySelectorAll("button").entries()) {
      button.style.setProperty("--colour", `rgb(${colours[rank]?.join(" ") ?? ""})`);
      button.textContent = `is ${stateName(base, this.isAsking ? 1 : this.stateOf(rank))}${this.isAsking ? "?" : ""}`;
      button.ariaLabel = `Colour ${rank + 1} ${button.textContent}`;
    }
  }

  private say(text: string, tone?: "bad"): void {
    element("shot-status").textContent = worded(text, ({ value }) => value);
    setAttribute(element("shot-status"), "data-tone", tone);
  }

  private use(): void {
    const { base, cells } = this;
    const typed = cells.ranks.map(
      (rank, place) => stateWord(base, this.stateOf(rank)) + ((place + 1) % cells.columns ? " " : "\n"),
    );
    const answers = { size: `${cells.rows}x${cells.columns}`, size_line: "no", header: "no" };
    const input = { bytes: new TextEncoder().encode(typed.join("")), role: roleOnShow(this.host), answers };
    try {
      const result = readOnto(base, input);
      // The states and the goal were on show, and are no news.
      const { stencil, wrap, two_way, neighbours_only, only, stops, broken, costs, buttons } = result.puzzle;
      const keepsRules = [stencil, wrap, two_way, neighbours_only, only, stops, broken, costs, buttons].some(
        Boolean,
      );
      take(this.host, { ...result, keepsRules }, input);
      this.dialog.close();
    } catch (error) {
      this.say(`Not used: ${engine.problemOf(error).message}.`, "bad");
    }
  }
}

/** Square cells in the middle of the picture. */
function centred({ width, height }: ImageData, { rows, columns }: { rows: number; columns: number }): Bounds {
  const pitch = FIRST_SPAN * Math.min(width / columns, height / rows);
  const [left, top] = [(width - pitch * columns) / 2, (height - pitch * rows) / 2];
  return [left, top, width - left, height - top];
}

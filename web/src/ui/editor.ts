/** The editor of a puzzle that is no grid: a column for each dial, and a row for each button. */

import { withBroken } from "../edit.ts";
import * as engine from "../engine/engine.ts";
import { newGame } from "../game.ts";
import type { Host } from "../modes/mode.ts";
import {
  ANY,
  cellsOf,
  firstState,
  hasOwnButtons,
  patternOf,
  type Puzzle,
  statesOf,
  stepsOf,
  withCells,
  withPattern,
} from "../puzzle.ts";
import { byId, create, element, onClick, onSubmit, problemNotice } from "./dom.ts";

/** As typed. States are written from the puzzle's first. */
type Dial = Record<"name" | "states" | "start" | "goal", string>;
interface Button {
  name: string;
  steps: string[];
  broken: boolean;
}

const DIAL_ROWS = { name: "Name", states: "States", start: "Start", goal: "Goal" } as const;

/** Three dials, each of which drags the next along. */
const SAMPLE: Puzzle = { states: 4, board: [1, 3, 2], goal: "off", buttons: [[1, 2], [2, 3], [3]] };

export class Editor {
  private readonly dialog = byId("editor", HTMLDialogElement);
  private readonly most = engine.catalog().most_dials;
  /** The puzzle that the draft was made from. The draft outlives Cancel while that is the page's. */
  private source?: Puzzle;
  private base = SAMPLE;
  private dials: Dial[] = [];
  private buttons: Button[] = [];

  constructor(private readonly host: Host) {
    onClick("add-dial", () => {
      this.addDial();
    });
    onClick("add-button", () => {
      if (this.buttons.length < this.most)
        this.buttons.push({ name: "", steps: this.dials.map(() => "0"), broken: false });
      this.draw();
    });
    onClick("editor-cancel", () => {
      this.dialog.close();
    });
    onSubmit("editor-form", () => {
      try {
        host.change(newGame({ puzzle: this.puzzle() }), "board");
        this.dialog.close();
      } catch (error) {
        element("editor-problem").replaceChildren(problemNotice("Not used", engine.problemOf(error)));
      }
    });
  }

  open(): void {
    const { puzzle } = this.host.game;
    const isTable = hasOwnButtons(puzzle) && cellsOf(puzzle).length <= this.most;
    if (puzzle !== this.source) this.load(isTable ? puzzle : SAMPLE);
    this.source = puzzle;
    element("editor-problem").replaceChildren();
    this.draw();
    this.dialog.showModal();
  }

  private load(puzzle: Puzzle): void {
    const written = (state?: number | null) =>
      state === ANY ? "?" : String((state ?? 0) + firstState(puzzle));
    const [pattern, { broken }] = [patternOf(puzzle), engine.layout(puzzle)];
    this.base = puzzle;
    this.dials = cellsOf(puzzle).map((cell, at) => ({
      name: puzzle.cell_names?.[at] ?? "",
      states: String(statesOf(puzzle, at)),
      start: written(cell),
      goal: pattern ? written(pattern[at]) : "",
    }));
    this.buttons = stepsOf(puzzle).map((steps, at) => ({
      name: puzzle.button_names?.[at] ?? "",
      steps: steps.map(String),
      broken: broken.includes(at),
    }));
  }

  private addDial(): void {
    if (this.dials.length >= this.most) return;
    const start = String(firstState(this.base));
    this.dials.push({ name: "", states: this.dials.at(-1)?.states ?? "2", start, goal: "" });
    for (const { steps } of this.buttons) steps.push("0");
    this.draw();
  }

  private puzzle(): Puzzle {
    const { base, dials, buttons } = this;
    const first = firstState(base);
    const state = (text: string, what: string, { states }: Dial) =>
      whole(text, what, first, first + Number(states) - 1) - first;
    const names = (items: readonly { name: string }[], noun: string) =>
      items.some(({ name }) => name.trim())
        ? items.map(({ name }, at) => name.trim() || `${noun} ${at + 1}`)
        : undefined;
    const states = dials.map((dial, at) =>
      whole(dial.states, `the number of states of dial ${at + 1}`, 2, 255),
    );
    const pattern = dials.map((dial, at) =>
      ["", "?"].includes(dial.goal.trim()) ? ANY : state(dial.goal, `the goal of dial ${at + 1}`, dial),
    );
    const cells = dials.map((dial, at) => state(dial.start, `the start of dial ${at + 1}`, dial));
    const rules: Puzzle = {
      ...base,
      // A grid of dials stays one while their number does.
      board: cells.length === cellsOf(base).length ? base.board : [],
      states,
      goal: typeof base.goal === "string" ? base.goal : "off",
      buttons: undefined,
      broken: undefined,
      steps: buttons.map(({ steps }, row) =>
        steps.map((step, at) =>
          whole(step || "0", `the step of button ${row + 1} on dial ${at + 1}`, -65535, 65535),
        ),
      ),
      cell_names: names(dials, "dial"),
      button_names: names(buttons, "button"),
    };
    const started = withCells(rules, cells);
    const puzzle = dials.some(({ goal }) => goal.trim()) ? withPattern(started, pattern) : started;
    return engine.file(withBroken(puzzle, (at) => buttons[at]?.broken ?? false));
  }

  private draw(): void {
    const { dials, buttons } = this;
    const dialRows = Object.entries(DIAL_ROWS).map(([key, title]) => {
      const cells = dials.map((dial, at) =>
        field(`${title} of dial ${at + 1}`, dial, key as keyof Dial, key === "name" ? `dial ${at + 1}` : ""),
      );
      return create("tr", create("th", title), ...cells);
    });
    const buttonRows = buttons.map((button, row) =>
      create(
        "tr",
        field(`Name of button ${row + 1}`, button, "name", `button ${row + 1}`),
        ...dials.map((_, at) => field(`Step of button ${row + 1} on dial ${at + 1}`, button.steps, at, "")),
        this.remover(`button ${row + 1}`, buttons, () => buttons.splice(row, 1)),
      ),
    );
    const removers = dials.map((_, at) =>
      this.remover(`dial ${at + 1}`, dials, () => {
        dials.splice(at, 1);
        for (const { steps } of buttons) steps.splice(at, 1);
      }),
    );
    element("editor-dials").replaceChildren(...dialRows);
    element("editor-buttons").replaceChildren(...buttonRows, create("tr", create("td"), ...removers));
  }

  private remover(what: string, among: readonly unknown[], remove: () => void): HTMLElement {
    const button = Object.assign(create("button", "×"), { type: "button", className: "quiet" });
    button.ariaLabel = `Remove ${what}`;
    button.disabled = among.length === 1;
    button.addEventListener("click", () => {
      remove();
      this.draw();
    });
    return create("td", button);
  }
}

/** A cell of the table that keeps `draft[key]` as it is typed. */
function field<Key extends PropertyKey>(
  label: string,
  draft: Record<Key, string>,
  key: Key,
  placeholder: string,
) {
  const input = Object.assign(create("input"), { type: "text", value: draft[key], placeholder });
  input.ariaLabel = label;
  input.addEventListener("input", () => (draft[key] = input.value));
  return create("td", input);
}

function whole(text: string, what: string, least: number, most: number): number {
  const number = /^\s*[-+−]?\d+\s*$/.test(text) ? Number(text.replace("−", "-")) : NaN;
  if (number >= least && number <= most) return number;
  throw new engine.Refusal({ message: `${what} must be a whole number from ${least} to ${most}` });
}

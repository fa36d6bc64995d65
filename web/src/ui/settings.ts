/** The form that chooses the game, the size, the rules and the goal. */

import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Puzzle } from "../engine/types.ts";
import type { Host } from "../modes/mode.ts";
import { Board } from "./board.ts";
import { byId, element, onSubmit, problemNotice } from "./dom.ts";

const GOALS = ["off", "on", "uniform", "pattern"] as const;
const FIRST_DRAWING = "010/101/010";
/** Choices of game that are no preset. Preset names have no spaces. */
const [OWN_GAME, FLIP_GAME] = ["own game", "flip game"];

export class Settings {
  private readonly preset = byId("preset", HTMLSelectElement);
  private readonly rows = byId("rows", HTMLInputElement);
  private readonly columns = byId("columns", HTMLInputElement);
  private readonly stencil = byId("stencil", HTMLSelectElement);
  private readonly drawing = byId("drawing", HTMLInputElement);
  private readonly wrap = byId("wrap", HTMLInputElement);
  private readonly states = byId("states", HTMLInputElement);
  private readonly goal = byId("goal", HTMLSelectElement);
  private readonly goalBoard = new Board(element("goal-board"));
  private readonly flipOption = new Option("Simon Tatham's Flip", FLIP_GAME);
  private readonly catalog = engine.catalog();

  constructor(private readonly host: Host) {
    const presets = this.catalog.presets.map(({ name, description }) => {
      // Two presets may share a title, and then need their names.
      const title = titleOf(description);
      const shared = this.catalog.presets.filter((other) => titleOf(other.description) === title).length > 1;
      return new Option(shared ? `${title} (${name})` : title, name);
    });
    this.preset.append(new Option("My own rules", OWN_GAME), ...presets);
    this.rows.max = this.columns.max = String(this.catalog.longestSide);

    this.on(this.preset, (puzzle) => this.chosenGame(puzzle));
    this.on(this.rows, (puzzle) => edit.withGrid(puzzle, { rows: wholeNumber(this.rows, "rows") }));
    this.on(this.columns, (puzzle) =>
      edit.withGrid(puzzle, { columns: wholeNumber(this.columns, "columns") }),
    );
    this.on(this.stencil, (puzzle) => {
      return edit.withGrid(puzzle, {
        stencil: this.stencil.value === "drawn" ? FIRST_DRAWING : this.stencil.value,
      });
    });
    this.on(this.drawing, (puzzle) => edit.withGrid(puzzle, { stencil: this.drawing.value }));
    this.on(this.wrap, (puzzle) => edit.withGrid(puzzle, { wrap: this.wrap.checked }));
    this.on(this.states, (puzzle) => edit.withStates(puzzle, wholeNumber(this.states, "states")));
    this.on(this.goal, (puzzle) => edit.withGoal(puzzle, oneOf(GOALS, "goal", this.goal.value)));
    onSubmit("settings", () => undefined);
  }

  show(puzzle: Puzzle): void {
    const { grid, goal } = puzzle;
    element("settings-problem").replaceChildren();
    if (puzzle.flip) this.preset.append(this.flipOption);
    else this.flipOption.remove();
    this.preset.value = puzzle.preset ?? (puzzle.flip ? FLIP_GAME : OWN_GAME);
    const description = this.catalog.presets.find(({ name }) => name === puzzle.preset)?.description;
    element("preset-note").textContent = description ?? "";
    element("preset-note").hidden = !description;

    element("grid-settings").hidden = !grid;
    if (grid) {
      const named = [...this.stencil.options].some(({ value }) => value === grid.stencil);
      this.rows.valueAsNumber = grid.rows;
      this.columns.valueAsNumber = grid.columns;
      this.stencil.value = named ? grid.stencil : "drawn";
      this.drawing.value = grid.stencil;
      element("drawing-label").hidden = named;
      this.wrap.checked = grid.wrap;
    }
    this.states.valueAsNumber = puzzle.states;
    this.states.disabled = !grid;
    this.goal.value = typeof goal === "string" ? goal : "pattern";
    element("goal-frame").hidden = typeof goal === "string";
    if (typeof goal !== "string") {
      this.goalBoard.draw({ layout: engine.layout(puzzle), states: puzzle.states, cells: goal });
    }
  }

  private chosenGame(puzzle: Puzzle): Puzzle {
    if (this.preset.value !== OWN_GAME) return engine.read([["preset", this.preset.value]]).puzzle;
    return { ...(puzzle.grid ? puzzle : engine.read([]).puzzle), preset: null };
  }

  private on(control: HTMLElement, changed: (puzzle: Puzzle) => Puzzle): void {
    control.addEventListener("change", () => {
      try {
        this.host.change(changed(this.host.puzzle), "rules");
      } catch (error) {
        element("settings-problem").replaceChildren(problemNotice("Not changed", engine.problemOf(error)));
      }
    });
  }
}

function titleOf(description: string): string {
  return description.replace(/:.*/, "");
}

function wholeNumber(field: HTMLInputElement, what: string): number {
  if (field.validity.valid) return field.valueAsNumber;
  throw new engine.Refusal({ message: `this page takes ${field.min} to ${field.max} ${what}` });
}

/** The form that chooses the game, the size, the rules and the goal. */

import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Puzzle } from "../engine/types.ts";
import { newGame } from "../game.ts";
import type { Host } from "../modes/mode.ts";
import { byId, element, onClick, onSubmit, problemNotice, wholeNumber } from "./dom.ts";
import type { Editor } from "./editor.ts";

const GOALS = ["off", "on", "uniform", "pattern"] as const;
/** What the choices of stencil that have a field of their own start as. */
const FIRST_STENCILS: Record<string, string> = { drawn: "010/101/010", block: "block:2x2" };
/** Choices of game that are no preset. Preset names have no spaces. */
const [OWN_GAME, FLIP_GAME, DIALS_GAME] = ["own game", "flip game", "dials game"];

export class Settings {
  private readonly preset = byId("preset", HTMLSelectElement);
  private readonly rows = byId("rows", HTMLInputElement);
  private readonly columns = byId("columns", HTMLInputElement);
  private readonly stencil = byId("stencil", HTMLSelectElement);
  private readonly drawing = byId("drawing", HTMLInputElement);
  private readonly wrap = byId("wrap", HTMLInputElement);
  private readonly states = byId("states", HTMLInputElement);
  private readonly goal = byId("goal", HTMLSelectElement);
  private readonly block = byId("block", HTMLInputElement);
  private readonly surface = byId("surface", HTMLSelectElement);
  private readonly firstState = byId("first-state", HTMLInputElement);
  private readonly twoWay = byId("two-way", HTMLInputElement);
  private readonly neighboursOnly = byId("neighbours-only", HTMLInputElement);
  private readonly dialsOption = new Option("Dials and buttons", DIALS_GAME);
  private readonly flipOption = new Option("Simon Tatham's Flip", FLIP_GAME);
  private readonly catalog = engine.catalog();

  constructor(
    private readonly host: Host,
    editor: Editor,
  ) {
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
        stencil: FIRST_STENCILS[this.stencil.value] ?? this.stencil.value,
      });
    });
    this.on(this.drawing, (puzzle) => edit.withGrid(puzzle, { stencil: this.drawing.value }));
    this.on(this.wrap, (puzzle) => edit.withGrid(puzzle, { wrap: this.wrap.checked ? "torus" : null }));
    this.on(this.surface, (puzzle) => edit.withGrid(puzzle, { wrap: this.surface.value }));
    this.on(this.block, (puzzle) => edit.withGrid(puzzle, { stencil: `block:${this.block.value.trim()}` }));
    this.on(this.firstState, (puzzle) => ({ ...puzzle, firstState: wholeNumber(this.firstState, "here") }));
    this.on(this.twoWay, (puzzle) => ({ ...puzzle, twoWay: this.twoWay.checked }));
    this.on(this.neighboursOnly, (puzzle) => ({ ...puzzle, neighboursOnly: this.neighboursOnly.checked }));
    onClick("edit", () => {
      editor.open();
    });
    onClick("break", () => {
      host.amend({ ...host.game, tool: "broken" });
      host.look({ ...host.view, mode: "solve" }, "touch");
      element("headline").scrollIntoView({ block: "nearest" });
    });
    this.on(this.states, (puzzle) => edit.withStates(puzzle, wholeNumber(this.states, "states")));
    this.on(this.goal, (puzzle) => edit.withGoal(puzzle, oneOf(GOALS, "goal", this.goal.value)));
    onSubmit("settings", () => undefined);
  }

  show(puzzle: Puzzle): void {
    const { grid, goal } = puzzle;
    element("settings-problem").replaceChildren();
    if (puzzle.flip) this.preset.append(this.flipOption);
    else this.flipOption.remove();
    if (puzzle.table) this.preset.append(this.dialsOption);
    else this.dialsOption.remove();
    this.preset.value = puzzle.preset ?? (puzzle.flip ? FLIP_GAME : puzzle.table ? DIALS_GAME : OWN_GAME);
    const description = this.catalog.presets.find(({ name }) => name === puzzle.preset)?.description;
    element("preset-note").textContent = description ?? "";
    element("preset-note").hidden = !description;

    element("grid-settings").hidden = !grid;
    if (grid) {
      const named = [...this.stencil.options].some(({ value }) => value === grid.stencil);
      this.rows.valueAsNumber = grid.rows;
      this.columns.valueAsNumber = grid.columns;
      const [, block] = grid.stencil.split("block:");
      this.stencil.value = named ? grid.stencil : block ? "block" : "drawn";
      this.block.value = block ?? "";
      element("block-label").hidden = !block;
      this.drawing.value = grid.stencil;
      element("drawing-label").hidden = this.stencil.value !== "drawn";
      this.wrap.checked = grid.wrap !== null;
      this.surface.value = grid.wrap ?? "torus";
      element("surface-label").hidden = !grid.wrap;
    }
    this.states.valueAsNumber = puzzle.states;
    this.states.disabled = !grid;
    this.goal.value = typeof goal === "string" ? goal : "pattern";
    this.firstState.valueAsNumber = puzzle.firstState;
    this.twoWay.checked = puzzle.twoWay;
    this.neighboursOnly.checked = puzzle.neighboursOnly;
    this.neighboursOnly.disabled = puzzle.table !== null;
  }

  private chosenGame(puzzle: Puzzle): Puzzle {
    if (this.preset.value !== OWN_GAME) {
      return edit.withCellsOf(engine.read([["preset", this.preset.value]]).puzzle, puzzle);
    }
    return { ...(puzzle.grid ? puzzle : engine.read([]).puzzle), preset: null };
  }

  private on(control: HTMLElement, changed: (puzzle: Puzzle) => Puzzle): void {
    control.addEventListener("change", () => {
      try {
        const { puzzle, tool } = this.host.game;
        // Another game has to be set up first, so a tap sets cells again.
        this.host.change(newGame(changed(puzzle), control === this.preset ? "set" : tool), "rules");
      } catch (error) {
        const problem = element("settings-problem");
        control.closest("label")?.after(problem);
        problem.replaceChildren(problemNotice("Not changed", engine.problemOf(error)));
        problem.scrollIntoView({ block: "nearest" });
        if (control instanceof HTMLInputElement && control.type === "checkbox")
          control.checked = !control.checked;
      }
    });
  }
}

function titleOf(description: string): string {
  return description.replace(/:.*/, "");
}

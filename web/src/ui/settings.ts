/** The form that chooses the game, the size, the rules and the goal. */

import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import { newGame } from "../game.ts";
import { isFlip } from "../link.ts";
import type { Host } from "../modes/mode.ts";
import { firstState, gridOf, hasOwnButtons, mostStates, type Puzzle } from "../puzzle.ts";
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
    this.rows.max = this.columns.max = String(this.catalog.longest_side);

    this.on(this.preset, (draft) => this.chosenGame(draft));
    this.on(this.rows, (draft) => edit.withGrid(draft, { rows: wholeNumber(this.rows, "rows") }));
    this.on(this.columns, (draft) => edit.withGrid(draft, { columns: wholeNumber(this.columns, "columns") }));
    this.on(this.stencil, (draft) => {
      return edit.withGrid(draft, {
        stencil: FIRST_STENCILS[this.stencil.value] ?? this.stencil.value,
      });
    });
    this.on(this.drawing, (draft) => edit.withGrid(draft, { stencil: this.drawing.value }));
    this.on(this.wrap, (draft) => edit.withGrid(draft, { wrap: this.wrap.checked ? "torus" : undefined }));
    this.on(this.surface, (draft) => edit.withGrid(draft, { wrap: this.surface.value }));
    this.on(this.block, (draft) => edit.withGrid(draft, { stencil: `block:${this.block.value.trim()}` }));
    this.on(this.firstState, (draft) =>
      edit.withRules(draft, { first_state: wholeNumber(this.firstState, "here") }),
    );
    this.on(this.twoWay, (draft) => edit.withRules(draft, { two_way: this.twoWay.checked }));
    this.on(this.neighboursOnly, (draft) =>
      edit.withRules(draft, { neighbours_only: this.neighboursOnly.checked }),
    );
    onClick("edit", () => {
      editor.open();
    });
    onClick("break", () => {
      host.amend({ ...host.game, tool: "broken" });
      host.look({ ...host.view, mode: "solve" }, "touch");
      element("headline").scrollIntoView({ block: "nearest" });
    });
    this.on(this.states, (draft) => edit.withStates(draft, wholeNumber(this.states, "states")));
    this.on(this.goal, (draft) => edit.withGoal(draft, oneOf(GOALS, "goal", this.goal.value)));
    onSubmit("settings", () => undefined);
  }

  show(puzzle: Puzzle): void {
    const [grid, { goal }, flip] = [gridOf(puzzle), puzzle, isFlip(puzzle)];
    const isTable = hasOwnButtons(puzzle) && !flip;
    element("settings-problem").replaceChildren();
    if (flip) this.preset.append(this.flipOption);
    else this.flipOption.remove();
    if (isTable) this.preset.append(this.dialsOption);
    else this.dialsOption.remove();
    this.preset.value = puzzle.preset ?? (flip ? FLIP_GAME : isTable ? DIALS_GAME : OWN_GAME);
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
      this.wrap.checked = grid.wrap !== undefined;
      this.surface.value = grid.wrap ?? "torus";
      element("surface-label").hidden = !grid.wrap;
    }
    this.states.valueAsNumber = mostStates(puzzle);
    this.states.disabled = !grid;
    this.goal.value = typeof goal === "string" ? goal : "pattern";
    this.firstState.valueAsNumber = firstState(puzzle);
    this.twoWay.checked = puzzle.two_way ?? false;
    this.neighboursOnly.checked = puzzle.neighbours_only ?? false;
    this.neighboursOnly.disabled = hasOwnButtons(puzzle);
  }

  private chosenGame({ puzzle, spare }: edit.Draft): edit.Draft {
    if (this.preset.value !== OWN_GAME) {
      return { puzzle: edit.withCellsOf(engine.read([["preset", this.preset.value]]).puzzle, puzzle) };
    }
    return gridOf(puzzle) ? { puzzle: { ...puzzle, preset: undefined }, spare } : engine.read([]);
  }

  private on(control: HTMLElement, changed: (draft: edit.Draft) => edit.Draft): void {
    control.addEventListener("change", () => {
      try {
        const { game } = this.host;
        // Another game has to be set up first, so a tap sets cells again.
        this.host.change(newGame(changed(game), control === this.preset ? "set" : game.tool), "rules");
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

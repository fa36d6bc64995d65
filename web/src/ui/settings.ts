/** The form that chooses the game, the size, the rules and the goal. */

import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Cause, Host } from "../modes/mode.ts";
import { firstState, gridOf, hasOwnButtons, mostStates, namesIn, type Puzzle } from "../puzzle.ts";
import { byId, element, onClick, onSubmit, wholeNumber } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { goalOf, showGoals } from "./goals.ts";
import { problemNotice } from "./notices.ts";
import { presetOptions } from "./presets.ts";

/** What the choices of stencil that have a field of their own start as. */
const FIRST_STENCILS: Record<string, string> = { drawn: "010/101/010", block: "block:2x2" };

const input = (id: string) => byId(id, HTMLInputElement);
const select = (id: string) => byId(id, HTMLSelectElement);

export class Settings {
  private readonly preset = select("preset");
  private readonly rows = input("rows");
  private readonly columns = input("columns");
  private readonly stencil = select("stencil");
  private readonly drawing = input("drawing");
  private readonly wrap = input("wrap");
  private readonly states = input("states");
  private readonly goal = select("goal");
  private readonly block = input("block");
  private readonly surface = select("surface");
  private readonly firstState = input("first-state");
  private readonly stateNames = input("state-names");
  private readonly twoWay = input("two-way");
  private readonly neighboursOnly = input("neighbours-only");
  private readonly only = select("only");
  private readonly stops = input("stops");
  private readonly costs = input("costs");
  /** It is there while the rules are no preset's. */
  private readonly ownGame = new Option("", "");
  private readonly catalog = engine.catalog();

  constructor(
    private readonly host: Host,
    editor: Editor,
  ) {
    this.preset.append(...presetOptions());
    this.rows.max = this.columns.max = String(this.catalog.longest_side);

    const grid = (control: HTMLElement, change: () => Parameters<typeof edit.withGrid>[1]) => {
      this.on(control, (draft) => edit.withGrid(draft, change()));
    };
    const rule = (control: HTMLElement, change: () => Partial<Puzzle>) => {
      this.on(control, (draft) => edit.withRules(draft, change()));
    };
    this.on(this.preset, ({ puzzle }) => ({
      puzzle: edit.withCellsOf(engine.readLink([["preset", this.preset.value]]).puzzle, puzzle),
    }));
    grid(this.rows, () => ({ rows: wholeNumber(this.rows, "rows") }));
    grid(this.columns, () => ({ columns: wholeNumber(this.columns, "columns") }));
    grid(this.stencil, () => ({ stencil: FIRST_STENCILS[this.stencil.value] ?? this.stencil.value }));
    grid(this.drawing, () => ({ stencil: this.drawing.value }));
    grid(this.block, () => ({ stencil: `block:${this.block.value.trim()}` }));
    grid(this.wrap, () => ({ wrap: this.wrap.checked ? "torus" : undefined }));
    grid(this.surface, () => ({ wrap: this.surface.value }));
    rule(this.twoWay, () => ({ two_way: this.twoWay.checked }));
    rule(this.neighboursOnly, () => ({ neighbours_only: this.neighboursOnly.checked }));
    rule(this.only, () => ({ only: (this.only.value || undefined) as Puzzle["only"] }));
    rule(this.stops, () => ({ stops: this.stops.checked }));
    rule(this.costs, () => ({ costs: this.costs.checked ? [] : undefined }));
    this.on(this.states, (draft) => edit.withStates(draft, wholeNumber(this.states, "states")));
    this.on(this.goal, (draft) => edit.withGoal(draft, goalOf(this.goal.value)));
    this.on(this.firstState, (draft) =>
      edit.withNotation(draft, { first_state: wholeNumber(this.firstState, "here") }),
    );
    this.on(this.stateNames, (draft) => {
      const names = namesIn(this.stateNames.value);
      const fitted =
        names && this.namesChangeStates() ? edit.withStates(draft, Math.max(names.length, 2)) : draft;
      return edit.withNotation(fitted, { state_names: names, first_state: undefined });
    });
    onClick("edit", () => {
      editor.open();
    });
    onClick("break", () => {
      host.look({ ...host.tab.view, mode: "solve" }, "touch", "broken");
      host.stage.showAnswer();
    });
    onSubmit("settings", () => undefined);
    // A number is nearly always replaced whole.
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && target.matches("[type=number], .sheet [type=text]"))
        target.select();
    });
  }

  show(puzzle: Puzzle): void {
    const [grid, { preset, buttons }] = [gridOf(puzzle), engine.layout(puzzle)];
    element("settings-problem").replaceChildren();
    this.ownGame.text = grid
      ? "My own rules"
      : buttons
        ? "Dials and buttons"
        : "Buttons of their own, as in Flip";
    if (preset) this.ownGame.remove();
    else if (!this.ownGame.parentElement) this.preset.prepend(this.ownGame);
    this.preset.value = preset ?? "";
    const description = this.catalog.presets.find(({ name }) => name === preset)?.description;
    element("preset-note").textContent = description ?? "";
    // A grid's controls say it all, and would jump as its size passes a preset's.
    element("preset-note").hidden = !description || grid !== undefined;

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
    this.states.disabled = puzzle.preset !== undefined || Array.isArray(puzzle.states);
    showGoals(this.goal, puzzle);
    this.firstState.valueAsNumber = firstState(puzzle);
    this.firstState.disabled = puzzle.state_names !== undefined;
    this.stateNames.value = puzzle.state_names?.join(", ") ?? "";
    this.twoWay.checked = puzzle.two_way ?? false;
    this.neighboursOnly.checked = puzzle.neighbours_only ?? false;
    this.neighboursOnly.disabled = hasOwnButtons(puzzle);
    this.only.value = puzzle.only ?? "";
    this.stops.checked = puzzle.stops ?? false;
    this.costs.checked = puzzle.costs !== undefined;
  }

  private namesChangeStates(): boolean {
    const { puzzle } = this.host.game;
    return (
      !this.states.disabled &&
      (namesIn(this.stateNames.value)?.length ?? mostStates(puzzle)) !== mostStates(puzzle)
    );
  }

  private causeOf(control: HTMLElement): Cause {
    const isNotation =
      control === this.firstState || (control === this.stateNames && !this.namesChangeStates());
    return control === this.goal || isNotation ? "goal" : "rules";
  }

  private on(control: HTMLElement, change: (draft: edit.Draft) => edit.Draft): void {
    control.addEventListener("change", () => {
      // Another game has to be set up first, and so have new costs.
      const tool =
        control === this.preset ? "set" : control === this.costs && this.costs.checked ? "cost" : undefined;
      try {
        this.host.edit(change, this.causeOf(control), tool);
      } catch (error) {
        // A choice snaps back, but what was typed stays, to be mended.
        if (control.matches("select, [type=checkbox]")) this.show(this.host.game.puzzle);
        const problem = element("settings-problem");
        control.closest("label")?.after(problem);
        problem.replaceChildren(problemNotice("Not changed", engine.problemOf(error)));
        problem.scrollIntoView({ block: "nearest" });
      }
    });
  }
}

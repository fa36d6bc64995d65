/** The editor of a puzzle that is no grid: a column for each dial, and a row for each button. */

import * as engine from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { isSolved } from "../moves.ts";
import { cellsOf, goalState, hasOwnButtons, namesIn, type Puzzle, withCells } from "../puzzle.ts";
import * as storage from "../saved/storage.ts";
import { puzzleOf, type Table, tableOf } from "../table.ts";
import { byId, create, element, onClick, onSubmit } from "./dom.ts";
import { goalOf, showGoals } from "./goals.ts";
import { controlWord, problemNotice } from "./notices.ts";

/** A draft stays there from its first change until it is used or discarded. */
const DRAFT = "fliptile.draft";

const DIAL_ROWS = { name: "Name", states: "States", start: "Start", goal: "Goal" } as const;

/** Three dials, each of which drags the next along, under those of the page's rules that dials can have. */
function sampleFor(page: Puzzle): Puzzle {
  const { first_state, state_names, two_way, stops } = page;
  const [states, state] = [
    state_names?.length ?? Math.max(4, (goalState(page) ?? 0) + 1),
    goalState(page) ?? 0,
  ];
  const goal = page.goal === "uniform" ? page.goal : state + (first_state ?? 0);
  const rules = {
    states,
    first_state,
    state_names,
    two_way,
    stops,
    goal,
    board: [],
    buttons: [[1, 2], [2, 3], [3]],
  };
  return withCells(
    rules,
    [1, 3, 2].map((cell) => cell % states),
  );
}

export class Editor {
  private readonly dialog = byId("editor", HTMLDialogElement);
  private readonly form = byId("editor-form", HTMLFormElement);
  private readonly goal = byId("editor-goal", HTMLSelectElement);
  private readonly first = byId("editor-first", HTMLInputElement);
  private readonly names = byId("editor-names", HTMLInputElement);
  private readonly twoWay = byId("editor-two-way", HTMLInputElement);
  private readonly stops = byId("editor-stops", HTMLInputElement);
  private readonly most = engine.catalog().most_dials;
  private draft = storage.parse(storage.read("sessionStorage", DRAFT)) as Table | undefined;
  private table = this.draft ?? tableOf(sampleFor(engine.readLink([]).puzzle));

  constructor(private readonly host: Host) {
    onClick("add-dial", () => {
      const { dials, buttons, first, names } = this.table;
      if (dials.length >= this.most) return;
      dials.push({
        name: "",
        states: dials.at(-1)?.states ?? "2",
        start: namesIn(names)?.[0] ?? first,
        goal: "",
      });
      for (const { steps } of buttons) steps.push("");
      this.redraw(`Name of dial ${dials.length}`);
    });
    onClick("add-button", () => {
      const { dials, buttons } = this.table;
      if (buttons.length < this.most)
        buttons.push({ name: "", steps: dials.map(() => ""), cost: "", broken: false });
      this.redraw(`Name of button ${buttons.length}`);
    });
    onClick("editor-close", () => {
      this.dialog.close();
    });
    onClick("editor-discard", () => {
      this.keep(undefined);
      this.open();
    });
    this.form.addEventListener("input", ({ target }) => {
      this.typed(target);
    });
    // The names stick to the sheet's edges, so the whole sheet must be in view.
    const sheet = element("editor-sheet");
    sheet.addEventListener("click", () => {
      sheet.scrollIntoView({ block: "nearest" });
    });
    // Enter goes on to the next field, since a table that is half filled in is still a valid one.
    this.form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      const fields = [...this.form.querySelectorAll<HTMLInputElement>("input:not([type=checkbox])")];
      fields[fields.indexOf(event.target) + 1]?.focus();
    });
    onSubmit("editor-form", () => {
      this.use();
    });
  }

  open(): void {
    const { puzzle } = this.host.game;
    const isTable = hasOwnButtons(puzzle) && cellsOf(puzzle).length <= this.most;
    const { goal, first, names, twoWay, stops } = (this.table =
      this.draft ?? tableOf(isTable ? puzzle : sampleFor(puzzle)));
    [this.first.value, this.names.value, this.twoWay.checked, this.stops.checked] = [
      first,
      names,
      twoWay,
      stops,
    ];
    this.showGoal(goal);
    element("editor-draft").hidden = !this.draft;
    element("editor-problem").replaceChildren();
    this.draw();
    if (!this.dialog.open) this.dialog.showModal();
  }

  private use(): void {
    try {
      const puzzle = puzzleOf(this.table);
      this.host.enter({ puzzle }, "board", isSolved(puzzle) ? "set" : "press");
      this.keep(undefined);
      this.dialog.close();
    } catch (error) {
      const scene = {
        word: (mention: Parameters<typeof controlWord>[0]) =>
          controlWord(mention, this.form, element("settings")),
      };
      const notice = problemNotice("Not used", engine.problemOf(error), scene);
      element("editor-problem").replaceChildren(notice);
      notice.scrollIntoView({ block: "nearest" });
    }
  }

  private keep(draft: Table | undefined): void {
    this.draft = draft;
    storage.write("sessionStorage", DRAFT, draft && JSON.stringify(draft));
  }

  /** A dial's own goal makes the goal a pattern, and any other goal clears them. */
  private typed(field: EventTarget | null): void {
    const { table } = this;
    [table.first, table.names, table.twoWay, table.stops] = [
      this.first.value,
      this.names.value,
      this.twoWay.checked,
      this.stops.checked,
    ];
    if (field === this.goal) {
      table.goal = goalOf(this.goal.value);
      for (const dial of table.dials) dial.goal = "";
    } else if (table.dials.some(({ goal }) => goal.trim())) {
      table.goal = "pattern";
    }
    const count = field === this.names && namesIn(table.names)?.length;
    if (count) for (const dial of table.dials) dial.states = String(count);
    this.showGoal(table.goal);
    if (field === this.goal || field === this.names) this.draw();
    this.keep(table);
  }

  private showGoal(choice: Table["goal"]): void {
    const { dials, first, names } = this.table;
    const [first_state, states] = [
      namesIn(names) ? 0 : Number(first) || 0,
      dials.map((dial) => Math.max(Math.floor(Number(dial.states)) || 2, 2)),
    ];
    const goal = typeof choice === "number" ? choice + first_state : choice === "pattern" ? [] : choice;
    showGoals(this.goal, { board: [], states, first_state, state_names: namesIn(names), goal });
  }

  private redraw(focused?: string): void {
    this.keep(this.table);
    this.draw();
    (this.form.querySelector<HTMLElement>(`[aria-label="${focused ?? ""}"]`) ?? element("add-dial")).focus();
  }

  private draw(): void {
    const { dials, buttons, names } = this.table;
    const dialRows = Object.entries(DIAL_ROWS).map(([key, title]) => {
      const kind = key === "name" || (key !== "states" && namesIn(names)) ? "words" : "digits";
      const cells = dials.map((dial, at) =>
        field(
          `${title} of dial ${at + 1}`,
          dial,
          key as keyof typeof DIAL_ROWS,
          kind,
          key === "name" ? `dial ${at + 1}` : "",
        ),
      );
      return create("tr", create("th", title), ...cells);
    });
    const buttonRows = buttons.map((button, row) => {
      const broken = Object.assign(create("input"), {
        type: "checkbox",
        checked: button.broken,
        ariaLabel: `Button ${row + 1} is broken`,
      });
      broken.addEventListener("input", () => (button.broken = broken.checked));
      return create(
        "tr",
        field(`Name of button ${row + 1}`, button, "name", "words", `button ${row + 1}`),
        ...dials.map((_, at) =>
          field(`Step of button ${row + 1} on dial ${at + 1}`, button.steps, at, "signed", "0"),
        ),
        field(`Cost of button ${row + 1}`, button, "cost", "digits", "1"),
        create("td", broken),
        this.remover(`button ${row + 1}`, buttons, () => buttons.splice(row, 1)),
      );
    });
    const removers = dials.map((_, at) =>
      this.remover(`dial ${at + 1}`, dials, () => {
        dials.splice(at, 1);
        for (const { steps } of buttons) steps.splice(at, 1);
      }),
    );
    const [nameRow = create("tr"), ...others] = dialRows;
    nameRow.append(create("th", "Cost"), create("th", "Broken"), create("td"));
    element("editor-names-row").replaceChildren(nameRow);
    element("editor-dials").replaceChildren(...others);
    element("editor-buttons").replaceChildren(...buttonRows, create("tr", create("td"), ...removers));
  }

  private remover(what: string, among: readonly unknown[], remove: () => void): HTMLElement {
    const button = Object.assign(create("button", "×"), { type: "button", className: "quiet" });
    button.ariaLabel = `Remove ${what}`;
    button.disabled = among.length === 1;
    button.addEventListener("click", () => {
      remove();
      this.redraw();
    });
    return create("td", button);
  }
}

/** The keyboard that a phone shows. Its pad of digits has no minus, which only a field of the type number brings. */
const KEYBOARDS = {
  words: { type: "text" },
  digits: { type: "text", inputMode: "numeric" },
  signed: { type: "number" },
};

/** A cell of the table that keeps `draft[key]` as it is typed. */
function field<Key extends PropertyKey>(
  ariaLabel: string,
  draft: Record<Key, string>,
  key: Key,
  kind: keyof typeof KEYBOARDS,
  placeholder: string,
) {
  const input = Object.assign(create("input"), KEYBOARDS[kind], {
    value: draft[key],
    placeholder,
    ariaLabel,
    enterKeyHint: "next",
  });
  // A field of the type number has no value if it holds no number, and that must not pass for 0.
  input.addEventListener("input", () => (draft[key] = input.validity.badInput ? "?" : input.value));
  return create("td", input);
}

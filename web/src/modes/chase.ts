/** Chase: the best solution, a row at a time, from any edge. */

import { EDGES, oneOf } from "../address.ts";
import * as engine from "../engine/engine.ts";
import type { Answer, Edge, Puzzle, Solution, Step } from "../engine/types.ts";
import { byId, element, onClick, setUsable } from "../ui/dom.ts";
import { marksOf } from "../ui/stage.ts";
import * as words from "../words.ts";
import type { Host, Mode } from "./mode.ts";

/** What a step is called, where the line before it lies, and what its buttons are counted in. */
const DIRECTIONS: Record<Edge, { line: string; behind: string; along: "row" | "column" }> = {
  top: { line: "row", behind: "above", along: "column" },
  bottom: { line: "row", behind: "below", along: "column" },
  left: { line: "column", behind: "to the left", along: "row" },
  right: { line: "column", behind: "to the right", along: "row" },
};
/** More buttons than this in a line are left to the rings and the cells' labels. */
const MOST_LISTED = 8;

export class Chase implements Mode {
  readonly presses = false;
  private readonly slider = byId("step", HTMLInputElement);
  private readonly from = byId("from", HTMLSelectElement);
  /** Kept, so that choosing another edge does not search again. */
  private known?: { readonly puzzle: Puzzle; readonly answer: Answer };
  private steps: readonly Step[] = [];

  constructor(private readonly host: Host) {
    onClick("back", () => {
      this.goTo(this.slider.valueAsNumber - 1);
    });
    onClick("next", () => {
      this.goTo(this.slider.valueAsNumber + 1);
    });
    this.slider.addEventListener("input", () => {
      this.goTo(this.slider.valueAsNumber);
    });
    this.from.addEventListener("change", () => {
      host.change(host.puzzle, "touch", { ...host.view, from: oneOf(EDGES, "from", this.from.value) });
    });
  }

  show(): void {
    const { puzzle, stage, view } = this.host;
    this.from.value = view.from;
    element("from-label").hidden = !puzzle.grid;
    this.setSteps([]);
    stage.rest();
    stage.draw(puzzle);
    if (this.known?.puzzle === puzzle) {
      this.begin(this.known.answer);
      return;
    }
    const done = (answer: Answer) => {
      this.known = { puzzle, answer };
      this.begin(answer);
    };
    stage.search({ kind: "solve", puzzle }, { headline: "Searching for a shorter way…", done });
  }

  private begin(answer: Answer): void {
    const { puzzle, stage, view } = this.host;
    if (answer.status === "impossible") {
      stage.draw(puzzle, { marks: marksOf(answer) });
      stage.say(words.describeAnswer(answer));
    } else if (answer.count === 0) {
      stage.say({
        headline: "Nothing to chase",
        detail: "This board is at its goal. Set some cells under Solve.",
      });
    } else {
      this.setSteps(engine.chase(puzzle, answer.presses, view.from));
      this.goTo(0);
    }
  }

  private setSteps(steps: readonly Step[]): void {
    this.steps = steps;
    this.slider.max = String(steps.length);
    this.slider.disabled = steps.length === 0;
    setUsable("back", false);
    setUsable("next", false);
  }

  /** Shows the board before a step, with that step's presses on it. */
  private goTo(index: number): void {
    const { puzzle, stage, view } = this.host;
    const [step, done] = [this.steps[index], this.steps.slice(0, index)];
    // The line just before this one still decides its presses; those further back are finished.
    const finished = new Set(step ? done.slice(0, -1).map(({ line }) => line) : []);
    const byRows = DIRECTIONS[view.from].line === "row";
    stage.draw(
      engine.pressed(
        puzzle,
        done.flatMap(({ presses }) => presses),
      ),
      {
        marks: { kind: "press", amounts: new Map(step?.presses) },
        isSettled: (row, column) => finished.has(byRows ? row : column),
      },
    );
    if (step) stage.say(this.describeStep(step, index));
    else if (this.known && this.known.answer.status !== "impossible")
      stage.say(describeEnd(this.known.answer));
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = step ? `step ${index + 1} of ${this.steps.length}` : "solved";
    setUsable("back", index > 0);
    setUsable("next", step !== undefined);
  }

  private describeStep({ line: number, presses }: Step, index: number): words.Message {
    const { line, behind, along } = DIRECTIONS[this.host.view.from];
    const headline = `Step ${index + 1} of ${this.steps.length}`;
    const listed = presses.flatMap(([button, times]) => {
      const spot = this.host.stage.board.spots[button];
      if (!spot) return [];
      const name = number === null ? words.position(spot) : `${along} ${spot[along] + 1}`;
      return times > 1 ? `${name} ${words.times(times)}` : name;
    });
    const what =
      listed.length > MOST_LISTED ? "the ringed cells" : new Intl.ListFormat("en-GB").format(listed);
    const action = `Press ${what || "nothing here"}.`;
    if (number === null) {
      return {
        headline,
        detail: `${action} These rules cannot be chased from this edge, so the steps go cell by cell.`,
      };
    }
    const why =
      index === 0
        ? `The first ${line} is the only free choice: it decides all the others.`
        : `This is forced: no later press can fix the ${line} ${behind}.`;
    return { headline: `${headline}: ${line} ${number + 1}`, detail: `${action} ${why}` };
  }
}

function describeEnd({ count, status }: Solution): words.Message {
  const detail = status === "optimal" ? "That is the fewest possible." : "That is not proved best.";
  return { headline: `Solved in ${words.presses(count)}`, detail, tone: "good" };
}

/** Chase: the best solution, a row at a time, from any edge. */

import type { Edge, Impossible, Step } from "fliptile";
import { EDGES, oneOf } from "../address.ts";
import * as engine from "../engine/engine.ts";
import { currentPlan, type Plan, position, type Press, withPlan } from "../game.ts";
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
  readonly presses = true;
  private readonly slider = byId("step", HTMLInputElement);
  private readonly from = byId("from", HTMLSelectElement);
  private steps: readonly Step[] = [];
  /** The rule of the chase, in the library's words. */
  private method = "";

  constructor(private readonly host: Host) {
    onClick("back", () => {
      this.goTo(this.slider.valueAsNumber - 1);
    });
    onClick("next", () => {
      this.goTo(this.slider.valueAsNumber + 1);
    });
    this.slider.addEventListener("input", () => {
      // A drag passes many steps, which Undo need not visit.
      host.amend({ ...host.game, chase: { step: this.slider.valueAsNumber, tapped: [] } });
      this.render();
    });
    this.from.addEventListener("change", () => {
      host.amend({ ...host.game, chase: undefined });
      host.look({ ...host.view, from: oneOf(EDGES, "from", this.from.value) }, "touch");
    });
  }

  show(): void {
    const { game, stage, view } = this.host;
    const { line, behind } = DIRECTIONS[view.from];
    const { edges } = engine.layout(game.puzzle);
    this.from.value = view.from;
    element("from-label").hidden = edges.length === 0;
    element("key-chase").textContent = edges.includes(view.from)
      ? `Once the first ${line} is pressed, every later press is forced: it must fix the cell ${behind}.`
      : "Each step is one button of the best solution.";
    stage.rest();
    const plan = currentPlan(game);
    if (plan) {
      this.begin(plan);
      return;
    }
    this.setSteps([]);
    stage.draw(position(game));
    const done = (answer: Plan | Impossible) => {
      if (answer.status !== "impossible") this.host.amend(withPlan(this.host.game, answer));
      this.begin(this.host.game.plan ?? answer);
    };
    stage.search(
      { kind: "solve", puzzle: position(game) },
      { headline: "Searching for a shorter way…", done },
    );
  }

  /** A tap on a mark makes that press, and the step's last one leads on to the next step. */
  press([button]: Press): void {
    const { game, stage } = this.host;
    const { step = 0, tapped = [] } = game.chase ?? {};
    const left = this.pressesLeft();
    const amount = left.get(button) ?? 0;
    if (amount === 0) {
      if (this.steps[step]) stage.explain(`That is not in this step. ${this.describeAction(left)}`);
    } else if (left.size === 1 && Math.abs(amount) === 1) {
      this.goTo(step + 1);
    } else {
      this.host.change(
        { ...game, chase: { step, tapped: [...tapped, [button, Math.sign(amount)]] } },
        "touch",
      );
    }
  }

  private begin(answer: Plan | Impossible): void {
    const { game, stage, view } = this.host;
    if (answer.status !== "impossible" && answer.count > 0) {
      const report = engine.task("explain", position(game), { presses: answer.presses, from: view.from });
      const { steps = [], method = "" } = report.status === "impossible" ? {} : report;
      this.method = method;
      this.setSteps(steps);
      this.render();
      return;
    }
    this.setSteps([]);
    stage.draw(position(game), { marks: marksOf(answer) });
    const detail = "This board is at its goal. Set some cells under Solve.";
    stage.say(
      answer.status === "impossible"
        ? words.describeAnswer(answer)
        : { headline: "Nothing to chase", detail },
    );
  }

  private setSteps(steps: readonly Step[]): void {
    this.steps = steps;
    this.slider.max = String(steps.length);
    this.slider.disabled = steps.length === 0;
    setUsable("back", false);
    setUsable("next", false);
  }

  private goTo(step: number): void {
    this.host.change({ ...this.host.game, chase: { step, tapped: [] } }, "touch");
  }

  private pressesLeft(): Map<number, number> {
    const { step = 0, tapped = [] } = this.host.game.chase ?? {};
    const left = new Map(pressesOf(this.steps[step]));
    for (const [button, turn] of tapped) left.set(button, (left.get(button) ?? 0) - turn);
    return new Map([...left].filter(([, amount]) => amount !== 0));
  }

  /** Shows the board before the present step, with that step's presses on it. */
  private render(): void {
    const { game, stage, view } = this.host;
    const { step: index = 0, tapped = [] } = game.chase ?? {};
    const [step, done] = [this.steps[index], this.steps.slice(0, index)];
    // The line just before this one still decides its presses; those further back are finished.
    const finished = new Set(step ? done.slice(0, -1).map(({ line }) => line) : []);
    const byRows = DIRECTIONS[view.from].line === "row";
    const made = [...game.moves, ...done.flatMap(pressesOf), ...tapped];
    stage.draw(position({ ...game, moves: made }), {
      marks: { kind: "press", amounts: this.pressesLeft() },
      isSettled: (row, column) => finished.has((byRows ? row : column) + 1),
    });
    if (step) stage.say(this.describeStep(step, index));
    else if (game.plan) stage.say(describeEnd(game.plan));
    if (tapped.length === 0 && byId("zoom", HTMLInputElement).checked) stage.reveal();
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = step ? `step ${index + 1} of ${this.steps.length}` : "solved";
    setUsable("back", index > 0);
    setUsable("next", step !== undefined);
  }

  private describeAction(presses: ReadonlyMap<number, number>): string {
    const { stage, view } = this.host;
    if (presses.size === 0) return "Press nothing here, and go on with Next.";
    if (presses.size > MOST_LISTED) return "Press the ringed cells.";
    const { along } = DIRECTIONS[view.from];
    // If one has a count, all have: "column 1 and column 4 twice" would seem to say it of both.
    const counted = [...presses.values()].some((amount) => amount !== 1);
    const listed = [...presses].map(([button, amount]) => {
      const spot = stage.layout?.edges.includes(view.from) ? stage.board.spots[button] : undefined;
      const name = spot ? `${along} ${spot[along] + 1}` : stage.nameOf(button);
      return counted ? `${name} ${words.turns(amount)}` : name;
    });
    return `Press ${new Intl.ListFormat("en-GB").format(listed)}.`;
  }

  private describeStep({ line: number }: Step, index: number): words.Message {
    const { line } = DIRECTIONS[this.host.view.from];
    const headline = `Step ${index + 1} of ${this.steps.length}`;
    const action = this.describeAction(this.pressesLeft());
    if (number === null) {
      const edge = this.host.stage.layout?.edges.length ? "this edge" : "any edge";
      return {
        headline,
        detail: `${action} These rules cannot be chased from ${edge}, so the steps go one by one.`,
      };
    }
    return { headline: `${headline}: ${line} ${number}`, detail: `${action} ${this.method}` };
  }
}

/** A report numbers its buttons from 1. */
function pressesOf(step?: Step): Press[] {
  return step?.presses.map(([button, times]) => [button - 1, times]) ?? [];
}

function describeEnd({ count, status }: Plan): words.Message {
  const detail = status === "optimal" ? "That is the fewest possible." : "That is not proved best.";
  return { headline: `Solved in ${words.presses(count)}`, detail, tone: "good" };
}

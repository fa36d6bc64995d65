/** Chase: the best solution, a row at a time, from any edge; and why it works. */

import type { Edge, Explained, Impossible, Step } from "fliptile";
import { EDGES, oneOf } from "../address.ts";
import * as engine from "../engine/engine.ts";
import type { Stride } from "../game.ts";
import { claimOf, isSolved, position, type Press } from "../moves.ts";
import type { Plan } from "../plan.ts";
import { advanced, areEqual, EMPTY, extended, stepped, type Track, type Way } from "../track.ts";
import { byId, element, onClick, setUsable } from "../ui/dom.ts";
import { hideLesson, showLesson } from "../ui/lesson.ts";
import { marksOf } from "../ui/marks.ts";
import * as words from "../words.ts";
import { findAnswer } from "./answer.ts";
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
  private readonly edge = byId("from", HTMLSelectElement);
  /** The explanation on show, and what it is of. */
  private shown?: { name: string; plan: Plan; report: Explained };
  /** Where a drag started. It passes many steps, which Undo need not visit. */
  private beforeDrag?: Track<Stride>;

  constructor(private readonly host: Host) {
    onClick("back", () => {
      this.goTo(this.slider.valueAsNumber - 1);
    });
    onClick("next", () => {
      this.goTo(this.slider.valueAsNumber + 1);
    });
    this.slider.addEventListener("input", () => {
      this.goTo(this.slider.valueAsNumber, (this.beforeDrag ??= this.track));
    });
    this.slider.addEventListener("change", () => (this.beforeDrag = undefined));
    this.edge.addEventListener("change", () => {
      host.look({ ...host.tab.view, from: oneOf(EDGES, "from", this.edge.value) }, "touch");
    });
  }

  get done(): readonly Stride[] {
    return this.track.items;
  }

  show(): void {
    const { game, stage } = this.host;
    const { edges } = engine.layout(game.puzzle);
    const { line, behind } = DIRECTIONS[this.from];
    this.edge.value = this.from;
    for (const option of this.edge.options) option.disabled = !edges.some((edge) => edge === option.value);
    element("from-label").hidden = edges.length === 0;
    element("key-chase").textContent =
      edges.length > 0
        ? `Once the first ${line} is pressed, every later press is forced: it must fix the cell ${behind}.`
        : "Each step is one button of the best solution.";
    stage.rest();
    // One who has followed the answer to its end sees the chase from the start.
    if (game.solve.items.length > 0 && isSolved(position(game.puzzle, game.solve.items)))
      this.host.note({ ...game, solve: advanced(game.solve, []) });
    if (this.chase) {
      this.begin(this.chase.plan);
      return;
    }
    this.clear();
    stage.draw(game.puzzle, { moves: this.host.game.solve.items });
    findAnswer(this.host, {
      done: (answer) => {
        this.begin(answer);
      },
    });
  }

  /** A tap on a mark makes that press, and the step's last one leads on to the next step. */
  press([button]: Press): void {
    const { step } = this.place;
    const left = this.pressesLeft();
    const amount = left.get(button) ?? 0;
    if (amount === 0) {
      if (this.steps[step]) this.host.stage.explain(`That is not in this step. ${this.describeAction(left)}`);
    } else if (left.size === 1 && Math.abs(amount) === 1) {
      this.goTo(step + 1);
    } else {
      this.setTrack(extended(this.track, [button, Math.sign(amount)]));
    }
  }

  can(way: Way): boolean {
    return this.track[way].length > 0;
  }

  step(way: Way): void {
    this.setTrack(stepped(this.track, way));
  }

  restart(): void {
    this.goTo(0);
  }

  /** The edge that was asked for, or else one from which the board can be chased. */
  private get from(): Edge {
    const [{ from }, { edges }] = [this.host.tab.view, engine.layout(this.host.game.puzzle)];
    return edges.includes(from) ? from : (edges[0] ?? "top");
  }

  /** The game's chase, if it starts where Solve stands. */
  private get chase() {
    const { chase, solve } = this.host.game;
    return chase && areEqual(chase.plan.after, solve.items) ? chase : undefined;
  }

  private get track(): Track<Stride> {
    return this.chase?.from[this.from] ?? EMPTY;
  }

  private get steps(): readonly Step[] {
    return this.shown?.report.steps ?? [];
  }

  private get place(): { step: number; tapped: Press[] } {
    const tapped = this.done.filter((stride) => stride !== "next");
    return { step: this.done.length - tapped.length, tapped };
  }

  private setTrack(track: Track<Stride>): void {
    if (!this.shown) return;
    const { plan = this.shown.plan, from } = this.chase ?? {};
    this.host.update({ ...this.host.game, chase: { plan, from: { ...from, [this.from]: track } } });
  }

  private goTo(step: number, track = this.track): void {
    this.setTrack(advanced(track, Array<Stride>(step).fill("next")));
  }

  private begin(answer: Plan | Impossible): void {
    const { game, stage } = this.host;
    const { puzzle, solve } = game;
    if (answer.status === "impossible" || answer.presses.length === 0) {
      this.clear();
      stage.draw(puzzle, { moves: solve.items, marks: marksOf(puzzle, answer) });
      stage.say(
        answer.status === "impossible"
          ? words.describeImpossible(puzzle, answer.reason, solve.items.length)
          : {
              headline: "Nothing to chase",
              detail: "This board is at its goal. Set some cells under Solve.",
            },
      );
      return;
    }
    const name = JSON.stringify([game.key, answer, this.from]);
    if (this.shown?.name !== name) {
      const start = position(puzzle, answer.after);
      const report = engine.task("explain", start, {
        presses: claimOf(start, answer.presses),
        from: this.from,
      }) as Explained;
      this.shown = { name, plan: answer, report };
      showLesson(start, report);
    }
    this.render(answer);
  }

  private clear(): void {
    this.shown = undefined;
    hideLesson();
    this.slider.max = "0";
    this.slider.disabled = true;
    setUsable("back", false);
    setUsable("next", false);
  }

  private pressesLeft(): Map<number, number> {
    const { step, tapped } = this.place;
    const left = new Map(pressesOf(this.steps[step]));
    for (const [button, turn] of tapped) left.set(button, (left.get(button) ?? 0) - turn);
    return new Map([...left].filter(([, amount]) => amount !== 0));
  }

  /** Shows the board before the present step, with that step's presses on it. */
  private render(plan: Plan): void {
    const { game, stage } = this.host;
    const { step: index, tapped } = this.place;
    const [step, done] = [this.steps[index], this.steps.slice(0, index)];
    // The line just before this one still decides its presses; those further back are finished.
    const finished = new Set(step ? done.slice(0, -1).map(({ line }) => line) : []);
    const byRows = DIRECTIONS[this.from].line === "row";
    stage.draw(game.puzzle, {
      moves: [...plan.after, ...done.flatMap(pressesOf), ...tapped],
      marks: { kind: "press", amounts: this.pressesLeft() },
      isSettled: (row, column) => finished.has((byRows ? row : column) + 1),
    });
    const proof = plan.status === "optimal" ? words.best(game.puzzle) : "not proved best";
    if (step) stage.say(this.describeStep(step, index));
    else
      stage.say({
        headline: `Solved in ${words.length(game.puzzle, plan.presses)}`,
        detail: `That is ${proof}.`,
        tone: "good",
      });
    if (tapped.length === 0 && byId("zoom", HTMLInputElement).checked) stage.reveal();
    this.slider.max = String(this.steps.length);
    this.slider.disabled = false;
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = step ? `step ${index + 1} of ${this.steps.length}` : "solved";
    setUsable("back", index > 0);
    setUsable("next", step !== undefined);
  }

  private describeAction(presses: ReadonlyMap<number, number>): string {
    const { stage } = this.host;
    if (presses.size === 0) return "Press nothing here, and go on with Next.";
    if (presses.size > MOST_LISTED) return "Press the ringed cells.";
    const { along } = DIRECTIONS[this.from];
    // If one has a count, all have: "column 1 and column 4 twice" would seem to say it of both.
    const counted = [...presses.values()].some((amount) => amount !== 1);
    const listed = [...presses].map(([button, amount]) => {
      const spot = this.shown?.report.from ? stage.board.spots[button] : undefined;
      const name = spot ? `${along} ${spot[along] + 1}` : stage.nameOf(button);
      return counted ? `${name} ${words.turns(amount)}` : name;
    });
    return `Press ${words.listed(listed)}.`;
  }

  private describeStep({ line: number }: Step, index: number): words.Message {
    const { line, behind } = DIRECTIONS[this.from];
    const headline = `Step ${index + 1} of ${this.steps.length}`;
    const action = this.describeAction(this.pressesLeft());
    if (number === null)
      return { headline, detail: `${action} These rules cannot be chased, so the steps go one by one.` };
    const why =
      index === 0
        ? `Only this ${line} is a choice; the lesson below shows how it is made.`
        : `Each press puts right the cell ${behind}.`;
    return { headline: `${headline}: ${line} ${number}`, detail: `${action} ${why}` };
  }
}

/** A report numbers its buttons from 1. */
function pressesOf(step?: Step): Press[] {
  return step?.presses.map(([button, times]) => [button - 1, times]) ?? [];
}

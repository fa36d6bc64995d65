/** Solve: the user sets the cells, and the best presses follow each change. */

import type { Impossible } from "fliptile";
import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import { type Tool, TOOLS } from "../game.ts";
import { position, type Press } from "../moves.ts";
import type { Plan } from "../plan.ts";
import { cellsOf, gridOf, patternOf, type Puzzle } from "../puzzle.ts";
import { advanced, extended, stepped, type Track, type Way } from "../track.ts";
import { byId, element, onChoice, onClick, setChoice, setUsable, wholeNumber } from "../ui/dom.ts";
import { type Marks, marksOf } from "../ui/marks.ts";
import { problemNotice } from "../ui/notices.ts";
import { describeHow, describeImpossible, describePlan, type Message } from "../words.ts";
import { findAnswer } from "./answer.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

const TAPS: Partial<Record<Tool, (draft: edit.Draft, place: number) => edit.Draft>> = {
  set: edit.withNextState,
  hole: edit.withHoleToggled,
  broken: edit.withBrokenToggled,
  cost: (draft, button) =>
    edit.withCost(draft, button, wholeNumber(byId("cost", HTMLInputElement), "as a cost")),
  goal: edit.withNextGoalState,
};

/** The tools whose taps are on buttons, each with what it says. */
const MARKERS: Partial<Record<Tool, string>> = {
  broken: "Tap a button to mark it as broken, or as mended.",
  cost: "Tap a button to give it the cost below.",
};

export class Solve implements Mode {
  private marks?: Marks;
  /** While a search runs, a change of tool must not start it again. */
  private searching = false;

  constructor(private readonly host: Host) {
    onChoice("tool", (value) => {
      this.choose(oneOf(TOOLS, "tool", value));
    });
    onClick("follow", () => {
      this.choose("press");
      host.stage.showAnswer();
    });
    onClick("clear", () => {
      this.fill(0);
    });
    onClick("light", () => {
      this.fill(1);
    });
    onClick("random", () => {
      this.scramble();
    });
    onClick("rewind", () => {
      this.restart();
    });
    onClick("again", () => {
      this.show("touch", true);
    });
  }

  get presses(): boolean {
    return this.tool === "press";
  }

  get done(): readonly Press[] {
    return this.host.game.solve.items;
  }

  press(move: Press): void {
    const { game, tab } = this.host;
    const solve = extended(game.solve, move);
    position(game.puzzle, solve.items);
    tab.trail = { ...tab.trail, redo: [] };
    this.setMoves(solve);
  }

  /** First the presses, and then the edits. */
  can(way: Way): boolean {
    return this.hasPresses(way) || this.host.tab.trail[way].length > 0;
  }

  step(way: Way): void {
    if (this.hasPresses(way))
      this.host.tab.update({ ...this.host.game, solve: stepped(this.host.game.solve, way) });
    else this.host.tab.walk(way);
    this.host.refresh("passing");
  }

  restart(): void {
    this.setMoves(advanced(this.host.game.solve, []));
  }

  tap(place: number): void {
    const { game, stage } = this.host;
    if (cellsOf(game.puzzle)[place] === null && this.tool !== "hole") return;
    if (!MARKERS[this.tool] || !stage.layout?.buttons) this.apply(place);
  }

  mark(button: number): boolean {
    if (MARKERS[this.tool]) this.apply(button);
    return MARKERS[this.tool] !== undefined || this.tool === "goal";
  }

  show(cause: Cause, afresh = false): void {
    const { game, stage } = this.host;
    this.offerTools();
    this.searching = false;
    stage.rest();
    if (this.tool === "goal" && patternOf(game.puzzle)) {
      stage.draw(game.puzzle, { isGoal: true });
      stage.say({
        headline: "Draw the goal",
        detail:
          "Tap the cells to make the pattern to reach; ? is a cell that does not matter. Then go back to Set cells.",
      });
      return;
    }
    this.searching = true;
    const listener = {
      // A search tells only the count of its best so far, so no rings would agree with it.
      meanwhile: () => {
        this.draw(undefined);
      },
      done: (answer: Plan | Impossible) => {
        this.searching = false;
        this.answer(answer);
      },
      failed: () => {
        this.searching = false;
        this.draw(undefined);
        stage.say({ headline: "No answer", detail: "The search ended before it found a way.", tone: "bad" });
        element("again").hidden = false;
      },
    };
    findAnswer(this.host, listener, afresh);
    // After a tap the old marks stay for the instant that the new ones take, or they would blink.
    if (stage.isSearching) this.draw(cause === "touch" ? this.marks : undefined);
  }

  /** The tab's tool, if this puzzle has a use for it. */
  private get tool(): Tool {
    const { tab, game } = this.host;
    return hasUseFor(game.puzzle, tab.tool) ? tab.tool : "set";
  }

  private hasPresses(way: Way): boolean {
    return this.host.game.solve[way].length > (way === "undo" ? this.host.tab.trail.floor : 0);
  }

  private setMoves(solve: Track<Press>): void {
    this.host.update({ ...this.host.game, solve });
  }

  private choose(tool: Tool): void {
    const swapsBoard = this.tool === "goal" || tool === "goal";
    this.host.tab.tool = tool;
    this.host.tab.update();
    if (swapsBoard || !this.searching) this.show("touch");
    else this.offerTools();
  }

  private apply(place: number): void {
    const { tool } = this;
    const change = (draft: edit.Draft) => TAPS[tool]?.(draft, place) ?? draft;
    try {
      if (
        tool === "hole" &&
        cellsOf(this.host.game.puzzle).every((cell, at) => (cell === null) !== (at === place))
      )
        return;
      this.host.edit(change, tool === "goal" || tool === "cost" ? "goal" : "touch");
    } catch (error) {
      this.host.stage.notify(problemNotice("Not changed", engine.problemOf(error)));
    }
  }

  private answer(answer: Plan | Impossible): void {
    const { game, stage } = this.host;
    const hasPresses = answer.status !== "impossible" && answer.presses.length > 0;
    this.draw(marksOf(game.puzzle, answer, this.done.length));
    const message = this.describe(answer);
    stage.say({ ...message, detail: MARKERS[this.tool] ?? message.detail });
    element("again").hidden = !hasPresses || answer.status !== "feasible";
    setUsable("follow", hasPresses);
  }

  private draw(marks: Marks | undefined): void {
    this.marks = marks;
    this.host.stage.draw(this.host.game.puzzle, { moves: this.done, marks });
  }

  private describe(answer: Plan | Impossible): Message {
    const { game, stage } = this.host;
    if (answer.status === "impossible")
      return describeImpossible(game.puzzle, answer.reason, this.done.length);
    if (answer.presses.length > 0)
      return describePlan(game.puzzle, answer, describeHow(game.puzzle, stage.layout, this.presses));
    if (this.presses || this.done.length > 0) {
      return { headline: "Solved", detail: "The board is at its goal.", tone: "good" };
    }
    const detail =
      "This board is at its goal. Make it look like your game, or use a screenshot, and the presses appear.";
    return { headline: "Tap in your board", detail };
  }

  private offerTools(): void {
    const { puzzle } = this.host.game;
    for (const tool of ["hole", "cost", "goal"] as const)
      element(`tool-${tool}`).hidden = !hasUseFor(puzzle, tool);
    element("tool-broken").hidden = this.tool !== "broken" && !puzzle.broken?.length;
    element("cost-label").hidden = this.tool !== "cost";
    // Buttons that are no cells are pressed under any tool.
    element("follow").hidden = this.tool !== "set" || engine.layout(puzzle).buttons !== null;
    setUsable("follow", false);
    element("rewind").hidden = this.done.length === 0;
    element("again").hidden = true;
    setUsable("random", this.tool !== "goal");
    setChoice("tool", this.tool);
  }

  /** Fills what is on show: the goal while that is being drawn, and else the board. */
  private fill(state: number): void {
    if (this.tool === "goal") this.host.edit((draft) => edit.filled(draft, "goal", state), "goal");
    else
      this.host.enter(edit.filled(this.host.game, "cells", state), "board", state === 0 ? "set" : this.tool);
  }

  private scramble(): void {
    const { game, stage } = this.host;
    stage.search(
      { kind: "level", puzzle: game.puzzle, pars: [undefined], seed: randomSeed() },
      {
        headline: "Making a board…",
        done: (puzzle) => {
          this.host.enter({ puzzle, spare: game.spare }, "board");
        },
        failed: () => {
          this.show("opening");
        },
      },
    );
  }
}

function hasUseFor(puzzle: Puzzle, tool: Tool): boolean {
  const needs: Partial<Record<Tool, unknown>> = {
    hole: gridOf(puzzle),
    cost: puzzle.costs,
    goal: patternOf(puzzle),
  };
  return !(tool in needs) || needs[tool] !== undefined;
}

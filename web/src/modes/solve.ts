/** Solve: the user sets the cells, and the best presses follow each change. */

import type { Impossible } from "fliptile";
import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import {
  currentPlan,
  newGame,
  type Plan,
  position,
  type Press,
  restarted,
  type Tool,
  TOOLS,
  withMove,
  withPlan,
} from "../game.ts";
import { cellsOf, gridOf, patternOf } from "../puzzle.ts";
import type { Marks } from "../ui/board.ts";
import { element, onChoice, onClick, problemNotice, setChoice, setUsable } from "../ui/dom.ts";
import { marksOf } from "../ui/stage.ts";
import { describeAnswer, describeHow, type Message } from "../words.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

const TAPS: Partial<Record<Tool, (draft: edit.Draft, place: number) => edit.Draft>> = {
  set: edit.withNextState,
  hole: edit.withHoleToggled,
  broken: edit.withBrokenToggled,
  goal: edit.withNextGoalState,
};

export class Solve implements Mode {
  private marks?: Marks;
  /** While a search runs, a change of tool must not start it again. */
  private searching = false;

  constructor(private readonly host: Host) {
    onChoice("tool", (value) => {
      const swapsBoard = this.tool === "goal" || value === "goal";
      host.amend({ ...host.game, tool: oneOf(TOOLS, "tool", value) });
      if (swapsBoard || !this.searching) this.show("touch");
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
      host.change(restarted(host.game), "touch");
    });
    onClick("again", () => {
      host.amend({ ...host.game, strayed: true });
      this.show("touch");
    });
  }

  get presses(): boolean {
    return this.tool === "press";
  }

  press(move: Press): void {
    this.host.change(withMove(this.host.game, move), "touch");
  }

  tap(place: number): void {
    const { game, stage } = this.host;
    if (cellsOf(game.puzzle)[place] === null && this.tool !== "hole") return;
    if (this.tool !== "broken" || !stage.layout?.buttons) this.apply(place);
  }

  mark(button: number): boolean {
    if (this.tool === "broken") this.apply(button);
    return this.tool === "broken" || this.tool === "goal";
  }

  show(cause: Cause): void {
    const { game, stage } = this.host;
    const goal = patternOf(game.puzzle);
    this.offerTools();
    this.searching = false;
    stage.rest();
    if (this.tool === "goal" && goal) {
      stage.draw(game.puzzle, { isGoal: true });
      stage.say({
        headline: "Draw the goal",
        detail:
          "Tap the cells to make the pattern to reach; ? is a cell that does not matter. Then go back to Set cells.",
      });
      return;
    }
    const plan = currentPlan(game);
    if (plan) {
      this.answer(plan);
      return;
    }
    // After a tap the old marks stay for the instant that the new ones take, or they would blink.
    this.draw(cause === "touch" ? this.marks : undefined);
    this.searching = true;
    stage.search(
      { kind: "solve", puzzle: position(game) },
      {
        headline: "Searching for a shorter way…",
        // A search tells only the count of its best so far, so no rings would agree with it.
        meanwhile: () => {
          this.draw(undefined);
        },
        done: (answer) => {
          this.searching = false;
          if (answer.status !== "impossible") this.host.amend(withPlan(this.host.game, answer));
          this.answer(this.host.game.plan ?? answer);
        },
        failed: () => {
          this.searching = false;
          this.draw(undefined);
          stage.say({ headline: "No answer", detail: "", tone: "bad" });
        },
      },
    );
  }

  /** The game's tool, if this puzzle has a use for it. */
  private get tool(): Tool {
    const { tool, puzzle } = this.host.game;
    return (tool === "hole" && !gridOf(puzzle)) || (tool === "goal" && typeof puzzle.goal === "string")
      ? "set"
      : tool;
  }

  /** An edit is of the board that is seen, which so becomes the start. */
  private apply(place: number): void {
    const { game, stage } = this.host;
    const changed = TAPS[this.tool]?.({ ...game, puzzle: position(game) }, place);
    if (!changed || cellsOf(changed.puzzle).every((cell) => cell === null)) return;
    try {
      this.host.change(newGame(changed, this.tool), "touch");
    } catch (error) {
      stage.notify(problemNotice("Not changed", engine.problemOf(error)));
    }
  }

  private answer(answer: Plan | Impossible): void {
    this.draw(marksOf(answer));
    this.host.stage.say(this.describe(answer));
    element("again").hidden = answer.status !== "feasible" || answer.count === 0;
  }

  private draw(marks: Marks | undefined): void {
    this.marks = marks;
    this.host.stage.draw(position(this.host.game), { marks });
  }

  private describe(answer: Plan | Impossible): Message {
    const { game, stage } = this.host;
    if (answer.status === "impossible" || answer.count > 0) {
      const message = describeAnswer(answer, describeHow(game.puzzle, stage.layout, this.presses));
      if (this.tool !== "broken") return message;
      return { ...message, detail: "Tap a button to mark it as broken, or as mended." };
    }
    if (this.presses || game.moves.length > 0) {
      return { headline: "Solved", detail: "The board is at its goal.", tone: "good" };
    }
    const detail =
      "This board is at its goal. Make it look like your game, or use a screenshot, and the presses appear.";
    return { headline: "Tap in your board", detail };
  }

  private offerTools(): void {
    const { puzzle, moves } = this.host.game;
    element("tool-hole").hidden = !gridOf(puzzle);
    element("tool-broken").hidden = this.tool !== "broken" && !puzzle.broken?.length;
    element("tool-goal").hidden = typeof puzzle.goal === "string";
    element("rewind").hidden = moves.length === 0;
    element("again").hidden = true;
    setUsable("random", this.tool !== "goal");
    setChoice("tool", this.tool);
  }

  /** Fills what is on show: the goal while that is being drawn, and else the board. */
  private fill(state: number): void {
    const layer = this.tool === "goal" ? "goal" : "cells";
    const tool = layer === "cells" && state === 0 ? "set" : this.tool;
    this.host.change(newGame(edit.filled(this.host.game, layer, state), tool), "board");
  }

  private scramble(): void {
    const { game, stage } = this.host;
    stage.search(
      { kind: "level", puzzle: game.puzzle, seed: randomSeed() },
      {
        headline: "Making a board…",
        done: ({ board }) => {
          this.host.change(newGame({ ...game, puzzle: { ...game.puzzle, board } }, this.tool), "board");
        },
        failed: () => {
          this.show("opening");
        },
      },
    );
  }
}

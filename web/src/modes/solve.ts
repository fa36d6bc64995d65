/** Solve: the user sets the cells, and the best presses follow each change. */

import { oneOf } from "../address.ts";
import * as edit from "../edit.ts";
import * as engine from "../engine/engine.ts";
import type { Answer, Puzzle } from "../engine/types.ts";
import type { Marks } from "../ui/board.ts";
import { element, onChoice, onClick, setChoice } from "../ui/dom.ts";
import { marksOf } from "../ui/stage.ts";
import { describeAnswer, type Message } from "../words.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

const TOOLS = ["set", "press", "hole", "goal"] as const;
type Tool = (typeof TOOLS)[number];

const TAPS: Record<Tool, (puzzle: Puzzle, place: number) => Puzzle> = {
  set: edit.withNextState,
  press: (puzzle, place) => engine.pressed(puzzle, [[place, 1]]),
  hole: edit.withHoleToggled,
  goal: edit.withNextGoalState,
};

export class Solve implements Mode {
  private tool: Tool = "set";
  private marks?: Marks;

  constructor(private readonly host: Host) {
    onChoice("tool", (value) => {
      const swapsBoard = this.tool === "goal" || value === "goal";
      this.tool = oneOf(TOOLS, "tool", value);
      if (swapsBoard) this.show("opening");
    });
    onClick("clear", () => {
      this.replaceBoard(edit.filled(host.puzzle, 0), "set");
    });
    onClick("light", () => {
      this.replaceBoard(edit.filled(host.puzzle, 1));
    });
    onClick("random", () => {
      this.scramble();
    });
  }

  get presses(): boolean {
    return this.tool === "press";
  }

  tap(place: number): void {
    const { puzzle } = this.host;
    if (puzzle.cells[place] === null && this.tool !== "hole") return;
    const changed = TAPS[this.tool](puzzle, place);
    if (changed.cells.some((cell) => cell !== null)) this.host.change(changed, "touch");
  }

  show(cause: Cause): void {
    const { puzzle, stage } = this.host;
    this.offerTools(puzzle);
    if (this.tool === "goal" && typeof puzzle.goal !== "string") {
      stage.rest();
      stage.draw({ ...puzzle, cells: puzzle.goal, goal: "off" });
      stage.say({
        headline: "Draw the goal",
        detail: "Tap the cells to make the pattern to reach. Then go back to Set cells.",
      });
      return;
    }
    // After a tap the old marks stay for the instant that the new ones take, or they would blink.
    this.draw(cause === "touch" ? this.marks : undefined);
    stage.search(
      { kind: "solve", puzzle },
      {
        headline: "Searching for a shorter way…",
        meanwhile: (first) => {
          this.draw(first && marksOf(first));
        },
        done: (answer) => {
          this.draw(marksOf(answer));
          stage.say(this.describe(answer));
        },
        failed: () => {
          this.draw(undefined);
          stage.say({ headline: "No answer", detail: "", tone: "bad" });
        },
      },
    );
  }

  private draw(marks: Marks | undefined): void {
    this.marks = marks;
    this.host.stage.draw(this.host.puzzle, { marks });
  }

  private describe(answer: Answer): Message {
    if (answer.status === "impossible" || answer.count > 0) return describeAnswer(answer);
    if (this.tool === "press")
      return { headline: "Solved", detail: "The board is at its goal.", tone: "good" };
    const detail =
      "This board is already at its goal. Make it look like your game, and the presses appear as you go.";
    return { headline: "Tap in your board", detail };
  }

  private offerTools(puzzle: Puzzle): void {
    element("tool-hole").hidden = !puzzle.grid;
    element("tool-goal").hidden = typeof puzzle.goal === "string";
    if ((this.tool === "hole" || this.tool === "goal") && element(`tool-${this.tool}`).hidden)
      this.tool = "set";
    setChoice("tool", this.tool);
  }

  private replaceBoard(puzzle: Puzzle, tool: Tool = this.tool): void {
    this.tool = tool === "goal" ? "set" : tool;
    this.host.change(puzzle, "board");
  }

  private scramble(): void {
    const { puzzle, stage } = this.host;
    stage.search(
      { kind: "level", puzzle, seed: randomSeed() },
      {
        headline: "Making a board…",
        done: (cells) => {
          this.replaceBoard({ ...puzzle, cells });
        },
        failed: () => {
          this.show("opening");
        },
      },
    );
  }
}

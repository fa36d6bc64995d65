/** Play: the board is a level, with a par, undo and hints. The address keeps its start. */

import * as engine from "../engine/engine.ts";
import type { Answer, Hint, Press, Puzzle } from "../engine/types.ts";
import { makeTabStop } from "../ui/board-input.ts";
import { byId, onClick, onSubmit, setUsable } from "../ui/dom.ts";
import { marksOf } from "../ui/stage.ts";
import * as words from "../words.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

/** A player will not wait longer for a par or a hint. */
const SECONDS = 5;
const FIRST_PAR = 6;

interface Par {
  readonly count: number;
  readonly proved: boolean;
}

export class Play implements Mode {
  readonly presses = true;
  private readonly parField = byId("par", HTMLInputElement);
  private moves: Press[] = [];
  private par?: Par;
  private hint?: Hint;
  private hintsTaken = 0;
  /** While a level is being made or measured, or if it is impossible, there is nothing to play. */
  private open = false;
  /** The level made last, whose par needs no second proof. */
  private made?: { readonly puzzle: Puzzle; readonly par: number };

  constructor(private readonly host: Host) {
    this.parField.valueAsNumber = FIRST_PAR;
    onSubmit("level", () => {
      this.makeLevel(this.parField.valueAsNumber, "board");
    });
    onClick("undo", () => {
      this.setMoves(this.moves.slice(0, -1));
    });
    onClick("restart", () => {
      this.setMoves([]);
    });
    onClick("hint", () => {
      this.findHint();
    });
  }

  show(cause: Cause): void {
    const { puzzle, stage } = this.host;
    [this.moves, this.hintsTaken, this.hint, this.par] = [[], 0, undefined, undefined];
    this.close();
    stage.draw(puzzle);
    if (this.made?.puzzle === puzzle) {
      this.begin({ count: this.made.par, proved: true });
    } else if (cause === "rules" || engine.isSolved(puzzle)) {
      // A par of a third of the cells is within reach under nearly all rules.
      const modest = Math.ceil(puzzle.cells.filter((cell) => cell !== null).length / 3);
      const wanted = this.parField.validity.valid ? this.parField.valueAsNumber : FIRST_PAR;
      this.parField.valueAsNumber = Math.min(wanted, modest);
      this.makeLevel(this.parField.valueAsNumber, "touch");
    } else {
      const done = (answer: Answer) => {
        this.measured(answer);
      };
      stage.search({ kind: "solve", puzzle, seconds: SECONDS }, { headline: "Working out the par…", done });
    }
  }

  tap(place: number): void {
    if (!this.open || this.host.puzzle.cells[place] === null || engine.isSolved(this.position())) return;
    this.setMoves([...this.moves, [place, 1]]);
  }

  private position(): Puzzle {
    return engine.pressed(this.host.puzzle, this.moves);
  }

  private measured(answer: Answer): void {
    if (answer.status !== "impossible") {
      this.begin({ count: answer.count, proved: answer.status === "optimal" });
      return;
    }
    const message = words.describeAnswer(answer);
    this.host.stage.draw(this.host.puzzle, { marks: marksOf(answer) });
    this.host.stage.say({ ...message, detail: `${message.detail} Try a new level.` });
  }

  private begin(par: Par): void {
    this.par = par;
    this.open = true;
    this.setMoves(this.moves);
  }

  private close(): void {
    this.open = false;
    for (const id of ["undo", "restart", "hint"]) setUsable(id, false);
  }

  private makeLevel(par: number, cause: Cause): void {
    const { puzzle, stage } = this.host;
    this.close();
    stage.search(
      { kind: "level", puzzle, par, seed: randomSeed() },
      {
        headline: "Making a level…",
        done: (cells) => {
          this.made = { puzzle: { ...puzzle, cells }, par };
          this.host.change(this.made.puzzle, cause);
        },
        failed: () => {
          if (this.par) this.begin(this.par);
          else
            stage.say({ headline: "No level yet", detail: "Choose another par, and ask for a new level." });
        },
      },
    );
  }

  private findHint(): void {
    const { stage } = this.host;
    const done = (answer: Answer) => {
      const hint = answer.status === "impossible" ? null : answer.hint;
      if (hint && !this.hint) this.hintsTaken++;
      this.hint = hint ?? undefined;
      if (hint) makeTabStop(stage.board, hint.button);
      this.render();
    };
    const failed = () => {
      this.render();
    };
    const job = { kind: "solve", puzzle: this.position(), seconds: SECONDS } as const;
    stage.search(job, { headline: "Looking for a hint…", done, failed });
  }

  private setMoves(moves: Press[]): void {
    this.host.stage.rest();
    this.moves = moves;
    this.hint = undefined;
    this.render();
  }

  private render(): void {
    const { stage } = this.host;
    const position = this.position();
    const solved = engine.isSolved(position);
    stage.draw(position, {
      marks: this.hint && { kind: "press", amounts: new Map([[this.hint.button, 1]]) },
    });
    if (this.par) stage.say(solved ? this.describeWin(this.par) : this.describePlay(this.par));
    setUsable("undo", this.moves.length > 0);
    setUsable("restart", this.moves.length > 0);
    setUsable("hint", !solved);
  }

  private describePlay(par: Par): words.Message {
    const headline = `${words.moves(this.moves.length)}, ${nameOf(par)}`;
    const spot = this.hint && this.host.stage.board.spots[this.hint.button];
    if (!this.hint || !spot) {
      const { goal, states } = this.host.puzzle;
      return { headline, detail: `Press cells until ${words.describeGoal(goal, states)}.` };
    }
    const { remaining, proved } = this.hint;
    const rest = proved
      ? `A best solution from here takes ${words.presses(remaining + 1)}.`
      : `It starts a solution of ${words.presses(remaining + 1)}, not proved best.`;
    return { headline, detail: `Hint: press ${words.position(spot)}. ${rest}` };
  }

  private describeWin(par: Par): words.Message {
    const over = this.moves.length - par.count;
    const against =
      over === 0 ? "Right on" : `${words.numeral(Math.abs(over))} ${over > 0 ? "over" : "under"}`;
    const hints = this.hintsTaken === 1 ? "1 hint" : `${this.hintsTaken || "no"} hints`;
    const detail = `${against} ${par.proved ? "par" : "the best known"}, with ${hints}.`;
    return { headline: `Solved in ${words.moves(this.moves.length)}`, detail, tone: "good" };
  }
}

function nameOf({ count, proved }: Par): string {
  return `${proved ? "par" : "best known"} ${words.numeral(count)}`;
}

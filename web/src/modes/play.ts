/** Play: the board is a level, with a par and hints. The address keeps its start. */

import type { SolveReport } from "fliptile";
import {
  currentPlan,
  isSolved,
  newGame,
  nonzero,
  type Par,
  type Plan,
  position,
  type Press,
  restarted,
  withMove,
  withPlan,
} from "../game.ts";
import { makeTabStop } from "../ui/board-input.ts";
import { byId, onClick, onSubmit, setUsable } from "../ui/dom.ts";
import { marksOf } from "../ui/stage.ts";
import * as words from "../words.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

/** A player will not wait longer for a par or a hint. */
const SECONDS = 5;
const FIRST_PAR = 6;

export class Play implements Mode {
  readonly presses = true;
  /** It is the player's: the page only suggests a par, as its placeholder. */
  private readonly parField = byId("par", HTMLInputElement);
  /** While a level is being made or measured, or if it is impossible, there is nothing to play. */
  private open = false;

  constructor(private readonly host: Host) {
    onSubmit("level", () => {
      this.makeLevel(Number(this.parField.value || this.parField.placeholder), "board");
    });
    onClick("restart", () => {
      host.change(restarted(host.game), "touch");
    });
    onClick("hint", () => {
      this.findHint();
    });
  }

  show(cause: Cause): void {
    const { game, stage } = this.host;
    // A par of a third of the cells is within reach under nearly all rules.
    const modest = Math.ceil(game.puzzle.board.flat().filter((cell) => cell !== null).length / 3);
    this.parField.placeholder = String(Math.min(FIRST_PAR, modest));
    stage.rest();
    if (game.par) {
      this.render();
      return;
    }
    this.close();
    stage.draw(position(game));
    if (!isSolved(game.puzzle)) {
      const done = (answer: SolveReport) => {
        this.measured(answer);
      };
      const job = { kind: "solve", puzzle: game.puzzle, seconds: SECONDS } as const;
      stage.search(job, { headline: "Working out the par…", done });
    } else if (cause === "passing" || game.moves.length > 0) {
      this.render();
    } else {
      const wanted = this.parField.validity.valid ? Number(this.parField.value) : 0;
      this.makeLevel(Math.min(wanted || FIRST_PAR, modest), "touch");
    }
  }

  press(move: Press): void {
    if (this.open) this.host.change(withMove(this.host.game, move), "touch");
  }

  private measured(answer: SolveReport): void {
    const { game, stage } = this.host;
    if (answer.status === "impossible") {
      const message = words.describeAnswer(answer);
      stage.draw(position(game), { marks: marksOf(answer) });
      stage.say({ ...message, detail: `${message.detail} Try a new level.` });
      return;
    }
    const planned = game.moves.length === 0 ? withPlan(game, answer) : game;
    const { count } = game.moves.length === 0 ? (planned.plan ?? answer) : answer;
    this.host.amend({ ...planned, par: { count, proved: count === answer.lower_bound } });
    this.render();
  }

  private close(): void {
    this.open = false;
    for (const id of ["restart", "hint"]) setUsable(id, false);
  }

  private makeLevel(par: number, cause: Cause): void {
    const { game, stage } = this.host;
    this.close();
    stage.search(
      { kind: "level", puzzle: game.puzzle, par, seed: randomSeed() },
      {
        headline: "Making a level…",
        done: ({ board }) => {
          this.host.change(
            { ...newGame({ ...game, puzzle: { ...game.puzzle, board } }), par: { count: par, proved: true } },
            cause,
          );
        },
        failed: () => {
          this.render();
        },
      },
    );
  }

  private findHint(): void {
    const show = () => {
      const { game } = this.host;
      if (game.plan && !game.hinted) this.host.amend({ ...game, hinted: true, hints: game.hints + 1 });
      this.render();
      this.host.stage.reveal();
    };
    if (currentPlan(this.host.game)) {
      show();
      return;
    }
    const done = (answer: SolveReport) => {
      if (answer.status !== "impossible") this.host.amend(withPlan(this.host.game, answer));
      show();
    };
    const job = { kind: "solve", puzzle: position(this.host.game), seconds: SECONDS } as const;
    this.host.stage.search(job, { headline: "Looking for a hint…", done, failed: show });
  }

  private render(): void {
    const { game, stage } = this.host;
    const { par, plan } = game;
    const now = position(game);
    const solved = isSolved(now);
    const [button, amount = 0] = (game.hinted && plan ? nonzero(plan.presses)[0] : undefined) ?? [];
    const hint: Press | undefined = button === undefined ? undefined : [button, Math.sign(amount)];
    stage.draw(now, { marks: hint && { kind: "press", amounts: new Map([hint]) } });
    if (hint && !stage.layout?.buttons) makeTabStop(stage.board, hint[0]);
    this.open = par !== undefined && !solved;
    setUsable("restart", game.moves.length > 0);
    setUsable("hint", this.open);
    if (!par) {
      stage.say({ headline: "No level yet", detail: "Choose a par, and ask for a new level." });
      return;
    }
    this.parField.placeholder = String(par.count);
    const headline = `${words.moves(game.moves.length)}, ${nameOf(par)}`;
    const what = stage.layout?.buttons ? "the buttons" : "cells";
    if (solved) stage.say(this.describeWin(par));
    else if (hint && plan) stage.say({ headline, detail: this.describeHint(hint, plan) });
    else stage.say({ headline, detail: `Press ${what} until ${words.describeGoal(now)}.` });
  }

  private describeHint([button, turn]: Press, { count, lower_bound }: Plan): string {
    const rest =
      count === lower_bound
        ? `A best solution from here takes ${words.presses(count)}.`
        : `It starts a solution of ${words.presses(count)}, not proved best.`;
    return `Hint: press ${this.host.stage.nameOf(button)}${turn < 0 ? " backward" : ""}. ${rest}`;
  }

  private describeWin(par: Par): words.Message {
    const { moves, hints } = this.host.game;
    const over = moves.length - par.count;
    const against =
      over === 0 ? "Right on" : `${words.numeral(Math.abs(over))} ${over > 0 ? "over" : "under"}`;
    const help = hints === 1 ? "1 hint" : `${hints || "no"} hints`;
    const detail = `${against} ${par.proved ? "par" : "the best known"}, with ${help}.`;
    return { headline: `Solved in ${words.moves(moves.length)}`, detail, tone: "good" };
  }
}

function nameOf({ count, proved }: Par): string {
  return `${proved ? "par" : "best known"} ${words.numeral(count)}`;
}

/** Play: the board is a level, with a par and hints. The address keeps its start. */

import type { SolveReport } from "fliptile";
import { isWon, type Par } from "../game.ts";
import { costOf, isSolved, position, type Press } from "../moves.ts";
import { bestPlan, currentPlan, isProved, type Plan } from "../plan.ts";
import { cellsOf, type Puzzle } from "../puzzle.ts";
import { advanced, extended, stepped, type Track, type Way } from "../track.ts";
import { makeTabStop } from "../ui/board-input.ts";
import { byId, onClick, onSubmit, setUsable } from "../ui/dom.ts";
import { marksOf } from "../ui/marks.ts";
import * as words from "../words.ts";
import { type Cause, type Host, type Mode, randomSeed } from "./mode.ts";

/** A player will not wait longer for a par or a hint. */
const SECONDS = 5;
const FIRST_PAR = 6;

const PAR_NAMES = { proved: "par", known: "best known", stated: "stated par" };
const NO_LEVEL = { headline: "No level yet", detail: "Choose a par, and ask for a new level." };
const BARREN = {
  headline: "No level was found",
  detail: "No board was found from which presses lead to this goal. Choose another goal, or other rules.",
};

export class Play implements Mode {
  readonly presses = true;
  /** It is the player's: the page only suggests a par, as its placeholder. */
  private readonly parField = byId("par", HTMLInputElement);
  /** While a level is being made or measured, or if it is impossible, there is nothing to play. */
  private open = false;
  /** The key of the last game whose rules were found to have no level. */
  private barren?: string;
  /** The key of the last level that was drawn. */
  private played = "";

  constructor(private readonly host: Host) {
    onSubmit("level", () => {
      const pars = this.parField.value
        ? [this.parField.valueAsNumber]
        : this.nearPars(Number(this.parField.placeholder));
      this.deal(pars, "board");
    });
    onClick("restart", () => {
      this.restart();
    });
    onClick("hint", () => {
      this.findHint();
    });
  }

  get done(): readonly Press[] {
    return this.host.game.play.items;
  }

  show(cause: Cause): void {
    const { game, stage } = this.host;
    this.parField.placeholder = String(Math.min(FIRST_PAR, modestPar(game.puzzle)));
    stage.rest();
    if (game.par && cause !== "rules") {
      this.render();
      return;
    }
    this.close();
    stage.draw(game.puzzle, { moves: this.done });
    if (cause !== "rules" && !isSolved(game.puzzle)) this.measure(cause);
    else if (cause === "passing") this.render();
    else this.dealFitting();
  }

  press(move: Press): void {
    if (!this.open) return;
    const { game } = this.host;
    const play = extended(game.play, move);
    position(game.puzzle, play.items);
    this.setMoves(play);
  }

  can(way: Way): boolean {
    return this.host.game.play[way].length > 0;
  }

  step(way: Way): void {
    this.setMoves(stepped(this.host.game.play, way));
  }

  /** The hints stay counted, since they have been seen. */
  restart(): void {
    this.setMoves(advanced(this.host.game.play, []));
  }

  private setMoves(play: Track<Press>): void {
    this.host.update({ ...this.host.game, play, hinted: false });
  }

  /** A par that a link or a file states is only a claim. */
  private measure(cause: Cause): void {
    const { game, stage } = this.host;
    const { puzzle } = game;
    const settle = (par: Par, plan = this.host.game.plan) => {
      this.host.note({ ...this.host.game, par, plan });
      this.render();
    };
    const done = (answer: SolveReport) => {
      if (answer.status !== "impossible") {
        const plan = bestPlan(puzzle, this.host.game.plan, [], answer);
        const [count, stated = Infinity] = [costOf(puzzle, plan.presses), puzzle.par];
        const isCredible = plan.lower_bound <= stated && stated < count;
        settle(
          isCredible
            ? { count: stated, kind: "stated" }
            : { count, kind: isProved(puzzle, plan) ? "proved" : "known" },
          plan,
        );
      } else if (cause === "goal") {
        this.dealFitting();
      } else {
        const message = words.describeImpossible(puzzle, answer.reason);
        stage.draw(puzzle, { marks: marksOf(puzzle, answer) });
        stage.say({ ...message, detail: `${message.detail} Try a new level.` });
      }
    };
    const failed = () => {
      stage.notify();
      settle({ count: puzzle.par ?? 0, kind: puzzle.par === undefined ? "unknown" : "stated" });
    };
    stage.search(
      { kind: "solve", puzzle, seconds: SECONDS },
      { headline: "Working out the par…", done, failed },
    );
  }

  private close(): void {
    this.open = false;
    for (const id of ["restart", "hint"]) setUsable(id, false);
  }

  /** Some rules have no level of a given par. So smaller ones follow, and at last any board that can be solved. */
  private nearPars(par: number): (number | undefined)[] {
    const smaller = [...new Set([par, par - 1, Math.ceil(par / 2), 2, 1])].filter(
      (one) => one > 0 && one <= par,
    );
    return [...smaller, undefined];
  }

  private dealFitting(): void {
    const wanted = this.parField.validity.valid ? Number(this.parField.value) : 0;
    this.deal(this.nearPars(Math.min(wanted || FIRST_PAR, modestPar(this.host.game.puzzle))), "touch");
  }

  private deal(pars: readonly (number | undefined)[], cause: Cause): void {
    const { game, stage } = this.host;
    this.close();
    stage.search(
      {
        kind: "level",
        puzzle: game.puzzle,
        pars,
        seed: randomSeed(),
        seconds: pars.length > 1 ? SECONDS : undefined,
      },
      {
        headline: "Making a level…",
        done: (puzzle) => {
          const { tab } = this.host;
          tab.enter({ puzzle, spare: game.spare });
          // A small board may be dealt again, and then starts afresh.
          const dealt = { ...tab.game, play: advanced(tab.game.play, []), hinted: false };
          tab.update(
            puzzle.par === undefined ? dealt : { ...dealt, par: { count: puzzle.par, kind: "proved" } },
          );
          // Where only the goal itself can be solved, another deal would be no better.
          this.barren = isSolved(puzzle) ? dealt.key : undefined;
          const left = tab.games.load(this.played);
          this.host.refresh(this.barren ? "passing" : cause);
          if (
            cause === "touch" &&
            left &&
            left.key !== dealt.key &&
            left.play.items.length > 0 &&
            !isWon(left)
          )
            this.host.offerLevel(left, "this is a new level");
        },
        failed: () => {
          this.show("passing");
        },
      },
    );
  }

  private findHint(): void {
    const { game, stage } = this.host;
    const moves = this.done;
    const show = (plan = game.plan) => {
      const { game: now } = this.host;
      this.host.tab.update({ ...now, plan, hinted: true, hints: now.hints + (now.hinted ? 0 : 1) });
      this.render();
      stage.reveal();
    };
    if (currentPlan(game.puzzle, game.plan, moves)) {
      show();
      return;
    }
    const done = (answer: SolveReport) => {
      if (answer.status !== "impossible") {
        show(bestPlan(game.puzzle, game.plan, moves, answer));
        return;
      }
      show();
      stage.say(words.describeImpossible(game.puzzle, answer.reason, moves.length));
    };
    const failed = () => {
      this.render();
    };
    const job = { kind: "solve", puzzle: position(game.puzzle, moves), seconds: SECONDS } as const;
    stage.search(job, { headline: "Looking for a hint…", done, failed });
  }

  private render(): void {
    const { game, stage } = this.host;
    const { par, puzzle } = game;
    const moves = this.done;
    this.played = game.key;
    const now = position(puzzle, moves);
    const solved = isSolved(now);
    const plan = game.hinted ? currentPlan(puzzle, game.plan, moves) : undefined;
    const [button, amount = 0] = plan?.presses[0] ?? [];
    const hint: Press | undefined = button === undefined ? undefined : [button, Math.sign(amount)];
    stage.draw(puzzle, { moves, marks: hint && { kind: "press", amounts: new Map([hint]) } });
    if (hint && !stage.layout?.buttons) makeTabStop(stage.board, hint[0]);
    this.open = par !== undefined && !solved;
    setUsable("restart", moves.length > 0);
    setUsable("hint", this.open);
    if (!par) {
      stage.say(this.barren === game.key ? BARREN : NO_LEVEL);
      return;
    }
    if (par.count > 0) this.parField.placeholder = String(par.count);
    const against =
      par.kind === "unknown" ? "par not known" : `${PAR_NAMES[par.kind]} ${words.numeral(par.count)}`;
    const headline = `${words.length(puzzle, moves, words.moves)}, ${against}`;
    const what = stage.layout?.buttons ? "the buttons" : "cells";
    const doubt =
      puzzle.par !== undefined && puzzle.par !== par.count
        ? ` The par of ${words.numeral(puzzle.par)} that it states is wrong.`
        : "";
    const turn = now.only?.startsWith("alternate")
      ? ` The next must be ${now.only === "alternate" ? "lit" : "unlit"}.`
      : "";
    if (solved) stage.say(this.describeWin(par));
    else if (hint && plan) stage.say({ headline, detail: this.describeHint(hint, plan) });
    else stage.say({ headline, detail: `Press ${what} until ${words.describeGoal(puzzle)}.${turn}${doubt}` });
  }

  private describeHint([button, turn]: Press, plan: Plan): string {
    const { game, stage } = this.host;
    const length = words.length(game.puzzle, plan.presses);
    const rest = isProved(game.puzzle, plan)
      ? `A best solution from here takes ${length}.`
      : `It starts a solution of ${length}, not proved best.`;
    return `Hint: press ${stage.nameOf(button)}${turn < 0 ? " backward" : ""}. ${rest}`;
  }

  private describeWin(par: Par): words.Message {
    const { puzzle, hints, hasSeen } = this.host.game;
    const over = costOf(puzzle, this.done) - par.count;
    const side = over === 0 ? "Right on" : `${words.numeral(Math.abs(over))} ${over > 0 ? "over" : "under"}`;
    const against =
      par.kind === "unknown"
        ? "Done"
        : `${side} ${par.kind === "proved" ? "par" : `the ${PAR_NAMES[par.kind]}`}`;
    const helps = [
      ...(hints > 0 ? [hints === 1 ? "1 hint" : `${hints} hints`] : []),
      ...(hasSeen ? ["a look at the answer"] : []),
    ];
    const detail = `${against}, with ${words.listed(helps) || "no hints"}.`;
    return { headline: `Solved in ${words.length(puzzle, this.done, words.moves)}`, detail, tone: "good" };
  }
}

/** A par of a third of the cells is within reach under nearly all rules. */
function modestPar(puzzle: Puzzle): number {
  return Math.ceil(cellsOf(puzzle).filter((cell) => cell !== null).length / 3);
}

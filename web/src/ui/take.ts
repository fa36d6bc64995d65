/** Puts what was read on the page, and says what was assumed. */

import * as engine from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { isSolved } from "../moves.ts";
import { patternOf } from "../puzzle.ts";
import { type Input, readOnto, type Result, type Role } from "../reading.ts";
import { describeRules } from "../words.ts";
import { type Action, remarkNotice } from "./notices.ts";

/** New cells replace those on show: the goal's while that is drawn, and else the board's. */
export function roleOnShow({ tab, game }: Host): Role {
  return tab.view.mode === "solve" && tab.tool === "goal" && patternOf(game.puzzle) ? "goal" : "board";
}

/** The next step is to follow the answer, unless there is nothing to solve yet. */
export function take(host: Host, { puzzle, remarks, keepsRules }: Result, input: Input): void {
  if (input.role === "goal" || input.role === "costs") host.enter({ puzzle }, "goal");
  else host.enter({ puzzle }, "board", isSolved(puzzle) ? "set" : "press");
  const [notes, actions] = [[...remarks], [] as Action[]];
  const plain = keepsRules ? engine.attempt(() => readOnto(engine.readLink([]).puzzle, input)) : undefined;
  const linkOf = (one: Result["puzzle"]) => String(engine.write(one).link);
  if (plain && (plain instanceof engine.Refusal || linkOf(plain.puzzle) !== linkOf(puzzle))) {
    const rules = describeRules(puzzle, engine.layout(puzzle), "its buttons");
    notes.push(`kept from the earlier board: ${rules.join(" · ") || "its buttons"}`);
    if (!(plain instanceof engine.Refusal)) {
      actions.push([
        "Use plain rules",
        () => {
          take(host, { ...plain, keepsRules: false }, input);
        },
      ]);
    }
  }
  if (notes.length > 0) host.stage.remark(remarkNotice(notes, actions));
}

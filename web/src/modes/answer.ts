/** The answer after Solve's moves, which Solve and Chase both show. */

import type { Impossible } from "fliptile";
import { isWon } from "../game.ts";
import { position } from "../moves.ts";
import { bestPlan, currentPlan, type Plan } from "../plan.ts";
import type { Waiting } from "../ui/stage.ts";
import type { Host } from "./mode.ts";

type Listener = Omit<Waiting<Plan | Impossible>, "headline">;

/** With `afresh`, it searches even if there is a plan in hand. Seeing an answer counts as help with the level. */
export function findAnswer(host: Host, listener: Listener, afresh = false): void {
  const { puzzle, plan, solve } = host.game;
  const show = (found: Plan) => {
    const { game } = host;
    if (!game.hasSeen && found.presses.length > 0 && !isWon(game)) host.note({ ...game, hasSeen: true });
    listener.done(found);
  };
  const known = afresh ? undefined : currentPlan(puzzle, plan, solve.items);
  if (known) {
    show(known);
    return;
  }
  host.stage.search(
    { kind: "solve", puzzle: position(puzzle, solve.items) },
    {
      ...listener,
      headline: "Searching for a better way…",
      done: (answer) => {
        if (answer.status === "impossible") {
          listener.done(answer);
          return;
        }
        const best = bestPlan(puzzle, host.game.plan, solve.items, answer);
        host.note({ ...host.game, plan: best });
        show(best);
      },
    },
  );
}

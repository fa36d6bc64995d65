/** The list of the saved games, each of which can be taken up or forgotten. */

import { layout } from "../engine/engine.ts";
import { type Game, hasProgress, isWon } from "../game.ts";
import type { Host } from "../modes/mode.ts";
import { isSolved } from "../moves.ts";
import { cellsOf, columnsOf } from "../puzzle.ts";
import { describeRules, moves } from "../words.ts";
import { miniature, pictureOf } from "./board.ts";
import { byId, create, element, onClick } from "./dom.ts";

/** A larger board is not drawn in the list. */
const MOST_DRAWN = 100;
const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

export function listSavedGames(host: Host): void {
  const dialog = byId("saved", HTMLDialogElement);
  const button = (onclick: () => void, ...children: (Node | string)[]) =>
    Object.assign(create("button", ...children), { type: "button", onclick });
  const item = (game: Game) => {
    const open = () => {
      host.tab.open(game, { ...game.view, mode: modeOf(game) });
      host.refresh("board");
      dialog.close();
    };
    const forget = button(() => {
      host.tab.games.remove(game.key);
      made.remove();
      element("saved-close").focus();
    }, "×");
    Object.assign(forget, {
      className: "quiet",
      ariaLabel: `Forget ${titleOf(game)}`,
      disabled: game.key === host.game.key,
    });
    const made = create(
      "li",
      button(open, ...thumbnail(game), titleOf(game), create("small", progressOf(game))),
      forget,
    );
    return made;
  };
  onClick("show-saved", () => {
    const games = host.tab.games.all().filter((game) => hasProgress(game) || !isSolved(game.puzzle));
    element("saved-list").replaceChildren(...games.map(item));
    dialog.showModal();
  });
  onClick("saved-close", () => {
    dialog.close();
  });
}

function thumbnail({ puzzle }: Game): HTMLElement[] {
  return cellsOf(puzzle).length > MOST_DRAWN ? [] : [miniature(pictureOf(puzzle), "Its board")];
}

function titleOf({ puzzle }: Game): string {
  const columns = columnsOf(puzzle);
  const size = columns ? `${puzzle.board.length} x ${columns}` : `${cellsOf(puzzle).length} cells`;
  const rules = describeRules(puzzle, layout(puzzle), puzzle.preset);
  return [[puzzle.name, size].filter(Boolean).join(", "), ...rules].join(" · ");
}

/** A level that has been played is taken up as one, whichever mode it was left in. */
const modeOf = ({ view, play }: Game) => (play.items.length > 0 ? "play" : view.mode);

function progressOf(game: Game): string {
  const [{ play, solve, par, time }, mode] = [game, modeOf(game)];
  const made = mode === "chase" ? undefined : moves((mode === "play" ? play : solve).items.length);
  const name = mode.charAt(0).toUpperCase() + mode.slice(1);
  const against = mode === "play" && par?.kind === "proved" && `par ${par.count}`;
  const when = WHEN.format(time).replaceAll(" ", "\u00a0");
  return [name, made, against, isWon(game) && "solved", when].filter(Boolean).join(" · ");
}

/** Why a chase works, in the library's words and with its boards; or why these rules have none. */

import type { Explained, Lesson } from "fliptile";
import * as engine from "../engine/engine.ts";
import { nonzero } from "../moves.ts";
import { ANY, gridOf, isOrdered, patternOf, type Puzzle } from "../puzzle.ts";
import { turns } from "../words.ts";
import { miniature, pictureOf } from "./board.ts";
import { create, element, setAttribute } from "./dom.ts";

export function hideLesson(): void {
  element("lesson").hidden = true;
}

export function showLesson(puzzle: Puzzle, { from, method, lesson, steps }: Explained): void {
  const [line, across] = from === "left" || from === "right" ? ["column", "row"] : ["row", "column"];
  const untaught =
    steps[0]?.presses.length === 0
      ? `Here a chase with nothing pressed in the first ${line} comes out right by itself.`
      : `The first ${line} is found by a trial, which is shown for smaller boards.`;
  const taught = lesson ? partsOf(puzzle, lesson, across) : [untaught];
  const parts = method === undefined ? [whyNoChase(puzzle)] : [method, ...taught];
  element("lesson").hidden = false;
  element("lesson-title").textContent =
    method === undefined ? "Why this cannot be chased" : "Why the chase works";
  element("lesson-parts").replaceChildren(
    ...parts.flatMap((part) => (typeof part === "string" ? create("p", part) : (part ?? []))),
  );
}

function partsOf(puzzle: Puzzle, lesson: Lesson, across: string): (string | HTMLElement | undefined)[] {
  const marks = { kind: "press", amounts: new Map(nonzero(lesson.trial)) } as const;
  const trial = miniature({ ...pictureOf(puzzle), marks }, "The presses of the trial");
  if (!lesson.leaves_text) return [lesson.trial_text, trial, lesson.conclusion];
  const left = miniature(pictureOf({ ...puzzle, board: lesson.board }), "What the trial leaves");
  return [
    lesson.trial_text,
    trial,
    lesson.leaves_text,
    left,
    lesson.effects_text,
    effects(lesson, across),
    lesson.conclusion,
  ];
}

/** A row for each press of the first line, and one for what they must add up to. */
function effects({ effects, chosen, needed }: Lesson, across: string): HTMLElement {
  const row = (name: string, amounts: readonly number[], times: number, note: string) => {
    const cells = amounts.map((amount) => create("td", amount === 0 ? "·" : String(amount)));
    const made = create("tr", create("th", name), ...cells, create("td", note));
    setAttribute(made, "data-chosen", times !== 0);
    return made;
  };
  const rows = effects.map((effect, at) => {
    const times = chosen[at] ?? 0;
    return row(`${across} ${at + 1}`, effect, times, times === 0 ? "" : `press ${turns(times)}`);
  });
  const table = create("table", create("tbody", ...rows), create("tfoot", row("needed", needed, 1, "")));
  return Object.assign(create("div", table), {
    className: "effects",
    tabIndex: 0,
    role: "group",
    ariaLabel: "What each press does",
  });
}

function whyNoChase(puzzle: Puzzle): string {
  const rule = "A chase puts each row right from the next, and never comes back to it.";
  const { periods } = engine.layout(puzzle);
  const causes: [holds: unknown, cause: string][] = [
    [isOrdered(puzzle), "Here a button does not always work, so the presses cannot be sorted into rows."],
    [
      !gridOf(puzzle),
      "These buttons do not follow one pattern on a grid, so no button is sure to be the last that reaches a cell.",
    ],
    [
      puzzle.wrap === "moebius",
      "Here the sides join upside down, so a press at one side disturbs a row that is already right.",
    ],
    [
      puzzle.wrap !== undefined && puzzle.wrap !== "cylinder",
      "Here the edges join, so there is no first row and no last: presses in the bottom row reach round, and disturb the top one again.",
    ],
    [
      periods.includes(0) && !puzzle.stencil?.startsWith("block"),
      "Here a hole or a broken button leaves some cell with no button to put it right.",
    ],
    [patternOf(puzzle)?.includes(ANY), "Here some cells may end in any state, so they force no press."],
    [
      Array.isArray(puzzle.states),
      "Here the cells differ in their numbers of states, so a cell does not settle the press that puts it right.",
    ],
  ];
  const otherwise =
    "That needs a press to reach just one cell of the rows before, the one beside it, and these presses do not.";
  return `${rule} ${causes.find(([holds]) => holds)?.[1] ?? otherwise}`;
}

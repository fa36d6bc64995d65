/** Problems and remarks. Their advice names only controls that are there, and a question offers its answers. */

import type { ErrorReport } from "fliptile";
import { type Mention, mentionsIn, worded, wordedHelp } from "../advice.ts";
import { create, element } from "./dom.ts";

/** Where a problem arose. */
export interface Scene {
  /** What a setting is called there, if it can be changed there. */
  word(mention: Mention): string | undefined;
  /** What a tap on this answer to a question does, if it is one. */
  answer?(mention: Mention): (() => void) | undefined;
}

export type Action = readonly [label: string, act: () => void];

/** A control says which setting it gives in `data-setting`, and may have a shorter name in `data-name`. */
export function controlWord({ setting, value }: Mention, ...scopes: HTMLElement[]): string | undefined {
  const controls = scopes.flatMap((scope) => [...scope.querySelectorAll<HTMLElement>("[data-setting]")]);
  const control = controls.find(({ dataset }) => dataset.setting?.split(" ").includes(setting));
  if (!control) return undefined;
  const texts = [...(control.closest("label")?.childNodes ?? [])].filter((node) => node instanceof Text);
  const name =
    control.dataset.name ??
    texts
      .map(({ data }) => data)
      .join("")
      .trim();
  const choice =
    control instanceof HTMLSelectElement
      ? [...control.options].find((one) => one.value === value)
      : undefined;
  return `“${name}${value === undefined ? "" : `: ${choice?.text ?? value}`}”`;
}

const PAGE: Scene = { word: (mention) => controlWord(mention, element("settings")) };

/** In a link, a setting is a parameter. `add` opens the link again, with one more. */
export function linkScene(add?: (parameter: readonly [string, string]) => void): Scene {
  const hasNone = ["buttons", "edges", "steps", "turns", "graph", "crop", "cell_names", "button_names"];
  return {
    word: ({ setting, value }) =>
      hasNone.includes(setting)
        ? undefined
        : setting.replaceAll("_", "-") + (value === undefined ? "" : `=${value}`),
    answer: ({ setting, value }) =>
      add && value !== undefined
        ? () => {
            add([setting, value]);
          }
        : undefined,
  };
}

export function problemNotice(title: string, problem: ErrorReport, scene = PAGE): HTMLElement {
  const { line, message, excerpt } = problem;
  const word = (mention: Mention) => scene.word(mention);
  // Only the goal's cells could be taken for the board's.
  const place = [problem.setting === "goal" && "goal", line && `line ${line}`];
  const placed = [...place, worded(message, word)].filter(Boolean).join(": ");
  const notice = create("div", create("p", create("strong", `${title}: `), placed));
  const help = wordedHelp(problem.help ?? "", word);
  if (excerpt) notice.append(create("pre", excerpt));
  if (help) notice.append(create("p", `Help: ${help}`));
  const offered = problem.help?.startsWith("leave out") ? [] : mentionsIn(problem.help);
  const actions = offered.flatMap((mention): Action[] => {
    const [label, act] = [word(mention), scene.answer?.(mention)];
    return label && act ? [[label.replace(/^“|”$/g, ""), act]] : [];
  });
  notice.className = "notice problem";
  return withActions(notice, actions);
}

export function remarkNotice(
  remarks: readonly string[],
  actions: readonly Action[] = [],
  scene = PAGE,
): HTMLElement {
  const word = (mention: Mention) => scene.word(mention);
  const texts = remarks.map((remark) => wordedHelp(remark, word) || worded(remark, word));
  const notice = create("div", ...texts.map((text) => create("p", `Note: ${text}`)));
  notice.className = "notice";
  return withActions(notice, actions);
}

export function withActions(notice: HTMLElement, actions: readonly Action[]): HTMLElement {
  const buttons = [...new Map(actions)].map(([label, onclick]) =>
    Object.assign(create("button", label), { type: "button", onclick }),
  );
  const row = notice.querySelector(".choices") ?? Object.assign(create("div"), { className: "choices" });
  row.append(...buttons);
  if (buttons.length > 0) notice.append(row);
  return notice;
}

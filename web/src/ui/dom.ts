/** Small helpers over the DOM. Text only ever goes in as text. */

import type { ErrorReport } from "fliptile";
import { Refusal } from "../engine/engine.ts";

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const element = (id: string) => byId(id, HTMLElement);

export function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Sets an attribute; `false` and `undefined` remove it. */
export function setAttribute(
  target: Element,
  name: string,
  value: string | number | boolean | undefined,
): void {
  if (value === false || value === undefined) target.removeAttribute(name);
  else target.setAttribute(name, value === true ? "" : String(value));
}

export function onClick(id: string, act: () => void): void {
  const button = element(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  });
}

export function onSubmit(id: string, act: () => void): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** A button that is not usable keeps the keyboard's focus. */
export function setUsable(id: string, usable: boolean): void {
  element(id).setAttribute("aria-disabled", String(!usable));
}

export function onChoice(groupId: string, act: (value: string) => void): void {
  element(groupId).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) act(target.value);
  });
}

export function setChoice(groupId: string, value: string): void {
  for (const radio of element(groupId).querySelectorAll("input")) radio.checked = radio.value === value;
}

export function wholeNumber(field: HTMLInputElement, what: string): number {
  if (field.validity.valid) return field.valueAsNumber;
  throw new Refusal({ message: `this page takes ${field.min} to ${field.max} ${what}` });
}

export function problemNotice(
  title: string,
  { setting, line, message, excerpt, help }: ErrorReport,
): HTMLElement {
  const placed = [setting, line && `line ${line}`, message].filter(Boolean).join(": ");
  const notice = create("div", create("p", create("strong", `${title}: `), placed));
  if (excerpt) notice.append(create("pre", excerpt));
  if (help) notice.append(create("p", `Help: ${help}`));
  notice.className = "notice problem";
  return notice;
}

export function remarkNotice(remarks: readonly string[]): HTMLElement {
  const notice = create("div", ...remarks.map((remark) => create("p", `Note: ${remark}`)));
  notice.className = "notice";
  return notice;
}

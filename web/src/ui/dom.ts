/** Small helpers over the DOM. Text only ever goes in as text. */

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

/** Replaces the options only if they differ, since that closes an open list. */
export function setOptions(
  select: HTMLSelectElement,
  options: readonly (readonly [text: string, value: string])[],
): void {
  const present = [...select.options].map(({ text, value }) => [text, value]);
  if (JSON.stringify(present) !== JSON.stringify(options))
    select.replaceChildren(...options.map(([text, value]) => new Option(text, value)));
}

/** The page's address, which holds the whole puzzle. `docs/web.md` promises its parameters. */

import type { Edge } from "fliptile";
import { mention } from "./advice.ts";
import { attempt, type Parameters, type Reading, readLink, Refusal } from "./engine/engine.ts";

export const MODES = ["solve", "play", "chase"] as const;
export const EDGES = ["top", "bottom", "left", "right"] as const satisfies Edge[];

export interface View {
  readonly mode: (typeof MODES)[number];
  readonly from: Edge;
}

export const DEFAULT_VIEW: View = { mode: "solve", from: "top" };

export interface Address extends Reading {
  readonly view: Partial<View>;
  /** Whether it asks for nothing in particular. */
  readonly isPlain: boolean;
}

/** Hosts refuse a long query, so a longer one goes after `#`, which a browser keeps to itself. */
const LONGEST_QUERY = 2000;

/** What sites and browsers add to the links that pass through them. */
const ADDITIONS =
  /(?<=[?&#])(fbclid|gclid|msclkid|igshid|utm_\w+|mc_[ce]id)=[^&#]*|#_=_$|#?:~:.*|(?<=&)amp;/g;
/** A last mark of the sentence that the link stood in, as it is or as a browser escapes it. */
const PUNCTUATION = /([.,;:!?#)\]>'"*’”»…]|%22|%27|%3E|%E2%80%(99|9D|A6)|%C2%BB)$/i;
const MOST_MARKS = 8;
/** A last parameter in whose value punctuation may be a cell. */
const CELLS = /(?:^|&)(?:board|goal|stencil|on)=([^&]*)$/;

/** One of the page's own links, if a pasted line holds one. */
export function linkIn(text: string): string | undefined {
  const [, link] = /^(?:[^\n{]*?\b(?=[a-z]+:\/\/)|[(<["'“‘«]*(?=[?#&]))(\S+)[^\n]*$/.exec(text.trim()) ?? [];
  return link && /[?#&](board|lit|size|preset)=/.test(link) ? link.replace(/^&/, "?") : undefined;
}

/** `answers` replace the parameters of their names. */
export function readAddress(address: string, answers: Parameters = []): Address {
  const [, given = ""] = /[?#]#?(.*)/s.exec(address.replace(ADDITIONS, "")) ?? [];
  let first: Refusal | undefined;
  for (const query of spellings(given.replace(/#(?=[a-z][a-z_-]+=)/, "&"))) {
    const read = attempt(() => readQuery(query, answers));
    if (!(read instanceof Refusal)) return read;
    first ??= read;
  }
  throw first ?? new Refusal({ message: "it is nothing but punctuation" });
}

/**
 * The query, with ever more cut off its end: marks of punctuation, and a fragment. In a board typed by hand,
 * `#`, `.` and `?` may be cells, so there those are first left on; but the first two never stand beside a 0.
 */
function* spellings(query: string): Generator<string> {
  for (let marks = 0; marks <= MOST_MARKS; marks++) {
    const [, cells] = CELLS.exec(query) ?? [];
    const [, fragment] = /#([^#&]*)$/.exec(query) ?? [];
    const [mark] = PUNCTUATION.exec(query) ?? [];
    const isJson = /^(\{|%7B|\[)/i.test(cells ?? "");
    const isDrawn = cells !== undefined && !cells.includes("0") && !/[a-z]{2}/i.test(fragment ?? "");
    const mayEndSo =
      !mark ||
      (cells !== undefined && mark === "?") ||
      (isJson && mark === "]") ||
      (isDrawn && ".#".includes(mark));
    if (mayEndSo && (fragment === undefined || isDrawn || isJson)) yield query;
    if (!mark && fragment === undefined) return;
    query = query.slice(0, -(mark ?? `#${fragment ?? ""}`).length);
  }
}

function readQuery(query: string, answers: Parameters): Address {
  const given = new Map<string, Set<string>>();
  const valuesOf = (name: string) => given.set(name, given.get(name) ?? new Set()).get(name);
  for (const [name, value] of new URLSearchParams(query)) valuesOf(name.replaceAll("_", "-"))?.add(value);
  for (const [name, value] of answers) given.set(name.replaceAll("_", "-"), new Set([value]));
  const last = (name: string) => [...(given.get(name) ?? [])].at(-1);
  const [mode, from] = [last("mode"), last("from")];
  const view = {
    ...(mode === undefined ? {} : { mode: oneOf(MODES, "mode", mode) }),
    ...(from === undefined ? {} : { from: oneOf(EDGES, "from", from) }),
  };
  const named = [...given].filter(([name]) => !Object.hasOwn(DEFAULT_VIEW, name));
  // Broken buttons add up. Any other setting that has two values is a question, unless it is not known.
  const parameters = named.map(
    ([name, values]) => [name, name === "broken" ? [...values].join("/") : (last(name) ?? "")] as const,
  );
  const reading = readLink(parameters);
  const isIgnored = (name: string) =>
    reading.remarks.some((remark) => remark.includes(`"${name.slice(0, 40)}" is not known`));
  const [name, values = []] =
    named.find(([one, { size }]) => size > 1 && one !== "broken" && !isIgnored(one)) ?? [];
  if (name) {
    const help = `choose ${[...values].map((value) => mention(name, value)).join(" or ")}`;
    throw new Refusal({ message: `${name} is given twice, with different values`, help });
  }
  return { ...reading, view, isPlain: mode === undefined && named.every(([one]) => isIgnored(one)) };
}

/** The address from its `?` or `#` on. */
export function formatAddress(parameters: Parameters, view: View): string {
  const pairs = [...parameters];
  if (view.mode !== DEFAULT_VIEW.mode) pairs.push(["mode", view.mode]);
  if (view.mode === "chase" && view.from !== DEFAULT_VIEW.from) pairs.push(["from", view.from]);
  const escape = (value: string) => encodeURIComponent(value).replace(/%2F|%2C|%3A/g, decodeURIComponent);
  const query = pairs.map(([name, value]) => (value ? `${name}=${escape(value)}` : name)).join("&");
  // A name may end in punctuation of its own, which must not be taken for a sentence's.
  return (query.length > LONGEST_QUERY ? "#" : "?") + query + (PUNCTUATION.test(query) ? "&" : "");
}

export function oneOf<Choice extends string>(
  choices: readonly Choice[],
  name: string,
  value: string,
): Choice {
  const choice = choices.find((known) => known === value.toLowerCase());
  if (choice) return choice;
  throw new Refusal({
    message: `${name} cannot be "${value.slice(0, 40)}"`,
    help: `use ${choices.join(", ")}`,
  });
}

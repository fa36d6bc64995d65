/** The page's address, which holds the whole puzzle. `docs/web.md` promises its parameters. */

import type { Edge } from "fliptile";
import { type Parameters, type Reading, readLink, Refusal } from "./engine/engine.ts";

export const MODES = ["solve", "play", "chase"] as const;
export const EDGES = ["top", "bottom", "left", "right"] as const satisfies Edge[];

export interface View {
  readonly mode: (typeof MODES)[number];
  readonly from: Edge;
}

export const DEFAULT_VIEW: View = { mode: "solve", from: "top" };

/** Hosts refuse a long query, so a longer one goes after `#`, which a browser keeps to itself. */
const LONGEST_QUERY = 2000;

/** What sites add to the links that pass through them. */
const TRACKERS = /(?<=[?&#])(fbclid|gclid|msclkid|igshid|utm_\w+|mc_[ce]id)=[^&#]*/g;
/** The parameters in whose values a `#` may be a lit cell. */
const ENDS_IN_CELLS = /(^|&)(board|goal|stencil|on)=[^&]*$/;

/** Whether a pasted text is one of the page's own links. */
export const isLink = (text: string) => /^(\w+:\/\/\S*)?[?#&](board|lit|size|preset)=\S*$/.test(text.trim());

export function readAddress(address: string): Reading & { view: View } {
  // A `#` inside a query is a cell of a board typed by hand, unless a parameter follows it.
  const query = (/[?#]#?(.*)/s.exec(address.replace(TRACKERS, "").replace(/#_=_$/, ""))?.[1] ?? "").replace(
    /#(?=[a-z][a-z_-]+=)/,
    "&",
  );
  const open = (text: string) => {
    const { parameters, view } = parseQuery(text);
    return { ...readLink(parameters), view };
  };
  if (!query.endsWith("#")) return open(query);
  // A last `#` is a cell where that makes a puzzle, and else it was added on the way.
  try {
    if (ENDS_IN_CELLS.test(query)) return open(query);
  } catch {
    // It is read without.
  }
  return open(query.slice(0, -1));
}

function parseQuery(query: string): { parameters: Parameters; view: View } {
  const given = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(query)) {
    if (given.has(name)) throw new Refusal({ message: `${name} is given twice` });
    given.set(name, value);
  }
  const { mode = DEFAULT_VIEW.mode, from = DEFAULT_VIEW.from } = Object.fromEntries(given);
  const parameters = [...given].filter(([name]) => !Object.hasOwn(DEFAULT_VIEW, name));
  return { parameters, view: { mode: oneOf(MODES, "mode", mode), from: oneOf(EDGES, "from", from) } };
}

/** The address from its `?` or `#` on. */
export function formatAddress(parameters: Parameters, view: View): string {
  const pairs = [...parameters];
  if (view.mode !== DEFAULT_VIEW.mode) pairs.push(["mode", view.mode]);
  if (view.mode === "chase" && view.from !== DEFAULT_VIEW.from) pairs.push(["from", view.from]);
  const escape = (value: string) => encodeURIComponent(value).replace(/%2F|%2C|%3A/g, decodeURIComponent);
  const query = pairs.map(([name, value]) => (value ? `${name}=${escape(value)}` : name)).join("&");
  return (query.length > LONGEST_QUERY ? "#" : "?") + query;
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

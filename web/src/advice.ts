/** The settings that the engine's messages mention. `page/wording.rs` marks each, so that the page can word it. */

export interface Mention {
  readonly setting: string;
  readonly value?: string;
}

const [START, END] = ["\u0002", "\u0003"];
const MENTION = new RegExp(`${START}([^=${END}]+)(?:=([^${END}]*))?${END}`, "g");

export const mention = (setting: string, value: string) => `${START}${setting}=${value}${END}`;

export function mentionsIn(text = ""): Mention[] {
  return [...text.matchAll(MENTION)].map(([, setting = "", value]) => ({ setting, value }));
}

/** `word` gives nothing for a setting that cannot be changed here, which then goes by its key. */
export function worded(text: string, word: (mention: Mention) => string | undefined): string {
  return text.replace(
    MENTION,
    (_, setting: string, value?: string) => word({ setting, value }) ?? [setting, value].join(" ").trim(),
  );
}

/** The same for advice, less each clause that could not be followed. */
export function wordedHelp(help: string, word: (mention: Mention) => string | undefined): string {
  const canFollow = (clause: string) => mentionsIn(clause).every(word) && !clause.includes("docs/");
  return worded(help.split("; ").filter(canFollow).join("; "), word).replace(/^or /, "");
}

/** The presets, for a list to choose from. */

import { catalog } from "../engine/engine.ts";
import { titleOf } from "../words.ts";

/** Those that share a title are told apart by their rules. */
export function presetOptions(): HTMLOptionElement[] {
  const { presets } = catalog();
  return presets.map(({ name, description }) => {
    const title = titleOf(description);
    const isShared = presets.filter((other) => titleOf(other.description) === title).length > 1;
    return new Option(isShared ? description.replace(/:[^,]*,/, ":") : title, name);
  });
}

/**
 * The browser's stores, which may be shut or full. They are written before a tap returns, so that closing a
 * tab loses nothing, as it may with IndexedDB.
 */

export type Store = "localStorage" | "sessionStorage";

function unlessShut<Result>(act: () => Result, otherwise: Result): Result {
  try {
    return act();
  } catch {
    return otherwise;
  }
}

export const names = (store: Store) => unlessShut(() => Object.keys(window[store]), []);

export const read = (store: Store, name: string) => unlessShut(() => window[store].getItem(name), null);

/** What is not JSON counts as missing. */
export const parse = (text: string | null) => unlessShut<unknown>(() => JSON.parse(text ?? ""), undefined);

/** With no text, removes the entry. Returns whether it worked. */
export function write(store: Store, name: string, text?: string): boolean {
  return unlessShut(() => {
    if (text === undefined) window[store].removeItem(name);
    else window[store].setItem(name, text);
    return true;
  }, false);
}

/** Keeps the browser's address in step with the page. */

const RETRY_MS = 1000;

export class AddressBar {
  private retry?: number;

  /** `query` gives the address from its `?` or `#` on. */
  constructor(private readonly query: () => string) {}

  get address(): string {
    return new URL(location.href.replace(/[?#].*/s, "") + this.query()).href;
  }

  /** Takes the address as it stands, and marks its entry as one that the page has been at. */
  settle(): void {
    clearTimeout(this.retry);
    if (history.state === null) change("replaceState", location.href);
  }

  record(isNewEntry: boolean): void {
    clearTimeout(this.retry);
    const { address } = this;
    if (address !== location.href) change(isNewEntry ? "pushState" : "replaceState", address);
    if (address === location.href) return;
    this.retry = window.setTimeout(() => {
      this.record(isNewEntry);
    }, RETRY_MS);
  }
}

function change(how: "pushState" | "replaceState", address: string): void {
  try {
    history[how]("visited", "", address);
  } catch {
    // Browsers ration changes of address: some throw, and others pass over them in silence.
  }
}

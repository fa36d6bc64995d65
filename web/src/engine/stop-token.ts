/**
 * Tells a busy worker to stop, so that it can hand over its best solution.
 *
 * A worker in a search reads no messages, and a static host does not send the headers that shared
 * memory needs. But a worker can see at any time whether a `blob:` address still exists, and the
 * page can revoke it. Nothing touches the network.
 */

const POLL_MS = 100;

export function issueToken(): string {
  return URL.createObjectURL(new Blob(["go on"]));
}

export function revokeToken(token: string): void {
  URL.revokeObjectURL(token);
}

/** A function that is cheap to call, and returns true once the token has been revoked. */
export function watchToken(token: string): () => boolean {
  // A host's policy may forbid the look. Then the page has to end the worker instead.
  if (!exists(token)) return () => false;
  let revoked = false;
  let nextPoll = Date.now() + POLL_MS;
  return () => {
    if (!revoked && Date.now() >= nextPoll) {
      revoked = !exists(token);
      nextPoll = Date.now() + POLL_MS;
    }
    return revoked;
  };
}

function exists(token: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", token, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

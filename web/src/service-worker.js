/* global BUILD, caches, fetch, Request, self, URL -- offline.ts puts BUILD above this line. */

// Other copies of the page may live in other folders of the host.
const FAMILY = `fliptile ${self.registration.scope} `;
const CACHE = FAMILY + BUILD.hash;
const PAGES = ["./", "./index.html"].map((page) => new URL(page, self.registration.scope).pathname);

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

const pageOf = (cacheName) => caches.match("./", { cacheName, ignoreVary: true });
const otherBuilds = async () =>
  (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

/** `addAll` keeps every file or none, so a build that has its page is whole. */
async function lastWhole(builds) {
  const pages = await Promise.all(builds.map(pageOf));
  return builds[pages.findLastIndex(Boolean)];
}

/** The last whole build stays, since a page of it may still be loading. */
async function dropOlderBuilds() {
  const older = await otherBuilds();
  const last = await lastWhole(older);
  await Promise.all(older.filter((name) => name !== last).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/**
 * Nothing that is kept waits for the host. The browser looks for a new build's worker at each visit, and once that
 * has its files, the next visit shows them. Chromium may leave that worker waiting in spite of `skipWaiting`, if a
 * request comes as it takes over, so this one serves its files meanwhile.
 */
async function answer(event) {
  const { request } = event;
  if (request.mode !== "navigate" || !PAGES.includes(new URL(request.url).pathname)) {
    const own = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
    return own ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  }
  const newer = self.registration.waiting ? await lastWhole(await otherBuilds()) : undefined;
  const page = await pageOf(newer ?? CACHE);
  // The browser may have cleared the files and kept the worker.
  if (!page) event.waitUntil(keepFiles().catch(() => undefined));
  return page ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event)));

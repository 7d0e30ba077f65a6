// Keeps a release in the browser's cache, so that the game starts with no network. It is built on its own, as
// /service-worker.js, and imports nothing.
//
// The page always comes from the server while that answers, so every start is of the newest release. A new worker does
// not skip waiting: the old release's files stay cached until no tab can still be playing it.

interface Release {
  name: string;
  /** The entry script, by which the page is known to be of this release. */
  entry: string;
  /** What the title needs, and what is fetched when it is first needed. */
  first: string[];
  later: string[];
}

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** The DOM's types and a service worker's cannot be in one project, so this declares what is used of the latter. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(
    type: 'install' | 'activate' | 'message' | 'fetch',
    listener: (event: WorkerEvent) => void,
  ): void;
};
/** The build fills it in; see scripts/support/vite-plugins.ts. */
declare const GLENHOLD_RELEASE: Release;

const release = GLENHOLD_RELEASE;
const { scope } = self.registration;
const PREFIX = `glenhold ${scope} `;
const OWN_CACHE = PREFIX + release.name;
/** How long the server has to send the page before the cached one is used. */
const SERVER_WAIT_MS = 4000;

/** The oldest first. */
const releaseCaches = async (): Promise<string[]> =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The page goes in last, so a cache that has it is whole. */
async function install(): Promise<void> {
  const page = await fetch(scope, { cache: 'no-store' });
  if (!page.ok || !(await page.clone().text()).includes(release.entry))
    throw new Error('The server has another release.');
  // A release that has been rolled back to must count as the newest.
  await caches.delete(OWN_CACHE);
  const cache = await caches.open(OWN_CACHE);
  const isUpdate = (await releaseCaches()).length > 1;
  await cache.addAll(isUpdate ? [...release.first, ...release.later] : release.first);
  await cache.put(scope, page);
}

async function activate(): Promise<void> {
  const names = await releaseCaches();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(OWN_CACHE))).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function cachedPage(): Promise<Response | undefined> {
  for (const cacheName of (await releaseCaches()).reverse()) {
    const page = await caches.match(scope, { cacheName, ignoreVary: true });
    if (page) return page;
  }
  return undefined;
}

async function page(request: Request): Promise<Response> {
  const fromServer = fetch(request);
  const timeout = new Promise<null>((resolve) => setTimeout(resolve, SERVER_WAIT_MS, null));
  const response = await Promise.race([fromServer.catch(() => null), timeout]);
  // A proxy whose server is down answers with an error page.
  return response && response.status < 500 ? response : ((await cachedPage()) ?? fromServer);
}

/** The name of an asset holds its content's hash, so a cached one is never stale. The few other files may be one release old. */
async function asset(event: WorkerEvent): Promise<Response> {
  const cached = await caches.match(event.request, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(event.request);
  const copy = response.ok && response.clone();
  if (copy) event.waitUntil(caches.open(OWN_CACHE).then((cache) => cache.put(event.request, copy)));
  return response;
}

/** Someone who comes back, or has installed the game, gets every land. */
async function cacheTheRest(): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  for (const path of release.later)
    if (!(await cache.match(path, { ignoreVary: true }))) await cache.add(path);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('message', (event) => event.waitUntil(cacheTheRest()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const path =
    request.url.startsWith(scope) && request.method === 'GET'
      ? request.url.slice(scope.length).split(/[?#]/)[0]
      : null;
  if (request.mode === 'navigate' && (path === '' || path === 'index.html')) {
    event.respondWith(page(request));
    event.waitUntil(cacheTheRest().catch(() => undefined));
  } else if (path && (path.startsWith('assets/') || [...release.first, ...release.later].includes(path))) {
    event.respondWith(asset(event));
  }
});

export {};

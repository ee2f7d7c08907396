/**
 * The service worker. It keeps each version of the page whole in a cache of its own. The page itself
 * is asked of the network first, so a new version is used at the first visit that can reach it.
 */

declare const self: ServiceWorkerGlobalScope;
/** Given by `offline/plugin.ts`. */
declare const VERSION: string;
declare const ASSETS: string[];

/** A school's network may neither answer nor refuse. */
const PATIENCE_MILLISECONDS = 4000;

const { scope } = self.registration;
const prefix = `pupitre ${scope} `;
const page = new URL("index.html", scope).href;

self.addEventListener("install", (event) => {
  const requests = [new Request(page, { cache: "reload" }), ...ASSETS];
  const filled = caches.open(prefix + VERSION).then((cache) => cache.addAll(requests));
  event.waitUntil(filled.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldVersions().then(() => self.clients.claim()));
});

// The folder may hold a whole site: anything else is left to the browser.
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === scope || address === page) event.respondWith(latestPage(address));
  else if (address.startsWith(`${scope}assets/`)) event.respondWith(asset(event.request));
});

/** The version before this one stays, for the tabs that are still open on it. */
async function dropOldVersions(): Promise<void> {
  const names = await caches.keys();
  const others = names.filter((name) => name.startsWith(prefix) && name !== prefix + VERSION);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function latestPage(address: string): Promise<Response> {
  const fresh = fetch(address, { cache: "no-cache", redirect: "manual" });
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, null));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  if (answer && answer.status < 500) return answer;
  const kept = await caches.match(page, { cacheName: prefix + VERSION });
  // A host may redirect `index.html` to its folder, and a navigation refuses such a response.
  return kept ? new Response(kept.body, kept) : fresh;
}

/** Its name holds a hash of its content, so any cache that has it will do. */
async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

export {};

/**
 * The service worker, which keeps one whole release for use without a network.
 *
 * The build defines RELEASE above this text, so a new release changes the file, and the browser
 * then installs it in the background. The next visit gets the new page, and an open one goes on
 * with its own release's files.
 */

/** @type {ServiceWorkerGlobalScope & {RELEASE: {folder: string, hashes: Record<string, string>}}} */
const worker = /** @type {any} */ (self);
const { folder, hashes } = worker.RELEASE;
const { scope } = worker.registration;
const PREFIX = `mines ${scope} `; // other sites may share this origin, and so its caches
const CACHE = PREFIX + folder;
const PAGE = `${scope}index.html`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const isPage = address === scope || address === PAGE;
  if (isPage) event.waitUntil(dropOlderReleases());
  event.respondWith(find(isPage ? PAGE : address).then((kept) => kept ?? fetch(event.request)));
});

/** All of the release, or else an error, after which the browser keeps the one that it had. */
async function install() {
  const page = await (await fetch(PAGE, { cache: "reload" })).text();
  if (!page.includes(folder)) throw new Error("the host has the page of another release");
  const cache = await caches.open(CACHE);
  // A file outside the release's folder may be in the browser's cache from another release.
  const requests = Object.entries(hashes).map(([path, integrity]) => {
    return new Request(path, { integrity, cache: path.startsWith(folder) ? "default" : "reload" });
  });
  await cache.addAll(requests);
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/**
 * From this release, or else from an older one that an open page still runs.
 * @param {string} address
 */
async function find(address) {
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (own || !address.startsWith(`${scope}release-`)) return own;
  return caches.match(address, { ignoreVary: true });
}

/** Unless another tab is open, which may be running one of them. */
async function dropOlderReleases() {
  if ((await worker.clients.matchAll()).length > 1) return;
  const names = await caches.keys(); // the oldest first
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) {
    if (name.startsWith(PREFIX)) await caches.delete(name);
  }
}

// Keeps the site for use offline. The build puts VERSION, FILES and LATER before this.
//
// FILES are stored together or not at all, and a new version starts once every tab of the old one has closed, so
// versions never mix. LATER are stored when first used. Their names change with their contents.
const PREFIX = `rizume ${registration.scope} `;
const [CURRENT, ON_DEMAND] = [PREFIX + VERSION, `${PREFIX}later`];

const address = (name) => new URL(name, registration.scope).href;
const [files, later] = [FILES, LATER].map((names) => new Set(names.map(address)));

async function install() {
  const cache = await caches.open(CURRENT);
  await cache.addAll([...files].map((one) => new Request(one, { cache: "no-cache" })));
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && ![CURRENT, ON_DEMAND].includes(name)) await caches.delete(name);
  const cache = await caches.open(ON_DEMAND);
  for (const request of await cache.keys()) if (!later.has(request.url)) await cache.delete(request);
  await clients.claim();
}

async function respond(event, url) {
  const cache = await caches.open(files.has(url) ? CURRENT : ON_DEMAND);
  const stored = await cache.match(url, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(event.request);
  // A network's sign-in page must not be kept as a pack.
  const isPage = response.headers.get("content-type")?.includes("html");
  if (later.has(url) && response.ok && !isPage) event.waitUntil(cache.put(url, response.clone()));
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && (files.has(url) || later.has(url)))
    event.respondWith(respond(event, url));
});

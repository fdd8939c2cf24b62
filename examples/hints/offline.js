// Stores the app for use offline. Change the cache's name with each new version of the app.
const CACHE = "hints-1";

async function store() {
  const engine = await (await fetch("rizume/files.json")).json();
  await (await caches.open(CACHE)).addAll(["./", "index.html", "puzzles.jsonl", ...engine.map((name) => `rizume/${name}`)]);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("fetch", (event) => {
  const stored = caches.match(event.request, { cacheName: CACHE });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});

// The service worker. The host is asked first, so that a republished site shows at once. Failing that, it
// answers from what site/storage.js has kept.

const PATIENCE = 4000;
const root = registration.scope;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root) && !url.startsWith(`${root}data/`))
    event.respondWith(answer(event.request));
});

async function answer(request) {
  const name = request.url.slice(root.length).split(/[?#]/)[0];
  const kept =
    (await caches.match(root + (name === "index.html" ? "" : name), { cacheName: `dictemb ${root}` })) ?? standIn(name);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([
    fresh.then(
      (response) => (response.status < 500 ? response : kept),
      () => kept,
    ),
    slow,
  ]);
}

// The pages of entries are too many to keep, and the main page can show each.
function standIn(name) {
  const [, folder, page] = name.match(/^(entries|letters)\/([\w-]+)\.html$/) ?? [];
  if (folder) return Response.redirect(folder === "entries" ? `${root}?view=entry&page=${page}` : root);
}

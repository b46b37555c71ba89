// The service worker. It answers from the saved edition at once, and saves a newer one in the background.
//
// The saved site.json says which edition that is. It is replaced last, once all that it names is in the cache.

importScripts("site/download.js");

const PATIENCE = 1000; // for a page that is not saved, but that the main page can show
const root = registration.scope;
const downloads = new Downloads(root);
const FIRST_CACHE = `dictemb ${root}`; // where a site of version 1 saved itself, under its plain addresses
let saving;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(save().then((outcome) => event.source.postMessage(outcome))));

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root) && !url.startsWith(`${root}data/`)) event.respondWith(answer(event));
});

const savedSite = async () => (await downloads.kept("site.json"))?.json();
const keyOf = (site, name) => `${name}?${site.shell[name]}`;
const fromFirstCache = (name) => caches.match(downloads.url(name), { cacheName: FIRST_CACHE }).catch(() => {});

async function answer(event) {
  const { request } = event;
  const name = request.url.slice(root.length).split(/[?#]/)[0].replace(/^(index(\.html)?)?$/, "./");
  const site = await savedSite();
  if (!site) {
    if (!(await fromFirstCache("site.json"))) return fetch(request);
    // That page cannot ask for the new edition, and has all its scripts once it reads this.
    if (name === "site.json") event.waitUntil(save());
  }
  if (site && /^media\/.*(?<!\.mp4|\.webm)$/.test(name)) return media(request, name);
  const key = site && (Object.hasOwn(site.shell, name) ? keyOf(site, name) : name);
  const kept = await (site ? downloads.kept(key) : fromFirstCache(name));
  if (kept) return kept;
  const other = request.mode === "navigate" && standIn(name);
  if (!other) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.status < 500 ? response : other),
    () => other,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, other))]);
}

// The plain pages are too many to keep. Some hosts drop their `.html`.
function standIn(name) {
  const [, kind, page] = name.match(/^(entries|letters|reversal|about)(?:\/([\w-]+))?(?:\.html)?$/) ?? [];
  const query = { entries: `?view=entry&page=${page}`, about: "?view=about" }[kind] ?? "";
  return kind && Response.redirect(root + query);
}

// A picture or a sound is kept once it has been seen or heard. A player asks for a range of its bytes.
async function media(request, name) {
  let blob = await (await downloads.kept(name))?.blob();
  if (!blob) {
    if (!(blob = await downloads.fetch(name, "default").catch(() => {}))) return Response.error();
    if (!blob.type.includes("html")) await downloads.keep(name, new Response(blob)).catch(() => {});
  }
  const [, from, to] = request.headers.get("range")?.match(/^bytes=(\d+)-(\d*)$/) ?? [];
  if (!from) return new Response(blob);
  const part = blob.slice(Number(from), to ? Number(to) + 1 : blob.size, blob.type);
  const range = `bytes ${from}-${Number(from) + part.size - 1}/${blob.size}`;
  return new Response(part, { status: 206, headers: { "Content-Range": range, "Content-Length": part.size } });
}

function save() {
  return (saving ??= (async () => {
    const latest = await renew().then(
      () => true,
      () => false,
    );
    const edition = (await savedSite())?.edition ?? ((await fromFirstCache("site.json")) && "first");
    return { edition, latest };
  })().finally(() => (saving = null)));
}

async function renew() {
  const [before, site] = [await savedSite(), await downloads.manifest()];
  if (site.version !== Downloads.FORMAT) throw new Error("The worker of that version will take over.");
  const partsOf = ({ files }, names = Object.keys(files)) => names.flatMap((name) => files[name].parts);
  const lacking = async (names) => {
    const kept = await downloads.keptUrls();
    return names.filter((name) => !kept.has(downloads.url(name)));
  };
  // A reader who chose search by meaning keeps it.
  const isChosen = before && before.first.length < Object.keys(before.files).length;
  const parts = isChosen && !(await lacking(partsOf(before))).length ? partsOf(site) : partsOf(site, site.first);
  const shell = new Map(Object.keys(site.shell).map((name) => [keyOf(site, name), name]));
  const keepFile = async (key) => downloads.keep(key, new Response(await shellFile(site, shell.get(key))));
  const absent = await lacking([...shell.keys()]);
  await downloads.each(absent, keepFile);
  await downloads.each(await lacking(parts), (name) => downloads.part(name).then(() => {}));
  if ((await lacking(parts)).length) throw new Error("The device is full.");
  if (before?.edition !== site.edition) await switchTo(site, [...shell.keys(), ...partsOf(site)]);
  // The owner may edit this one without publishing again.
  if (!absent.includes(keyOf(site, "style.css"))) keepFile(keyOf(site, "style.css")).catch(() => {});
}

// While a site is being uploaded, its host has files of two editions, or answers with a page of its own.
async function shellFile(site, name) {
  const blob = await downloads.fetch(name);
  let isRight = !blob.type.includes("html");
  if (name === "./") isRight = (await blob.text()).includes(site.edition);
  if (name.endsWith(".js")) {
    // Git and FTP may change the line endings.
    const bytes = new Uint8Array(await blob.arrayBuffer()).filter((byte) => byte !== 13);
    const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8)];
    isRight = hash.map((byte) => byte.toString(16).padStart(2, "0")).join("") === site.shell[name];
  }
  if (!isRight) throw new Error(`${name} is of another edition.`);
  return blob;
}

// Nothing of an earlier edition stays, as its owner may have withdrawn it.
async function switchTo(site, names) {
  await downloads.keep("site.json", new Response(JSON.stringify(site)));
  const [cache, wanted] = [await downloads.cache, new Set(["site.json", ...names].map(downloads.url))];
  for (const url of await downloads.keptUrls()) if (!wanted.has(url)) await cache.delete(url);
  await caches.delete(FIRST_CACHE);
}

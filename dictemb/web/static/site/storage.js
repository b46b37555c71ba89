// The site's large files: downloaded in parts, unpacked, and kept for use offline.
//
// A part is named by its content, so a republished site downloads only what has changed.

const MANIFEST = "site.json";
const FORMAT = 1;
const root = new URL("./", location.href);
// Sites can share a host. There is no cache over plain HTTP, and none in some private windows.
const cache = globalThis.caches?.open(`dictemb ${root}`).catch(() => {});

const failure = (message) => Object.assign(new Error(message), { retry: true });

async function download(name, options) {
  const response = await fetch(new URL(name, root), options).catch(() => {});
  if (!response?.ok) throw new Error(name);
  return response;
}

export async function readManifest() {
  const site = await download(MANIFEST, { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => {
      throw failure("The dictionary could not be downloaded. Check your connection.");
    });
  if (site.version !== FORMAT) throw new Error("This site has been updated. Reload the page.");
  return site;
}

async function readPart(name, advance) {
  const url = new URL(name, root);
  const kept = await (await cache)?.match(url);
  const reader = (kept ?? (await download(name))).body.getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); advance(chunk.length)) chunks.push(chunk);
  const packed = new Blob(chunks);
  const whole = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  // With a full disk the site still works online.
  if (!kept) await (await cache)?.put(url, new Response(packed)).catch(() => {});
  return new Uint8Array(whole);
}

// `advance` is told each number of bytes that arrives.
export async function read(file, advance = () => {}) {
  const parts = await Promise.all(file.parts.map((name) => readPart(name, advance))).catch(() => {
    throw failure("Part of the dictionary could not be downloaded. Check your connection, or reload the page.");
  });
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

export const readJson = async (file, advance) => JSON.parse(new TextDecoder().decode(await read(file, advance)));

// Called once every part is here, so that the earlier site stays whole until this one is.
export async function keepForOffline(site) {
  const store = await cache;
  if (!store || !navigator.serviceWorker) return false;
  await navigator.serviceWorker.register("offline.js");
  const urls = (names) => names.map((name) => new URL(name, root).href);
  await store.addAll(urls(site.shell).map((url) => new Request(url, { cache: "no-cache" })));
  await store.put(new URL(MANIFEST, root), Response.json(site));
  const wanted = new Set(urls([MANIFEST, ...site.shell, ...Object.values(site.files).flatMap((file) => file.parts)]));
  for (const request of await store.keys()) if (!wanted.has(request.url)) await store.delete(request);
  await navigator.serviceWorker.ready;
  return (await store.keys()).length === wanted.size;
}

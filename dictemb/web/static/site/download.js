// Downloads that give up when they stall, and the cache that keeps them.
//
// The page imports this as a module and the service worker as a script, so it exports through a global.

globalThis.Downloads = class {
  static FORMAT = 2;
  static STALL = 20_000; // milliseconds without a byte
  static LANES = 3; // A request that waits behind many others would seem to have stalled.

  constructor(root) {
    this.root = root;
    // Sites can share a host. There is no cache over plain HTTP, and none in some private windows.
    this.cache = globalThis.caches?.open(`dictemb saved ${root}`).catch(() => {});
  }

  url = (name) => new URL(name, this.root).href;
  kept = async (name) => (await this.cache)?.match(this.url(name)).catch(() => {});
  keep = async (name, response) => (await this.cache).put(this.url(name), response);
  keptUrls = async () => new Set((await (await this.cache)?.keys().catch(() => {}))?.map(({ url }) => url));

  // Gives a Blob. `advance` is told how many bytes have arrived.
  async fetch(name, cache = "no-cache", advance = () => {}) {
    const stop = new AbortController();
    let timer;
    const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stop.abort(), Downloads.STALL)));
    try {
      wait();
      const response = await fetch(this.url(name), { cache, signal: stop.signal });
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      const [reader, chunks] = [response.body.getReader(), []];
      for (let chunk, size = 0; (wait(), (chunk = (await reader.read()).value)); advance((size += chunk.length)))
        chunks.push(chunk);
      return new Blob(chunks, { type: response.headers.get("content-type") ?? "" });
    } finally {
      clearTimeout(timer);
    }
  }

  manifest = async () => JSON.parse(await (await this.fetch("site.json")).text());

  // A part of the data, unpacked. It is named by its content, and unpacking checks that it is whole.
  async part(name, advance) {
    const unpacked = async (blob) =>
      new Uint8Array(await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    const kept = await (await this.kept(name))?.blob().then(unpacked).catch(() => {});
    if (kept) return kept;
    const packed = await this.fetch(name, "no-store", advance);
    const whole = await unpacked(packed);
    // With a full disk the site still works online.
    await this.keep(name, new Response(packed)).catch(() => {});
    return whole;
  }

  // As Promise.all(items.map(task)), a few at a time. After a failure, no more are started.
  async each(items, task) {
    const results = [];
    let next = 0;
    const lane = async () => {
      for (let at; (at = next++) < items.length; )
        results[at] = await task(items[at]).catch((error) => ((next = Infinity), Promise.reject(error)));
    };
    await Promise.all(Array.from({ length: Downloads.LANES }, lane));
    return results;
  }
};

// The server's routes, answered in the browser. What compares meanings is loaded only when the reader asks.

import { Contents } from "./contents.js";
import { Dictionary } from "./dictionary.js";
import { startEncoder } from "./encoder.js";
import { Meanings } from "./meanings.js";
import { missing, parsed, read, readManifest } from "./storage.js";
import { sum } from "./vectors.js";

const VECTORS = ["tables", "words", "senses", "tokens"];
const ENCODER = ["wasm", "graph", "table", "pieces"];
const BROWSING = ["contents", "topics", "browse", "complete", "reversal"];

// Runs once, or again after a failure.
function once(load) {
  let result;
  return () => (result ??= load().catch((error) => ((result = null), Promise.reject(error))));
}

export const manifest = once(readManifest);
let advance;

// Those of the files that this site has.
async function load(names) {
  const site = await manifest();
  const own = names.filter((name) => name in site.files);
  return read(site, own, (part, size) => advance?.(part, size));
}

async function stillToLoad() {
  const site = await manifest();
  const optional = Object.keys(site.files).filter((name) => !site.first.includes(name));
  return missing(site, optional);
}

export const entries = once(async () => {
  const files = await load(["dictionary", "contents"]);
  const dictionary = new Dictionary(parsed(files.dictionary));
  meaning.size = sum([...(await stillToLoad()).values()]);
  if (!meaning.size) meaning.state = "ready";
  return { dictionary, contents: new Contents(parsed(files.contents), dictionary) };
});

const encoder = once(async () => {
  const files = await load(ENCODER);
  return files.graph && startEncoder(files);
});

export const meanings = once(async () => {
  const [{ dictionary }, { tables, ...rows }] = [await entries(), await load(VECTORS)];
  return new Meanings(dictionary, parsed(tables), rows, async (text) => (await encoder())(text));
});

let loading;
export const meaning = {
  state: "offered",
  size: 0, // in bytes, of what is not on the device yet

  // `onProgress` is told how many bytes have arrived, and of how many.
  async load(onProgress = () => {}) {
    meaning.state = "loading";
    const [sizes, arrived] = [await stillToLoad(), new Map()];
    advance = (part, size) => onProgress(sum([...arrived.set(part, size).values()]), sum([...sizes.values()]));
    try {
      await (loading = meanings().then(encoder));
      meaning.state = "ready";
    } catch (error) {
      Object.assign(meaning, { state: "offered", size: sum([...(await stillToLoad()).values()]) });
      throw error;
    }
  },
};

export async function ask(route, parameters = {}) {
  const { dictionary, contents } = await entries();
  if (route === "about") return dictionary.about;
  if (route === "word") return dictionary.word(parameters, (row) => contents.shown(row));
  if (BROWSING.includes(route)) return contents[route](parameters);
  if (route === "define" && meaning.state === "loading") await loading;
  else if (meaning.state !== "ready") {
    if (route === "search") return dictionary.search(parameters);
    throw Object.assign(new Error("This needs search by meaning."), { needsMeaning: true });
  }
  try {
    return await (await meanings())[route](parameters);
  } catch (error) {
    // A device that is too small for the encoder can still search by words.
    if (route === "search" && error.code === "browser") return dictionary.search(parameters);
    throw error;
  }
}

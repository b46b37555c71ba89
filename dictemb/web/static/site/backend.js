// The server's routes, answered in the browser. Each stage loads once the one before it is ready.

import { byId } from "../elements.js";
import { Dictionary } from "./dictionary.js";
import { startEncoder } from "./encoder.js";
import { Meanings } from "./meanings.js";
import { keepForOffline, read, readJson, readManifest } from "./storage.js";

// Runs once, or again after a failure.
function once(load) {
  let result;
  return () => (result ??= load().catch((error) => ((result = null), Promise.reject(error))));
}

const manifest = once(readManifest);
const arrived = new Map();

async function load(name, reader = read) {
  const { files } = await manifest();
  arrived.set(name, 0);
  return reader(files[name], (bytes) => {
    arrived.set(name, arrived.get(name) + bytes);
    const total = (sizes) => sizes.reduce((sum, size) => sum + size / 1e6, 0);
    const [value, max] = [[...arrived.values()], Object.values(files).map(({ size }) => size)].map(total);
    Object.assign(byId("progress"), { value, max });
    byId("loaded").textContent = `${value.toFixed(0)} of ${Math.ceil(max)} MB`;
  });
}

// Those of the files that this site has.
async function loadAll(...names) {
  const { files } = await manifest();
  const pairs = names.filter((name) => name in files).map(async (name) => [name, await load(name)]);
  return Object.fromEntries(await Promise.all(pairs));
}

export const dictionary = once(async () => new Dictionary(await load("dictionary", readJson)));

const meanings = once(async () => {
  const entries = await dictionary();
  const [data, rows] = await Promise.all([load("tables", readJson), loadAll("words", "senses", "tokens")]);
  return new Meanings(entries, data, rows, async (text) => (await everything())(text));
});

// Resolves to the encoder.
const everything = once(async () => {
  byId("loading").hidden = false;
  try {
    await meanings();
    const files = await loadAll("wasm", "graph", "pieces");
    const encode = files.graph && (await startEncoder(files));
    const kept = manifest().then(keepForOffline);
    kept.then(
      (whole) => (byId("offline").hidden = !whole),
      () => {},
    );
    return encode;
  } finally {
    byId("loading").hidden = true;
  }
});

export async function ask(route, parameters = {}) {
  // A query that needs what failed to load will say so.
  if (route !== "complete") everything().catch(() => {});
  const entries = await dictionary();
  if (route === "about" || route === "contents") return entries[route];
  if (route === "topics") return { topics: entries.topics };
  return route in entries ? entries[route](parameters) : (await meanings())[route](parameters);
}

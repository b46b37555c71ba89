// The site's data as the page reads it: from the saved copy, or else from the host.

import "./download.js";

const NUDGE = 15_000; // A browser stops a service worker that it has not heard about for half a minute.
const downloads = new Downloads(new URL("./", location.href).href);

const failure = (code, message) => Object.assign(new Error(message), { code, retry: code === "download" });
const incomplete = () => failure("download", "The dictionary could not be downloaded. Check your connection.");
const updated = () => failure("updated", "This site has been updated. Reload the page.");

export async function readManifest() {
  const site = await downloads.manifest().catch(() => Promise.reject(incomplete()));
  if (site.version !== Downloads.FORMAT) throw updated();
  return site;
}

// The size of each part of these files that is not on the device, by its name.
export async function missing(site, names) {
  const kept = await downloads.keptUrls();
  const parts = names.flatMap((name) => site.files[name].parts.map((part, at) => [part, site.files[name].sizes[at]]));
  return new Map(parts.filter(([part]) => !kept.has(downloads.url(part))));
}

// Gives each file's bytes by its name. `advance` is told a part's name, and how much of it has arrived.
export async function read(site, names, advance = () => {}) {
  const wanted = [...new Set(names.flatMap((name) => site.files[name].parts))];
  const parts = await downloads
    .each(wanted, (part) => downloads.part(part, (size) => advance(part, size)))
    .catch(async () => {
      const saved = await (await downloads.kept("site.json"))?.json();
      throw saved && saved.edition !== site.edition && navigator.serviceWorker?.controller ? updated() : incomplete();
    });
  const joined = (name) => {
    const own = site.files[name].parts.map((part) => parts[wanted.indexOf(part)]);
    const whole = new Uint8Array(own.reduce((sum, part) => sum + part.length, 0));
    own.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
    return whole;
  };
  return Object.fromEntries(names.map((name) => [name, joined(name)]));
}

export const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
export const isSaved = async () => Boolean(navigator.serviceWorker?.controller && (await downloads.kept("site.json")));

// Has offline.js save the host's edition. Gives the `edition` that is saved, and whether it is the `latest`.
export async function save() {
  const workers = navigator.serviceWorker;
  if (!workers || !(await downloads.cache)) return {};
  const outcome = await new Promise((resolve) => {
    // The worker of an earlier release does not answer, and gives way to this one.
    const ask = async () => (await workers.ready).active.postMessage("save");
    const timer = setInterval(ask, NUDGE);
    const end = (outcome) => (clearInterval(timer), (workers.oncontrollerchange = null), resolve(outcome));
    workers.oncontrollerchange = ask;
    workers.onmessage = ({ data }) => end(data);
    workers.register("offline.js").catch(() => workers.controller || end({}));
    ask();
  });
  // Otherwise the browser may clear it when space is short.
  if (outcome.edition) navigator.storage?.persist?.().catch(() => {});
  return outcome;
}

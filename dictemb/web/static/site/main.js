// The page with the browser as its back end.

import { address } from "../elements.js";
import { start } from "../page.js";
import { ask, entries, manifest, meaning, meanings } from "./backend.js";
import { isSaved, save } from "./storage.js";

const PATIENCE = 5000;
const never = new Promise(() => {});
let isTouched = false;
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (isTouched = true), true);

// The saving waits for the page's own downloads, so that nothing is fetched twice.
const outcome = (async () => {
  const isOpen = await entries().then(Boolean, () => false);
  if (isOpen && meaning.state === "ready") await meanings().catch(() => {});
  const [saved, site] = [await save(), await manifest().catch(() => {})];
  const isOther = Boolean(site && saved.edition && saved.edition !== site.edition);
  // If the host's edition cannot be opened, the saved one can.
  if (isOther && (isOpen ? saved.latest && !isTouched : navigator.serviceWorker.controller)) {
    location.reload();
    return never;
  }
  return { ...saved, isRenewed: isOther && saved.latest };
})();

// After a first visit that failed, the reader's next try saves the site.
let retried;
const opened = new Promise((resolve) => (retried = resolve));
const saved = (async () => {
  if ((await isSaved()) || (await outcome).edition) return true;
  await opened;
  return Boolean((await save()).edition);
})();

// Offline, the address of an entry's own page leads here. The entry may be newer than the saved edition.
async function* entryView({ page = "" }) {
  const { dictionary, contents } = await entries();
  const row = contents.rowOfPage(page);
  if (row < 0) await Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  location.replace(row < 0 ? "./" : address({ q: dictionary.words[row] }));
  yield { parts: [] };
}

start({
  ask: (...query) => ask(...query).then((reply) => (retried(), reply)),
  views: { entry: entryView },
  meaning,
  saved,
  renewed: outcome.then(({ isRenewed }) => isRenewed || never),
});

// The page with the browser as its back end.

import { address } from "../elements.js";
import { start } from "../page.js";
import { ask, dictionary } from "./backend.js";

// Offline, the address of an entry's own page leads here.
async function* entryView({ page }) {
  const { pages, words } = await dictionary();
  location.replace(address({ q: words[pages.indexOf(page)] }));
  yield { parts: [] };
}

start({ ask, views: { entry: entryView } });

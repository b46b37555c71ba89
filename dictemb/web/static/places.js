// Where the reader was on each page of the history: the scroll, the focus and what was unfolded.

import { byId } from "./elements.js";

const all = (selector) => [...byId("view").querySelectorAll(selector)];
const FOCUSABLE = "a, summary, h1";

history.scrollRestoration = "manual";
// It is kept in memory until the page is left, as the Back button gives no chance to write to the history.
const places = new Map();
let current;

export function remember(focused = document.activeElement) {
  const open = all("details").flatMap((details, at) => (details.open ? [at] : []));
  if (current) places.set(current, { top: scrollY, open, focus: all(FOCUSABLE).indexOf(focused) });
  current = null;
}

// Called once a page is drawn. Returns whether the reader had been there before.
export function restore() {
  if (!history.state) history.replaceState({ id: `${Date.now()} ${Math.random()}` }, "");
  current = history.state.id;
  const place = places.get(current) ?? history.state.place;
  if (!place) return false;
  all("details").forEach((details, at) => (details.open = place.open.includes(at)));
  all(FOCUSABLE)[place.focus]?.focus({ preventScroll: true });
  scrollTo(0, place.top);
  return true;
}

addEventListener("beforeunload", () => {
  const id = current;
  remember();
  if ((current = id)) history.replaceState({ id, place: places.get(id) }, "");
});

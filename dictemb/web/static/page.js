// The address is the page's whole state: every action changes it, and `render` draws what it says.
//
// A back end has `ask(route, parameters, signal)`, which gives the replies of docs/explorer.md. Its errors have
// a `code` or are worded for the reader. They are marked `retry` if trying again may help, `unknown` if no word
// is known, and `needsMeaning` if they wait for the download that meaning.js offers. A server is `slow` at
// times, and a site has the promises `saved` and `renewed`. Either may have `views` of its own, and
// say that it `glosses` sentences.

import { aboutView, homeView, indexView, listView } from "./browsing.js";
import { byId, element, notice } from "./elements.js";
import { FILTERS, currentState, describe, fill, startForm } from "./form.js";
import { drawMap } from "./map.js";
import { offerMeaning } from "./meaning.js";
import { remember, restore } from "./places.js";
import { queryView } from "./queries.js";
import { canSay, offerLanguages, say } from "./wording.js";

const PATIENCE = 4000;
const FLICKER = 150; // a part of a view is shown only if the rest takes longer than this

const siteTitle = document.title;
let backend, about, drawn, running;

const tell = (...parts) => byId("status").replaceChildren(...parts);
const button = (key, onclick) => element("button", { type: "button", onclick }, say(key));

function complain(error, again = () => render()) {
  const message = canSay(`fault_${error.code}`) ? say(`fault_${error.code}`) : error.message;
  const retry = error.retry && button("retry", () => (tell(), again()));
  tell(element("p", { class: "notice fault" }, message, " ", retry));
}

const toChosen = () => byId("list").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
const ownView = ({ view }) => Object.hasOwn(backend.views ?? {}, view) && backend.views[view];

function viewOf(state) {
  if (ownView(state)) return ownView(state);
  if (state.view === "about") return aboutView;
  if (state.q?.trim()) return queryView;
  if (state.index || state.view === "index") return indexView;
  return ["letter", "topic", ...FILTERS].some((name) => state[name]) ? listView : homeView;
}

function draw(screen) {
  const list = byId("list");
  const focused = list.contains(document.activeElement) && document.activeElement;
  const parts = [screen.parts].flat(Infinity).filter(Boolean);
  drawn = screen;
  // What is on the page already stays in place, so that a sound plays on.
  const kept = parts.findIndex((part, at) => part !== list.childNodes[at]);
  const same = kept < 0 ? parts.length : kept;
  while (list.childNodes.length > same) list.lastChild.remove();
  list.append(...parts.slice(same));
  if (focused) focused.focus({ preventScroll: true });
  if (screen.title) document.title = `${screen.title} · ${siteTitle}`;
  for (const tab of document.querySelectorAll("[data-section]"))
    tab.setAttribute("aria-current", tab.dataset.section === (screen.section ?? currentState().view) && "page");
  byId("map").parentElement.hidden = !screen.map?.results.length;
  if (screen.map?.results.length) drawMap(byId("map"), screen.map);
}

// `arrive` is called once the page is drawn, unless the reader is put back where they were before.
async function render(arrive = toChosen) {
  running?.abort();
  const { signal } = (running = new AbortController());
  const ask = (route, parameters) => backend.ask(route, parameters, signal);
  const state = currentState();
  fill(state);
  tell();
  document.title = state.q ? `${state.q.slice(0, 80)} · ${siteTitle}` : siteTitle;
  document.body.dataset.view = ownView(state) ? state.view : "";
  // The review is for the dictionary's editor, and is in English.
  if (document.body.dataset.view === "review") Object.assign(byId("list"), { lang: "en", dir: "ltr" });
  else for (const name of ["lang", "dir"]) byId("list").removeAttribute(name);
  document.body.setAttribute("aria-busy", "true");
  let screen, showing;
  const slow = () =>
    tell(
      notice(
        say("slow"),
        " ",
        button("retry", () => render()),
      ),
    );
  const waiting = backend.slow && setTimeout(() => signal.aborted || screen?.enough || slow(), PATIENCE);
  try {
    if (!about) describe((about = await ask("about")), state);
    for await (screen of viewOf(state)(state, ask, backend, signal)) {
      clearTimeout(showing);
      showing = setTimeout(() => signal.aborted || draw(screen), FLICKER);
    }
    if (signal.aborted) return;
    draw(screen);
    const found = state.q && byId("results")?.children.length;
    tell(element("p", { class: "unseen" }, found && say("results", { n: found })));
    if (!restore()) arrive();
  } catch (error) {
    if (signal.aborted) return;
    draw(screen ?? { parts: [] });
    complain(error);
  } finally {
    clearTimeout(waiting);
    clearTimeout(showing);
    if (!signal.aborted) document.body.setAttribute("aria-busy", "false");
  }
}

// Draws the same address afresh, with the reader where they are.
function redraw() {
  const typed = byId("q").value;
  remember();
  render();
  byId("q").value = typed;
}

function go(target, arrive, from) {
  remember(from);
  const same = target === (location.search || "?");
  history[same ? "replaceState" : "pushState"](null, "", target === "?" ? location.pathname : target);
  render(arrive);
}

function follow(event) {
  if (event.target.closest(".skip")) return (event.preventDefault(), byId("heading")?.focus());
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const before = byId("results")?.children.length;
  // The link will be gone, so the keyboard needs a new place to go on from.
  const toMore = () => (byId("offer") ?? byId("results").children[before])?.querySelector("a, button").focus();
  const toTop = () => {
    byId("heading")?.focus({ preventScroll: true });
    scrollTo(0, 0);
    toChosen();
  };
  go(link.getAttribute("href"), link.matches(".more") ? toMore : toTop, link);
}

// Pointing at a result marks it in both the list and the map.
function mark({ target }) {
  const place = target.closest?.("[data-place]")?.dataset.place;
  for (const node of document.querySelectorAll("[data-place]"))
    node.classList.toggle("marked", node.dataset.place === place);
}

// One line of news of each kind, or none.
function announce(kind, ...parts) {
  byId(kind)?.remove();
  if (parts[0]) byId("news").append(element("p", { id: kind, class: "notice" }, parts));
}

function followNews() {
  backend.saved?.then(
    (whole) => (byId("offline").hidden = !whole),
    () => {},
  );
  backend.renewed?.then(() =>
    announce(
      "renewed",
      say("renewed"),
      " ",
      button("reload", () => location.reload()),
    ),
  );
  addEventListener("dictemb:status", ({ detail: { building, stale } }) => {
    announce("building", building && say("building"), " ", element("span", { lang: "en" }, building));
    if (Boolean(stale) !== Boolean(byId("stale"))) announce("stale", stale && say("stale"));
    // The filters' values may change with the file.
    if (building) about = null;
  });
}

export function start(chosen) {
  backend = chosen;
  offerLanguages(() => {
    about = null;
    redraw();
  });
  offerMeaning(backend.meaning, redraw, complain);
  startForm(go, async (q) => (await backend.ask("complete", { q })).words);
  byId("form").querySelector("[value=gloss]").parentElement.hidden = !backend.glosses;
  followNews();
  document.addEventListener("click", follow);
  document.addEventListener("mouseover", mark);
  document.addEventListener("focusin", mark);
  addEventListener("popstate", () => {
    remember();
    render();
  });
  // A phone also resizes the window as its address bar slides away.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth && drawn?.map?.results.length) drawMap(byId("map"), drawn.map);
    width = innerWidth;
  });
  // On a slow connection, the reader may have begun to type before this script came.
  const typed = byId("q").value;
  render();
  if (!location.search) byId("q").value = typed;
}

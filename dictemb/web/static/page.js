// The address is the page's whole state: every action changes it, and `render` draws what it says.
//
// A back end has `ask(route, parameters, signal)`, which gives the replies of docs/explorer.md. Its errors are
// worded for the reader, and marked `retry` if trying again may help or `unknown` if no word is known. It may
// have `slow`, which is said when a reply keeps the reader waiting, and `views` of its own.

import { homeView, listView } from "./browsing.js";
import { offerCompletions } from "./completions.js";
import { address, byId, element, notice } from "./elements.js";
import { languages } from "./entries.js";
import { drawMap } from "./map.js";
import { remember, restore } from "./places.js";
import { queryView } from "./queries.js";

const FILTERS = ["pos", "tag", "pattern"];
const PATIENCE = 4000;
const FLICKER = 150; // a part of a view is shown only if the rest takes longer than this

const form = byId("form");
const fields = form.elements;
const siteTitle = document.title;
let backend, contents, drawn, running;

const currentState = () => Object.fromEntries(new URLSearchParams(location.search));
const say = (...parts) => byId("status").replaceChildren(...parts);
const retry = () => element("button", { type: "button", onclick: () => render() }, "Try again");

function viewOf(state) {
  if (Object.hasOwn(backend.views ?? {}, state.view)) return backend.views[state.view];
  if (state.q?.trim()) return queryView;
  return ["letter", "topic", ...FILTERS].some((name) => state[name]) ? listView : homeView;
}

function draw(screen) {
  const focused = byId("list").contains(document.activeElement) && document.activeElement;
  drawn = screen;
  byId("list").replaceChildren(...[screen.parts].flat(Infinity).filter(Boolean));
  if (focused) focused.focus({ preventScroll: true });
  if (screen.title) document.title = `${screen.title} · ${siteTitle}`;
  byId("map").parentElement.hidden = !screen.map?.results.length;
  if (screen.map?.results.length) drawMap(byId("map"), screen.map);
}

// `arrive` is called once the page is drawn, unless the reader is put back where they were before.
async function render(arrive = () => {}) {
  running?.abort();
  const { signal } = (running = new AbortController());
  const ask = (route, parameters) => backend.ask(route, parameters, signal);
  const state = currentState();
  fill(state);
  say();
  document.title = state.q ? `${state.q.slice(0, 80)} · ${siteTitle}` : siteTitle;
  document.body.setAttribute("aria-busy", "true");
  let screen, showing;
  const waiting =
    backend.slow &&
    setTimeout(() => signal.aborted || screen?.enough || say(notice(backend.slow, " ", retry())), PATIENCE);
  try {
    contents ??= describe(...(await Promise.all([ask("about"), ask("contents")])), state);
    for await (screen of viewOf(state)(state, ask, contents, signal)) {
      clearTimeout(showing);
      showing = setTimeout(() => signal.aborted || draw(screen), FLICKER);
    }
    if (signal.aborted) return;
    draw(screen);
    say(element("p", { class: "unseen" }, screen.map && `${screen.map.results.length} results`));
    if (!restore()) arrive();
  } catch (error) {
    if (signal.aborted) return;
    draw(screen ?? { parts: [] });
    say(element("p", { class: "notice fault" }, error.message, " ", error.retry && retry()));
  } finally {
    clearTimeout(waiting);
    clearTimeout(showing);
    if (!signal.aborted) document.body.setAttribute("aria-busy", "false");
  }
}

function describe(about, found, state) {
  Object.assign(languages, { word: about.language ?? "", definition: about.definition_language ?? "" });
  fields.pos.append(...about.pos.map((pos) => new Option(pos, pos, false, pos === state.pos)));
  byId("tags").append(...about.tags.map((tag) => new Option(tag)));
  fields.pos.hidden = !about.pos.length;
  fields.tag.hidden = !about.tags.length;
  return found;
}

function fill(state) {
  for (const name of ["q", ...FILTERS]) fields[name].value = state[name] ?? "";
  const chosen = [...fields.view].find((choice) => choice.value === state.view) ?? fields.view[0];
  chosen.checked = true;
  for (const name of FILTERS) fields[name].disabled = state.view === "define";
}

function go(target, arrive, from) {
  remember(from);
  const same = target === (location.search || "?");
  history[same ? "replaceState" : "pushState"](null, "", target === "?" ? location.pathname : target);
  render(arrive);
}

// Sends the form. While its text is the same, the homograph or the list that is open stays.
function submit() {
  const values = Object.fromEntries(new FormData(form));
  const { q = "", homograph, by, letter, topic } = currentState();
  go(address({ ...values, ...(values.q === q && { homograph, by, letter, topic }) }));
}

function follow(event) {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const before = byId("results")?.children.length;
  // The link will be gone, so the keyboard needs a new place to go on from.
  const toMore = () => byId("results").children[before]?.querySelector("a").focus();
  const toTop = () => {
    byId("heading")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  go(link.getAttribute("href"), link.matches(".more") ? toMore : toTop, link);
}

// Pointing at a result marks it in both the list and the map.
function mark({ target }) {
  const place = target.closest("[data-place]")?.dataset.place;
  for (const node of document.querySelectorAll("[data-place]"))
    node.classList.toggle("marked", node.dataset.place === place);
}

export function start(chosen) {
  backend = chosen;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  // Enter in a filter lists what passes it, with no text to look up.
  form.noValidate = true;
  form.addEventListener("change", ({ target }) => target.matches("select, [type=radio]") && submit());
  fields.tag.addEventListener("input", (event) => event.inputType?.match(/^(insertText|delete)/) || submit());
  offerCompletions(
    fields.q,
    async (q) => (await backend.ask("complete", { q })).words,
    (q) => go(address({ q })),
  );
  document.addEventListener("click", follow);
  document.addEventListener("mouseover", mark);
  document.addEventListener("focusin", mark);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    fields.q.focus();
    fields.q.select();
  });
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
  if (!location.search) fields.q.focus();
  render();
}

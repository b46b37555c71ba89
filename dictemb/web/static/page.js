// The address is the page's whole state: every action changes it, and `render` draws what it says.

import { address, element, entryCard, headword, languages, resultItem, wordLink, wordLinks } from "./entries.js";
import { drawMap } from "./map.js";

const RESULTS = 20;
const MAX_RESULTS = 100;
const FILTERS = ["pos", "tag", "pattern"];
const COMPOSED = { phrase: "its words", affixes: "words with the same stem", ngrams: "words spelled like it" };

const byId = (id) => document.getElementById(id);
const form = byId("form");
let about;
let redraw = () => {};
let latest = 0;

async function ask(route, parameters = {}) {
  const response = await fetch(`api/${route}${address(parameters)}`).catch(() => {
    throw new Error("The server does not answer. Is dictemb serve still running?");
  });
  const reply = await response.json().catch(() => ({ error: `The server refused this (${response.status}).` }));
  if (reply.error) throw Object.assign(new Error(reply.error), { suggestions: reply.suggestions });
  return reply;
}

// With no view chosen, a word of the dictionary is looked up, and anything else is a description.
async function answer(state) {
  const parameters = { ...state, view: "", k: state.k || RESULTS };
  if (["similar", "search", "define"].includes(state.view)) return [state.view, await ask(state.view, parameters)];
  if (FILTERS.some((name) => state[name])) return ["search", await ask("search", parameters)];
  const search = await ask("search", parameters).catch((error) => error);
  const failed = search instanceof Error;
  if (!failed && !search.word && /\s/.test(state.q.trim())) return ["search", search];
  try {
    const reply = await ask("similar", parameters);
    return failed || search.word ? ["similar", reply] : ["search", search];
  } catch (error) {
    if (failed) throw error.suggestions?.length ? error : search;
    return ["search", { ...search, suggestions: error.suggestions }];
  }
}

function heading(view, state, reply) {
  const title = (...children) => element("h1", { id: "heading", tabindex: -1 }, ...children);
  const note = (...children) => element("p", { class: "note" }, ...children);
  const quoted = element("q", {}, element("bdi", { lang: languages.definition }, state.q));
  if (view === "define") return [title("Where ", quoted, " lands"), note("The entries nearest to this definition.")];
  if (view === "search") {
    return [
      title("Words for ", quoted),
      reply.word && note("It is also a word: ", wordLink(reply.word)),
      reply.suggestions?.length && note("Or did you mean ", wordLinks(reply.suggestions), "?"),
    ];
  }
  return [
    title(headword(reply.word, state.homograph)),
    reply.word !== state.q && note("Shown for ", quoted, "."),
    reply.entry
      ? entryCard(reply.entry, state.homograph)
      : note(`It has no entry, so it is placed by ${COMPOSED[reply.how] ?? "how the definitions use it"}.`),
    element("h2", {}, "Nearest in meaning"),
  ];
}

function show(view, state, reply) {
  const count = reply.results.length;
  const more = count >= (state.k || RESULTS) && count < MAX_RESULTS;
  const longer = address({ ...state, k: Math.min(count + RESULTS, MAX_RESULTS) });
  const parts = [
    ...heading(view, state, reply),
    count ? element("ol", { id: "results" }, reply.results.map(resultItem)) : element("p", {}, "No headword fits."),
    more && element("a", { class: "more", href: longer }, "Show more"),
  ];
  byId("list").replaceChildren(...parts.filter(Boolean));
  byId("status").replaceChildren(element("p", { class: "unseen" }, `${count} results`));
  byId("view").hidden = false;
  const name = { similar: reply.word, search: "your description", define: "your definition" }[view];
  redraw = () => drawMap(byId("map"), reply, name);
  redraw();
}

function say(...children) {
  byId("view").hidden = true;
  byId("status").replaceChildren(element("div", { class: "card" }, ...children));
}

function complain({ message, suggestions }, word) {
  const unknown = [element("q", {}, element("bdi", {}, word)), " is not in this dictionary. Did you mean "];
  say(element("p", {}, ...(suggestions?.length ? [...unknown, wordLinks(suggestions), "?"] : [message])));
}

function welcome() {
  const line = (lead, ...rest) => element("p", {}, element("b", {}, lead), ...rest);
  say(
    line("Type a word", " to read its entry and see its neighbours."),
    line("Describe a word", " that you cannot think of, to find it."),
    line("Write a new definition", " to see where it would land among the entries."),
  );
}

// Resolves to true if it drew results, and to false on an error or if a newer request overtook it.
async function render(typed = false) {
  const state = Object.fromEntries(new URLSearchParams(location.search));
  const turn = ++latest;
  for (const name of ["q", ...FILTERS]) form.elements[name].value = state[name] ?? "";
  // Reaching a word by a link must not make the next description be read as a word.
  const view = state.view === "similar" && !typed ? "" : (state.view ?? "");
  // Chromium ignores an empty string as the value of a group of radio buttons.
  for (const choice of form.elements.view) choice.checked = choice.value === view;
  offerFilters();
  document.title = state.q ? `${state.q} · dictemb` : "dictemb";
  document.body.setAttribute("aria-busy", "true");
  try {
    about ??= describe(await ask("about"), state);
    const answered = state.q ? await answer(state) : null;
    if (turn !== latest) return false;
    if (answered) show(answered[0], state, answered[1]);
    else welcome();
    return Boolean(answered);
  } catch (error) {
    if (turn === latest) complain(error, state.q);
    return false;
  } finally {
    if (turn === latest) document.body.setAttribute("aria-busy", "false");
  }
}

function describe(model, state) {
  Object.assign(languages, { word: model.language ?? "", definition: model.definition_language ?? "" });
  const counts = `${model.headwords.toLocaleString()} headwords, ${model.senses.toLocaleString()} senses`;
  byId("summary").textContent = `${counts} · ${model.model}`;
  const sources = model.sources.map(({ name, licence }) => (licence ? `${name} (${licence})` : name));
  byId("sources").textContent = sources.length ? `Entries from ${sources.join("; ")}` : "";
  form.elements.pos.append(...model.pos.map((pos) => new Option(pos, pos, false, pos === state.pos)));
  byId("tags").append(...model.tags.map((tag) => new Option(tag)));
  form.elements.pos.hidden = !model.pos.length;
  form.elements.tag.hidden = !model.tags.length;
  return model;
}

function offerFilters() {
  for (const name of FILTERS) form.elements[name].disabled = ["similar", "define"].includes(form.elements.view.value);
}

function go(target, typed = false) {
  if (target !== location.search) history.pushState(null, "", target);
  return render(typed);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  go(address(Object.fromEntries(new FormData(form))), true);
});

form.addEventListener("change", ({ target }) => {
  offerFilters();
  if (target.matches("select, [type=radio]") && form.elements.q.value.trim()) form.requestSubmit();
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const before = byId("results")?.children.length;
  if (!(await go(link.getAttribute("href")))) return;
  // The link is gone, so the keyboard needs a new place to go on from.
  if (link.matches(".more")) return byId("results").children[before]?.querySelector("a").focus();
  byId("heading").focus({ preventScroll: true });
  scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  form.elements.q.focus();
  form.elements.q.select();
});

// Pointing at a result marks it in both the list and the map.
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const place = target.closest("[data-place]")?.dataset.place;
    for (const node of document.querySelectorAll("[data-place]")) node.classList.toggle("marked", node.dataset.place === place);
  });
}

addEventListener("popstate", () => render());
addEventListener("resize", () => redraw());
if (!location.search) form.elements.q.focus();
render();

// The views of a typed text: as a word, a description or a new definition.

import { address, element, heading, link, note, notice, quoted } from "./elements.js";
import { headword, resultList, senseGroups, wordLinks } from "./entries.js";
import { FILTERS } from "./form.js";
import { drawn } from "./markup.js";
import { hasMeaning, offer } from "./meaning.js";
import { sentence } from "./sentences.js";
import { say, text } from "./wording.js";

const RESULTS = 20;
const MAX_RESULTS = 100;
const NEAREST = 10;
const MAX_LETTERS = 2000;

const isFiltered = (state) => FILTERS.some((name) => state[name]);
const paragraph = (...children) => element("p", {}, children);
const suggested = ({ suggestions }) => suggestions.length && say("did_you_mean", { words: wordLinks(suggestions) });

// Nothing, where no word is known or the reader has not loaded search by meaning.
function unanswered(error) {
  if (!error.unknown && !error.needsMeaning) throw error;
}

// Each view yields what can be shown so far: { parts, map }.
export async function* queryView(state, ask, { glosses }) {
  const { q, view, pos, tag, pattern } = state;
  const length = [...q].length;
  if (length > MAX_LETTERS) throw new Error(text("too_long", { length, limit: MAX_LETTERS }));
  const query = { q, k: Number(state.k) || RESULTS, pos, tag, pattern };
  if (view === "define") return yield* definition(state, query, ask);
  if (view === "gloss" && glosses) return yield* sentence(state, ask);
  const found = await ask("word", { q });
  const isWord = view === "similar" || (found.entry && view !== "search");
  yield* (isWord ? word : description)(state, query, ask, { ...found, glosses });
}

function article({ shown }, homograph) {
  const node = drawn(shown.article);
  const chosen = [...node.querySelectorAll("section")].find(
    ({ dataset }) => homograph && dataset.homograph === homograph,
  );
  if (chosen && node.querySelector("h1.unseen")) {
    chosen.classList.add("chosen");
    node.querySelector("h1 bdi").append(element("sup", {}, homograph));
  }
  return node;
}

async function* word(state, query, ask, found) {
  const { entry, shown } = found;
  const typed = { text: quoted(state.q) };
  const others = found.words.slice(1);
  // A link to one homograph means that entry, whatever else its spelling may be.
  const meant = state.homograph || state.view ? [] : (found.meant ?? []).filter((each) => each.word !== entry.word);
  const asMeaning = link({ ...state, view: "search", homograph: "" }, say("find_meaning"));
  const both = meant.length && [element("h2", {}, say("words_for", typed)), resultList(meant, "meant")];
  // What was typed is exactly a gloss, and only loosely a headword.
  const meaningLeads = both && entry.word.toLowerCase() !== state.q.trim().toLowerCase();
  const parts = entry
    ? [
        meaningLeads && both,
        entry.word !== state.q && note(say("shown_for", { text: quoted(state.q) })),
        others.length && notice(say("can_also_be", { text: quoted(state.q), words: wordLinks(others) })),
        !meaningLeads &&
          found.gloss &&
          !state.homograph &&
          !both &&
          notice(say("also_meaning", { text: quoted(state.q) }), " ", asMeaning),
        article(found, state.homograph),
        shown.page && element("p", { class: "note aside" }, element("a", { href: shown.page }, say("permanent"))),
        !meaningLeads && both,
      ]
    : [heading(headword(state.q)), notice(say("no_entry", typed), " ", suggested(found))];
  yield { parts };
  yield* neighbours(state, { ...query, q: entry?.word ?? state.q, homograph: state.homograph }, ask, found, parts);
}

async function* neighbours(state, query, ask, { entry, shown }, parts) {
  const choice = link({ ...state, by: state.by ? "" : "sense" }, say(state.by ? "as_one_list" : "by_sense"));
  const title = element(
    "div",
    { class: "line titled" },
    element("h2", {}, say("nearest")),
    entry?.senses.length > 1 && hasMeaning() && note(choice),
  );
  const k = Number(state.k) || NEAREST;
  // The entry's own description has these, so they are the plain page's, and need no download.
  const described = entry && results({ k }, { ...state, pos: "", tag: "", pattern: "" }, shown.nearest);
  const isUsual = entry && !(state.homograph || state.by || state.k || isFiltered(state));
  if (isUsual && !shown.nearest.length) return;
  if (isUsual) yield { parts: [parts, title, described], enough: true };
  if (entry && state.by) {
    const reply = await ask("thesaurus", { ...query, k: NEAREST }).catch(unanswered);
    if (reply) return yield { parts: [parts, title, reply.groups.length ? senseGroups(reply.groups) : nothing(state)] };
  }
  const reply = await ask("similar", { ...query, k }).catch(unanswered);
  if (reply) {
    const list = isUsual ? described : results({ k }, state, reply.results);
    yield { parts: [parts, !entry && note(say("guessed")), title, list], map: { ...reply, name: reply.word } };
  } else if (!entry) {
    yield { parts: [parts, note(link({ ...state, view: "search" }, say("find_meaning")))] };
  } else if (!isUsual) {
    const asksMore = state.k || state.by || isFiltered(state);
    yield { parts: [parts, title, asksMore && offer(), !isFiltered(state) && described] };
  }
}

async function* description(state, query, ask, found) {
  const typed = () => ({ text: quoted(state.q) });
  const isLone = !state.view && !/\s/.test(state.q.trim());
  const parts = [
    heading(say("words_for", typed())),
    found.entry && note(say("also_word", { words: wordLinks(found.words) })),
    !found.entry && !found.gloss && found.suggestions.length && notice(say("no_entry", typed()), " ", suggested(found)),
  ];
  yield { parts };
  const reply = await ask("search", { ...query, confidence: true }).catch(unanswered);
  // The senses whose gloss is this very text come first, whatever the ranking.
  const meant = isFiltered(state) ? [] : (found.meant ?? []);
  const ranked = (reply?.results ?? []).filter(({ word }) => !meant.some((each) => each.word === word));
  const fits = meant.length || (ranked.length && reply.fits !== false);
  const isAbsent = isLone && !fits && !found.entry && !found.gloss && !found.suggestions.length;
  // A search by words alone cannot tell that nothing fits.
  const verdict = reply?.partial ? "some_words" : "no_good_fit";
  const doubt = !fits && ranked.length && (isFiltered(state) ? nothing(state) : notice(say(verdict)));
  const glossed =
    found.glosses &&
    !state.view &&
    !fits &&
    /\S\s+\S/.test(state.q) &&
    note(link({ q: state.q, view: "gloss" }, say("gloss_offer")));
  const all = [...meant, ...ranked];
  yield {
    parts: [
      parts,
      isAbsent && !ranked.length && notice(say("no_entry", typed())),
      doubt,
      glossed,
      !fits && offer(),
      all.length || reply ? results(query, state, all) : paragraph(say("unknown_words")),
      fits && offer(),
    ],
    map: reply?.point && { ...reply, name: isLone ? state.q : text("your_description") },
  };
}

async function* definition(state, query, ask) {
  const parts = [heading(say("lands", { text: quoted(state.q) })), note(say("lands_help"))];
  yield { parts };
  const reply = await ask("define", { q: query.q, k: query.k }).catch(unanswered);
  if (!reply) return yield { parts: [parts, offer() ?? paragraph(say("unknown_words"))] };
  yield { parts: [parts, results(query, state, reply.results)], map: { ...reply, name: text("your_definition") } };
}

function nothing(state) {
  if (!isFiltered(state) || state.view === "define") return paragraph(say("no_fit"));
  return notice(say("filtered_out"), " ", link({ ...state, pos: "", tag: "", pattern: "" }, say("search_all")));
}

function results({ k }, state, found) {
  if (!found.length) return nothing(state);
  const longer = address({ ...state, k: Math.min(k + RESULTS, MAX_RESULTS) });
  return [
    resultList(found),
    found.length >= k && k < MAX_RESULTS && element("a", { class: "more", href: longer }, say("show_more")),
  ];
}

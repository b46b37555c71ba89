// The views of a typed text: as a word, a description or a new definition.

import { address, element, heading, link, note, notice, quoted } from "./elements.js";
import { entryCard, headword, resultList, senseGroups, wordLinks } from "./entries.js";

const RESULTS = 20;
const MAX_RESULTS = 100;
const PER_SENSE = 10;
const MAX_LETTERS = 2000;
const COMPOSED = { phrase: "its words", affixes: "words with the same stem", ngrams: "words spelled like it" };

// Each view yields what can be shown so far: { parts, map }.
export async function* queryView(state, ask) {
  const { q, view, pos, tag, pattern } = state;
  const length = [...q].length;
  if (length > MAX_LETTERS) {
    throw new Error(
      `This text has ${length.toLocaleString()} characters, and the limit is ${MAX_LETTERS.toLocaleString()}. Shorten it.`,
    );
  }
  const query = { q, k: Number(state.k) || RESULTS, pos, tag, pattern };
  if (view === "define") return yield* definition(state, query, ask);
  const found = await ask("word", { q });
  const isWord = view === "similar" || (found.entry && view !== "search");
  yield* (isWord ? word : description)(state, query, ask, found);
}

async function* word(state, query, ask, found) {
  const {
    entry,
    words: [, ...others],
  } = found;
  const parts = [
    heading(headword(entry?.word ?? state.q, state.homograph)),
    entry && entry.word !== state.q && note("Shown for ", quoted(state.q), "."),
    others.length && notice(quoted(state.q), " can also be ", wordLinks(others), "."),
    entry &&
      found.gloss &&
      notice(
        quoted(state.q),
        " is also a word of the definitions. ",
        link({ ...state, view: "search", homograph: "" }, "Find the entries that mean it"),
        ".",
      ),
    entry
      ? entryCard(entry, new Map(found.links), state.homograph)
      : notice("It has no entry in this dictionary. ", suggested(found)),
    found.page && element("p", { class: "note aside" }, element("a", { href: found.page }, "Link to this entry")),
  ];
  yield { parts };
  const own = { ...query, q: entry?.word ?? state.q, homograph: state.homograph };
  const choice = state.by ? link({ ...state, by: "" }, "As one list") : link({ ...state, by: "sense" }, "By sense");
  const title = element(
    "div",
    { class: "line" },
    element("h2", {}, "Nearest in meaning"),
    entry?.senses.length > 1 && note(choice),
  );
  if (entry && state.by) {
    const { groups } = await ask("thesaurus", { ...own, k: PER_SENSE });
    return yield { parts: [parts, title, groups.length ? senseGroups(groups) : element("p", {}, "No headword fits.")] };
  }
  const reply = await ask("similar", own).catch(unlessUnknown);
  if (!reply)
    return yield { parts: [parts, note(link({ ...state, view: "search" }, "Search for it as a description"))] };
  const placed = !entry && note(`It is placed by ${COMPOSED[reply.how] ?? "how the definitions use it"}.`);
  yield { parts: [parts, placed, title, results(state, query, reply)], map: { ...reply, name: reply.word } };
}

async function* description(state, query, ask, found) {
  const lone = !state.view && !/\s/.test(state.q.trim());
  const parts = [
    (found.suggestions.length || lone) &&
      !found.entry &&
      !found.gloss &&
      notice(quoted(state.q), " has no entry. ", suggested(found)),
    heading("Words for ", quoted(state.q)),
    found.entry && note("It is also a word: ", wordLinks(found.words)),
  ];
  yield { parts };
  const reply = await ask("search", { ...query, confidence: true }).catch(unlessUnknown);
  if (!reply) return yield { parts: [parts, unknownWords()] };
  const doubt =
    reply.fits === false &&
    reply.results.length &&
    notice("Nothing in this dictionary fits well. These are the nearest.");
  yield { parts: [parts, doubt, results(state, query, reply)], map: { ...reply, name: "your description" } };
}

async function* definition(state, query, ask) {
  const parts = [
    heading("Where ", quoted(state.q), " lands"),
    note("The entries nearest to this definition. Nothing is saved."),
  ];
  yield { parts };
  const reply = await ask("define", { q: query.q, k: query.k }).catch(unlessUnknown);
  if (!reply) return yield { parts: [parts, unknownWords()] };
  yield { parts: [parts, results(state, query, reply)], map: { ...reply, name: "your definition" } };
}

const suggested = ({ suggestions }) => suggestions.length && ["Did you mean ", wordLinks(suggestions), "?"];
const unknownWords = () => element("p", {}, "None of these words is used in this dictionary. Try other words.");

function unlessUnknown(error) {
  if (!error.unknown) throw error;
}

function results(state, query, reply) {
  const count = reply.results.length;
  const filtered = state.view !== "define" && (query.pos || query.tag || query.pattern);
  if (!count) return element("p", {}, filtered ? "No headword fits these filters." : "No headword fits.");
  const longer = address({ ...state, k: Math.min(count + RESULTS, MAX_RESULTS) });
  return [
    resultList(reply.results),
    count >= query.k && count < MAX_RESULTS && element("a", { class: "more", href: longer }, "Show more"),
  ];
}

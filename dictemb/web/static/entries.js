// Lists of entries. A whole entry is described by web/article.py, and drawn by markup.js.

import { element, link, listed } from "./elements.js";
import settings from "./settings.js";
import { forReader, nameOf, say } from "./wording.js";

const OTHER_SENSES = 2; // that a list shows besides the one that was found
// Whether the first letter is of such a script.
const RIGHT_TO_LEFT =
  /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const UNNAMED = ["und", "mis"];

export function headword(word, homograph) {
  return element("bdi", { lang: settings.words.lang }, word, homograph && element("sup", {}, String(homograph)));
}

const direction = (text) => (RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr");
export const wordLink = (word, homograph) => link({ q: word, homograph }, headword(word, homograph));
export const wordLinks = (words) => listed(words.map((word) => wordLink(word)));
export const partOfSpeech = (pos) => pos && [" ", element("bdi", { class: "pos" }, nameOf(pos))];

// A { lang, text } for each language that explains a sense, with the reader's own first.
function versions({ language, definition, glosses = [] }) {
  const named = (code) => (UNNAMED.includes(code) ? "" : code);
  const own = named(language ?? settings.definitions);
  const texts = new Map([[own, [definition]]]);
  for (const [code, text] of glosses) {
    const lang = !named(code) || (!own && text === definition) ? own : code;
    const said = texts.get(lang) ?? [];
    if (!said.some((each) => each.toLowerCase().includes(text.toLowerCase()))) texts.set(lang, [...said, text]);
  }
  const all = [...texts].map(([lang, said]) => ({ lang, text: said.join("; ") }));
  const first = forReader(all, ({ lang }) => lang);
  return [first, ...all.filter((each) => each !== first)];
}

export const meaningOf = (sense) => versions(sense)[0].text;

export function meanings(sense) {
  const all = versions(sense);
  const several = all.length > 1;
  const line = ({ lang, text }) =>
    element("p", { class: "meaning", lang, dir: "auto", "data-code": (several && lang) || null }, text);
  return element("div", { class: "versions" }, all.map(line));
}

function otherSenses({ entry, sense }) {
  const shown = JSON.stringify(sense);
  const others = entry.senses.filter(
    (each) => each.homograph === sense.homograph && each.entry_id === sense.entry_id && JSON.stringify(each) !== shown,
  );
  const texts = others.slice(0, OTHER_SENSES).map((each) => element("bdi", {}, meaningOf(each)));
  if (others.length > OTHER_SENSES) texts.push(say("more_senses", { n: others.length - OTHER_SENSES }));
  return (
    texts.length &&
    element(
      "p",
      { class: "detail others" },
      texts.map((each, at) => [at && " · ", each]),
    )
  );
}

export function resultItem(result) {
  const { word, sense } = result;
  const status = ["deprecated", "forbidden"].includes(sense?.status) && sense.status;
  return element(
    "li",
    { class: "result", "data-place": word, dir: sense && direction(meaningOf(sense)) },
    element(
      "div",
      { class: "line" },
      wordLink(word, sense?.homograph),
      partOfSpeech(sense?.pos),
      status && [" ", element("strong", { class: "status" }, say(status))],
    ),
    sense && meanings(sense),
    sense?.scientific_name &&
      element("p", { class: "scientific" }, element("i", { lang: "la" }, sense.scientific_name)),
    sense && result.entry && otherSenses(result),
  );
}

export const resultList = (results, id = "results") => element("ol", { id, class: "results" }, results.map(resultItem));

export function senseGroups(groups) {
  const words = (matches) => listed(matches.map((match) => wordLink(match.word, match.sense?.homograph)));
  const item = ({ sense, matches }) =>
    element("li", { class: "result" }, sense && meanings(sense), element("p", { class: "words" }, words(matches)));
  return element("ol", { id: "results", class: "results" }, groups.map(item));
}

// Lists of entries. A whole entry is described by web/article.py, and drawn by markup.js.

import { element, link, listed } from "./elements.js";
import settings from "./settings.js";
import { forReader, nameOf, say } from "./wording.js";

const OTHER_SENSES = 2; // that a list shows besides the one that was found
const UNNAMED = ["und", "mis"];

export function headword(word, homograph) {
  return element("bdi", { lang: settings.words.lang }, word, homograph && element("sup", {}, String(homograph)));
}

export const wordLink = (word, homograph) => link({ q: word, homograph }, headword(word, homograph));
export const wordLinks = (words) => listed(words.map((word) => wordLink(word)));
export const partOfSpeech = (pos) => pos && [" ", element("bdi", { class: "pos" }, nameOf(pos))];

// Each { lang, text } that explains a sense, with the reader's own language first.
function versions(sense) {
  const own = { lang: sense.language ?? settings.definitions, text: sense.definition };
  const others = (sense.glosses ?? []).map(([lang, text]) => ({ lang, text }));
  const all = [own, ...others.filter(({ lang, text }) => text !== own.text || (own.lang && ![own.lang, ...UNNAMED].includes(lang)))];
  for (const each of all) if (UNNAMED.includes(each.lang)) each.lang = "";
  const first = forReader(all, ({ lang }) => lang);
  return [first, ...all.filter((each) => each !== first)];
}

export const meaningOf = (sense) => versions(sense)[0].text;

export function meanings(sense) {
  const all = versions(sense);
  const several = new Set(all.map(({ lang }) => lang)).size > 1;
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
  return texts.length && element("p", { class: "detail others" }, texts.map((each, at) => [at && " · ", each]));
}

export function resultItem(result) {
  const { word, sense } = result;
  const status = ["deprecated", "forbidden"].includes(sense?.status) && sense.status;
  return element(
    "li",
    { class: "result", "data-place": word },
    element(
      "div",
      { class: "line" },
      wordLink(word, sense?.homograph),
      partOfSpeech(sense?.pos),
      status && [" ", element("strong", { class: "status" }, say(status))],
    ),
    sense && meanings(sense),
    sense?.scientific_name && element("p", { class: "scientific" }, element("i", { lang: "la" }, sense.scientific_name)),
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

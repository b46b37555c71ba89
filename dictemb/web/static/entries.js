// Entries as elements.

import { counted, element, link, listed } from "./elements.js";

export const languages = { word: "", definition: "" };
const RELATIONS = {
  base: "See",
  synonyms: "Synonyms:",
  antonyms: "Antonyms:",
  hypernyms: "Broader:",
  references: "See also:",
};

export function headword(word, homograph) {
  return element("bdi", { lang: languages.word }, word, homograph && element("sup", {}, String(homograph)));
}

export const wordLink = (word, homograph) => link({ q: word, homograph }, headword(word, homograph));
export const wordLinks = (words) => listed(words.map((word) => wordLink(word)));

// `links` maps each related word that has an entry to its headword. With it, a sense is shown in full.
function sense(record, tag, links) {
  const related = (word) => (links.has(word) ? link({ q: links.get(word) }, headword(word)) : headword(word));
  const detail = (...children) => element("span", { class: "detail" }, children);
  const glosses = (record.glosses ?? []).filter(([, text]) => text !== record.definition);
  const label = (name) => element("bdi", { class: "tag" }, links ? link({ tag: name }, name) : name);
  // The text alone sets the direction, as labels are often in another script.
  return element(
    tag,
    { class: "sense", dir: "auto" },
    record.pos && [element("bdi", { class: "pos" }, record.pos), " "],
    element("span", { class: "definition", lang: record.language ?? languages.definition }, record.definition),
    record.tags?.map((name) => [" ", label(name)]),
    glosses.map(([lang, text]) => detail(element("bdi", { class: "pos" }, lang), " ", element("bdi", { lang }, text))),
    links && record.examples?.slice(0, 3).map((text) => element("q", { class: "detail", dir: "auto" }, text)),
    links &&
      Object.entries(RELATIONS).map(
        ([field, name]) => record[field] && detail(`${name} `, listed([record[field]].flat().map(related))),
      ),
  );
}

// The first `open` senses are shown, and the others fold away.
function senseList(senses, open, links) {
  const list = (start, stop) =>
    element(
      "ol",
      { start: start + 1 },
      senses.slice(start, stop).map((record) => sense(record, "li", links)),
    );
  const rest = senses.length - open;
  const summary = element("summary", {}, counted(rest, "more sense"));
  return [open > 0 && list(0, open), rest > 0 && element("details", {}, summary, list(open))];
}

export function entryCard(entry, links, chosen) {
  const groups = new Map();
  for (const record of entry.senses) {
    groups.set(record.homograph, [...(groups.get(record.homograph) ?? []), record]);
  }
  const parts = [...groups].map(([number, senses]) => {
    const own = wordLink(entry.word, number);
    if (String(number) === chosen) own.setAttribute("aria-current", "true");
    const body = senses.length > 1 ? senseList(senses, senses.length > 4 ? 3 : 4, links) : sense(senses[0], "p", links);
    return [groups.size > 1 && element("h3", {}, own), body];
  });
  const forms =
    entry.forms &&
    element("p", { class: "detail" }, "Also: ", listed(entry.forms.slice(0, 12).map((form) => headword(form))));
  return element("div", { class: "card" }, parts, forms);
}

function resultItem(result, place) {
  const shown = JSON.stringify(result.sense);
  const { homograph, entry_id: id } = result.sense ?? {};
  const others = result.entry.senses.filter(
    (record) => record.homograph === homograph && JSON.stringify(record) !== shown,
  );
  const own = wordLink(result.word, homograph);
  if (id) own.title = `Entry ${id}`;
  return element(
    "li",
    { class: "result", "data-place": place },
    element(
      "div",
      { class: "line" },
      own,
      "score" in result && element("span", { class: "score" }, result.score.toFixed(2)),
    ),
    result.sense && sense(result.sense, "p"),
    senseList(others, 0),
  );
}

export const resultList = (results) => element("ol", { id: "results" }, results.map(resultItem));

export function senseGroups(groups) {
  const words = (matches) => listed(matches.map((match) => wordLink(match.word, match.sense?.homograph)));
  const item = (group) =>
    element("li", { class: "result" }, group.sense && sense(group.sense, "p"), element("p", {}, words(group.matches)));
  return element("ol", { id: "results" }, groups.map(item));
}

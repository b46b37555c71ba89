// Which senses pass the filters: the twin of lexicon/search/filters.py and text/tags.py.

import { fold, plain } from "./folding.js";

const CODE = /^(\d+(?:\.\d+)*)\.?(?:[\s:–-]+(.*))?$/s;
const LEVELS = /\s*(?:>|›|::)\s*/;

export const refusal = (code, message) => Object.assign(new Error(message), { code });

const tagKey = (tag) => fold(tag.trim());
const pathOf = (tag) => (tagKey(tag).match(CODE)?.[1].split(".") ?? tagKey(tag).split(LEVELS)).join("\n");
const nameOf = (tag) => (CODE.test(tagKey(tag)) ? tagKey(tag).match(CODE)[2] : tagKey(tag).split(LEVELS).at(-1));

function tagsWithin(wanted, tags) {
  const ways = [
    (tag) => tagKey(tag) === tagKey(wanted),
    (tag) => nameOf(tag) === tagKey(wanted),
    (tag) => pathOf(tag) === pathOf(wanted),
  ];
  const own = ways.map((way) => tags.filter(way)).find((found) => found.length) ?? [];
  const roots = (own.length ? own : [wanted]).map(pathOf);
  return new Set([...own, ...tags.filter((tag) => roots.some((root) => pathOf(tag).startsWith(`${root}\n`)))]);
}

// A regular expression could take very long over many stars.
function fits([...pattern], [...word]) {
  let [at, place, star, from] = [0, 0, -1, 0];
  while (place < word.length) {
    if (pattern[at] === "*") [star, from] = [at++, place];
    else if (pattern[at] === "?" || pattern[at] === word[place]) [at, place] = [at + 1, place + 1];
    else if (star >= 0) [at, place] = [star + 1, ++from];
    else return false;
  }
  return pattern.slice(at).every((letter) => letter === "*");
}

// A flag for each sense.
export function allowed({ pos, tag, pattern }, { senses, owners, entries, languages, about }) {
  const kinds = pos && about.pos.filter((name) => fold(name) === fold(pos));
  if (pos && !kinds.length) throw refusal("pos", "No sense has that part of speech. Choose one from the list.");
  const tags = tag && tagsWithin(tag, [...new Set(senses.flatMap((sense) => sense.tags ?? []))]);
  if (tag && !tags.size) throw refusal("tag", "No sense has that tag. Choose one from the list.");
  const key = (text) => plain(fold(text, languages.word));
  const spelled = pattern && entries.map(({ word }) => fits(key(pattern), key(word)));
  return senses.map(
    (sense, at) =>
      (!pos || kinds.includes(sense.pos)) &&
      (!tag || Boolean(sense.tags?.some((name) => tags.has(name)))) &&
      (!pattern || spelled[owners[at]]),
  );
}

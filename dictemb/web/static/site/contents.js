// The replies for browsing, and each entry as it is shown: the twin of web/contents.py and web/display.py.

import { sortKey } from "./folding.js";

const COMPLETIONS = 8;

export class Contents {
  #data;
  #dictionary;
  #owners;
  #keys;

  constructor(data, dictionary) {
    this.#data = data;
    this.#dictionary = dictionary;
    this.#owners = dictionary.entries.flatMap((entry, row) => entry.senses.map(() => row));
  }

  contents = () => this.#data.overview;
  topics = () => ({ topics: this.#data.topics });

  shown(row) {
    const { articles, nearest, pages } = this.#data;
    return {
      page: `entries/${pages[row]}.html`,
      article: articles[row],
      nearest: nearest[row].map((sense) => this.#dictionary.listed(this.#owners[sense], sense)),
    };
  }

  // An earlier address has the same letters before another hash. Gives -1 if the page is not known.
  rowOfPage(name) {
    const { pages } = this.#data;
    const letters = (page) => page.slice(0, -12);
    if (pages.includes(name)) return pages.indexOf(name);
    return letters(name) ? pages.findIndex((page) => letters(page) === letters(name)) : -1;
  }

  complete({ q }) {
    const { entries, words } = this.#dictionary;
    this.#keys ??= entries.map(({ word }) => sortKey(word));
    const key = sortKey(q);
    const found = [];
    this.#keys.forEach((other, row) => {
      if (key && ` ${other}`.includes(` ${key}`))
        found.push({ later: !other.startsWith(key), size: other.length, row });
    });
    found.sort((a, b) => a.later - b.later || a.size - b.size);
    return { words: found.slice(0, COMPLETIONS).map(({ row }) => words[row]) };
  }

  browse({ letter, topic, start, k, ...filters }) {
    const dictionary = this.#dictionary;
    const { rows: chosen, ...about } = this.#chosen(letter, topic);
    const passes = dictionary.allowed(filters);
    const rows = chosen.filter((row) => dictionary.span(row).some((sense) => passes[sense]));
    const results = rows.slice(start, start + k).flatMap((row) => this.#homographs(row, passes));
    return { ...about, total: rows.length, results };
  }

  reversal({ language, letter, start, k }) {
    const { indexes } = this.#data;
    if (!Object.hasOwn(indexes, language)) throw new Error("There is no index for that language.");
    const letters = indexes[language].map(([name, items]) => ({ name, size: items.length }));
    const name = letter || ((letters.find((each) => each.name !== "#") ?? letters[0])?.name ?? null);
    const items = new Map(indexes[language]).get(name) ?? [];
    return { letters, name, total: items.length, results: items.slice(start, start + k) };
  }

  // The first sense of each that passes.
  #homographs(row, passes) {
    const senses = this.#dictionary.span(row);
    const groups = this.#data.homographs[row]?.map((places) => places.map((place) => senses[place])) ?? [senses];
    const firsts = groups.flatMap((group) => group.filter((sense) => passes[sense]).slice(0, 1));
    return firsts.map((sense) => this.#dictionary.listed(row, sense));
  }

  #chosen(letter, topic) {
    const { overview, order, topics, groups } = this.#data;
    let start = 0;
    for (const [at, { name, size }] of overview.letters.entries()) {
      if (name === letter) return { name, rows: order.slice(start, start + size), page: `letters/${at + 1}.html` };
      start += size;
    }
    if (letter) return { name: letter, rows: [] };
    if (!topic) return { name: null, rows: order };
    if (!topics[topic - 1]) throw new Error("There is no such topic.");
    return { name: topics[topic - 1].name, rows: groups[topic - 1] };
  }
}

// The replies that need no vectors: the twin of web/contents.py, and of `word` in web/views.py.

import { allowed } from "./filters.js";
import { fold, sortKey } from "./folding.js";
import { Spellings } from "./spellings.js";
import { units } from "./tokens.js";

const COMPLETIONS = 8;
const RELATIONS = ["base", "synonyms", "antonyms", "hypernyms", "references"];

export class Dictionary {
  constructor(data) {
    Object.assign(this, data, { spellings: new Spellings(data), glosses: new Set(data.glosses) });
    this.senses = data.entries.flatMap((entry) => entry.senses);
    this.owners = data.entries.flatMap((entry, row) => entry.senses.map(() => row));
    this.offsets = [0];
    for (const { senses } of data.entries) this.offsets.push(this.offsets.at(-1) + senses.length);
  }

  // The numbers of a headword's senses.
  span = (row) => this.entries[row].senses.map((_, place) => this.offsets[row] + place);
  allowed = (filters) => allowed(filters, this);
  listed = (row, sense) => ({ word: this.words[row], sense: this.senses[sense] ?? null, entry: this.entries[row] });

  word({ q }) {
    const found = this.spellings.resolve(q);
    const rows = this.spellings.listed(found);
    const entry = this.entries[rows[0]] ?? null;
    const related = new Set(entry?.senses.flatMap((sense) => RELATIONS.flatMap((field) => sense[field] ?? [])));
    const tokens = units(fold(q, this.languages.text));
    return {
      words: rows.map((row) => this.words[row]),
      entry,
      links: [...related].filter((name) => Object.hasOwn(this.links, name)).map((name) => [name, this.links[name]]),
      gloss: tokens.length > 0 && tokens.every((token) => this.glosses.has(token)),
      suggestions: entry ? [] : this.spellings.suggest(q, found.length ? 1 : undefined),
      page: entry && `entries/${this.pages[rows[0]]}.html`,
    };
  }

  complete({ q }) {
    this.sortKeys ??= this.entries.map(({ word }) => sortKey(word));
    const key = sortKey(q);
    const found = [];
    this.sortKeys.forEach((other, row) => {
      if (key && ` ${other}`.includes(` ${key}`))
        found.push({ later: !other.startsWith(key), size: other.length, row });
    });
    found.sort((a, b) => a.later - b.later || a.size - b.size);
    return { words: found.slice(0, COMPLETIONS).map(({ row }) => this.words[row]) };
  }

  browse({ letter, topic, start, k, ...filters }) {
    const [name, chosen] = this.chosen(letter, topic);
    const passes = this.allowed(filters);
    const first = (row) => this.span(row).find((sense) => passes[sense]);
    const rows = chosen.filter((row) => first(row) !== undefined);
    return {
      name,
      total: rows.length,
      results: rows.slice(start, start + k).map((row) => this.listed(row, first(row))),
    };
  }

  chosen(letter, topic) {
    let start = 0;
    for (const { name, size } of this.contents.letters) {
      if (name === letter) return [name, this.order.slice(start, start + size)];
      start += size;
    }
    if (letter) return [letter, []];
    if (!topic) return [null, this.order];
    if (!this.topics[topic - 1]) throw new Error("There is no such topic.");
    return [this.topics[topic - 1].name, this.groups[topic - 1]];
  }
}

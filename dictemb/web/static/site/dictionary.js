// The replies that need no vectors: the twin of `word` in web/views.py, and a search by words alone.

import { allowed } from "./filters.js";
import { Overlap } from "./overlap.js";
import { Spellings } from "./spellings.js";
import { Wordings } from "./wordings.js";

export const unknown = () => Object.assign(new Error("No word of this is known."), { unknown: true });

export class Dictionary {
  constructor(data) {
    Object.assign(this, data, { spellings: new Spellings(data) });
    this.senses = data.entries.flatMap((entry) => entry.senses);
    this.owners = data.entries.flatMap((entry, row) => entry.senses.map(() => row));
    this.offsets = [0];
    for (const { senses } of data.entries) this.offsets.push(this.offsets.at(-1) + senses.length);
    this.wordings = new Wordings(data.wordings, this);
  }

  // The numbers of a headword's senses.
  span = (row) => this.entries[row].senses.map((_, place) => this.offsets[row] + place);
  allowed = (filters) => allowed(filters, this);
  listed = (row, sense) => ({ word: this.words[row], sense: this.senses[sense] ?? null, entry: this.entries[row] });
  listedSense = (sense) => this.listed(this.owners[sense], sense);

  // `shown` gives a row's entry as the page draws it.
  word({ q }, shown) {
    const found = this.spellings.resolve(q);
    const rows = this.spellings.listed(found);
    const entry = this.entries[rows[0]] ?? null;
    const { meant, used } = this.wordings.find(q);
    return {
      words: rows.map((row) => this.words[row]),
      entry,
      shown: entry && shown(rows[0]),
      gloss: used,
      meant: meant.map(this.listedSense),
      suggestions: entry || used ? [] : this.spellings.suggest(q, found.length ? 1 : undefined),
    };
  }

  // Until the reader has loaded search by meaning.
  search({ q, k, confidence, ...filters }) {
    this.overlap ??= new Overlap(this);
    const passes = this.allowed(filters);
    const named = (this.bilingual ? [] : this.spellings.named(q)).flatMap(this.span);
    const exact = [...named, ...this.wordings.find(q).meant];
    const ranked = this.overlap.ranked(q);
    if (!exact.length && !ranked.length) throw unknown();
    const hits = new Map();
    for (const hit of [...exact.map((sense) => ({ sense, fits: true })), ...ranked])
      if (hits.size < k && passes[hit.sense] && !hits.has(this.owners[hit.sense])) hits.set(this.owners[hit.sense], hit);
    const results = [...hits.values()].map(({ sense }) => this.listedSense(sense));
    return { partial: true, results, ...(confidence && { fits: [...hits.values()].some(({ fits }) => fits) }) };
  }
}

// How well each headword answers a description: the twin of lexicon/search/reverse.py.

import { Bag } from "./bag.js";
import { best, highest, sum } from "./vectors.js";

export class Reverse {
  constructor(data, parts) {
    Object.assign(this, data, parts, { bag: new Bag(data.bag, parts) });
    const lemmas = data.terms.map((term, at) => (data.termLemmas[at] || term).split(" "));
    this.known = new Map(data.terms.map((term, at) => [term, lemmas[at]]));
    this.termRows = data.terms.map((term, at) => this.bag.rows(term, data.termLemmas[at] || term)[0]);
    this.postings = new Map();
    const count = data.sensePrior.length;
    for (let sense = 0; sense < count; sense++) {
      for (const lemma of new Set(this.termsOf(sense).flatMap((term) => lemmas[term]))) {
        (this.postings.get(lemma) ?? this.postings.set(lemma, []).get(lemma)).push(sense);
      }
    }
    this.idf = (senses) => Math.log1p(count / (1 + senses.length));
    this.squares = new Float32Array(count);
    for (const senses of this.postings.values())
      for (const sense of senses) this.squares[sense] += this.idf(senses) ** 2;
  }

  termsOf = (sense) => this.termIds.slice(this.termOffsets[sense], this.termOffsets[sense + 1]);

  overlap(lemmas) {
    const lists = [...new Set(lemmas)].map((lemma) => this.postings.get(lemma)).filter(Boolean);
    const length = Math.hypot(...lists.map(this.idf));
    const cosines = new Float32Array(this.squares.length);
    for (const senses of lists) {
      const weight = this.idf(senses) ** 2 / length;
      for (const sense of senses) cosines[sense] += weight / Math.sqrt(this.squares[sense]);
    }
    return cosines;
  }

  rank(text, vector, passes) {
    const { weights: w, dictionary, tokenizer, tables } = this;
    const lemmas = tokenizer.words(text).flatMap((word) => this.known.get(word) ?? tokenizer.lemma(word));
    const overlap = this.overlap(lemmas);
    if (!vector.some(Boolean) && !overlap.some(Boolean)) return null;
    const tokens = tokenizer.split(text);
    const heads = tables.words
      .cosines(vector, this.prior.length)
      .map((cosine, row) => w.HEADWORD * cosine + this.prior[row]);
    if (!dictionary.bilingual)
      for (const word of new Set([...tokens, ...lemmas]))
        heads[dictionary.spellings.index.get(word) ?? -1] += w.MENTIONED;
    const promised = Object.hasOwn(this.openings, tokens[0]) ? this.openings[tokens[0]] : null;
    const senses = overlap.map((cosine, sense) =>
      passes[sense]
        ? this.sensePrior[sense] + w.QUOTED * cosine ** 3 + w.OPENING * (dictionary.senses[sense].pos === promised)
        : -Infinity,
    );
    const rough = heads.map(() => -Infinity);
    dictionary.owners.forEach(
      (row, sense) => (rough[row] = Math.max(rough[row], heads[row] + senses[sense] + w.OVERLAP * overlap[sense])),
    );
    const words = this.bag.words(text);
    const total = sum(words.map(([weight]) => weight)) || 1;
    const cache = new Map();
    const cosines = (row) =>
      cache.get(row) ??
      cache
        .set(
          row,
          words.map(([, word]) => Math.max(this.bag.table.cosine(row, word), 0)),
        )
        .get(row);
    const scores = heads.map(() => -Infinity);
    for (const row of best(rough, w.SHORTLIST)) {
      for (const sense of dictionary.span(row)) {
        const rows = this.termsOf(sense)
          .map((term) => this.termRows[term])
          .filter((each) => each !== undefined)
          .map(cosines);
        const recall = sum(words.map(([weight], at) => weight * Math.max(0, ...rows.map((each) => each[at])))) / total;
        senses[sense] += w.SENSE * tables.senses.cosine(sense, vector) + w.RECALL * recall;
        scores[row] = Math.max(scores[row], senses[sense]);
      }
      scores[row] += heads[row] + w.ONE_WORD * Math.max(0, ...words.map(([, word]) => tables.words.cosine(row, word)));
    }
    return { scores, sense: (row) => highest(dictionary.span(row), (sense) => senses[sense]) };
  }
}

// A description word by word, matched against the words of each text: the twin of lexicon/search/terms.py.

import { Bag } from "./bag.js";
import { unpointed } from "./folding.js";
import { terms as schema } from "./schema.js";
import { blend, sum } from "./vectors.js";

const { RARE, MIN_RARE, MAX_READ } = schema;

export class Terms {
  constructor(data, parts) {
    Object.assign(this, data, { tokenizer: parts.tokenizer, bag: new Bag(data.bag, parts) });
    this.inflections = [parts.tokenizer.lemmas, ...parts.dictionary.wordings.lemmas.values()];
    const lemmas = data.names.map((name, term) => (data.lemmas[term] || name).split(" "));
    this.stored = new Map(data.names.map((name, term) => [name, lemmas[term]]).reverse());
    this.read = new Map(); // Each word costs a run of the encoder, and the small ones recur.
    this.holding = new Map();
    lemmas.forEach((own, term) => own.forEach((lemma) => this.holding.set(lemma, [...this.holders(lemma), term])));
    this.counts = new Int32Array(data.names.length);
    for (const term of data.ids) this.counts[term]++;
  }

  of = (text) => this.ids.slice(this.offsets[text], this.offsets[text + 1]);
  holders = (lemma) => this.holding.get(lemma) ?? [];
  count = (lemma) => sum(this.holders(lemma).map((term) => this.counts[term]));
  idf = (count) => Math.log1p((this.offsets.length - 1) / (1 + count));
  knows = (words) => words.some(({ lemmas }) => lemmas.some((lemma) => this.holding.has(lemma)));
  // The vocabulary's rows of a text's words.
  rowsOf = (text) =>
    this.of(text)
      .map((term) => this.rows[term])
      .filter((row) => row >= 0);

  // Each distinct token's { lemmas, vector, share }. `read` gives a vector to a word that the model lacks.
  async words(tokens, read) {
    const { bag } = this;
    const words = [...new Set(tokens)].map((token) => {
      const lemmas = this.lemmasOf(token);
      const parts = bag.rows(token, lemmas.join(" ")).map((row) => [1, bag.table.row(row)]);
      const share = this.idf(lemmas.length && Math.min(...lemmas.map(this.count)));
      return { token, lemmas, share, vector: blend(parts, bag.table.width) };
    });
    const unknown = read ? words.filter(({ vector }) => !vector.some(Boolean)) : [];
    for (const word of unknown.slice(0, MAX_READ)) {
      if (!this.read.has(word.token)) this.read.set(word.token, await read(word.token));
      word.vector = this.read.get(word.token);
    }
    const total = sum(words.map(({ share }) => share));
    return words.map((word) => ({ ...word, share: word.share / total }));
  }

  // In the first of the texts' languages in which they are known.
  lemmasOf(token) {
    const parts = this.tokenizer.words(token).map(unpointed);
    const found = this.inflections.map((table) => parts.map((part) => table.get(part) ?? part));
    return this.stored.get(token) ?? found.find((own) => own.every((lemma) => this.holding.has(lemma))) ?? found[0];
  }

  // For each text, the share of the description that its rare words make.
  rareOverlap(words) {
    const { ids, offsets } = this;
    const shares = new Float32Array(this.names.length);
    const limit = Math.max(MIN_RARE, RARE * offsets.length);
    for (const { lemmas, share } of words) {
      const rare = lemmas.filter((lemma) => this.count(lemma) <= limit);
      for (const term of rare.flatMap(this.holders)) shares[term] += share / lemmas.length;
    }
    return new Float32Array(offsets.length - 1).map((total, text) => {
      for (let at = offsets[text]; at < offsets[text + 1]; at++) total += shares[ids[at]];
      return Math.min(total, 1);
    });
  }

  // A function from a text to its `overlap` with the words, and the cosine of each to its `nearest` word.
  matcher(words) {
    const held = words.map(({ lemmas }) => lemmas.map((lemma) => new Set(this.holders(lemma))));
    const seen = new Map();
    const compare = (term) => {
      const same = held.map((own) => own.filter((terms) => terms.has(term)).length / (own.length || 1));
      const cosine = ({ vector }) => (this.rows[term] < 0 ? 0 : this.bag.table.cosine(this.rows[term], vector));
      const near = words.map((word, at) => Math.max(same[at], cosine(word)));
      return seen.set(term, { same, near, idf: this.idf(this.counts[term]) }).get(term);
    };
    return (text) => {
      const terms = this.of(text).map((term) => seen.get(term) ?? compare(term));
      const most = (field) => words.map((_, at) => terms.reduce((top, term) => Math.max(top, term[field][at]), 0));
      const covered = sum(most("same").map((value, at) => value * words[at].share));
      const [shared, whole] = [terms.filter(({ same }) => same.some(Boolean)), terms].map((some) =>
        sum(some.map(({ idf }) => idf)),
      );
      return { nearest: most("near"), overlap: (covered * shared) / (whole || 1) };
    };
  }

  // A text as a bag of words.
  mean(text) {
    const { table, weights } = this.bag;
    const parts = this.rowsOf(text).map((row) => [weights[row], table.row(row)]);
    return blend(parts, table.width);
  }
}

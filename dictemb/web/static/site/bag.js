// A text as the weighted mean of its words' vectors: the twin of lexicon/embedders/bag.py.

import { bag as schema } from "./schema.js";
import { blend, sum } from "./vectors.js";

const { MIN_COMPOSED_LETTERS, MAX_COMPOSED } = schema;

export class Bag {
  constructor({ tokens, weights }, { dictionary, tokenizer, tables }) {
    Object.assign(this, { weights, tokenizer, table: tokens ? tables.tokens : tables.words });
    const own = new Map(tokens?.map((token, row) => [token, row]));
    // A gloss that is spelled like a headword is another language's word.
    this.find = tokens || dictionary.bilingual ? (token) => own.get(token) : dictionary.spellings.row;
  }

  // The row of a token or else of its lemma; failing both, the rows of a phrase's words.
  rows(token, base = this.tokenizer.lemma(token)) {
    const row = this.find(token) ?? this.find(base) ?? this.find(this.tokenizer.linked(base));
    if (row !== undefined) return [row];
    const parts = this.tokenizer.words(token);
    return parts.length > 1 ? parts.flatMap((part) => this.rows(part)) : [];
  }

  // Each known word's weight and unit vector.
  words(text) {
    const rows = this.tokenizer.split(text).flatMap((token) => this.rows(token));
    return rows.map((row) => [this.weights[row], this.table.row(row)]);
  }

  // A word that `composer` makes up counts as much as the text's average word.
  embed(text, composer) {
    const words = this.words(text);
    const weight = words.length ? sum(words.map(([each]) => each)) / words.length : 1;
    const unknown = this.tokenizer
      .split(text)
      .filter((token) => token.length >= MIN_COMPOSED_LETTERS && !this.rows(token).length);
    const made = composer ? unknown.slice(0, MAX_COMPOSED).map((token) => [weight, composer.compose(token)]) : [];
    return blend([...words, ...made], this.table.width);
  }
}

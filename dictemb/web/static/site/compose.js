// Vectors for words that have none, made from the words that they resemble: the twin of text/compose.py.

import { bare, fold } from "./folding.js";
import { compose as schema } from "./schema.js";
import { blend, sum } from "./vectors.js";

const { MAX_LETTERS, MIN_STEM, MAX_AFFIX, RELATIVES, EVIDENCE, DOUBT, PRIOR } = schema;
const { SHARPNESS, STEM_POWER, NGRAM_SIZES, NGRAM_WORDS, NGRAM_WEIGHT } = schema;

const backwards = (word) => [...word].reverse().join("");

function starting(ordered, start) {
  const first = (bound) => {
    let [low, high] = [0, ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = ordered[middle] < bound ? [middle + 1, high] : [low, middle];
    }
    return low;
  };
  return ordered.slice(first(start), first(`${start}\uffff`));
}

// The known words that differ from a word by their ending. Given reversed words, by their beginning.
class Endings {
  constructor(rows, table) {
    Object.assign(this, { rows, table, judged: new Map() });
    this.forwards = [...rows.keys()].sort();
    this.backwards = this.forwards.map(backwards).sort();
  }

  // Each relative's row, the length of the shared stem, and the cosine to expect.
  *relatives(word) {
    for (let size = word.length; size >= Math.max(MIN_STEM, word.length - MAX_AFFIX); size--) {
      const [stem, ending] = [word.slice(0, size), word.slice(size)];
      const others = starting(this.forwards, stem).map((other) => other.slice(size));
      const differing = others.filter((other) => other[0] !== ending[0] && other.length <= MAX_AFFIX);
      for (const other of differing.sort((a, b) => a.length - b.length).slice(0, RELATIVES)) {
        const change = [ending, other].sort().sort((a, b) => a.length - b.length);
        if (!this.judged.has(`${change}`)) this.judged.set(`${change}`, this.evidence(...change));
        const [total, pairs] = this.judged.get(`${change}`);
        const trust = (total + DOUBT * PRIOR * Math.min(size - 2, 8)) / (pairs + DOUBT);
        yield [this.rows.get(stem + other), size, Math.max(trust, 0)];
      }
    }
  }

  // The summed cosines of known pairs that differ by these endings, and their number.
  evidence(short, long) {
    const { rows, table } = this;
    const all = starting(this.backwards, backwards(long))
      .map((word) => backwards(word.slice(long.length)))
      .filter((stem) => stem.length > MIN_STEM && rows.has(stem + short));
    const stems = all.filter((_, at) => at % (1 + Math.floor(all.length / EVIDENCE)) === 0);
    return [
      sum(stems.map((stem) => table.cosine(rows.get(stem + long), table.row(rows.get(stem + short))))),
      stems.length,
    ];
  }
}

export class Composer {
  constructor({ dictionary, tokenizer, tables }) {
    Object.assign(this, { tokenizer, table: tables.words, rows: new Map() });
    dictionary.words.forEach((word, row) => {
      const key = fold(word, dictionary.languages.word);
      if (key === word || !this.rows.has(key)) this.rows.set(key, row);
    });
    this.bareRows = new Map([...this.rows].map(([key, row]) => [bare(key), row]).reverse());
    this.text = `\n${[...this.rows.keys()].filter((key) => !key.includes("\n")).join("\n")}\n`;
    const words = [...this.rows].filter(([key]) => !key.includes(" "));
    this.endings = new Endings(new Map(words), this.table);
    this.beginnings = new Endings(new Map(words.map(([key, row]) => [backwards(key), row])), this.table);
  }

  // A unit vector for a folded word. It is of zeros if no known word resembles it.
  compose(key) {
    const { rows, bareRows, table } = this;
    if (key.length > MAX_LETTERS) return new Float32Array(table.width);
    const base = this.tokenizer.lemma(key);
    const row = rows.get(key) ?? rows.get(base) ?? bareRows.get(bare(key)) ?? bareRows.get(bare(base));
    if (row !== undefined) return table.row(row);
    return blend([...this.fromAffixes(key), ...this.fromNgrams(key)], table.width);
  }

  fromAffixes(key) {
    const weights = new Map();
    for (const [row, stem, trust] of [...this.endings.relatives(key), ...this.beginnings.relatives(backwards(key))]) {
      weights.set(row, Math.max(trust ** SHARPNESS * (stem / key.length) ** STEM_POWER, weights.get(row) ?? 0));
    }
    return [...weights].map(([row, weight]) => [weight, this.table.row(row)]);
  }

  fromNgrams(key) {
    const word = `\n${key}\n`;
    const grams = NGRAM_SIZES.flatMap((size) =>
      Array.from({ length: word.length - size + 1 }, (_, at) => word.slice(at, at + size)),
    );
    const found = grams.map((gram) => this.containing(gram, NGRAM_WORDS)).filter((rows) => rows.length);
    if (3 * found.length < grams.length) return [];
    return found.flatMap((rows) => rows.map((row) => [NGRAM_WEIGHT / (rows.length + DOUBT), this.table.row(row)]));
  }

  containing(gram, most) {
    const { text, rows } = this;
    const found = [];
    for (let at = -1; found.length < most && (at = text.indexOf(gram, at + 1)) >= 0;) {
      found.push(rows.get(text.slice(text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at + 1))));
    }
    return found;
  }
}

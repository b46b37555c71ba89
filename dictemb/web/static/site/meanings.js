// The replies that compare meanings: the twin of web/views.py.

import { Bag } from "./bag.js";
import { Composer } from "./compose.js";
import { layout } from "./layout.js";
import { Reverse } from "./reverse.js";
import { Similar } from "./similar.js";
import { Tokenizer } from "./tokens.js";
import { best, Table, unit, weighted } from "./vectors.js";

const unknown = () => Object.assign(new Error("No word of this is known."), { unknown: true });

export class Meanings {
  // `encode` gives a text's vector from the sentence encoder, if the model has one.
  constructor(dictionary, data, rows, encode) {
    const tables = Object.fromEntries(
      Object.entries(rows).map(([name, bytes]) => [name, new Table(bytes, data.width)]),
    );
    const tokenizer = new Tokenizer(data.tokenizer, data.lemmas, dictionary.languages.text);
    const parts = { dictionary, tokenizer, tables };
    Object.assign(this, { dictionary, tables, encode, width: data.width, embedder: data.embedder });
    this.bag = new Bag(data.embedder.bag, parts);
    this.composer = data.embedder.composer && new Composer(data.embedder.composer, parts);
    this.neighbours = new Similar(data.similar, parts);
    this.reverse = new Reverse(data.reverse, parts);
  }

  async embed(text) {
    const { centre, bagWeight } = this.embedder;
    const parts = [[bagWeight, this.bag.embed(text, this.composer)]];
    if (centre) parts.push([1, unit((await this.encode(text)).map((value, at) => value - centre[at]))]);
    return unit(weighted(parts, this.width));
  }

  similar({ q, k, homograph, ...filters }) {
    const found = this.find(q, homograph);
    const hits = found.vector.some(Boolean) ? this.neighbours.nearest(found, k, this.dictionary.allowed(filters)) : [];
    return { word: this.dictionary.words[found.own], ...this.mapped(hits, found.vector) };
  }

  thesaurus({ q, k, homograph, ...filters }) {
    const { own, senses } = this.find(q, homograph);
    const passes = this.dictionary.allowed(filters);
    const match = ({ row, score, sense }) => ({
      word: this.dictionary.words[row],
      score,
      sense: this.dictionary.senses[sense],
    });
    const group = (sense) => ({
      word: this.dictionary.words[own],
      sense: this.dictionary.senses[sense],
      matches: this.neighbours.ofSense(sense, k, passes).map(match),
    });
    return { groups: senses.map(group).filter(({ matches }) => matches.length) };
  }

  async search({ q, k, ...filters }) {
    const { bilingual, spellings, entries } = this.dictionary;
    const [passes, named] = [this.dictionary.allowed(filters), bilingual ? [] : spellings.named(q)];
    const vector = await this.embed(q);
    let ranking = this.reverse.rank(q, vector, passes);
    if (!ranking && named.length) {
      const { definition } = entries[named[0]].senses[0];
      ranking = this.reverse.rank(definition, await this.embed(definition), passes);
    }
    if (!ranking) throw unknown();
    // A text that is itself a term, such as C++, finds that term first.
    const { scores } = ranking;
    for (const row of named.toReversed()) {
      const top = scores[best(scores, 1)[0]];
      if (-Infinity < scores[row] && scores[row] < top) scores[row] = top + 1e-3;
    }
    const hits = best(scores, k).map((row) => ({ row, score: scores[row], sense: ranking.sense(row) }));
    return this.mapped(hits, vector);
  }

  async define({ q, k }) {
    const vector = await this.embed(q);
    if (!vector.some(Boolean)) throw unknown();
    return this.mapped(this.neighbours.nearest({ vector }, k, this.dictionary.allowed({})), vector);
  }

  find(word, homograph) {
    const { spellings, bases, span, senses, entries } = this.dictionary;
    const [row] = spellings.resolve(word);
    if (row === undefined) throw unknown();
    const own = homograph ? row : (bases[row] ?? row);
    const chosen = entries[own]
      ? span(own).filter((sense) => !homograph || senses[sense].homograph === Number(homograph))
      : [];
    if (!homograph) return { own, senses: chosen, whole: true, vector: this.tables.words.row(own) };
    if (!chosen.length) throw new Error("This word has no entry with that number.");
    return {
      own,
      senses: chosen,
      vector: unit(
        weighted(
          chosen.map((sense) => [1, this.tables.senses.row(sense)]),
          this.width,
        ),
      ),
    };
  }

  mapped(hits, vector) {
    const [point, ...points] = layout([vector, ...hits.map(({ row }) => this.tables.words.row(row))]);
    return {
      point,
      results: hits.map(({ row, score, sense }, place) => ({
        ...this.dictionary.listed(row, sense),
        score,
        point: points[place],
      })),
    };
  }
}

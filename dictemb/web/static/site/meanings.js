// The replies that compare meanings: the twin of web/views.py.

import { unknown } from "./dictionary.js";
import { embedder } from "./embedder.js";
import { refusal } from "./filters.js";
import { layout } from "./layout.js";
import { Reverse } from "./reverse.js";
import { Similar } from "./similar.js";
import { Tokenizer } from "./tokens.js";
import { best, blend, Table } from "./vectors.js";

export class Meanings {
  // `encode` gives a text's vector from the sentence encoder, if the model has one.
  constructor(dictionary, data, rows, encode) {
    const tables = Object.fromEntries(
      Object.entries(rows).map(([name, bytes]) => [name, new Table(bytes, data.width)]),
    );
    const tokenizer = new Tokenizer(data.tokenizer, data.lemmas, dictionary.languages.text);
    const parts = { dictionary, tokenizer, tables };
    Object.assign(this, { dictionary, tables, width: data.width });
    this.embedder = embedder(data.embedder, parts, encode);
    this.neighbours = new Similar(data.similar, parts);
    this.reverse = new Reverse(data.reverse, parts);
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

  async search({ q, k, confidence, ...filters }) {
    const { bilingual, spellings, wordings, senses, owners, span } = this.dictionary;
    const [passes, named] = [this.dictionary.allowed(filters), bilingual ? [] : spellings.named(q)];
    const { meant } = wordings.find(q);
    const rank = (text) => this.reverse.rank(text, passes, this.embedder);
    const standIn = senses[named.length ? span(named[0])[0] : meant[0]];
    const ranking = (await rank(wordings.respelled(q))) ?? (standIn && (await rank(standIn.definition)));
    if (!ranking) throw unknown();
    // A text that is itself a term, such as C++, or a whole gloss, finds that first.
    const { scores, chosen, vector } = ranking;
    const glossed = meant.filter((sense) => passes[sense]);
    for (const sense of glossed.toReversed()) chosen.set(owners[sense], { sense });
    for (const row of [...new Set([...named, ...glossed.map((sense) => owners[sense])])].reverse()) {
      const top = scores[best(scores, 1)[0]];
      const sense = span(row).find((each) => passes[each]);
      if (sense !== undefined && scores[row] < top) scores[row] = top + 1e-3;
      chosen.set(row, { sense, ...chosen.get(row), fit: 1 });
    }
    const hits = best(scores, k).map((row) => ({ row, score: scores[row], ...chosen.get(row) }));
    const fits = confidence && { fits: hits.some(({ fit }) => fit >= this.reverse.leastFit) };
    return { ...this.mapped(hits, vector), ...fits };
  }

  async define({ q, k }) {
    const vector = await this.embedder.embed(q);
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
    if (!chosen.length) throw refusal("homograph", "This word has no entry with that number.");
    const parts = chosen.map((sense) => [1, this.tables.senses.row(sense)]);
    return { own, senses: chosen, vector: blend(parts, this.width) };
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

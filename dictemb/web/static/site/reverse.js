// How well each headword answers a description: the twin of lexicon/search/reverse.py.
//
// A text is a sense's definition, or one of its other glosses.

import { reverse as schema } from "./schema.js";
import { Terms } from "./terms.js";
import { added, best, blend, dot, highest, sum } from "./vectors.js";

const { ROUGH_OVERLAP, ROUGH_PRIOR, TEXTS, LEADERS, SHARPNESS, SOFTNESS } = schema;

export class Reverse {
  constructor(data, parts) {
    Object.assign(this, data, parts, { terms: new Terms(data.terms, parts) });
    this.textsOf = parts.dictionary.entries.map(() => []);
    data.senses.forEach((sense, text) => this.textsOf[parts.dictionary.owners[sense]].push(text));
  }

  // Gives each headword's score, and the sense that matched. Gives nothing if no word of the text is known.
  async rank(description, passes, embedder) {
    const tokens = this.tokenizer.split(description);
    const words = await this.terms.words(tokens, embedder.read);
    const [vector, textVector] = await this.vectors(description, words, embedder);
    if (!vector.some(Boolean) && !this.terms.knows(words)) return null;
    const cosines = this.tables.words.cosines(vector, this.textsOf.length);
    const open = (row) => this.textsOf[row].filter((text) => passes[this.senses[text]]);
    const near = (text) =>
      this.bagged ? dot(this.terms.mean(text), textVector) : this.tables.senses.cosine(text, textVector);
    const found = this.shortlist(cosines, words, open).map((row) => {
      const texts = open(row).map((text) => ({ text, row, near: near(text) }));
      return { row, texts: texts.sort((a, b) => b.near - a.near).slice(0, TEXTS) };
    });
    const [ofText, ofRow] = [this.textTerms(tokens, words), this.rowTerms(tokens, words, found)];
    const total = (terms) => sum(Object.entries(terms).map(([name, value]) => this.weights[name] * value));
    const [scores, chosen] = [cosines.map(() => -Infinity), new Map()];
    for (const { row, texts } of found) {
      const spelled = words.map((word) => Math.max(this.tables.words.cosine(row, word.vector), 0));
      const scored = texts.map((each) => ({ ...each, terms: ofText(each, spelled) }));
      const together = SOFTNESS * Math.log(sum(scored.map(({ terms }) => Math.exp(total(terms) / SOFTNESS))));
      scores[row] = together + total({ ...ofRow(row), headword: cosines[row], one_word: Math.max(0, ...spelled) });
      const { text, terms } = highest(scored, (each) => total(each.terms));
      chosen.set(row, { sense: this.senses[text], fit: (2 * terms.sense + terms.recall) / 3 });
    }
    return { scores, chosen, vector };
  }

  // The description, to be compared with headwords and with texts.
  async vectors(description, words, { read, embed, bagWeight }) {
    const parts = words.map(({ share, vector }) => [share, vector]);
    const bag = blend(parts, this.tables.words.width);
    const vector = read ? added(await read(description), bagWeight, bag) : await embed(description);
    return [vector, this.bagged && !read ? bag : vector];
  }

  shortlist(cosines, words, open) {
    const overlap = this.terms.rareOverlap(words);
    const most = (row) => this.textsOf[row].reduce((top, text) => Math.max(top, overlap[text]), 0);
    const plain = cosines.map((cosine, row) => (open(row).length ? cosine + ROUGH_OVERLAP * most(row) : -Infinity));
    const rough = plain.map((score, row) => score + ROUGH_PRIOR * (this.priors.usage[row] + this.priors.senses[row]));
    return [...new Set([...best(plain, this.size), ...best(rough, this.size)])].sort((a, b) => a - b);
  }

  textTerms(tokens, words) {
    const match = this.terms.matcher(words);
    const [first, second] = tokens.map((token) => Object.hasOwn(this.openings, token) && this.openings[token]);
    const contradicted = first && !second ? first : [];
    return ({ text, near }, spelled) => {
      const { nearest, overlap } = match(text);
      const { pos, base } = this.dictionary.senses[this.senses[text]];
      return {
        sense: near,
        recall: sum(words.map(({ share }, at) => share * Math.max(nearest[at], spelled[at]))),
        quoted: overlap ** 2,
        rank: Math.log1p(this.dictionary.ranks[this.senses[text]]),
        length: Math.log1p(this.terms.of(text).length),
        opening: contradicted.includes(pos),
        pointer: base !== undefined,
      };
    };
  }

  // The nearest texts of all vote for the words that they use, and for those near their own headwords.
  rowTerms(tokens, words, found) {
    const { bilingual, spellings } = this.dictionary;
    const table = this.tables.words;
    const leaders = found
      .flatMap(({ texts }) => texts)
      .sort((a, b) => b.near - a.near)
      .slice(0, LEADERS);
    const strengths = leaders.map(({ near }) => Math.exp(SHARPNESS * near));
    const votes = strengths.map((strength) => strength / sum(strengths));
    const voters = leaders.map(({ row }, at) => [votes[at], table.row(row)]);
    const centre = blend(voters, table.width);
    const uses = leaders.map(({ text }) => new Set(this.terms.bag.table === table ? this.terms.rowsOf(text) : []));
    const named = bilingual ? [] : [...tokens, ...words.map(({ lemmas }) => lemmas.join(" "))];
    const mentioned = new Set(named.map((word) => spellings.index.get(word)));
    return (row) => ({
      mentioned: mentioned.has(row),
      central: table.cosine(row, centre),
      used: mentioned.has(row) ? 0 : Math.sqrt(sum(votes.filter((_, at) => uses[at].has(row)))),
      ...Object.fromEntries(Object.entries(this.priors).map(([name, values]) => [name, values[row]])),
    });
  }
}

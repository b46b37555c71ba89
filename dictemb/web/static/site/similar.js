// A word's neighbours, as one list or sense by sense: the twin of lexicon/search/similar.py.

import { similar as schema } from "./schema.js";
import { best, highest, sum } from "./vectors.js";

const { RARE_SENSE, UNUSED, OTHER_POS, USED, LEEWAY, SHORTLIST, SOFTNESS, FORM_LEAD } = schema;

// Each hit is { row, score, sense }.
export class Similar {
  constructor({ commonness, formOf }, { dictionary, tables }) {
    Object.assign(this, { commonness, formOf, dictionary, words: tables.words, senses: tables.senses });
  }

  // `own` is left out. With `whole`, the vector is of all its senses, and the common ones lead.
  nearest({ vector, own, whole }, k, passes) {
    const { span, entries } = this.dictionary;
    const open = (row) => span(row).filter((sense) => passes[sense]);
    let scores = this.words
      .cosines(vector, entries.length)
      .map((score, row) => (row !== own && open(row).length ? Math.min(score, 1) : -Infinity));
    const meanings =
      whole &&
      this.commonness[own]?.map((common, place) => {
        const sense = span(own)[place];
        return { common, vector: this.senses.row(sense), pos: this.dictionary.senses[sense].pos };
      });
    const fit = meanings
      ? (sense) =>
          Math.max(...meanings.map((each) => this.senses.cosine(sense, each.vector) + RARE_SENSE * each.common))
      : (sense) => this.senses.cosine(sense, vector);
    if (meanings) {
      const short = new Set(best(scores, SHORTLIST));
      const most = RARE_SENSE + UNUSED + OTHER_POS;
      scores = scores.map((score, row) => score - (short.has(row) ? this.loss(meanings, row, score, fit) : most));
    }
    return this.leading(scores, k, own).map((row) => ({ row, score: scores[row], sense: highest(open(row), fit) }));
  }

  loss(meanings, row, nearness, fit) {
    const { span, usage, senses } = this.dictionary;
    const closest = ({ vector }) => Math.max(...span(row).map((sense) => this.senses.cosine(sense, vector)));
    const cosines = meanings.map(closest);
    const shares = cosines.map((cosine) => Math.exp(cosine / SOFTNESS));
    return (
      UNUSED * (1 - Math.log1p(Math.min(usage[row], USED)) / Math.log1p(USED)) +
      RARE_SENSE * (1 - sum(shares.map((share, place) => share * meanings[place].common)) / sum(shares)) +
      Math.max(0, nearness - Math.max(...cosines) - LEEWAY) +
      OTHER_POS * (senses[highest(span(row), fit)].pos !== highest(meanings, (each) => each.common).pos)
    );
  }

  // The nearest senses of the same part of speech. Listed synonyms come first, and antonyms are left out.
  ofSense(own, k, passes) {
    const { span, senses, owners, entries, spellings } = this.dictionary;
    const { pos, synonyms = [], antonyms = [] } = senses[own];
    const [first, out] = [synonyms, antonyms].map((words) => spellings.listed(words.map(spellings.row)));
    const isOpen = (sense) =>
      passes[sense] && ![owners[own], ...out].includes(owners[sense]) && (!pos || (senses[sense].pos ?? pos) === pos);
    const cosines = this.senses
      .cosines(this.senses.row(own), senses.length)
      .map((score, sense) => (isOpen(sense) ? score : -Infinity));
    const chosen = entries.map((_, row) => highest(span(row), (sense) => cosines[sense]));
    const scores = Float32Array.from(chosen, (sense) => cosines[sense] ?? -Infinity);
    const listed = first.filter((row) => scores[row] > -Infinity).sort((a, b) => scores[b] - scores[a]);
    const rows = [...new Set([...listed, ...this.leading(scores, k, owners[own])])].slice(0, k);
    return rows.map((row) => ({ row, score: scores[row], sense: chosen[row] }));
  }

  // Leaves out the entries that only point at another, and the forms that would repeat their base.
  leading(scores, k, own) {
    const isOwnEntry = (row) => this.dictionary.bases[row] === row;
    const follows = (row, base) =>
      scores[row] < scores[base] + FORM_LEAD && isOwnEntry(base) && this.formOf[base] === undefined;
    const repeats = (row, base = this.formOf[row]) => base !== undefined && (base === own || follows(row, base));
    return best(
      scores.map((score, row) => (isOwnEntry(row) && !repeats(row) ? score : -Infinity)),
      k,
    );
  }
}

// Search by the words that a text shares with each definition or gloss, in any inflection and without accents.

import { sum } from "./vectors.js";

const FITS = 0.75; // of the description, by the rarity of its words
const BREVITY = 0.3; // how much a text gains by saying little else

export class Overlap {
  constructor({ senses, wordings, ranks }) {
    this.texts = senses.flatMap((each, sense) => wordings.of(each, true).map((pair) => ({ sense, pair })));
    Object.assign(this, { wordings, ranks, holders: wordings.indexed(this.texts.map(({ pair }) => [pair])) });
  }

  // Gives { sense, fits }, the best first.
  ranked(description) {
    const { wordings, texts, holders, ranks } = this;
    const readings = wordings.languages.map((language) => wordings.typed(description, language));
    const words = new Map(readings[0].map(({ exact }, at) => [exact, readings.flatMap((own) => own[at]?.keys ?? [])]));
    const found = [...words.values()].map((keys) => new Set(keys.flatMap((key) => holders.get(key) ?? [])));
    const rarities = found.map(({ size }) => Math.log1p(texts.length / (1 + size)));
    const [whole, shared] = [sum(rarities), new Map()];
    found.forEach((own, at) => {
      for (const text of own) {
        const { share, count } = shared.get(text) ?? { share: 0, count: 0 };
        shared.set(text, { share: share + rarities[at] / whole, count: count + 1 });
      }
    });
    const hits = [...shared].map(([text, { share, count }]) => {
      const { sense, pair } = texts[text];
      texts[text].length ??= wordings.words(pair[1], pair[0]).length;
      return { sense, fits: share >= FITS, score: share * (1 + (BREVITY * count) / Math.max(texts[text].length, count)) };
    });
    return hits.sort((a, b) => b.score - a.score || ranks[a.sense] - ranks[b.sense] || a.sense - b.sense);
  }
}

// A text as tokens, with the dictionary's headwords kept whole: the twin of text/tokens.py.

import { fold, plain, unaccented, unpointed } from "./folding.js";
import { lemmaTable, toMap } from "./spellings.js";

const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((name) => `\\p{sc=${name}}`)
  .join("");
const SPACED = `(?:(?![${UNSPACED}ー])[\\p{L}\\p{M}\\p{N}])+`;
const UNIT = `(?=[\\p{L}\\p{N}])[${UNSPACED}ー]\\p{M}*|${SPACED}(?:[\\u200c\\u200d]${SPACED})*`;
const UNITS = new RegExp(UNIT, "gu");
const WITH_SYMBOLS = new RegExp(
  `(?:(?<![A-Za-z0-9.ß-ʯͰ-ۿ])[.#@$'’‘])?(?:${UNIT})(?:(?:\\+\\+|[+#$*'’])(?![A-Za-z0-9ß-ʯͰ-ۿ]))?`,
  "gu",
);
const [LEADS, TRAILS] = [/^[.#@$'’‘]+/, /[+#$*'’]+$/];
const CLAUSE_END = /[,;:!?()[\]“”«»、。，；：！？（）\n]|\.\s|"(?![א-ת])|(?<![א-ת])"/;

export const units = (folded) => folded.match(UNITS) ?? [];

export class Tokenizer {
  constructor({ tokens, longest, symbolic, accents }, lemmas, language) {
    Object.assign(this, { tokens: toMap(tokens), longest: toMap(longest), lemmas: lemmaTable(lemmas), language });
    this.symbolic = new Set(symbolic);
    this.loose = accents ? plain : unaccented;
  }

  lemma = (token) => this.lemmas.get(unpointed(token)) ?? unpointed(token);
  linked = (word) => this.tokens.get(word) ?? this.tokens.get(this.loose(word)) ?? word;
  // With no headword kept whole.
  words = (text) => units(fold(text, this.language));

  split(text) {
    return text.split(CLAUSE_END).flatMap((clause) => {
      const found = fold(clause, this.language).match(WITH_SYMBOLS) ?? [];
      return this.joined(found.map((unit) => this.trimmed(unit)));
    });
  }

  trimmed(unit) {
    const kept = [unit, unit.replace(LEADS, ""), unit.replace(TRAILS, "")];
    return kept.find((each) => this.symbolic.has(this.loose(each))) ?? kept[1].replace(TRAILS, "");
  }

  joined(parts) {
    const [loose, tokens] = [parts.map(this.loose), []];
    for (let start = 0, size; start < parts.length; start += Math.max(size, 1)) {
      const known = (list) => this.tokens.get(list.slice(start, start + size).join(" "));
      size = Math.min(this.longest.get(loose[start]) ?? 1, parts.length - start);
      while (size && !(known(parts) ?? known(loose))) size--;
      tokens.push(size ? (known(parts) ?? known(loose)) : parts[start]);
    }
    return tokens;
  }
}

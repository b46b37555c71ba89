// The senses that are explained by a typed text itself: the twin of lexicon/wordings.py.

import { fold, plain, unaccented, unpointed } from "./folding.js";
import { wordings as schema } from "./schema.js";
import { lemmaTable, toMap } from "./spellings.js";
import { units } from "./tokens.js";

const { MAX_WORDS, MAX_MEANT, MAX_ENDING, OPENERS } = schema;
const [BRACKETS, SEPARATORS] = [new RegExp(schema.BRACKETS, "g"), new RegExp(schema.SEPARATORS)];
const WORD = /(?<![\p{L}\p{N}_\u0300-\u036f])\p{L}+(?![\p{L}\p{N}_\u0300-\u036f])/gu;
const [EXACT, UNACCENTED, INFLECTED] = [0, 1, 2];

const primary = (code) => (code || "und").split(/[-_]/)[0].toLowerCase();

// The grade of the word that matches worst, or nothing.
function match(words, wanted) {
  if (words.length !== wanted.length) return;
  let worst = EXACT;
  for (const [at, word] of words.entries()) {
    const other = wanted[at];
    if (word.keys[0] === other.keys[0]) worst = Math.max(worst, word.exact === other.exact ? EXACT : UNACCENTED);
    else if (word.keys.some((key) => other.keys.includes(key))) worst = INFLECTED;
    else return;
  }
  return worst;
}

function grade(words, wanted, language) {
  const opened = (some) => (some.length > 1 && OPENERS[language]?.includes(some[0].exact) ? some.slice(1) : some);
  return match(opened(words), opened(wanted));
}

const holds = (words, wanted) => words.some((_, at) => match(words.slice(at, at + wanted.length), wanted) >= EXACT);

export class Wordings {
  #paradigms;
  #lemmas;
  #holders;
  #words = new Map();

  constructor({ accents, lemmas }, dictionary) {
    Object.assign(this, { accents: toMap(accents), dictionary, languages: Object.keys(lemmas) });
    this.#paradigms = lemmas;
  }

  // By language. They are unpacked on first use.
  get lemmas() {
    return (this.#lemmas ??= new Map(this.languages.map((code) => [code, lemmaTable(this.#paradigms[code])])));
  }

  // `meant` has the numbers of the senses of which the text is a whole gloss. `used` is true of a part too.
  find(text) {
    const { senses, ranks } = this.dictionary;
    const typed = units(fold(text));
    if (!typed.length || typed.length > MAX_WORDS || !this.holders.size) return { meant: [], used: false };
    const keys = this.languages.flatMap((language) => this.typed(text, language).at(-1)?.keys ?? []);
    const found = [];
    let used = false;
    for (const number of new Set(keys.flatMap((key) => this.holders.get(key) ?? []))) {
      for (const [language, wording] of this.of(senses[number])) {
        const wanted = this.typed(text, language);
        used ||= holds(this.words(wording, language), wanted);
        for (const [at, piece] of wording.replace(BRACKETS, " ").split(SEPARATORS).entries()) {
          const own = grade(this.words(piece, language), wanted, language);
          if (own >= EXACT) found.push([own, at > 0, ranks[number], [...wording].length, number]);
        }
      }
    }
    found.sort((a, b) => a.map((value, at) => value - b[at]).find(Boolean) ?? 0);
    const hasNoAccents = typed.every((word) => plain(word) === unaccented(word));
    const loosest = Math.max(found[0]?.[0] ?? EXACT, hasNoAccents ? UNACCENTED : EXACT);
    const meant = [...new Set(found.filter(([own]) => own <= loosest).map((each) => each.at(-1)))];
    return { meant: meant.slice(0, MAX_MEANT), used: used || meant.length > 0 };
  }

  // A sense's texts with their languages. A monolingual definition is no other name of the word.
  of({ definition, language, glosses = [], reversals = [], scientific_name: name }, whole = false) {
    const { bilingual, languages } = this.dictionary;
    const own = bilingual || whole ? [[language ?? languages.text, definition]] : [];
    const others = [...glosses, ...reversals].filter(([, text]) => text !== definition);
    return [...own, ...others, ...(name ? [[null, name]] : [])].map(([code, text]) => [primary(code), text]);
  }

  respelled = (text) => text.normalize().replace(WORD, (word) => this.accented(fold(word)) ?? word);

  accented(word) {
    if (this.accents.has(word)) return this.accents.get(word);
    for (let cut = 1; cut <= MAX_ENDING; cut++) {
      const stem = this.accents.get(word.slice(0, -cut));
      const form = stem + word.slice(-cut);
      const isForm = stem && [...this.lemmas.values()].some((table) => table.get(form) === stem);
      if (isForm && !this.holders.has(word)) return form;
    }
  }

  // Each word has its `exact` spelling, and as `keys` that and its lemma without accents.
  words = (text, language) => units(fold(text, language)).map((token) => this.word(token, token, language));
  typed = (text, language) =>
    units(fold(text, language)).map((token) => this.word(token, this.accented(token) ?? token, language));

  word(token, spelled, language) {
    const name = `${language} ${token} ${spelled}`;
    if (!this.#words.has(name)) {
      const lemma = this.lemmas.get(language)?.get(unpointed(spelled)) ?? spelled;
      this.#words.set(name, { exact: plain(token), keys: [unaccented(token), unaccented(lemma)] });
    }
    return this.#words.get(name);
  }

  // The numbers of the senses that use each key.
  get holders() {
    return (this.#holders ??= this.indexed(this.dictionary.senses.map((sense) => this.of(sense))));
  }

  // `groups` are lists of texts with their languages. Gives, for each key, the places of those that use it.
  indexed(groups) {
    const index = new Map();
    groups.forEach((texts, at) => {
      const keys = texts.flatMap(([language, text]) => this.words(text, language).flatMap((word) => word.keys));
      for (const key of new Set(keys)) (index.get(key) ?? index.set(key, []).get(key)).push(at);
    });
    return index;
  }
}

// The words that a spelling stands for, or what was probably meant: the twin of lexicon/spellings.py.

import { bare, fold, plain, unaccented, unpointed } from "./folding.js";
import { spellings as schema } from "./schema.js";

const { MAX_LETTERS, MIN_STEM, MAX_ENDING, SUGGESTIONS, PARTICIPLES } = schema;

export const toMap = (table) => new Map(Object.entries(table));

// Each form's lemma, from the paradigms of web/site/inflections.py.
export function lemmaTable(paradigms) {
  const table = new Map();
  for (const [changes, lemmas] of paradigms)
    for (const lemma of lemmas)
      for (const [lost, gained] of changes) table.set(lemma.slice(0, lemma.length - lost.length) + gained, lemma);
  return table;
}

// The twin of text/participles.py.
function verbsOf(word, language) {
  const matches = (PARTICIPLES[language] ?? []).map(([pattern, ending]) => [word.match(`^(?:${pattern})$`), ending]);
  return matches.filter(([match]) => match).map(([match, ending]) => match[1] + ending);
}

const sorted = (text) => [...text].sort().join("");

// The insertions, deletions, changes and swaps between two spellings, or more than `most`.
function edits(a, b, most) {
  if (Math.abs(a.length - b.length) > most) return most + 1;
  let [older, old] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    if (Math.min(...row) > most) return most + 1;
    [older, old] = [old, row];
  }
  return old.at(-1);
}

export class Spellings {
  constructor({ words, usage, languages, spellings, lemmas, entries }) {
    Object.assign(this, { words, usage, entries, count: usage.length, language: languages.word });
    this.lemmasTable = lemmaTable(lemmas);
    for (const [name, table] of Object.entries(spellings)) this[`${name}Table`] = toMap(table);
    this.index = new Map(words.map((word, row) => [word, row]));
  }

  key = (word) => fold(word.trim().replace(/\s+/g, " "), this.language);
  exact = (word) => (this.index.has(word) ? [this.index.get(word)] : []);
  cases = (key) => [...this.exact(key), ...(this.casesTable.get(key) ?? [])];
  spelled = (key) => [...this.cases(plain(key)), ...(this.plainTable.get(plain(key)) ?? [])];
  aliased = (key) => this.aliasesTable.get(plain(key)) ?? [];
  bared = (short) => [...this.cases(short), ...(this.bareTable.get(short) ?? [])];
  lemma = (key) => this.lemmasTable.get(unpointed(key)) ?? unpointed(key);
  listed = (rows) => [...new Set(rows)].filter((row) => row < this.count);
  // As written, or else in any letter case.
  row = (word) => this.index.get(word) ?? this.cases(fold(word, this.language))[0];

  // The rows of the headwords that it can be; failing that, of a word that entries only use.
  resolve(word) {
    const key = this.key(word);
    const parts = key.split(" ");
    const lemmas = [[...parts.slice(0, -1), this.lemma(parts.at(-1))], parts.map(this.lemma)].map((each) =>
      each.join(" "),
    );
    // If the dictionary uses this very spelling, its accents are no accident.
    const loose = this.cases(key).length ? [] : [key, ...lemmas].map(bare).filter(Boolean);
    const readings = [
      this.exact(word),
      this.exact(word.trim()),
      this.cases(key),
      this.spelled(key),
      this.aliased(key),
      this.formsTable.get(plain(key)) ?? [],
      ...lemmas.flatMap((base) => [this.cases(base), this.spelled(base), this.aliased(base)]),
      ...loose.map(this.bared),
      ...this.verbs(parts),
    ];
    return readings.map(this.listed).find((rows) => rows.length) ?? readings.flat().slice(0, 1);
  }

  // For each guess, the verbs of that spelling. A phrase's verb opens it or ends it.
  verbs(parts) {
    if (parts.join(" ").length > MAX_LETTERS) return [];
    const mayBeVerb = (row) => this.entries[row]?.senses.some(({ pos = "verb" }) => pos === "verb");
    const named = (key) => [this.cases(key), this.spelled(key), this.bared(bare(key))].find((rows) => rows.length) ?? [];
    return [...new Set([0, parts.length - 1])].flatMap((at) =>
      verbsOf(parts[at], this.language).map((verb) => named(parts.with(at, verb).join(" ")).filter(mayBeVerb)),
    );
  }

  // The headwords that a text spells out, by any of their names.
  named(text) {
    const key = this.key(text);
    const found = this.cases(key).length ? this.cases(key) : (this.plainTable.get(plain(key)) ?? []);
    const listed = this.listed([...this.exact(text.trim()), ...found]);
    return listed.length ? listed : this.aliased(key);
  }

  suggest(word, most) {
    if (word.length > MAX_LETTERS) return [];
    this.names ??= [
      ...this.words.slice(0, this.count).map((each, row) => [this.key(each), row]),
      ...[...this.aliasesTable].flatMap(([name, rows]) => rows.map((row) => [name, row])),
    ].map(([name, row]) => [unaccented(name), row]);
    const key = unaccented(this.key(word));
    most ??= key.length > 1 ? Math.min(1 + Math.floor(key.length / 5), 3) : 0;
    const near = [];
    for (let cut = 0; cut <= (key.length > MIN_STEM ? MAX_ENDING : 0); cut++) {
      const [stem, ending] = [key.slice(0, key.length - cut), key.slice(key.length - cut)];
      const allowed = cut ? Math.min(most, 1) : most;
      for (const [name, row] of this.names) {
        const distance = edits(stem, name, allowed);
        if (distance > allowed) continue;
        const last = name.split(" ").at(-1);
        if (cut && this.lemmasTable.get(last + ending) !== last) continue;
        near.push([distance, sorted(name) !== sorted(stem), cut > 0, -this.usage[row], row]);
      }
    }
    near.sort((a, b) => a.map((value, at) => value - b[at]).find(Boolean) ?? 0);
    return [...new Set(near.map((each) => this.words[each.at(-1)]))].slice(0, SUGGESTIONS);
  }
}

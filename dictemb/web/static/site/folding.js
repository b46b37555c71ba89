// Ever looser spellings: the twin of text/folding.py, and of the sort key in web/alphabet.py.

const KEYS = { "״": '"', ک: "ك", ی: "ي", ٱ: "ا" };
const LETTERS = { ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ى: "ي", ة: "ه" };
const APOSTROPHES = /[’‘`´ʼʻʽʹʾʿ′׳ꞌ]/g;
const STRESS = /([аеиоуыэюяєіъѣ]\u0308?)[\u0300\u0301]/g;
const POINTS =
  /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed\u0730-\u074a]/g;
const INVISIBLE = /[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const ACCENTS = /([a-z\u00df-\u02af\u0370-\u03ff])[\u0300-\u036f]+|[\u0653-\u0655]/g;
const UNSORTED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u02b9-\u02bf'‘’]/g;

const swapped = (text, table) => text.replace(/[^\0-~]/g, (letter) => table[letter] ?? letter);

// `language` is a short code.
export function fold(text, language) {
  if (["tr", "az"].includes(language)) text = text.normalize().replaceAll("I", "ı").replaceAll("İ", "i");
  // JavaScript has no case folding. The way through capitals gives the same, but for ı and ς.
  const folded = text.normalize("NFD").replace(/[^ı]+/g, (part) => part.toLowerCase().toUpperCase().toLowerCase());
  return folded.replaceAll("ς", "σ").normalize().replaceAll("\u00ad", "");
}

export const unpointed = (key) => key.normalize("NFD").replace(STRESS, "$1").replace(POINTS, "").normalize();

export function plain(key) {
  if (/^[\0-\x7f]*$/.test(key)) return key;
  const typed = swapped(key.replace(INVISIBLE, "").replace(APOSTROPHES, "'"), KEYS);
  return unpointed(typed.normalize("NFKC").toLowerCase()).replaceAll("ё", "е");
}

export const unaccented = (key) => swapped(plain(key).normalize("NFD").replace(ACCENTS, "$1").normalize(), LETTERS);
export const squeezed = (key) => key.replace(/(?!#)[\p{P}\p{Z}`]/gu, "");
export const bare = (key) => squeezed(unaccented(key));

export function sortKey(word) {
  const letters = word.normalize("NFKD").toLowerCase().replace(UNSORTED, "").replaceAll("ς", "σ");
  return letters.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
}

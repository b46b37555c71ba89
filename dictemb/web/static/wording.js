// The page's own words in the reader's language, and whatever else follows that language.

import { byId, element } from "./elements.js";
import settings from "./settings.js";

const STORED = "dictemb language";
const offered = Object.keys(settings.wording);
const short = (code) => code.toLowerCase().split("-")[0];
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

// Private windows may refuse storage, and Intl refuses a code that is not well formed.
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const match = (wanted) =>
  offered.find((code) => code.toLowerCase() === wanted.toLowerCase()) ??
  offered.find((code) => short(code) === short(wanted));

const wanted = () => [attempt(() => localStorage.getItem(STORED)) ?? [], navigator.languages].flat();
let preferred = wanted();
export let language = preferred.map(match).find(Boolean) ?? settings.language;

export const number = (value, options) =>
  attempt(() => value.toLocaleString(language, options)) ?? value.toLocaleString("en", options);

function phrase(key, n) {
  const code = [language, settings.language, "en"].find((each) => key in settings.wording[each]);
  const kind = n !== undefined && attempt(() => new Intl.PluralRules(code).select(n));
  return settings.wording[code][`${key}_${kind}`] ?? settings.wording[code][key];
}

export const canSay = (key) => key in settings.wording.en;

// A list of parts, as a blank may be filled with elements.
export const say = (key, blanks = {}) =>
  phrase(key, blanks.n)
    .split(/\{(\w+)\}/)
    .map((part, at) => (at % 2 ? blanks[part] : part))
    .map((part) => (typeof part === "number" ? number(part) : part));
export const text = (key, blanks) => say(key, blanks).join("");

// Of a domain, a part of speech or a label.
export const nameOf = (value) => own(own(settings.names, value), language) ?? value;

const languageName = (code, given) =>
  attempt(() => new Intl.DisplayNames([language, "en"], { type: "language", fallback: "none" }).of(code)) ?? given;

export function indexName(code) {
  const given = own(settings.indexes, code);
  return given ? text("index_of", { language: languageName(code, given) }) : text("index");
}

// The first of these that is in a language the reader knows, or else the first of all.
export function forReader(items, languageOf) {
  for (const code of preferred) {
    const found = items.find((item) => short(languageOf(item) ?? "") === short(code));
    if (found) return found;
  }
  return items[0];
}

// Fills in the attributes that web/markup.py lists.
export function localise(root) {
  const each = (selector, change) => root.querySelectorAll(selector).forEach((node) => change(node, node.dataset));
  each("[data-say]", (node, { say, n }) => (node.textContent = text(say, { n: n && Number(n) })));
  for (const name of ["aria-label", "placeholder", "title"])
    each(`[data-say-${name}]`, (node) => node.setAttribute(name, text(node.getAttribute(`data-say-${name}`))));
  each("[data-name]", (node, { name }) => (node.textContent = nameOf(name)));
  each("[data-language]", (node, data) => (node.textContent = languageName(data.language, node.textContent)));
  each("[data-index]", (node, { index }) => (node.textContent = indexName(index)));
  each(".versions", (node) => node.prepend(forReader([...node.children], ({ lang }) => lang)));
  const hasOwnText = [...root.querySelectorAll("[data-for]")].some((node) => node.dataset.for === language);
  each("[data-for]", (node, data) => (node.hidden = data.for !== (hasOwnText ? language : "")));
  return root;
}

// Sets the page in the reader's language, and lets them choose another.
export function offerLanguages(changed = () => {}) {
  const menu = byId("language");
  const apply = () => {
    const { dir, model_translated: byModel } = settings.wording[language];
    Object.assign(document.documentElement, { lang: language, dir });
    byId("translated").hidden = !byModel;
    localise(document);
  };
  menu.append(
    ...offered.map((code) => element("option", { value: code, lang: code }, settings.wording[code].language_name)),
  );
  Object.assign(menu, { value: language, hidden: false });
  menu.addEventListener("change", () => {
    language = menu.value;
    preferred = [language, ...wanted()];
    attempt(() => localStorage.setItem(STORED, language));
    apply();
    changed();
  });
  apply();
}

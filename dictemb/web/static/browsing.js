// The first screen, and the lists that it leads to.

import { address, element, heading, link, listed, note } from "./elements.js";
import { partOfSpeech, resultList, wordLink } from "./entries.js";
import { drawn } from "./markup.js";
import settings from "./settings.js";
import { forReader, indexName, nameOf, number, say, text } from "./wording.js";

const PAGE = 100;
const OPEN_TAGS = 24;
const OPEN_TOPICS = 6;

const count = (value) => element("span", { class: "count" }, number(value));
const title = (key) => element("h2", {}, say(key));

function folded(items, open, list) {
  const rest = items.slice(open);
  const more = element("summary", {}, say("more", { n: rest.length }));
  return [list(items.slice(0, open)), rest.length && element("details", { class: "rest" }, more, list(rest))];
}

function alphabet(letters, chosen, place = {}, dir = settings.words.dir) {
  const letter = ({ name }) =>
    element("a", { href: address({ ...place, letter: name }), "aria-current": name === chosen ? "page" : null }, name);
  return element("nav", { class: "letters", "aria-label": text("letters"), dir }, letters.map(letter));
}

function indexTabs(chosen) {
  const tab = (code) =>
    element("a", { href: address({ index: code }), "aria-current": code === chosen ? "page" : null }, indexName(code));
  return element("p", { class: "tabs" }, Object.keys(settings.indexes).map(tab));
}

const labels = ({ name, children }) => nameOf(name).replace(/^[\d.]+\s*/, "") || children.flatMap(labels);

function tree(nodes) {
  const branch = ({ name, senses, children }) => {
    // A parent that is only a number is told by its first children.
    const hint =
      /^[\d.]+$/.test(nameOf(name)) && children.length && ` ${children.flatMap(labels).slice(0, 2).join("; ")}…`;
    const label = element("bdi", {}, nameOf(name), hint);
    // A link inside a summary would be out of a screen reader's reach, so the two stand side by side.
    const opener = element("summary", {
      "aria-label": `${label.textContent}: ${text("more", { n: children.length })}`,
    });
    const item = element("li", {}, link({ tag: name }, label), " ", count(senses));
    if (children.length) item.append(element("details", {}, opener, tree(children)));
    return item;
  };
  return element("ul", { class: "tree" }, nodes.map(branch));
}

// A topic is named by its most central entries.
function topicCard({ name, size, place }) {
  const [first, ...others] = name.split(" · ").map((part) => element("bdi", {}, part));
  const line = element("div", { class: "line" }, link({ topic: place + 1 }, first), count(size));
  return element("li", { class: "card" }, line, element("p", { class: "detail" }, listed(others)));
}

export async function* homeView(state, ask) {
  const { letters, tags } = await ask("contents");
  const parts = [
    element("h1", { id: "heading", tabindex: -1, class: "lead" }, say("hint")),
    title("letters"),
    alphabet(letters),
    Object.keys(settings.indexes).length && indexTabs(),
    tags.length && [title("domains"), folded(tags, OPEN_TAGS, tree)],
  ];
  yield { parts, enough: true, section: "browse" };
  const topics = (await ask("topics")).topics.map((topic, place) => ({ ...topic, place }));
  const cards = (some) => element("ul", { class: "topics" }, some.map(topicCard));
  yield {
    parts: [
      parts,
      topics.length > 1 && [title("topics"), note(say("topics_help")), folded(topics, OPEN_TOPICS, cards)],
    ],
    section: "browse",
  };
}

function turns(state, start, total) {
  const turn = (to, key) => element("a", { class: "button quiet", href: address({ ...state, start: to }) }, say(key));
  return (
    total > PAGE &&
    element(
      "nav",
      { class: "pages", "aria-label": text("pages") },
      start > 0 && turn(Math.max(start - PAGE, 0), "previous"),
      element(
        "span",
        { class: "count" },
        say("range", { first: start + 1, last: Math.min(start + PAGE, total), total }),
      ),
      start + PAGE < total && turn(start + PAGE, "next"),
    )
  );
}

export async function* listView(state, ask) {
  const { letter, topic, pos, tag, pattern } = state;
  const start = Number(state.start) || 0;
  const [{ letters, tags }, { name, total, results, page }] = await Promise.all([
    ask("contents"),
    ask("browse", { letter, topic, pos, tag, pattern, start, k: PAGE }),
  ]);
  const shown =
    name ??
    [tag, pos]
      .filter(Boolean)
      .map(nameOf)
      .concat(pattern || [])
      .join(" · ");
  const below = tag ? find(tags, tag)?.children : [];
  yield {
    title: shown,
    section: "browse",
    parts: [
      letter && alphabet(letters, letter),
      heading(element(topic ? "span" : "bdi", {}, shown)),
      note(say("headwords", { n: total }), page && [" · ", element("a", { href: page }, say("printable"))]),
      below?.length && tree(below),
      element("div", { class: "columns" }, resultList(results)),
      turns(state, start, total),
    ],
  };
}

export async function* indexView(state, ask) {
  const { index: language = forReader(Object.keys(settings.indexes), (code) => code), letter } = state;
  const start = Number(state.start) || 0;
  const { letters, name, total, results } = await ask("reversal", { language, letter, start, k: PAGE });
  const lang = settings.indexes[language] ? language : "";
  const target = ([word, homograph, pos]) => [wordLink(word, homograph), partOfSpeech(pos)];
  const item = ({ text, targets }) =>
    element("div", { dir: "auto" }, element("dt", { lang }, text), " ", element("dd", {}, listed(targets.map(target))));
  yield {
    title: `${indexName(language)} · ${name}`,
    section: "index",
    parts: [
      Object.keys(settings.indexes).length > 1 && indexTabs(language),
      alphabet(letters, name, { index: language }, "auto"),
      heading(element("bdi", {}, name), " ", element("small", {}, indexName(language))),
      element("dl", { class: "reversal" }, results.map(item)),
      turns({ index: language, letter: name }, start, total),
    ],
  };
}

export async function* aboutView() {
  yield { title: text("about"), section: "about", parts: [drawn(settings.about)] };
}

function find(nodes, name) {
  return nodes.reduce((found, node) => found ?? (node.name === name ? node : find(node.children, name)), undefined);
}

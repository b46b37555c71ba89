// The first screen, and the lists that it leads to.

import { address, counted, element, heading, link, listed, note } from "./elements.js";
import { resultList } from "./entries.js";

const PAGE = 100;
const OPEN_TAGS = 24;

const count = (number) => element("span", { class: "score" }, number.toLocaleString());
const section = (title, ...children) => [element("h2", {}, title), children];

function alphabet({ letters }, chosen) {
  const attributes = (name) => ({ href: address({ letter: name }), "aria-current": name === chosen ? "page" : null });
  return element(
    "nav",
    { class: "letters", "aria-label": "Headwords by first letter" },
    letters.map(({ name }) => element("a", attributes(name), name)),
  );
}

const labels = ({ name, children }) => name.replace(/^[\d.]+\s*/, "") || children.flatMap(labels);

function tree(nodes) {
  const branch = ({ name, senses, children }) => {
    // A parent that is only a number is told by its first children.
    const hint = /^[\d.]+$/.test(name) && ` ${children.flatMap(labels).slice(0, 2).join("; ")}…`;
    const label = [link({ tag: name }, element("bdi", {}, name, hint)), " ", count(senses)];
    return element(
      "li",
      {},
      children.length ? element("details", {}, element("summary", {}, label), tree(children)) : label,
    );
  };
  return element("ul", { class: "tree" }, nodes.map(branch));
}

// A topic is named by its most central entries.
function topicCard({ name, size }, place) {
  const [first, ...others] = name.split(" · ").map((part) => element("bdi", {}, part));
  const title = element("div", { class: "line" }, link({ topic: place + 1 }, first), count(size));
  return element("li", { class: "card" }, title, element("p", { class: "detail" }, listed(others)));
}

export async function* homeView(state, ask, contents) {
  const way = (lead, rest) => element("p", {}, element("b", {}, lead), rest);
  const { tags } = contents;
  const rest = tags.slice(OPEN_TAGS);
  const parts = [
    element(
      "div",
      { class: "ways" },
      way("Type a word", " to read its entry and see its neighbours."),
      way("Describe a word", " that you cannot think of, to find it."),
      way("Write a new definition", " to see where it would land among the entries."),
    ),
    section("A to Z", alphabet(contents)),
    tags.length &&
      section(
        "Tags and domains",
        tree(tags.slice(0, OPEN_TAGS)),
        rest.length && element("details", {}, element("summary", {}, `${rest.length} more`), tree(rest)),
      ),
  ];
  yield { parts, enough: true };
  const { topics } = await ask("topics");
  yield {
    parts: [parts, topics.length && section("Topics", element("ul", { class: "topics" }, topics.map(topicCard)))],
  };
}

export async function* listView(state, ask, contents) {
  const { letter, topic, pos, tag, pattern } = state;
  const start = Number(state.start) || 0;
  const { name, total, results } = await ask("browse", { letter, topic, pos, tag, pattern, start, k: PAGE });
  const title = name ?? [tag, pos, pattern].filter(Boolean).join(" · ");
  const turn = (to, text) => element("a", { class: "button quiet", href: address({ ...state, start: to }) }, text);
  const range = total > PAGE ? `${start + 1} to ${start + results.length} of ` : "";
  yield {
    title,
    parts: [
      letter && alphabet(contents, letter),
      heading(element(topic ? "span" : "bdi", {}, title)),
      note(range, counted(total, "entry", "entries")),
      tag && tree(find(contents.tags, tag)?.children ?? []),
      resultList(results),
      element(
        "nav",
        { class: "pages" },
        start > 0 && turn(Math.max(start - PAGE, 0), "Previous"),
        start + PAGE < total && turn(start + PAGE, "Next"),
      ),
    ],
  };
}

function find(nodes, name) {
  return nodes.reduce((found, node) => found ?? (node.name === name ? node : find(node.children, name)), undefined);
}

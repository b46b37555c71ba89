// The review queue: findings and proposals, to accept or reject.

import { counted, element, heading, link, note } from "../elements.js";
import { wordLink } from "../entries.js";
import { request } from "./api.js";

const PAGE = 50;
const DECISIONS = { y: "yes", n: "no", u: "" };
const MOVES = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };
const SAID = { yes: "Accepted", no: "Rejected", "": "" };
const KINDS = {
  duplicate: "Same meaning",
  undefined: "Term with no entry",
  unlinked: "Missing cross-reference",
  dangling: "Reference to nowhere",
  circular: "Circular definition",
  placeholder: "Placeholder",
  mistagged: "Odd tag",
  tag: "Proposed tag",
};

const key = (name) => element("kbd", {}, name);

export async function* reviewView(state, ask, contents, signal) {
  const title = heading("Review");
  yield { parts: [title, note("Checking the dictionary…")], enough: true };
  const { file, kinds, start, total, rows } = await ask("review", { kind: state.kind, start: state.start, k: PAGE });
  const tabs = element("nav", { class: "kinds", "aria-label": "Kinds, with how many are undecided" });
  const showKinds = (counts) => tabs.replaceChildren(...counts.map((kind) => tab(kind, state.kind ?? "")));
  showKinds(kinds);

  // One at a time, so that the last key pressed is the one that stays.
  let saving = Promise.resolve();
  const save = (row, decision) => {
    const body = JSON.stringify({ key: row.key, decision });
    const options = { method: "PUT", headers: { "Content-Type": "application/json" }, body, keepalive: true };
    const send = () => request("review", { ...options, signal: AbortSignal.timeout(10_000) });
    return (saving = saving.then(send, send).then((reply) => showKinds(reply.kinds)));
  };

  const turn = (to, text) => Object.assign(link({ ...state, start: String(to) }, text), { className: "button quiet" });
  const next = start + PAGE < total && turn(start + PAGE, "Next");
  const cards = rows.map((row) => card(row, save));
  const first = rows.findIndex((row) => !row.decision);
  followKeys(
    cards,
    Math.max(first, 0),
    () =>
      next &&
      saving.then(
        () => next.click(),
        () => {},
      ),
    signal,
  );
  const keys = [
    key("Y"),
    " accepts, ",
    key("N"),
    " rejects, ",
    key("U"),
    " undoes, ",
    key("J"),
    " and ",
    key("K"),
    " move. ",
  ];
  yield {
    title: "Review",
    parts: [
      title,
      note(keys, "Each decision is saved at once in ", element("bdi", {}, file), "."),
      tabs,
      note(total > PAGE && `${start + 1} to ${start + rows.length} of `, counted(total, "question")),
      element(
        "ol",
        { id: "queue" },
        cards.map(({ node }) => node),
      ),
      element("nav", { class: "pages" }, start > 0 && turn(Math.max(start - PAGE, 0), "Previous"), next),
    ],
  };
}

function tab({ name, open }, chosen) {
  const label = name ? (KINDS[name] ?? name) : "All";
  const node = link(
    { view: "review", kind: name },
    label,
    " ",
    element("span", { class: "score" }, open.toLocaleString()),
  );
  if (name === chosen) node.setAttribute("aria-current", "page");
  return node;
}

function card(row, save) {
  const said = element("span", { class: "said", role: "status" });
  const side = (word, definition) => word && element("p", { dir: "auto" }, wordLink(word), " ", definition);
  const button = (decision, text) => element("button", { class: "quiet", onclick: () => decide(decision) }, text);
  const node = element(
    "li",
    { class: "card", tabindex: -1 },
    element("h3", {}, KINDS[row.kind] ?? row.kind, row.proposal && [": ", element("bdi", {}, row.proposal)]),
    element("div", { class: "sides" }, side(row.word, row.definition), side(row.other_word, row.other_definition)),
    element("p", { class: "detail", dir: "auto" }, row.reason),
    element("div", { class: "pages" }, button("yes", "Accept"), button("no", "Reject"), button("", "Undo"), said),
  );
  const show = (decision, text = SAID[decision]) => {
    node.dataset.decision = decision;
    said.textContent = text;
  };
  const decide = (decision) => {
    said.textContent = "Saving…";
    save(row, decision).then(
      () => show(decision),
      (error) => show("unsaved", `Not saved. ${error.message}`),
    );
  };
  show(row.decision);
  return { node, decide };
}

function followKeys(cards, current, pastEnd, signal) {
  const mark = (place) => {
    current = place;
    cards.forEach(({ node }, at) => node.classList.toggle("current", at === place));
  };
  mark(current);
  cards.forEach(({ node }, place) => node.addEventListener("focusin", () => mark(place)));
  const pressed = (event) => {
    const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isOurs = (name in DECISIONS && !event.repeat) || name in MOVES;
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    if (!cards.length) return;
    event.preventDefault();
    if (name in DECISIONS) cards[current].decide(DECISIONS[name]);
    const place = Math.max(current + (MOVES[name] ?? (DECISIONS[name] ? 1 : 0)), 0);
    if (place === cards.length) return pastEnd();
    mark(place);
    cards[place].node.focus({ preventScroll: true });
    cards[place].node.scrollIntoView({ block: "center" });
  };
  document.addEventListener("keydown", pressed, { signal });
}

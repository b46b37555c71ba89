// A question as a card, and as a line of a list.

import { element, listed } from "../../elements.js";
import { wordLink } from "../../entries.js";

const SAID = { yes: "Accepted", no: "Rejected", "": "" };

const text = (content, attributes = {}) => element("bdi", attributes, content);
const title = (row) => element("h3", {}, row.title, row.proposal && [": ", text(row.proposal)]);

function sense({ word, homograph, pos, definition, tags }, isLinked) {
  const name = word && element("b", {}, isLinked ? wordLink(word, homograph) : text(word));
  const had = tags?.length > 0 && element("span", { class: "detail" }, "Tags now: ", listed(tags.map((tag) => text(tag))));
  return element("p", { dir: "auto" }, name, " ", pos && [text(pos, { class: "pos" }), " "], text(definition), had);
}

const sides = (row, isLinked) => element("div", { class: "sides" }, row.senses.map((each) => sense(each, isLinked)));

function sureness({ score, sureness: word }) {
  const bar = element("meter", { value: score, low: 0.2, high: 0.5, optimum: 1, "aria-hidden": "true" });
  return element("span", { class: "sureness" }, word, " ", bar, " ", score.toFixed(2));
}

export function line(row, ...actions) {
  const head = element("div", { class: "head" }, title(row), element("span", { class: "detail" }, text(row.place)));
  return element("li", { class: "card" }, head, sides(row), element("p", { class: "outcome" }, row.reason), actions);
}

export class Card {
  #said = element("span", { class: "said", role: "status" });
  #undo;

  constructor(row, decide) {
    this.key = row.key;
    const button = (decision, label) =>
      element("button", { type: "button", class: "quiet", onclick: () => decide(this, decision) }, label);
    this.#undo = button("", "Undo");
    const place = element("span", { class: "detail place" }, text(row.place));
    this.node = element(
      "li",
      { class: "card", tabindex: -1 },
      element("div", { class: "head" }, title(row), sureness(row)),
      sides(row, row.kind !== "unread"),
      element("p", { class: "detail" }, row.claim, " ", text(row.reason)),
      element("p", { class: "outcome" }, element("b", {}, "If you accept: "), row.accepting),
      element("div", { class: "actions" }, button("yes", "Accept"), button("no", "Reject"), this.#undo, this.#said, place),
    );
  }

  // `waiting` is a decision that the server has not confirmed.
  show(saved, waiting, hasFailed) {
    this.decision = waiting ?? saved;
    let said = SAID[this.decision];
    if (waiting !== undefined) said = hasFailed ? `Not saved yet: ${(said || "Undone").toLowerCase()}` : "Saving…";
    if (this.#said.textContent !== said) this.#said.textContent = said;
    this.node.dataset.decision = this.decision;
    this.node.classList.toggle("unsaved", waiting !== undefined && hasFailed);
    this.#undo.hidden = !this.decision;
  }
}

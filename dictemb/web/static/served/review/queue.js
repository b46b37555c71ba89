// The list of cards, which grows as the editor works down it, and the keys that decide them.

import { counted, element, link, notice } from "../../elements.js";
import { Card } from "./cards.js";
import { Cursor } from "./cursor.js";

export const BATCH = 50;
const AHEAD = 15; // cards below the cursor, at which the next batch is fetched
const CHANGED = "The dictionary has changed. Reload the page to go on.";
const MOVES = { j: 1, k: -1 };
const DECISIONS = { y: "yes", n: "no" };

const button = (onclick, ...label) => element("button", { type: "button", class: "quiet", onclick }, label);

export class Queue {
  news = element("div", { id: "review-news", role: "status" });
  #cards = [];
  #saved = new Map(); // decisions by key, as the server last gave them
  #steps = []; // for undoing: each has the decisions that stood before it
  #list = element("ol", { id: "queue" });
  #earlier = element("p", { class: "actions" });
  #later = element("div", { id: "later" });
  #loading = false;

  // `page` is the server's first batch, and `ask(start, k)` fetches another.
  constructor(page, ask, saver, signal) {
    Object.assign(this, { ask, saver, name: page.queue, start: page.start, total: page.total });
    this.cursor = new Cursor(this.#cards, signal);
    this.parts = [this.#earlier, this.#list, this.#later];
    this.#add(page.rows);
    this.cursor.mark(this.#cards.find((card) => !card.decision));
    document.addEventListener("keydown", (event) => this.#pressed(event), { signal });
  }

  get keys() {
    return this.#cards.map((card) => card.key);
  }

  show(reply) {
    for (const [key, decision] of Object.entries(reply?.decisions ?? {})) this.#saved.set(key, decision);
    const { outbox, fault } = this.saver;
    for (const card of this.#cards) card.show(this.#saved.get(card.key), outbox.get(card.key)?.decision, Boolean(fault));
  }

  // `choose()` asks the server which they are.
  async acceptTogether(choose) {
    let chosen;
    try {
      await this.saver.flush();
      chosen = await choose();
    } catch (error) {
      return this.#tell(`Nothing was accepted. ${error.message}`);
    }
    if (chosen.queue !== this.name) return this.#tell(CHANGED);
    const open = chosen.keys.filter((key) => !this.saver.outbox.has(key));
    if (!open.length) return;
    this.#decide(open, "yes", this.cursor.card);
    this.#tell(`Accepted ${counted(open.length, "proposal")}. `, button(() => this.#undo(), "Undo"));
    if (this.cursor.card?.decision) this.cursor.advance();
    this.#fetchAhead();
  }

  #decide(keys, decision, card) {
    const before = keys.map((key) => [key, this.saver.outbox.get(key)?.decision ?? this.#saved.get(key) ?? ""]);
    this.#steps.push({ before, card });
    this.#tell();
    this.saver.decide(keys.map((key) => [key, decision]));
  }

  #undo() {
    const step = this.#steps.pop();
    if (!step) {
      // What was decided on another visit is taken back where the editor points.
      const card = this.cursor.take();
      return card?.decision ? this.saver.decide([[card.key, ""]]) : this.#tell("There is nothing to undo.");
    }
    this.saver.decide(step.before);
    this.#tell(step.before.length > 1 && `Took back ${counted(step.before.length, "decision")}.`);
    this.cursor.go(step.card);
  }

  #pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
    // On a keyboard of another script, the keys in the same places serve.
    const isLatin = event.key.length > 1 || event.key < "\u0250";
    const name = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (Object.hasOwn(MOVES, name)) this.cursor.move(MOVES[name]);
    else if (event.repeat) return;
    else if (name === "u") this.#undo();
    else if (!Object.hasOwn(DECISIONS, name)) return;
    else if (this.cursor.take()) {
      this.#decide([this.cursor.card.key], DECISIONS[name], this.cursor.card);
      this.cursor.advance();
      if (!this.cursor.card) this.#later.scrollIntoView({ block: "nearest" });
    }
    event.preventDefault();
    this.#fetchAhead();
  }

  #fetchAhead() {
    const below = this.cursor.card ? this.#cards.slice(this.#cards.indexOf(this.cursor.card)) : [];
    if (below.filter((card) => !card.decision).length < AHEAD) this.#fetch();
  }

  async #fetch(isEarlier = false) {
    const start = isEarlier ? Math.max(this.start - BATCH, 0) : this.start + this.#cards.length;
    const count = isEarlier ? this.start - start : Math.min(BATCH, this.total - start);
    if (this.#loading || count <= 0) return;
    this.#loading = true;
    let page;
    try {
      page = await this.ask(start, count);
    } catch (error) {
      return this.#tell(`No more cards could be fetched. ${error.message}`);
    } finally {
      this.#loading = false;
    }
    if (page.queue !== this.name) return this.#tell(CHANGED);
    if (isEarlier) this.start = start;
    const added = this.#add(page.rows, isEarlier);
    if (isEarlier) return this.cursor.go(added.at(-1));
    if (!this.cursor.card) this.cursor.go(added.find((card) => !card.decision));
    this.#fetchAhead();
  }

  #add(rows, isEarlier = false) {
    const clicked = (card, decision) => {
      this.#decide([card.key], decision, card);
      this.cursor.mark(card);
    };
    const cards = rows.map((row) => new Card(row, clicked));
    for (const card of cards) card.node.addEventListener("focusin", () => this.cursor.mark(card));
    this.#cards[isEarlier ? "unshift" : "push"](...cards);
    this.#list[isEarlier ? "prepend" : "append"](...cards.map((card) => card.node));
    // A decision of this visit may be newer than the batch.
    const unknown = rows.filter((row) => !this.#saved.has(row.key));
    this.show({ decisions: Object.fromEntries(unknown.map((row) => [row.key, row.decision])) });
    const rest = this.total - this.start - this.#cards.length;
    const decided = `Show earlier questions (${this.start.toLocaleString()})`;
    this.#earlier.replaceChildren(this.start ? button(() => this.#fetch(true), decided) : "");
    const end = this.total ? "This is the end of the queue. " : "There is nothing to review. ";
    const more = button(() => this.#fetch(), `Show more (${rest.toLocaleString()})`);
    this.#later.replaceChildren(rest ? more : notice(end, link({ view: "review", step: "finish" }, "Finish the review")));
    return cards;
  }

  #tell(...parts) {
    this.news.replaceChildren(parts[0] ? notice(parts) : "");
  }
}

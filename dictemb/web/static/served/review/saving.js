// A decision waits in an outbox until the server says that it is saved. The outbox is kept in the browser's
// storage too, so it outlasts a reload and is shared by the tabs.

import { request } from "../api.js";

const RETRY = 1500;
const POLL = 3000; // how soon a decision that was made elsewhere is shown
const PATIENCE = 20_000;
const KEEP_ALIVE = 30_000; // letters; a browser refuses to send much more from a page that is closing

const savers = new Map();

// One for each file of decisions. It goes on trying after the review has been left.
export function saverFor(file) {
  if (!savers.has(file)) savers.set(file, new Saver(file));
  return savers.get(file);
}

class Saver {
  outbox = new Map(); // {decision, at} by key
  fault = null; // why the last try failed
  #file;
  #prefix;
  #watcher = null;
  #running = null;
  #timer;
  #clock = 0;
  #isStored = true;

  constructor(file) {
    this.#file = file;
    this.#prefix = `dictemb-review ${file} `;
    this.#store(() => Object.entries(localStorage).forEach(([name, value]) => this.#adopt(name, value)));
    addEventListener("storage", ({ key, newValue }) => this.#adopt(key, newValue) && this.#changed());
    addEventListener("pagehide", () => this.outbox.size && this.#send(this.outbox, []).catch(() => {}));
    addEventListener("beforeunload", (event) => this.outbox.size && !this.#isStored && event.preventDefault());
    document.addEventListener("visibilitychange", () => document.hidden || this.#soon(0));
  }

  // `watcher.shown()` lists the keys on the screen. `watcher.show(reply)` gets no reply if only the outbox changed.
  watch(watcher, signal) {
    this.#watcher = watcher;
    signal.addEventListener("abort", () => this.#watcher === watcher && (this.#watcher = null));
    this.#soon(this.outbox.size ? 0 : POLL);
  }

  decide(decisions) {
    const at = (this.#clock = Math.max(Date.now(), this.#clock + 1));
    for (const [key, decision] of decisions) {
      this.outbox.set(key, { decision, at });
      this.#store(() => localStorage.setItem(this.#prefix + key, JSON.stringify({ decision, at })));
    }
    this.#changed();
  }

  // Resolves once all is saved.
  async flush() {
    while (this.outbox.size) {
      await this.#sync();
      if (this.fault) throw this.fault;
    }
  }

  #changed() {
    this.#watcher?.show();
    this.#sync();
  }

  #sync() {
    return (this.#running ??= this.#exchange().finally(() => {
      this.#running = null;
      this.#soon(this.fault ? RETRY : this.outbox.size ? 0 : POLL);
    }));
  }

  #soon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.outbox.size || (this.#watcher && !document.hidden)) && this.#sync(), delay);
  }

  async #exchange() {
    const sent = new Map(this.outbox);
    const watcher = this.#watcher;
    let reply;
    try {
      reply = await this.#send(sent, watcher?.shown() ?? []);
      this.fault = null;
      for (const [key, item] of sent) if (this.outbox.get(key) === item) this.#remove(key, item);
      // A card that came after the request was made is not in the reply.
      for (const [key, { decision }] of sent) if (!reply.gone.includes(key)) reply.decisions[key] ??= decision;
    } catch (error) {
      this.fault = error;
    }
    this.#watcher?.show(reply);
  }

  #send(items, shown) {
    const decisions = [...items].map(([key, item]) => ({ key, ...item }));
    const body = JSON.stringify({ file: this.#file, decisions, shown });
    const headers = { "Content-Type": "application/json" };
    const keepalive = decisions.length > 0 && body.length < KEEP_ALIVE;
    return request("review", { method: "PUT", headers, body, keepalive, signal: AbortSignal.timeout(PATIENCE) });
  }

  #adopt(name, value) {
    if (!name?.startsWith(this.#prefix) || !value) return false;
    const key = name.slice(this.#prefix.length);
    const item = JSON.parse(value);
    this.#clock = Math.max(this.#clock, item.at);
    return item.at > (this.outbox.get(key)?.at ?? 0) && this.outbox.set(key, item);
  }

  #remove(key, item) {
    this.outbox.delete(key);
    const name = this.#prefix + key;
    this.#store(() => JSON.parse(localStorage.getItem(name))?.at <= item.at && localStorage.removeItem(name));
  }

  // A browser's storage may be switched off, or full.
  #store(action) {
    try {
      action();
    } catch {
      this.#isStored = false;
    }
  }
}

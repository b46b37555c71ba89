// The card that the keys act on. It is always one that the editor can see.

const SEEN = 0.6; // of a card, or of the window if that is smaller

function isInView(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= SEEN * Math.min(height, innerHeight) && height > 0;
}

export class Cursor {
  card = null; // There is none past the last.
  #cards;

  // `cards` is the list's own array, which grows.
  constructor(cards, signal) {
    this.#cards = cards;
    for (const name of ["scroll", "resize"]) addEventListener(name, () => this.#follow(), { signal, passive: true });
  }

  mark(card) {
    this.card?.node.classList.remove("current");
    card?.node.classList.add("current");
    this.card = card ?? null;
  }

  go(card) {
    this.mark(card);
    card?.node.focus({ preventScroll: true });
    card?.node.scrollIntoView({ block: card.node.offsetHeight > innerHeight ? "start" : "center" });
  }

  move(step) {
    const at = this.card ? this.#cards.indexOf(this.card) : this.#cards.length;
    this.go(this.#cards[at + step] ?? this.card);
  }

  // Decided cards are passed over, so that a quick key changes no decision.
  advance() {
    this.go(this.#cards.slice(this.#cards.indexOf(this.card) + 1).find((card) => !card.decision));
  }

  // The card for a key. One that is out of view is only brought back.
  take() {
    if (!this.card || isInView(this.card.node)) return this.card;
    this.go(this.card);
    return null;
  }

  #follow() {
    if (this.card && isInView(this.card.node)) return;
    const seen = this.#cards.filter((card) => isInView(card.node));
    const chosen = seen.find((card) => !card.decision) ?? seen[0];
    if (chosen && this.card) this.mark(chosen);
  }
}

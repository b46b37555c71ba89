"""The words of an updated model: its headwords, then the words that its entries only use."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dictemb.building.updating.changes import Changes, texts_of
from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.store.index import SenseIndex
from dictemb.lexicon.store.model import Stored
from dictemb.text.lemmas import linked_lemma
from dictemb.text.tokens import Tokenizer


class Words:
    """As in a build, a node is a headword or another word of the texts. A bilingual model keeps the
    others in its bag, and lists only its headwords.
    """

    def __init__(
        self, headwords: list[str], others: list[str], tokenizer: Tokenizer, bilingual: bool
    ) -> None:
        self.headwords, self.others, self.tokenizer = headwords, others, tokenizer
        self.bilingual = bilingual
        self.tokens = list(map(tokenizer.token, headwords))
        self.nodes = dict(zip(others, range(len(headwords), len(self)), strict=True))  # by their tokens
        if not bilingual:
            self.nodes.update(zip(self.tokens, range(len(headwords)), strict=True))

    @classmethod
    def of(cls, stored: Stored) -> "Words":
        vocabulary, bilingual = stored.vocabulary, stored.about.bilingual
        others = list(bag_of(stored).tokens or ()) if bilingual else vocabulary.words[stored.headword_count :]
        return cls(vocabulary.headwords, others, vocabulary.tokenizer, bilingual)

    def __len__(self) -> int:
        return len(self.headwords) + len(self.others)

    def mentioned(self, index: SenseIndex) -> NDArray:
        """[2, terms]: the node of each term and that of its lemma, or -1."""
        find, linked = self.nodes.get, self.tokenizer.linked
        own = np.array([find(term, -1) for term in index.terms], np.int64)
        bases = np.array([find(linked(lemma), -1) if lemma else -1 for lemma in index.lemmas], np.int64)
        bases = np.where(bases < 0, own, bases)
        return np.stack([bases if self.bilingual else np.where(own < 0, bases, own), bases])


def bag_of(stored: Stored) -> BagEmbedder:
    if stored.kind == "sentence" and isinstance(embedder := stored.embedder, SentenceEmbedder):
        return embedder.bag
    return stored.bag


def updated_words(
    before: Words, changes: Changes, index: SenseIndex, *, drop: bool, add: bool
) -> tuple[Words, NDArray]:
    """With the `usage` of those that the model lists. The flags say if words without an entry go and come."""
    old, headwords, tokenizer = changes.old, changes.headwords, changes.tokenizer
    moved = _moved(changes)
    known = dict(zip(before.tokens + before.others, old.vocabulary.usage.tolist(), strict=False))
    usage = known | {token: max(0, known.get(token, 0) + change) for token, change in moved.items()}
    tokens = before.tokens if headwords == before.headwords else list(map(tokenizer.token, headwords))
    if before.bilingual:
        kept = set(index.terms if drop else before.others)
        others = [word for word in before.others if word in kept]
        others = list(dict.fromkeys(others + index.terms)) if add else others
        return Words(headwords, others, tokenizer, True), np.array([usage.get(each, 0) for each in tokens])

    defined, lemmas = set(tokens), set(index.lemmas)
    others = [word for word in before.others if word not in defined]
    if drop:  # A word of no entry's text stands for its forms, if it is a tag.
        others = [word for word in others if usage[word] or (word in lemmas and not known[word])]
    nodes = defined.union(others)
    if add:
        lost = before.nodes.keys() - nodes
        forms = (term for term, lemma in zip(index.terms, index.lemmas, strict=True) if lemma in lost)
        used = (token for token in (*moved, *sorted(lost)) if usage[token])
        new = [token for token in dict.fromkeys((*used, *forms)) if token not in nodes]
        bases = {token: linked_lemma(token, tokenizer) for token in new}
        new = [
            token for token, base in bases.items() if base == token or not (base in nodes or base in bases)
        ]
        others += new
    if drop:  # The forms of a word that has come need no row any more.
        come = defined.union(others) - before.nodes.keys()
        covered = {term for term, lemma in zip(index.terms, index.lemmas, strict=True) if lemma in come}
        others = [word for word in others if word not in covered]
    # Of a form that was no word of the model, only the index knows the users.
    for token, users in _users(index, defined.union(others) - known.keys()):
        usage[token] = max(usage.get(token, 0), users)
    return Words(headwords, others, tokenizer, False), np.array(
        [usage.get(each, 0) for each in tokens + others]
    )


def _moved(changes: Changes) -> Counter[str]:
    """For each token, how many more entries use it."""
    old, fresh = changes.old, changes.edited | changes.relinked
    about = old.about

    def used(entries: Iterable[Entry], tokenizer: Tokenizer) -> Counter[str]:
        """A bilingual dictionary uses its headwords in its examples."""
        read = Tokenizer(about.language) if about.bilingual else tokenizer
        counts = Counter[str]()
        for entry in entries:
            examples = [example for sense in entry.senses for example in sense.examples]
            texts = examples if about.bilingual else texts_of(entry)
            counts.update(dict.fromkeys((token for text in texts for token in read(text)), 1))
        return counts

    rows = [*changes.gone, *(row for row in changes.origins[list(fresh)].tolist() if row >= 0)]
    moved = used(fresh.values(), changes.tokenizer)
    moved.subtract(used(map(old.entry, rows), old.vocabulary.tokenizer))
    return moved


def _users(index: SenseIndex, tokens: set[str]) -> Iterable[tuple[str, int]]:
    """How many entries have each of these tokens in a definition."""
    wanted = np.array([term in tokens for term in index.terms], bool)
    places = np.flatnonzero(wanted[index.term_ids])
    rows = np.searchsorted(index.term_offsets[index.sense_offsets], places, side="right") - 1
    pairs = set(zip(index.term_ids[places].tolist(), rows.tolist(), strict=True))
    return Counter(index.terms[term] for term, _ in pairs).items()

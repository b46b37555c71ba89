"""A dictionary as a graph, in which each headword links to the words of its entry."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from dictemb.building.defaults import COMMON, MAX_BACK_LINKS, RANK_POWER, REPEAT_POWER
from dictemb.building.matrices import normalised, sparse, strongest
from dictemb.data.corpus import FOREIGN, SPECIAL_TOKENS, Corpus
from dictemb.data.ragged import Ints, Ragged
from dictemb.progress import track
from dictemb.text.lemmas import linked_lemma
from dictemb.text.tokens import fold

MAX_SHARERS = 30  # a definition that more headwords share, such as "A surname", marks no synonyms
POINTER_WEIGHT = 4.0  # "plural of cat" says as much as a short definition
HEADWORD_WEIGHT = 3.0  # among the words of its sense
MAX_SENSE_WORDS = 100  # their pairs grow as the square


class Nodes:
    """The headwords, then the tokens that are neither a headword nor a form of another token."""

    def __init__(self, corpus: Corpus) -> None:
        tokens, size = corpus.tokens, len(corpus.tokens)
        own = np.full(size, -1)
        # Of `Polish` and `polish`, running text more often means the second.
        folded = np.array([word == fold(word, corpus.language) for word in corpus.words])
        order = np.lexsort((-np.arange(len(corpus)), folded))
        own[corpus.headword_tokens[order]] = order

        bases = np.arange(size)
        for number in track(range(len(SPECIAL_TOKENS), size), "Finding lemmas", size):
            if not tokens[number].startswith(FOREIGN):
                bases[number] = corpus.token_ids.get(linked_lemma(tokens[number], corpus.tokenizer), number)
        others = np.unique(bases[len(SPECIAL_TOKENS) :])
        others = others[own[others] < 0]
        own[others] = len(corpus) + np.arange(len(others))

        self.tokens: Ints = np.concatenate([corpus.headword_tokens, others])
        self.of_token: Ints = np.where(own >= 0, own, own[bases])  # -1 for the special tokens
        # `building` may be the noun or a form of `build`, so it is half a mention of each.
        real = np.arange(len(SPECIAL_TOKENS), size)
        self.mentions = sparse(
            0.5,
            np.tile(real, 2),
            np.concatenate([self.of_token[real], own[bases[real]]]),
            (size, len(self)),
        )

    def __len__(self) -> int:
        return len(self.tokens)


class Links:
    """A word of a definition weighs 1, a word of an example `examples`, and a headword with the same
    definition `shared`. Each link is then scaled by its word's idf.
    """

    def __init__(self, corpus: Corpus, nodes: Nodes, examples: float, shared: float) -> None:
        self._corpus, self._nodes = corpus, nodes
        self._owners = corpus.sense_owners
        self._bases = _bases(corpus)
        # For each node, the one that stands for it: `cat` for `cats`, if that entry only points there.
        self.alias = _aliases(self._owners, self._bases, len(nodes))
        self._by_sense = self._count(examples, shared)

        by_source = [self._sum(source) for source in np.unique(corpus.sense_source)]
        # For each node, the number of headwords that link to it.
        self.usage: Ints = np.bincount(sum(by_source[1:], by_source[0]).indices, minlength=len(nodes))
        self.idf = np.log1p(len(corpus) / (1 + self.usage)).astype(np.float32)
        self.importance = np.sqrt(np.minimum(1 + self.usage, COMMON)).astype(np.float32)
        # Each dictionary has an equal say, however wordy it is.
        parts = [normalised(part @ diags_array(self.idf)) for part in by_source]
        self.forward = normalised(sum(parts[1:], parts[0]))  # [nodes, nodes]

    @cached_property
    def backward(self) -> csr_array:
        """[nodes, nodes]: for each word, the headwords whose entries lean on it most."""
        return normalised(strongest((diags_array(self.importance) @ self.forward).T.tocsr(), MAX_BACK_LINKS))

    @property
    def senses(self) -> csr_array:
        """[senses, nodes]."""
        return normalised(self._by_sense @ diags_array(self.idf))

    def together(self, words: Ints) -> csr_array:
        """[words, words]: how often two words share a sense, with its headword. A long one counts less."""
        senses = np.arange(len(self._owners))
        headwords = sparse(HEADWORD_WEIGHT, senses, self.alias[self._owners], self._by_sense.shape)
        present = (self._by_sense.minimum(1) + headwords)[:, words]
        long = np.diff(present.indptr) > MAX_SENSE_WORDS
        present = vstack([present[~long], strongest(present[long], MAX_SENSE_WORDS)], format="csr")
        counts = present.T.tocsr() @ (diags_array((2 + present.sum(axis=1)) ** -0.5) @ present)
        return counts - diags_array(counts.diagonal())

    def _count(self, examples: float, shared: float) -> csr_array:
        corpus, mentions = self._corpus, self._nodes.mentions
        text = _bags(corpus.definitions, mentions.shape[0]) + examples * _bags(
            corpus.examples, mentions.shape[0]
        )
        counts = text @ mentions + shared * self._sharers()
        pointers = np.flatnonzero(self._bases >= 0)
        counts = diags_array((self._bases < 0).astype(np.float32)) @ counts
        counts = (counts + sparse(POINTER_WEIGHT, pointers, self._bases[pointers], counts.shape)).tocoo()
        rows, targets = counts.row, self.alias[counts.col]
        kept = (targets != self._owners[rows]) & (counts.data > 0)
        return sparse(counts.data[kept], rows[kept], targets[kept], counts.shape)

    def _sharers(self) -> csr_array:
        """[senses, nodes]: the headwords that have the same definition."""
        _, groups, sizes = np.unique(self._corpus.sense_hash, return_inverse=True, return_counts=True)
        senses = np.flatnonzero((sizes[groups] <= MAX_SHARERS) & (self._corpus.definitions.lengths > 0))
        members = sparse(1, groups[senses], self._owners[senses], (len(sizes), len(self._nodes)))
        return sparse(1, senses, groups[senses], (len(groups), len(sizes))) @ members

    def _sum(self, source: int) -> csr_array:
        corpus, size = self._corpus, len(self._nodes)
        senses = np.flatnonzero((corpus.sense_source == source) & (self.alias[self._owners] == self._owners))
        shares = (1.0 + corpus.sense_rank[senses]) ** -RANK_POWER
        gather = sparse(shares, self._owners[senses], senses, (size, len(self._owners)))
        return (gather @ self._by_sense).power(REPEAT_POWER)


def headword_finder(corpus: Corpus) -> Callable[[str], int]:
    """Gives the row of a word that a sense refers to, as written or else folded, or -1."""
    rows = {fold(word, corpus.language): row for row, word in enumerate(corpus.words)}
    rows.update(zip(corpus.words, range(len(corpus)), strict=True))

    def find(word: str) -> int:
        key = word if word in rows else fold(word, corpus.language)
        return rows[key] if key in rows else rows.get(corpus.tokenizer.linked(key), -1)

    return find


def _bags(texts: Ragged, width: int) -> csr_array:
    return sparse(1, texts.owners, texts.values, (len(texts), width))


def _bases(corpus: Corpus) -> Ints:
    """For each sense, the other headword that it only points at, or -1."""
    bases = np.full(len(corpus.definitions), -1)
    if pointers := corpus.bases():
        find = headword_finder(corpus)
        bases[[sense for sense, _ in pointers]] = [find(word) for _, word in pointers]
    return np.where(bases == corpus.sense_owners, -1, bases)


def _aliases(owners: Ints, bases: Ints, size: int) -> Ints:
    alias = np.arange(size)
    defined = np.bincount(owners[bases < 0], minlength=size) > 0
    # Each round follows one more pointer. Entries that point in a circle keep their own rows.
    for _ in range(3):
        senses = np.flatnonzero(~defined[owners] & (bases >= 0) & defined[bases])[::-1]
        alias[owners[senses]] = alias[bases[senses]]
        defined[owners[senses]] = True
    return alias

"""A dictionary's words with their neighbours, and the start vectors that those alone give."""

import numpy as np
from scipy.sparse import csr_array

from dictemb.building.defaults import BACK_LINKS, EXAMPLES, SHARED
from dictemb.building.links import Links, Nodes
from dictemb.building.matrices import normalised, product
from dictemb.building.spectral import spectral
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.errors import DictembError
from dictemb.vectors import Vectors, inverse_lengths

FACTORED = 40_000  # the most used words; the others start from their links


class Graph:
    """A node is a row of `nodes`. `words` are those that a model lists, and `listed` their nodes."""

    def __init__(
        self,
        corpus: Corpus,
        *,
        examples: float = EXAMPLES,
        shared: float = SHARED,
        back_links: float = BACK_LINKS,
    ) -> None:
        self.nodes = Nodes(corpus)
        self._examples, self._shared, self._back_links = examples, shared, back_links
        self.read(corpus)

    def __len__(self) -> int:
        return len(self.nodes)

    def read(self, corpus: Corpus) -> None:
        """Link another corpus with the same words and tokens."""
        self.corpus = corpus
        self.links = links = Links(corpus, self.nodes, self._examples, self._shared)
        # [nodes, nodes]: the words that each one uses, and that use it.
        self.around = normalised(links.forward + self._back_links * links.backward)
        self.linked = (links.usage > 0) | (np.diff(links.forward.indptr) > 0)
        others = np.flatnonzero(self.linked)
        others = others[:0] if corpus.bilingual else others[others >= len(corpus)]
        self.listed: Ints = np.concatenate([np.arange(len(corpus)), others])
        self.words = corpus.words + [corpus.tokens[token] for token in self.nodes.tokens[others]]

    @property
    def defined_share(self) -> float:
        """How much of the running text has an entry, as it is or by its lemma."""
        nodes, counts = self.nodes.of_token, self.corpus.counts
        return float(counts[(nodes >= 0) & (nodes < len(self.corpus))].sum() / counts.sum())

    def most_used(self, size: int) -> Ints:
        linked = np.flatnonzero(self.linked)
        if not len(linked):
            raise DictembError(
                "No entry uses a word besides its own headword, so there is nothing to link. "
                "Check how the file is read with `dictemb inspect FILE`."
            )
        return linked[np.argsort(-self.links.usage[linked], kind="stable")[:size]]

    def spectral_start(self, width: int, seed: int = 0, size: int = FACTORED) -> Vectors:
        """[nodes, width], which is zero but for the `size` most used."""
        words, start = self.most_used(size), np.zeros((len(self), width), np.float32)
        start[words] = spectral(self.links.together(words), width, seed)
        return start

    def smoothed(self, start: Vectors) -> Vectors:
        """Each node's start, in place, mixed half and half with its neighbours'. Several such steps
        would collapse the space.
        """
        start = self.centred(start)
        start += self.centred(product(self.around, start))
        return _made_unit(start)

    def centred(self, vectors: Vectors) -> Vectors:
        """Unit rows around the origin, in place. A row of zeros, or a word without links, is zero."""
        known = (self.linked & vectors.any(axis=1))[:, None]
        np.multiply(_made_unit(vectors), known, out=vectors)
        mean = vectors.sum(axis=0, dtype=np.float64) / max(1, known.sum())
        return _made_unit(np.subtract(vectors, mean.astype(np.float32), out=vectors, where=known))

    def follow(self, matrix: csr_array) -> csr_array:
        """`matrix`, which has a row for each of `words`, with an alias given the row of its base."""
        headwords = len(self.corpus)
        return matrix[np.concatenate([self.links.alias[:headwords], np.arange(headwords, len(self.words))])]

    def neighbours(self) -> csr_array:
        """[words, words]: `around`, for the listed words."""
        return self.around[self.links.alias[self.listed]][:, self.listed]


def _made_unit(vectors: Vectors) -> Vectors:
    return np.multiply(vectors, inverse_lengths(vectors)[:, None], out=vectors)

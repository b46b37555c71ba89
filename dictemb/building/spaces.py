"""From a table of start vectors to the final vectors of words, senses and new text, in closed form."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import diags_array

from dictemb.building import axes
from dictemb.building.defaults import SENSE_HEADWORD, Blend
from dictemb.building.graph import FACTORED, Graph
from dictemb.building.matrices import blocks, product, sparse
from dictemb.building.sentences import Sentences
from dictemb.building.teaching.blending import Taught
from dictemb.building.teaching.teacher import Teacher
from dictemb.data.corpus import FOREIGN, Corpus
from dictemb.data.ragged import Ints
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.vectors import Vectors, unit

BAG_WEIGHT = 0.5  # of a text's words, beside its sentence vector


class LinkSpace:
    """A word is its row of `table`, mixed with its neighbours' rows. Training changes only that table."""

    headword_rows: Ints | None = None
    _taught: Taught | None = None

    def __init__(self, graph: Graph, start: Vectors, mix: float) -> None:
        self.graph, self.mix = graph, mix
        self.table = graph.smoothed(start)  # [nodes, width], of unit rows

    @property
    def words(self) -> list[str]:
        return self.graph.words

    def read(self, corpus: Corpus) -> None:
        self.graph.read(corpus)
        if self._taught:
            self._taught.read()

    def learn_from(self, teacher: Teacher, share: float) -> None:
        self._taught = Taught(self.graph, teacher, share, self._mixed)

    def vectors(self, rows: Ints | slice = slice(None)) -> Vectors:
        return self.node_vectors(self.graph.listed[rows])

    def node_vectors(self, nodes: Ints) -> Vectors:
        vectors = np.empty((len(nodes), self.table.shape[1]), np.float32)
        for block in blocks(len(nodes)):
            bases = self.graph.links.alias[nodes[block]]
            vectors[block] = self._taught(bases, self._mixed(bases)) if self._taught else self._mixed(bases)
        return vectors

    def embed(self, texts: Sequence[str]) -> Vectors:
        graph, ids = self.graph, self.graph.corpus.token_ids
        words = [(row, token) for row, text in enumerate(texts) for token in graph.corpus.tokenizer(text)]
        rows, tokens = (
            np.array([(row, ids[token]) for row, token in words if token in ids], int).reshape(-1, 2).T
        )
        bags = sparse(1, rows, graph.nodes.of_token[tokens], (len(texts), len(graph)))
        bags = bags @ diags_array(graph.links.idf)
        used = np.unique(bags.indices)
        return unit(bags[:, used] @ self.node_vectors(used))

    def embedder(self) -> Embedder:
        return self._bag()

    def sense_vectors(self, vectors: Vectors) -> Vectors:
        """[senses, width] in half precision, given the finished vectors of `words`."""
        graph = self.graph
        table = np.empty_like(self.table)
        table[graph.listed] = vectors
        unlisted = np.setdiff1d(np.arange(len(table)), graph.listed)
        table[unlisted] = self.node_vectors(unlisted)
        links, owners = graph.links.senses, graph.corpus.sense_owners
        senses = np.empty((len(owners), table.shape[1]), np.float16)
        for block in blocks(len(senses)):
            senses[block] = self._senses(block, unit(product(links[block], table)), vectors[owners[block]])
        return senses  # type: ignore[return-value]  # the store takes half precision

    def _mixed(self, nodes: Ints) -> Vectors:
        around = unit(product(self.graph.around[nodes], self.table))
        return unit((1 - self.mix) * self.table[nodes] + self.mix * around)

    def _senses(self, block: slice, bags: Vectors, headwords: Vectors) -> Vectors:
        return bags + SENSE_HEADWORD * headwords

    def _bag(self) -> BagEmbedder:
        corpus = self.graph.corpus
        if not corpus.bilingual:
            return BagEmbedder()
        tokens = np.flatnonzero(corpus.counts)
        tokens = tokens[np.array([not corpus.tokens[token].startswith(FOREIGN) for token in tokens], bool)]
        nodes = self.graph.nodes.of_token[tokens]
        words = [corpus.tokens[token] for token in tokens]
        return BagEmbedder(words, self.node_vectors(nodes), self.graph.links.idf[nodes])


class SentenceSpace(LinkSpace):
    """Starts from the mean sentence vector of each word's senses, and adds some of that back at the end."""

    guesser: Guesser | None = None

    def __init__(self, graph: Graph, sentences: Sentences, blend: Blend) -> None:
        self.sentences, self._direct = sentences, blend.direct
        self._centre = sentences.senses.mean(0, dtype=np.float32)
        corpus = graph.corpus
        # A word without an entry is read on its own.
        words = [corpus.tokens[token] for token in graph.nodes.tokens[len(corpus) :]]
        readable = np.flatnonzero([not word.startswith(FOREIGN) for word in words])
        self._read = np.zeros((len(graph), len(self._centre)), np.float32)
        if len(readable):
            usage = graph.links.usage[len(corpus) + readable]
            alone = sentences.words([words[at] for at in readable], usage).astype(np.float32)
            self._read[len(corpus) + readable] = unit(alone - alone.mean(0))
        self._read[: len(corpus)] = unit(sentences.headwords(self._centre))
        super().__init__(graph, self._read.copy(), blend.mix)
        if blend.spectral:
            self._add_spectral(blend.spectral)
        self._axes = None
        if blend.whitening:
            self._axes = axes.whitening(self.table[graph.most_used(FACTORED)], blend.whitening)

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self.sentences.read(corpus)
        self._read[: len(corpus)] = unit(self.sentences.headwords(self._centre))

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(self.sentences.encode(texts, query=True) - self._centre) + BAG_WEIGHT * super().embed(
            texts
        )

    def embedder(self) -> Embedder:
        model, abridges = self.sentences.model, self.sentences.abridges
        return SentenceEmbedder(model, self._centre, self._bag(), BAG_WEIGHT, self.guesser, abridges=abridges)

    def _mixed(self, nodes: Ints) -> Vectors:
        vectors = super()._mixed(nodes) + self._direct * self._read[nodes]
        return unit(vectors if self._axes is None else vectors @ self._axes)

    def _add_spectral(self, weight: float) -> None:
        graph, common = self.graph, self.graph.most_used(FACTORED)
        other = graph.smoothed(graph.spectral_start(self.table.shape[1]))
        turn = weight * axes.rotation(other[common], self.table[common], graph.links.importance[common])
        for block in blocks(len(other)):
            self.table[block] = unit(self.table[block] + other[block] @ turn)

    def _senses(self, block: slice, bags: Vectors, headwords: Vectors) -> Vectors:
        return unit(self.sentences.senses[block] - self._centre) + BAG_WEIGHT * bags

"""The graph model: one table of word vectors, in which an entry's links must pick out its headword."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from scipy.sparse import csr_array, diags_array
from torch import Tensor, nn
from torch.nn import functional as F

from dictemb.building.links import Links, Nodes, normalised, sparse
from dictemb.building.spectral import product, spectral
from dictemb.data.corpus import FOREIGN, Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.geometry import Vectors, unit
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.models.base import Encoder, Head
from dictemb.models.batches import Batch
from dictemb.models.kernels.sparse_rows import rows_of

Share = Annotated[float, Field(ge=0, le=1)]

BLOCK = 1 << 15
FACTORED = 40_000  # the most used words; the others start from their links
DROPOUT = 0.5  # of a headword's links
SENSE_HEADWORD = 0.3  # how much of its headword a sense's vector holds


class GraphEncoder(Encoder):
    """`h` is the weighted mean of a headword's links. Only the `vocabulary` most used words are fitted."""

    needs_fitting = False

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        *,
        seed: int = 0,
        width: PositiveInt = 300,
        vocabulary: PositiveInt = 100_000,
        examples: NonNegativeFloat = 0.2,
        shared: NonNegativeFloat = 1.0,
        back_links: NonNegativeFloat = 1.0,
        mix: Share = 0.75,
    ) -> None:
        super().__init__(corpus, start)
        if start is not None:
            raise DictembError("The graph encoder makes its own start vectors. Set model.pretrained=false.")
        self.nodes, self._examples, self._shared = Nodes(corpus), examples, shared
        self._back_links, self._mix = back_links, mix
        self._link(corpus)
        linked = np.flatnonzero(self._linked)
        if not len(linked):
            raise DictembError(
                "No entry uses a word besides its own headword, so there is nothing to link. "
                "Check how the file is read with `dictemb inspect FILE`."
            )
        self._core = linked[np.argsort(-self.links.usage[linked], kind="stable")[:vocabulary]]
        self._place = np.full(len(self.nodes), -1)
        self._place[self._core] = np.arange(len(self._core))
        self._fitted_links = self.links.forward[:, self._core]

        first = self._centred(self.begin(width, seed))
        # One such step helps, and several collapse the space.
        self._fixed = F.normalize(first.add_(self._centred(product(self._around, first))), out=first)
        self.table = nn.Parameter(self._fixed[self._core])
        self.width = self.table.shape[1]

    def begin(self, width: int, seed: int) -> Tensor:
        """[nodes, width] to start from."""
        words, first = self._core[:FACTORED], torch.zeros(len(self.nodes), width)
        first[words] = spectral(self.links.together(words), width, seed)
        return first

    def forward(self, batch: Batch) -> Tensor:
        links = self._fitted_links[batch.rows]
        if self.training:
            links.data *= torch.rand(links.nnz).numpy() >= DROPOUT
            links.eliminate_zeros()
        places, columns = np.unique(links.indices, return_inverse=True)
        links = csr_array((links.data, columns, links.indptr), shape=(len(batch.rows), len(places)))
        return product(links, rows_of(self.table, places))

    def own(self, nodes: Ints) -> Tensor:
        """[nodes, width]: the table's rows, before mixing."""
        places = self._place[nodes]
        fitted = np.flatnonzero(places >= 0)
        rows = self._fixed[nodes].to(self.table.device)
        rows[fitted] = rows_of(self.table, places[fitted])
        return rows

    def plan(self, rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
        """Common words are drawn more often, and no batch holds a word twice."""
        usable = rows[(self._place[rows] >= 0) & (np.diff(self._fitted_links.indptr)[rows] > 0)]
        usable = usable if len(usable) > 1 else rows
        size, weights = min(size, len(usable)), self.links.importance[usable]
        draws = (rng.exponential(size=len(usable)) / weights for _ in range(-(-len(usable) // size)))
        return [usable[np.argpartition(draw, size - 1)[:size]] for draw in draws]

    def vectors(self, rows: Ints) -> Vectors:
        return self.node_vectors(self._listed[rows])

    def node_vectors(self, nodes: Ints) -> Vectors:
        vectors = np.empty((len(nodes), self.width), np.float32)
        for at in range(0, len(nodes), BLOCK):
            vectors[at : at + BLOCK] = self.mixed(self.links.alias[nodes[at : at + BLOCK]])
        return vectors

    def mixed(self, nodes: Ints) -> Vectors:
        """Each word's own row, mixed with the mean of the words that it uses and that use it."""
        around = self._around[nodes]
        used = np.unique(around.indices)
        mean = F.normalize(product(around[:, used], F.normalize(self.own(used))))
        return F.normalize(F.normalize(self.own(nodes)).lerp(mean, self._mix)).cpu().numpy()

    def follow(self, matrix: csr_array) -> csr_array:
        """`matrix`, which has a row for each of `words`, with an alias given the row of its base."""
        return matrix[
            np.concatenate(
                [self.links.alias[: len(self.corpus)], np.arange(len(self.corpus), len(self.words))]
            )
        ]

    def neighbours(self) -> csr_array:
        """[words, words]: the weights with which `mixed` averages."""
        return self._around[self.links.alias[self._listed]][:, self._listed]

    def embed(self, texts: Sequence[str]) -> Vectors:
        ids = self.corpus.token_ids
        words = [(row, token) for row, text in enumerate(texts) for token in self.corpus.tokenizer(text)]
        rows, tokens = (
            np.array([(row, ids[token]) for row, token in words if token in ids], int).reshape(-1, 2).T
        )
        bags = sparse(1, rows, self.nodes.of_token[tokens], (len(texts), len(self.nodes)))
        return self._means(bags @ diags_array(self.links.idf))

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self._link(corpus)

    def embedder(self) -> Embedder:
        return self.bag()

    def bag(self) -> BagEmbedder:
        if not self.corpus.bilingual:
            return BagEmbedder()
        tokens = np.flatnonzero(self.corpus.counts)
        tokens = tokens[[not self.corpus.tokens[token].startswith(FOREIGN) for token in tokens]]
        nodes = self.nodes.of_token[tokens]
        return BagEmbedder(
            [self.corpus.tokens[t] for t in tokens], self.node_vectors(nodes), self.links.idf[nodes]
        )

    def sense_vectors(self, vectors: Vectors) -> Vectors:
        table = np.empty((len(self.nodes), self.width), np.float32)
        table[self._listed] = vectors
        unlisted = np.setdiff1d(np.arange(len(table)), self._listed)
        table[unlisted] = self.node_vectors(unlisted)
        links, owners = self.links.senses, self.corpus.sense_owners
        senses = np.empty((len(owners), self.width), np.float16)
        for at in range(0, len(senses), BLOCK):
            block = slice(at, at + BLOCK)
            bags = unit(product(links[block], torch.from_numpy(table)).numpy())
            senses[block] = self.sense_block(block, bags, vectors[owners[block]])
        return senses  # type: ignore[return-value]  # the store takes half precision

    def sense_block(self, block: slice, bags: Vectors, headwords: Vectors) -> Vectors:
        return bags + SENSE_HEADWORD * headwords

    def _link(self, corpus: Corpus) -> None:
        self.links = links = Links(corpus, self.nodes, self._examples, self._shared)
        self._around = normalised(links.forward + self._back_links * links.backward)
        self._linked = (links.usage > 0) | (np.diff(links.forward.indptr) > 0)
        others = np.flatnonzero(self._linked)
        others = others[:0] if corpus.bilingual else others[others >= len(corpus)]
        self._listed = np.concatenate([np.arange(len(corpus)), others])
        self.words = corpus.words + [corpus.tokens[token] for token in self.nodes.tokens[others]]

    def _centred(self, vectors: Tensor) -> Tensor:
        """Unit rows around the origin, in place. A row of zeros, or a word without links, is zero."""
        known = torch.from_numpy(self._linked)[:, None] & vectors.any(1, keepdim=True)
        F.normalize(vectors, out=vectors).mul_(known)
        vectors.sub_(vectors.sum(0) / known.sum().clamp(min=1)).mul_(known)
        return F.normalize(vectors, out=vectors)

    def _means(self, bags: csr_array) -> Vectors:
        used = np.unique(bags.indices)
        return unit(bags[:, used] @ self.node_vectors(used))


class ContrastHead(Head):
    """`h` must pick its own headword's row from the batch, by cosine over a temperature."""

    def __init__(self, corpus: Corpus, encoder: Encoder, *, temperature: PositiveFloat = 0.25) -> None:
        super().__init__(corpus, encoder)
        if not isinstance(encoder, GraphEncoder):
            raise DictembError("The contrast head needs a table of words. Use model=graph or transformer.")
        self.look_up, self.temperature = encoder.own, temperature

    def forward(self, h: Tensor, batch: Batch) -> Tensor:
        # A headword that lost all its links has h = 0, whose direction has no gradient.
        present = h.detach().any(1, keepdim=True)
        logits = F.normalize(h * present) / self.temperature @ F.normalize(self.look_up(batch.rows)).T
        losses = F.cross_entropy(logits, torch.arange(len(h), device=h.device), reduction="none")
        return (losses * batch.weights).mean()

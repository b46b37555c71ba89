"""The graph model: one table of word vectors, in which an entry's links must pick out its headword."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from dictemb.building import defaults
from dictemb.building.graph import FACTORED, Graph
from dictemb.building.spaces import LinkSpace
from dictemb.building.teaching.lessons import chosen_teacher
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.base import Embedder
from dictemb.models.base import Encoder, Head
from dictemb.models.batches import Batch
from dictemb.models.kernels.sparse_rows import rows_of
from dictemb.vectors import Vectors

Share = Annotated[float, Field(ge=0, le=1)]
Auto = Literal["auto"]
AUTO = "auto"  # as `build` chooses for this dictionary

DROPOUT = 0.5  # of a headword's links


class GraphEncoder(Encoder):
    """`h` is the weighted mean of a headword's links. Only the `vocabulary` most used words are fitted.

    The start and the final vectors are those of a closed-form space, as `dictemb.build` makes them.
    """

    needs_fitting = False

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        *,
        seed: int = 0,
        width: PositiveInt = defaults.GRAPH_WIDTH,
        vocabulary: PositiveInt = 100_000,
        examples: NonNegativeFloat = defaults.EXAMPLES,
        shared: NonNegativeFloat = defaults.SHARED,
        back_links: NonNegativeFloat = defaults.BACK_LINKS,
        mix: Share = defaults.GRAPH_MIX,
        teacher: str | None = None,
        teacher_share: Share | Auto | None = None,
    ) -> None:
        super().__init__(corpus, start)
        if start is not None:
            raise DictembError("The graph encoder makes its own start vectors. Set model.pretrained=false.")
        self.graph = Graph(corpus, examples=examples, shared=shared, back_links=back_links)
        self._core = self.graph.most_used(vocabulary)
        self._place = np.full(len(self.graph), -1)
        self._place[self._core] = np.arange(len(self._core))
        self._fitted_links = self.graph.links.forward[:, self._core]
        share = None if isinstance(teacher_share, str) else teacher_share
        teaching = chosen_teacher(corpus, Path(teacher) if teacher else None, share, teacher_share == AUTO)
        self._space = self.begin(width, seed, mix)
        if teaching:
            self._space.learn_from(*teaching)
        self.table = nn.Parameter(torch.from_numpy(self._space.table[self._core]))
        self.words, self.width = self.graph.words, self.table.shape[1]

    def begin(self, width: int, seed: int, mix: float) -> LinkSpace:
        start = self.graph.spectral_start(width, seed, min(FACTORED, len(self._core)))
        return LinkSpace(self.graph, start, mix)

    def forward(self, batch: Batch) -> Tensor:
        links = self._fitted_links[batch.rows]
        if self.training:
            links.data *= torch.rand(links.nnz).numpy() >= DROPOUT
            links.eliminate_zeros()
        places, columns = np.unique(links.indices, return_inverse=True)
        rows = rows_of(self.table, places)
        indices, offsets = (torch.as_tensor(a, device=rows.device).long() for a in (columns, links.indptr))
        weights = torch.as_tensor(links.data, dtype=rows.dtype, device=rows.device)
        return F.embedding_bag(indices, rows, offsets[:-1], mode="sum", per_sample_weights=weights)

    def own(self, nodes: Ints) -> Tensor:
        """[nodes, width]: the table's rows, before mixing."""
        places = self._place[nodes]
        fitted = np.flatnonzero(places >= 0)
        rows = torch.from_numpy(self._space.table[nodes]).to(self.table.device)
        rows[fitted] = rows_of(self.table, places[fitted])
        return rows

    def plan(self, rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
        """Common words are drawn more often, and no batch holds a word twice."""
        usable = rows[(self._place[rows] >= 0) & (np.diff(self._fitted_links.indptr)[rows] > 0)]
        usable = usable if len(usable) > 1 else rows
        size, weights = min(size, len(usable)), self.graph.links.importance[usable]
        draws = (rng.exponential(size=len(usable)) / weights for _ in range(-(-len(usable) // size)))
        return [usable[np.argpartition(draw, size - 1)[:size]] for draw in draws]

    def space(self) -> LinkSpace:
        """With the rows that were fitted so far."""
        self._space.table[self._core] = F.normalize(self.table.detach()).cpu().numpy()
        return self._space

    def vectors(self, rows: Ints) -> Vectors:
        return self.space().vectors(rows)

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self.space().embed(texts)

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self._space.read(corpus)
        self.words = self.graph.words

    def embedder(self) -> Embedder:
        return self.space().embedder()

    def sense_vectors(self, vectors: Vectors) -> Vectors:
        return self.space().sense_vectors(vectors)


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

"""A step that pulls listed synonyms and hypernyms together and pushes antonyms apart."""

import logging

import numpy as np
from scipy.sparse import csr_array, diags_array

from dictemb.building.defaults import RelationWeights
from dictemb.building.graph import Graph
from dictemb.building.links import headword_finder
from dictemb.building.matrices import blocks, normalised, product, sparse
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.progress import track
from dictemb.vectors import Vectors, inverse_lengths

log = logging.getLogger(__name__)

# Added to the weight of a word's relations, so that one relation of a rare sense moves it little.
DOUBT, ANTONYM_DOUBT = 2.0, 0.5


class RelationShift:
    """Adds `synonyms` times the mean of a word's synonyms and `hypernyms` times that of its broader and
    narrower words, and takes `antonyms` times that of its antonyms.

    Few words list an antonym. So in a model with links, a word also gains `spread` times what sets its
    neighbours apart from their antonyms: `scorching` moves away from `cold` because `hot` does.
    """

    def __init__(
        self,
        corpus: Corpus,
        size: int,
        weights: RelationWeights,
        *,
        graph: Graph | None = None,
        headword_rows: Ints | None = None,
    ) -> None:
        alike, opposite, broader = listed_relations(corpus, size, headword_rows)
        if not alike.nnz + opposite.nnz + broader.nnz:
            log.warning("The dictionary lists no related words, so relations=true changes nothing.")
        opposite = normalised(opposite, ANTONYM_DOUBT)
        self._change = weights.synonyms * normalised(alike, DOUBT) - weights.antonyms * opposite
        self._change += weights.hypernyms * normalised(broader, DOUBT)
        if graph is not None:
            contrast = diags_array(opposite.sum(axis=1)) - opposite
            # `cats` has the vector of `cat`, and must move with it.
            self._change = graph.follow(self._change) + weights.spread * graph.neighbours() @ contrast

    def __call__(self, vectors: Vectors) -> Vectors:
        """Each vector keeps its length."""
        inverses = inverse_lengths(vectors)
        change, changed = self._change @ diags_array(inverses), np.empty_like(vectors)
        for rows in blocks(len(vectors)):
            moved = vectors[rows] * inverses[rows, None] + product(change[rows], vectors)
            changed[rows] = moved * (inverse_lengths(moved) * np.linalg.norm(vectors[rows], axis=1))[:, None]
        return changed


def listed_relations(
    corpus: Corpus, size: int, headword_rows: Ints | None
) -> tuple[csr_array, csr_array, csr_array]:
    """Synonyms, antonyms and hypernyms as symmetric [words, words] matrices. Later senses weigh less."""
    find = headword_finder(corpus)
    listed = np.arange(len(corpus)) if headword_rows is None else headword_rows
    # The extra place is where -1, an unknown word, lands.
    row_of = np.full(len(corpus) + 1, -1)
    row_of[listed] = np.arange(len(listed))
    senses = (sense for entry in track(corpus.entries(), "Relations", len(corpus)) for sense in entry.senses)
    found = [
        (number, find(word), kind)
        for number, sense in enumerate(senses)
        for kind, words in enumerate((sense.synonyms, sense.antonyms, sense.hypernyms))
        for word in words
    ]
    numbers, others, kinds = np.array(found, np.int64).reshape(-1, 3).T
    ones, others = row_of[corpus.sense_owners[numbers]], row_of[others]

    def matrix(kind: int, power: float) -> csr_array:
        kept = (kinds == kind) & (ones >= 0) & (others >= 0) & (ones != others)
        half = sparse(
            (1.0 + corpus.sense_rank[numbers[kept]]) ** -power / 2, ones[kept], others[kept], (size, size)
        )
        return half + half.T

    return matrix(0, 1.0), matrix(1, 0.5), matrix(2, 1.0)

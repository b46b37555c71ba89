"""What an encoder, a head and a finishing step must provide.

Each is named by `_target_` in a model's config. Its other keys are passed as keyword arguments.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from torch import Tensor, nn

from dictemb.data.corpus import UNK, Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.models.batches import Batch, shuffled
from dictemb.vectors import Vectors, unit


class Encoder(nn.Module):
    """Built as `Encoder(corpus, start, **options)`. `start` is None if the model has no start vectors."""

    width: int
    # The words that get a vector. The first are headwords, and a row of `words` is a row of the corpus
    # unless `headword_rows` lists the only headwords that have one.
    words: list[str]
    headword_rows: Ints | None = None
    twins: Ints | None = None  # per headword; equal numbers promise equal `h`
    needs_fitting = True  # false if its start is worth having with no head

    def __init__(self, corpus: Corpus, start: WordVectors | None) -> None:
        super().__init__()
        self.corpus = corpus

    def forward(self, batch: Batch) -> Tensor:
        """h: [batch, width]."""
        raise NotImplementedError

    def vectors(self, rows: Ints) -> Vectors:
        """The exported vectors of these rows of `words`. Called in eval mode, without gradients."""
        raise NotImplementedError

    def embed(self, texts: Sequence[str]) -> Vectors:
        """[texts, width]: vectors for unseen definitions. By default, the mean of their words' vectors."""
        corpus, vectors = self.corpus, np.zeros((len(texts), self.width), np.float32)
        # In a bilingual dictionary, a gloss that is spelled like a headword is another language's word.
        row_of = {} if corpus.bilingual else {word: row for row, word in enumerate(self.words)}
        for vector, text in zip(vectors, texts, strict=True):
            if words := [token for token in corpus.tokenizer(text) if token in row_of]:
                uses = corpus.entry_counts[[corpus.token_ids.get(word, UNK) for word in words]]
                own = unit(self.vectors(np.array([row_of[word] for word in words])))
                vector[:] = np.average(own, 0, np.log1p(len(corpus) / (1 + uses)))
        return vectors

    def read(self, corpus: Corpus) -> None:
        """After fitting, take the corpus with its held-out text put back. Words and tokens are the same."""
        self.corpus = corpus

    def plan(self, rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
        """One epoch's batches of headwords. Every epoch must have as many."""
        return shuffled(rows, size, rng)

    def embedder(self) -> Embedder:
        """What the saved model uses to embed new text."""
        return BagEmbedder()

    def sense_vectors(self, vectors: Vectors) -> Vectors | None:
        """A vector per sense of the corpus, given the finished word vectors, if they are to be stored."""
        return None


class Head(nn.Module):
    """A training objective, built as `Head(corpus, encoder, **options)`.

    It makes its targets from `corpus`, usually from `corpus.entries()`, and keeps no reference to
    `encoder` as an attribute.
    """

    # False if the dictionary gives it nothing to predict. It is then left out, with a notice.
    has_targets = True

    def __init__(self, corpus: Corpus, encoder: Encoder) -> None:
        super().__init__()

    def forward(self, h: Tensor, batch: Batch) -> Tensor:
        """The loss, a scalar, from h: [batch, width]."""
        raise NotImplementedError


class Finish(Protocol):
    """A closed-form change to the vectors of all words, built as `Finish(corpus, encoder, **options)`.

    It is built again from the whole corpus once held-out text is back.
    """

    def __call__(self, vectors: Vectors) -> Vectors: ...

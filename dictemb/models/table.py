"""A baseline's vectors, standing where an encoder would. There is nothing to fit."""

from collections.abc import Sequence

import numpy as np

from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.models.base import Encoder
from dictemb.vectors import Vectors


class LookupEncoder(Encoder):
    def __init__(self, corpus: Corpus, start: WordVectors | None) -> None:
        super().__init__(corpus, start)
        if start is None:
            raise DictembError("A model without an encoder needs start vectors. Set model.pretrained=true.")
        self._start, self._row_of = start, start.rows_of(corpus)
        self._idf = np.log(1 + len(corpus) / (1 + corpus.entry_counts)).astype(np.float32)
        self.width = start.vectors.shape[1]
        self.headword_rows = np.flatnonzero(self._row_of[corpus.headword_tokens] >= 0)
        if not len(self.headword_rows):
            raise DictembError("No headword has a start vector. Use vectors of the dictionary's language.")
        self.words = [corpus.words[row] for row in self.headword_rows]
        rows = self._row_of[corpus.headword_tokens[self.headword_rows]]
        others = [] if corpus.bilingual else np.setdiff1d(np.arange(len(start.words)), rows).tolist()
        taken = set(self.words)
        others = [row for row in others if start.words[row] not in taken]
        self.words += [start.words[row] for row in others]
        self._rows = np.concatenate([rows, np.array(others, np.int64)])

    def vectors(self, rows: Ints) -> Vectors:
        return self._start.vectors[self._rows[rows]]

    def embed(self, texts: Sequence[str]) -> Vectors:
        ids, vectors = self.corpus.token_ids, np.zeros((len(texts), self.width), np.float32)
        for row, text in enumerate(texts):
            tokens = np.array([ids[token] for token in self.corpus.tokenizer(text) if token in ids], np.int64)
            tokens = tokens[self._row_of[tokens] >= 0]
            vectors[row] = self._idf[tokens] @ self._start.vectors[self._row_of[tokens]]
        return vectors

    def embedder(self) -> Embedder:
        if not self.corpus.bilingual:
            return BagEmbedder()
        used = self.corpus.definitions.counts(len(self.corpus.tokens)) > 0
        tokens = np.flatnonzero(used & (self._row_of >= 0))
        return BagEmbedder(
            tokens=[self.corpus.tokens[token] for token in tokens],
            table=self._start.vectors[self._row_of[tokens]],
            weights=self._idf[tokens],
        )

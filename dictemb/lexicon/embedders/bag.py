"""A definition as the weighted mean of its words' vectors."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.compact import VectorRows
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer
from dictemb.vectors import Vector, Vectors, inverse_lengths

MIN_COMPOSED_LETTERS = 5
MAX_COMPOSED = 8  # per text, as composing is slow


class BagEmbedder:
    """Averages unit-length rows. A text with no known word gets zeros.

    With no arguments the rows are the vocabulary's own, weighted by their idf. `weights` alone replaces
    the idf. `tokens` and `table` give it a vocabulary of its own, as glosses in another language need.
    """

    kind = "bag"

    def __init__(
        self, tokens: Sequence[str] | None = None, table: Vectors | None = None, weights: Vector | None = None
    ) -> None:
        if (tokens is None) != (table is None):
            raise ValueError("tokens and table go together")
        self.tokens, self.table, self.weights = tokens, table, weights
        self._index = {token: row for row, token in enumerate(tokens or ())}

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None], vocabulary: Vocabulary) -> Vectors:
        table = self.table_for(vocabulary)
        vectors = np.zeros((len(texts), table.shape[1]), np.float32)
        for vector, text, headword in zip(vectors, texts, headwords, strict=True):
            tokens = vocabulary.tokenizer(text)
            if headword and not vocabulary.about.bilingual:
                # A word says nothing about itself, unless it is all that there is.
                own = vocabulary.tokenizer.token(headword)
                tokens = [token for token in tokens if token != own] or tokens
            found = [self.rows(token, vocabulary) for token in tokens]
            rows = np.array([row for rows in found for row in rows], np.int64)
            weights, parts = self.weights_for(rows, vocabulary), table[rows]
            unknown = [token for token, rows in zip(tokens, found, strict=True) if not rows]
            if composed := self._composed(unknown, vocabulary):
                # A guess counts as much as the text's average word, though it is a rare one.
                weights = np.append(weights, [weights.mean() if len(rows) else 1] * len(composed))
                parts = np.vstack([parts, *composed])
            if (total := weights.sum()) > 0:
                vector[:] = (weights * inverse_lengths(parts) / total) @ parts
        return vectors

    def _composed(self, tokens: list[str], vocabulary: Vocabulary) -> list[Vector]:
        if self.tokens is not None or vocabulary.about.bilingual:
            return []
        words = [token for token in tokens if len(token) >= MIN_COMPOSED_LETTERS][:MAX_COMPOSED]
        return [made[0] for word in words if (made := vocabulary.composer.compose(word))]

    def table_for(self, vocabulary: Vocabulary) -> VectorRows:
        return vocabulary.vectors if self.table is None else self.table

    def rows(self, token: str, vocabulary: Vocabulary, base: str | None = None) -> list[int]:
        """The row of a token or else of its lemma, `base`; failing both, the rows of a phrase's words."""
        if self.tokens is None and vocabulary.about.bilingual:
            return []  # A gloss that is spelled like a headword is another language's word.
        language = vocabulary.about.text_language
        find = vocabulary.row if self.tokens is None else self._index.get
        if (row := find(token)) is not None:
            return [row]
        base = base or lemma(token, language)
        if (row := find(base)) is not None or (row := find(vocabulary.tokenizer.linked(base))) is not None:
            return [row]
        parts = [] if token.isalnum() else Tokenizer(language)(token)
        return [row for part in parts for row in self.rows(part, vocabulary)] if len(parts) > 1 else []

    def weights_for(self, rows: NDArray[np.int64], vocabulary: Vocabulary) -> Vector:
        if self.tokens is not None:
            return np.ones(len(rows), np.float32) if self.weights is None else self.weights[rows]
        # The added one keeps the weights of a tiny dictionary above zero.
        weights = np.log1p(len(vocabulary.headwords) / (1 + vocabulary.usage[rows])).astype(np.float32)
        if self.weights is not None:
            trained = rows < len(self.weights)
            weights[trained] = self.weights[rows[trained]]
        return weights

    def settings(self) -> dict[str, Any]:
        return {} if self.tokens is None else {"tokens": list(self.tokens)}

    def tensors(self) -> dict[str, NDArray]:
        arrays = {"table": self.table, "weights": self.weights}
        return {name: np.asarray(array, np.float32) for name, array in arrays.items() if array is not None}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, NDArray]) -> Self:
        return cls(settings.get("tokens"), tensors.get("table"), tensors.get("weights"))

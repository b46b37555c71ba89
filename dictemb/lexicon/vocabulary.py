"""A model's words, and the row of each."""

from functools import cached_property

from numpy.typing import NDArray

from dictemb.lexicon.about import About
from dictemb.lexicon.compact import VectorRows
from dictemb.text.compose import Composer
from dictemb.text.tokens import Tokenizer, fold


class Vocabulary:
    """The headwords, then the words that entries only use. Each table is built on first use.

    `vectors` is [words, width], and is to be indexed by rows: all of a compact model is large once widened.
    `usage` is, for each word, the number of entries that use it.
    """

    def __init__(
        self, about: About, words: list[str], headword_count: int, vectors: VectorRows, usage: NDArray
    ) -> None:
        self.about, self.words, self.vectors, self.usage = about, words, vectors, usage
        self.headwords = words[:headword_count]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's row, by its exact spelling."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def row(self, word: str) -> int | None:
        """As written, or else in any letter case."""
        if (row := self.index.get(word)) is not None:
            return row
        key = fold(word, self.about.language)
        return self.index[key] if key in self.index else next(iter(self.folded.get(key, ())), None)

    @cached_property
    def keys(self) -> list[str]:
        """The folded words."""
        return [fold(word, self.about.language) for word in self.words]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.about.tokenizer(self.headwords)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.words, self.vectors, self.about.language)

    @cached_property
    def folded(self) -> dict[str, list[int]]:
        """The rows of the words that folding changes."""
        rows: dict[str, list[int]] = {}
        for row, (key, word) in enumerate(zip(self.keys, self.words, strict=True)):
            if key != word:
                rows.setdefault(key, []).append(row)
        return rows

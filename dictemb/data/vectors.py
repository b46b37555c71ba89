"""Words with a vector each: what a baseline gives and what a model starts from."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dictemb.data.corpus import SPECIAL_TOKENS, Corpus
from dictemb.data.ragged import Ints
from dictemb.text.tokens import fold
from dictemb.vectors import Vectors


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    vectors: Vectors

    def rows_of(self, corpus: Corpus) -> Ints:
        """For each of the corpus's tokens, its row here or -1. The exact spelling wins over another case."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if (key := fold(word, corpus.definition_language)) == word:
                rows[key] = row
            else:
                rows[word] = row
                rows.setdefault(key, row)
        found = np.array([rows.get(token, rows.get(token.replace(" ", "_"), -1)) for token in corpus.tokens])
        found[: len(SPECIAL_TOKENS)] = -1
        return found

    def save(self, folder: Path) -> None:
        (folder / "words.json").write_text(json.dumps(self.words), encoding="utf-8")
        np.save(folder / "vectors.npy", self.vectors)

    @classmethod
    def open(cls, folder: Path) -> "WordVectors":
        vectors = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        return cls(json.loads((folder / "words.json").read_bytes()), vectors)

"""Writing a dictionary with its vectors as a model folder, whether they were fitted or built."""

from pathlib import Path
from typing import Protocol

import numpy as np

from dictemb.data.ragged import Ints
from dictemb.data.sources.base import Dictionary
from dictemb.lexicon.about import About
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.store.model import save
from dictemb.text.tokens import fold, primary
from dictemb.vectors import Vectors


class Savable(Protocol):
    """The part of an encoder that saving needs. A closed-form space has it too."""

    @property
    def words(self) -> list[str]: ...

    @property
    def headword_rows(self) -> Ints | None: ...

    def embedder(self) -> Embedder: ...

    def sense_vectors(self, vectors: Vectors) -> Vectors | None: ...


def save_model(
    folder: Path,
    name: str,
    dictionary: Dictionary,
    space: Savable,
    vectors: Vectors,
    compact: bool = False,
    teacher: str | None = None,
) -> None:
    corpus, listed = dictionary.corpus, space.headword_rows
    tokens = corpus.headword_tokens if listed is None else corpus.headword_tokens[listed]
    others = [corpus.token_ids.get(fold(word, corpus.language), 0) for word in space.words[len(tokens) :]]
    languages = corpus.language, corpus.definition_language
    if corpus.bilingual:
        languages = primary(corpus.language), primary(corpus.definition_language)
    save(
        folder,
        words=space.words,
        vectors=vectors,
        entries=corpus.entries(None if listed is None else np.isin(np.arange(len(corpus)), listed).tolist()),
        embedder=space.embedder(),
        about=About(name, *languages, corpus.phrases, dictionary.provenance(corpus.notes), teacher),
        usage=corpus.entry_counts[np.concatenate([tokens, np.array(others, np.int64)])],
        sense_vectors=space.sense_vectors(vectors),
        headwords=len(tokens),
        compact=compact,
    )

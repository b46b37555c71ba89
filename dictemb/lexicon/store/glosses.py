"""What explains a sense besides its definition, such as a gloss in another language, indexed for search."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.store.index import lemmas_of
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.text.tokens import primary, split
from dictemb.vectors import Vectors

PREFIX = "glosses."
GLOSS_ARRAYS = ("senses", "term_offsets", "term_ids")


@dataclass(frozen=True)
class Glosses:
    languages: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)  # these and their lemmas are as in `SenseIndex`
    lemmas: list[str] = field(default_factory=list)
    senses: NDArray = field(default_factory=lambda: np.zeros(0, np.int32))  # (glosses,) in order
    term_offsets: NDArray = field(default_factory=lambda: np.zeros(1, np.int64))
    term_ids: NDArray = field(default_factory=lambda: np.zeros(0, np.int32))


class GlossBuilder:
    def __init__(self) -> None:
        self._glosses: list[tuple[int, str, str, str]] = []  # the sense's number, headword, language and text
        self._senses = 0

    def __bool__(self) -> bool:
        return bool(self._glosses)

    def add(self, entry: Entry) -> None:
        for sense in entry.senses:
            others = {text: language for language, text in sense.glosses if text != sense.definition}
            if sense.reversals or sense.scientific_name:
                others |= _other_names(sense)
            self._glosses += [
                (self._senses, entry.word, primary(code), text) for text, code in others.items()
            ]
            self._senses += 1

    def finish(self) -> tuple[dict[str, list[str]], dict[str, NDArray]]:
        """The fields of `Glosses`: its lists, and its arrays."""
        terms: dict[tuple[str, str], int] = {}
        ids = [
            [terms.setdefault((term, language), len(terms)) for term in split(text, language)]
            for *_, language, text in self._glosses
        ]
        spelled = ((term, " ".join(lemmas_of(term, language))) for term, language in terms)
        lists = {
            "languages": list(dict.fromkeys(language for _, language in terms)),
            "terms": [term for term, _ in terms],
            "lemmas": ["" if lemmas == term else lemmas for term, lemmas in spelled],
        }
        arrays = {
            "senses": self.senses,
            "term_offsets": np.cumsum([0, *map(len, ids)]),
            "term_ids": np.array([term for own in ids for term in own], np.int32),
        }
        return lists, {PREFIX + name: array for name, array in arrays.items()}

    @property
    def senses(self) -> NDArray:
        return np.array([sense for sense, *_ in self._glosses], np.int32)

    def vectors(self, embedder: Embedder, vocabulary: Vocabulary, chosen: NDArray | None = None) -> Vectors:
        """The model's word vectors are of the definitions' language, so they would misread another."""
        glosses = self._glosses if chosen is None else [self._glosses[at] for at in chosen]
        _, words, languages, texts = zip(*glosses, strict=True)
        if isinstance(embedder, SentenceEmbedder):
            return embedder.without_bag().embed(texts, words, vocabulary)
        readable = np.array(languages) == primary(vocabulary.about.text_language)
        return embedder.embed(
            [text if own else "" for text, own in zip(texts, readable, strict=True)], words, vocabulary
        )


def _other_names(sense: Sense) -> dict[str, str]:
    """Its scientific name, and the reversals that say more than its glosses do, each with its language."""
    said = [sense.definition, *(text for _, text in sense.glosses)]
    known = {word for text in said for word in split(text, None)}
    names = {text: language for language, text in sense.reversals if not known.issuperset(split(text, None))}
    return names | ({sense.scientific_name: primary(None)} if sense.scientific_name else {})

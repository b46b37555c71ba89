"""What can be seen of a word in a sentence. A text's word and an example's are seen in the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dictemb.encoder import ENGLISH, MULTILINGUAL
from dictemb.encoder.weights.fitted import known_as
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.glossing.hints import general_centre, hints
from dictemb.lexicon.glossing.words import Word, WordFinder
from dictemb.lexicon.store.model import Stored
from dictemb.text.folding import fold, plain
from dictemb.text.lemmas import lemma
from dictemb.text.survey import encoder_knows
from dictemb.vectors import Vector, Vectors, unit

NEAR, FAR = 3, 30  # the distances, in tokens or words, at which a neighbour's weight has fallen to 1/e
GRAM = 4  # letters

Span = tuple[int, int]


@dataclass(frozen=True)
class View:
    """Each vector is of unit length, or zero where the model cannot give it."""

    word: Vector  # the encoder's reading of the word at its place
    window: Vector  # and of the tokens around it
    sentence: Vector
    hint: Vector  # of the way from the word's other senses to this one
    near: Vector  # the model's own vectors of the neighbouring words; if bilingual, those of their glosses
    far: Vector
    letters: frozenset[str]  # of the sentence, which find a like example in any language and spelling
    form: frozenset[str]  # of the word


class Viewer:
    def __init__(self, stored: Stored, finder: WordFinder) -> None:
        self._vocabulary, self._finder, about = stored.vocabulary, finder, stored.about
        self._row = lru_cache(1 << 16)(self._unlisted_row)
        self._reader: SentenceEmbedder | None = None
        self._is_default = False
        if stored.kind == "sentence" and isinstance(embedder := stored.embedder, SentenceEmbedder):
            name = known_as(embedder.model)
            if not about.bilingual or (name == MULTILINGUAL and encoder_knows(about.language)):
                self._reader, self._is_default = embedder, name == ENGLISH

    @property
    def reads(self) -> bool:
        """Whether the model has an encoder for the headwords' language."""
        return self._reader is not None

    def views(self, asked: Sequence[tuple[str, Sequence[Span]]]) -> list[list[View]]:
        """For each text, a view of each of its spans. The encoder reads a text once."""
        texts = [text for text, _ in asked]
        tokens = self._reader.model.token_vectors(texts) if self._reader else [None] * len(texts)
        found = []
        for (text, spans), read in zip(asked, tokens, strict=True):
            places = np.array(spans, np.intp).reshape(-1, 2)
            near, far = self._bags(text, places)
            word, window, sentence = self._encoded(*read, places) if read else np.zeros((3, *near.shape), "f")
            hint = hints(word, window) if self._is_default else np.zeros_like(word)
            letters = self._grams(text)
            found.append(
                [
                    View(word[at], window[at], sentence[at], hint[at], near[at], far[at], letters, form)
                    for at, form in enumerate(self._grams(text[start:end]) for start, end in spans)
                ]
            )
        return found

    def _encoded(self, offsets: np.ndarray, states: Vectors, spans: np.ndarray) -> Vectors:
        """[3, spans, width], from offsets: [tokens, 2] and states: [tokens, width]."""
        assert self._reader
        inside, distances = _distances(offsets, spans)
        around = np.exp(-distances / NEAR) * (offsets[:, 1] > 0) * ~inside
        weights = np.stack([inside, around, np.ones(inside.shape)]).astype(np.float32)
        means = weights @ states / weights.sum(2, keepdims=True).clip(1e-6)
        pooled = self._reader.model.pooling(means.reshape(-1, 1, means.shape[2]), 0)
        centre = general_centre() if self._is_default else self._reader.centre
        centred = unit(pooled - centre).reshape(3, len(spans), -1)
        return centred * weights.any(2, keepdims=True)

    def _bags(self, text: str, spans: np.ndarray) -> Vectors:
        """[2, spans, width]: the other words' vectors, weighed by their rarity and their distance."""
        vocabulary, words = self._vocabulary, self._finder.words(text)
        rows = np.array([self._row_of(text, word) for word in words], np.intp)
        inside, distances = _distances(np.array([word[:2] for word in words], np.intp).reshape(-1, 2), spans)
        rarity = np.log1p(len(vocabulary.headwords) / (1 + vocabulary.usage[rows])) * (rows >= 0) * ~inside
        weights = np.stack([np.exp(-distances / reach) * rarity for reach in (NEAR, FAR)])
        return unit(weights.astype(np.float32) @ unit(vocabulary.vectors[rows]))

    def _row_of(self, text: str, word: Word) -> int:
        return word.rows[0] if word.rows else self._row(text[word.start : word.end])

    def _unlisted_row(self, written: str) -> int:
        """A word that only the entries' text has is still a neighbour. -1 if it has no vector."""
        vocabulary, language = self._vocabulary, self._vocabulary.about.language
        rows = map(vocabulary.row, (written, lemma(fold(written, language), language)))
        return next((row for row in rows if row is not None), -1)

    def _grams(self, text: str) -> frozenset[str]:
        spaced = f" {plain(fold(text, self._vocabulary.about.language))} "
        return frozenset([spaced[at : at + GRAM] for at in range(max(len(spaced) - GRAM + 1, 1))])


def _distances(items: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[spans, items] twice: whether each item lies in the span, and how many items away from it it is."""
    inside = (items[:, 1] > spans[:, :1]) & (items[:, 0] < spans[:, 1:])
    if not len(items):
        return inside, np.zeros(inside.shape)
    places = np.arange(len(items))
    first, last = inside.argmax(1)[:, None], len(items) - 1 - inside[:, ::-1].argmax(1)[:, None]
    return inside, np.maximum(np.maximum(first - places, places - last), 0)

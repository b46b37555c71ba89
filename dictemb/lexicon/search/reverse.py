"""The reverse dictionary: how well each headword answers a description."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.search import weights
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.hints import Hints
from dictemb.lexicon.search.neighbours import Neighbours
from dictemb.lexicon.search.terms import Words
from dictemb.lexicon.search.texts import IndexedTexts
from dictemb.lexicon.store.model import Stored
from dictemb.text.tokens import primary
from dictemb.vectors import Vector, best, unit

SHORTLIST = 120  # headwords with the prior, and as many without it
BAG_SHORTLIST = 400  # A bag of words finds them less surely.
ROUGH_OVERLAP, ROUGH_PRIOR = 0.3, 0.045  # beside the headword's cosine, until the shortlist is made
TEXTS = 4  # of a headword, the nearest
LEADERS, SHARPNESS = 20, 15.0  # the nearest texts of all, which vote by a softmax of their cosines
SOFTNESS = 0.025  # texts that score within about this of each other add up
COMMON = 100  # a word that so many entries use counts as fully common
# A short description hints at its word, and a long one defines it. Of twelve words, it is a quarter terse.
TERSE_WORDS, MAX_TERSENESS = 3, 0.7
# A glossary lists only what its readers want, so a common word is no likelier than a rare one.
GLOSSARY, GENERAL = 3000, 60_000  # headwords
OPENINGS = {"en": {"to": "verb", "a": "noun", "an": "noun", "the": "noun"}}
CONTRADICTED = {"verb": ("noun", "name", "adj", "adv"), "noun": ("verb", "adj", "adv")}


class UnknownTextError(DictembError):
    """A description with no word that the model knows."""


class Evidence(NamedTuple):
    """The terms of the score, by the names of their `Weights`."""

    rough: Vector  # (headwords,)
    rows: NDArray  # the shortlist
    of_rows: dict[str, NDArray]
    texts: NDArray
    owners: NDArray  # for each text, its headword's place in `rows`; sorted
    of_texts: dict[str, NDArray]
    terseness: float  # the share of the weights for short descriptions


@dataclass(frozen=True)
class Ranking:
    scores: Vector  # (headwords,), minus infinity where the filters leave no sense
    senses: dict[int, int]  # for each row of the shortlist, the place in its entry of the sense that matched
    fits: dict[int, float]  # and how well that sense fits, whatever the word's commonness
    allowed: NDArray[np.bool_] | None
    offsets: NDArray

    def sense(self, row: int) -> int:
        """Beyond the shortlist, it is the first that the filters allow."""
        if row in self.senses or self.allowed is None:
            return self.senses.get(row, 0)
        return int(self.allowed[self.offsets[row] : self.offsets[row + 1]].argmax())


class Reverse:
    def __init__(self, stored: Stored, neighbours: Neighbours) -> None:
        self._stored, self._index, self._vocabulary = stored, stored.index, stored.vocabulary
        with stored.loading_embedder():
            self._neighbours, self.texts = neighbours, IndexedTexts(stored)
            self._tokenizer = stored.vocabulary.tokenizer
        embedder = stored.embedder if stored.kind == "sentence" else None
        self._sentences = embedder if isinstance(embedder, SentenceEmbedder) else None
        self.guesser = self._sentences.guesser if self._sentences else None
        self._hints = Hints(stored, self.guesser) if self.guesser else None
        self.weights = weights.GUESSED if self.guesser else weights.SENTENCES if embedder else weights.BAGS
        counts = np.diff(self._index.sense_offsets)
        general = float(np.interp(np.log(len(counts) or 1), np.log([GLOSSARY, GENERAL]), [0, 1]))
        usage = self._vocabulary.usage[: len(counts)].clip(max=COMMON)
        self.priors = {
            "usage": general * np.log1p(usage, dtype=np.float32),
            "senses": general * np.log(counts.clip(1), dtype=np.float32),
        }
        self._rough_prior = ROUGH_PRIOR * (self.priors["usage"] + self.priors["senses"])
        self._listed = counts > 0

    def rank(self, text: str, filters: Filters) -> Ranking:
        allowed = self._allowed(filters)
        found = self.evidence(text, allowed)
        chosen_weights = self.weights.towards(weights.TERSE, found.terseness)
        of_texts, of_rows = (
            np.sum([getattr(chosen_weights, name) * values for name, values in terms.items()], axis=0)
            for terms in (found.of_texts, found.of_rows)
        )
        scores, senses, fits = found.rough, {}, {}
        if len(found.rows):
            firsts = np.flatnonzero(np.diff(found.owners, prepend=-1))
            close = of_rows + SOFTNESS * np.logaddexp.reduceat(of_texts / SOFTNESS, firsts)
            # The others keep their rough order, below the whole shortlist.
            scores[found.rows] = -np.inf
            scores -= max(0, scores.max() - close.min() + 1e-3)
            scores[found.rows] = close
            chosen = np.lexsort((-of_texts, found.owners))[firsts]
            places = self.texts.senses[found.texts[chosen]] - self._index.sense_offsets[found.rows]
            fit = (2 * found.of_texts["sense"] + found.of_texts["recall"])[chosen] / 3
            senses, fits = (
                dict(zip(found.rows.tolist(), each.tolist(), strict=True)) for each in (places, fit)
            )
        return Ranking(scores, senses, fits, allowed, self._index.sense_offsets)

    def evidence(self, text: str, allowed: NDArray[np.bool_] | None = None) -> Evidence:
        index, terms, vocabulary = self._index, self.texts.terms, self._vocabulary
        tokens = self._tokenizer(text)
        # The guesser's network leaves the interpreter free, so a second core can run it meanwhile.
        with ThreadPoolExecutor(1) as pool:
            guessing = pool.submit(self.guesser, text) if self.guesser else None
            words = terms.words(tokens, self._read if self._sentences else None)
            vector, text_vector = self._vectors(text, words)
            cosines = self._neighbours.cosines(vector)
        if not vector.any() and not terms.knows(words):
            raise UnknownTextError(
                f"The model knows no word of {text[:60]!r}. Describe it in the words of the definitions."
            )
        hint = self._hints.read(tokens, words, guessing.result()) if self._hints and guessing else None
        rough, rows = self._shortlist(cosines, words, hint.rows if hint else [], allowed)

        texts = self.texts.of(rows)
        texts = texts if allowed is None else texts[allowed[self.texts.senses[texts]]]
        near, owners = self.texts.cosines(texts, text_vector), np.searchsorted(rows, self.texts.owners[texts])
        order = np.lexsort((-near, owners))
        order = order[np.arange(len(order)) - np.searchsorted(owners[order], owners[order]) < TEXTS]
        texts, near, owners = texts[order], near[order], owners[order]
        senses, matches = self.texts.senses[texts], terms.match(words, texts)
        vectors = unit(vocabulary.vectors[rows])
        spelled = words.cosines(vectors)
        of_texts = {
            "sense": near,
            # What a definition leaves unsaid, its headword may imply.
            "recall": np.maximum(matches.nearest, spelled[owners]) @ words.shares,
            "quoted": matches.overlap**2,
            "rank": np.log1p(index.ranks[senses]),
            "length": np.log1p(terms.offsets[texts + 1] - terms.offsets[texts]),
            "opening": self._contradicted(tokens)[index.pos_ids[senses]],
            "pointer": index.pointers[senses],
        }

        leaders = best(near, LEADERS)
        votes = np.exp(SHARPNESS * (near[leaders] - near.max(initial=0)))
        votes /= votes.sum()
        mentioned = np.isin(rows, self._mentioned([*tokens, *map(" ".join, words.lemmas)]))
        of_rows = {
            "headword": cosines[rows],
            "one_word": spelled.max(axis=1, initial=0),
            "mentioned": mentioned,
            "central": vectors @ unit(votes @ vectors[owners[leaders]]),
            "used": terms.used(texts[leaders], votes, rows) ** 0.5 * ~mentioned,
            **{name: values[rows] for name, values in self.priors.items()},
        }
        if self._hints and hint:
            of_rows |= self._hints.terms(hint, rows, vectors, of_rows)
        terseness = min(MAX_TERSENESS, TERSE_WORDS / max(1, len(tokens))) if hint else 0
        return Evidence(rough, rows, of_rows, texts, owners, of_texts, terseness)

    def _allowed(self, filters: Filters) -> NDArray[np.bool_] | None:
        vocabulary = self._vocabulary
        return (
            filters.allowed(self._index, lambda: vocabulary.keys, vocabulary.about.language)
            if filters
            else None
        )

    def _vectors(self, text: str, words: Words) -> tuple[Vector, Vector]:
        """The description, to be compared with headwords and with texts."""
        bag = unit(words.shares @ words.vectors)
        if self._sentences:
            vector = unit(self._read(text) + self._sentences.bag_weight * bag)
            return vector, vector
        vector = unit(self._stored.embed([text], [None])[0])
        return vector, vector if self._stored.has_sense_vectors else bag

    def _read(self, text: str) -> Vector:
        """By the sentence encoder alone."""
        assert self._sentences
        return self._sentences.without_bag().embed([text], [None], self._vocabulary)[0]

    def _shortlist(
        self, cosines: Vector, words: Words, hinted: list[int], allowed: NDArray[np.bool_] | None
    ) -> tuple[Vector, NDArray]:
        """A rough score for every headword, and the rows that are worth a closer look, in their order."""
        texts, overlap = self.texts.terms.rare_overlap(words)
        plain, passed = np.zeros_like(cosines), self._listed
        np.maximum.at(plain, self.texts.owners[texts], ROUGH_OVERLAP * overlap)
        plain += cosines
        if allowed is not None:
            passed = np.diff(np.concatenate([[0], allowed.cumsum()])[self._index.sense_offsets]) > 0
        plain[~passed] = -np.inf
        rough = plain + self._rough_prior
        size = SHORTLIST if self._sentences else BAG_SHORTLIST
        rows = [*best(plain, size), *best(rough, size), *(row for row in hinted if passed[row])]
        return rough, np.array(sorted(set(rows)), int)

    def _mentioned(self, words: list[str]) -> list[int]:
        """People seldom use the word that they describe. A gloss is of another language, and no mention."""
        return [] if self._vocabulary.about.bilingual else self._rows(words)

    def _rows(self, words: list[str]) -> list[int]:
        rows = map(self._vocabulary.index.get, words)
        return [row for row in rows if row is not None and row < len(self._listed)]

    def _contradicted(self, tokens: list[str]) -> NDArray[np.bool_]:
        """For each part of speech, whether the description's first word promises another."""
        openings = OPENINGS.get(primary(self._vocabulary.about.text_language), {})
        first, second, *_ = *map(openings.get, tokens[:2]), None, None
        # "To a great degree" is no verb.
        others = CONTRADICTED.get(first, ()) if first and not second else ()
        return np.array([pos in others for pos in self._index.pos], bool)

"""Meanings as bags of word vectors. A rare word counts for more in a bag than in a sentence."""

from collections import Counter
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from dictemb.editing.fitter import Evidence
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import Places, Scores, Vectors, unit

WORDS = 200  # of a definition: its first different ones
FADING = 30  # words, after which one counts half in the mean
_SAME = 0.99  # the cosine of a word with itself, after rounding


class Bags:
    def __init__(self, texts: list[list[str]], names: list[list[str]], model: FittedEncoder) -> None:
        used = Counter(word for words in texts for word in set(words))
        words = sorted({*used, *(word for name in names for word in name)})
        rows = {word: row for row, word in enumerate(words)}
        self._vectors = model.centred(words)
        self._rarity = np.log([(len(texts) + 20) / (used[word] + 1) for word in words], dtype=np.float32)
        self._texts, self._names = (
            [[rows[word] for word in dict.fromkeys(own)][:WORDS] for own in part] for part in (texts, names)
        )

    @cached_property
    def means(self) -> Vectors:
        """[meanings, width], of the words of each one's name and text."""
        own = [[*dict.fromkeys(name + text)] for name, text in zip(self._names, self._texts, strict=True)]
        words, places = (
            np.array([each for bag in bags for each in bag], np.intp)
            for bags in (own, map(range, map(len, own)))
        )
        shares = (self._rarity[words] / (1 + places / FADING)).astype(np.float32)
        starts = np.cumsum([0, *map(len, own)])
        return unit(csr_array((shares, words, starts), (len(own), len(self._vectors))) @ self._vectors)

    def overlap(self, left: Places, right: Places) -> Evidence:
        """A paraphrase has a close word for each of the other's. A related term adds words of its own."""
        found = np.zeros((len(left), 2, 3), np.float32)
        for at, pair in enumerate(zip(left.tolist(), right.tolist(), strict=True)):
            one, other = (self._vectors[self._texts[each] + self._names[each]] for each in pair)
            cosines = one @ other.T
            found[at] = [self._matched(each, cosines.max(1 - n, initial=0)) for n, each in enumerate(pair)]
        most, least = found.max(1), found.min(1)
        return {
            "words matched": most[:, 0],
            "other words, at best": most[:, 1],
            "other words, at worst": least[:, 1],
            "name matched, at best": most[:, 2],
            "name matched, at worst": least[:, 2],
        }

    def _matched(self, meaning: int, closest: Scores) -> tuple[float, float, float]:
        """The mean cosine with the closest word: of its text's words, the unshared ones, and its name's."""
        text, name = (self._rarity[part[meaning]] for part in (self._texts, self._names))
        text, name = text / (text.sum() + 1e-6), name / (name.sum() + 1e-6)
        of_text, of_name = closest[: len(text)], closest[len(text) :]
        unshared = text * (of_text < _SAME)
        # Where nearly all are shared, the few others say little.
        return text @ of_text, (unshared @ of_text + 0.03) / (unshared.sum() + 0.1), name @ of_name

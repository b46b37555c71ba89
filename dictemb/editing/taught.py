"""What the English teacher says of two texts. An encoder takes `north` for `south`, and it does not."""

from collections.abc import Sequence, Set
from itertools import product

import numpy as np

from dictemb.building.teaching.tables import english_teacher
from dictemb.building.teaching.teacher import Lesson
from dictemb.editing.nearest import dots
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import Places, Scores

GLOSS = 12  # words. The mean of a longer text's words says less than the encoder does.
DIFFERING = 2  # words that only one text has. With more, no single one decides.
SLACK = 0.2  # by which the encoder's cosine of two synonyms may exceed the teacher's
OPPOSITE = 0.2  # from this value of `opposed`, two words are opposites
FUNCTION_WORDS = frozenset({"a", "an", "the", "to", "be", "of", "or", "and"})


def lesson(glosses: Sequence[str | None], parts_of_speech: Sequence[str | None]) -> Lesson:
    """A gloss is None if it is not in English."""
    short = [text if text and text.count(" ") < GLOSS else "" for text in glosses]
    return english_teacher().read(short, parts_of_speech)


def opposed(
    one: Sequence[Set[str]], other: Sequence[Set[str]], left: Places, right: Places, model: FittedEncoder
) -> Scores:
    """For each pair of English texts, as sets of lemmas: how far they differ by a word and its opposite.

    Opposites are used alike, so the encoder has them close, while the teacher has them apart.
    """
    rows: dict[str, int] = {}
    swaps = []
    for at, (a, b) in enumerate(zip(left.tolist(), right.tolist(), strict=True)):
        own = one[a] - other[b] - FUNCTION_WORDS, other[b] - one[a] - FUNCTION_WORDS
        if max(map(len, own)) <= DIFFERING:
            swaps += [(at, *(rows.setdefault(word, len(rows)) for word in pair)) for pair in product(*own)]
    found = np.zeros(len(left), np.float32)
    if swaps:
        pairs, first, second = np.array(swaps, np.intp).T
        taught, encoded = english_teacher().read(list(rows)), model.encode(list(rows))
        gaps = dots(encoded, encoded, first, second) - dots(taught.vectors, taught.vectors, first, second)
        np.maximum.at(found, pairs, (gaps - SLACK) * taught.trust[first] * taught.trust[second])
    return found

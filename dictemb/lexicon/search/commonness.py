"""Which of a word's senses are the common ones, judged by the dictionary's own order."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dictemb.dictionaries.entry import Sense
from dictemb.vectors import Vector

RARE_SENSE = 0.2  # the most that a result loses for belonging to a rare sense of the word
POINTER = 0.1  # "plural of cat" is hardly a sense


def commonness(senses: Sequence[Sense]) -> Vector:
    """1 for the commonest. Its square follows SemCor's counts: a part of speech with more senses is used
    more, and use falls with the square of a sense's rank.
    """
    sizes, seen = Counter((sense.source, sense.pos) for sense in senses), Counter[object]()
    weights = []
    for sense in senses:
        seen[kind := (sense.source, sense.pos)] += 1
        weights.append((sizes[kind] * (POINTER if sense.base else 1)) ** 0.5 / seen[kind])
    return np.array(weights, np.float32) / max(weights)

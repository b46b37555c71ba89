"""Where a word's sense lies among its rivals, as a linear map tells it from the word's place in a sentence.

The map is fitted on WordNet's examples, by `make weights`, and suits only the default English encoder.
"""

from functools import cache
from pathlib import Path

import numpy as np

from dictemb.vectors import Vector, Vectors, unit

TABLE = Path(__file__).with_name("hints.npz")


def hints(word: Vectors, window: Vectors) -> Vectors:
    """[spans, width], from the encoder's readings of the words and of the tokens around them."""
    _, mean, matrix = _table()
    return unit((np.hstack([word, window]) - mean) @ matrix)


def general_centre() -> Vector:
    """The mean of general English. That of a glossary would take its own subject out of every sentence."""
    return _table()[0]


@cache
def _table() -> tuple[Vector, Vector, Vectors]:
    with np.load(TABLE) as stored:
        return stored["centre"], stored["mean"], stored["codes"] * stored["scales"][:, None]

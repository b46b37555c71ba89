"""Where a word's sense lies among its rivals, as a linear map tells it from the word's place in a sentence.

The map is fitted on WordNet's examples, by `make weights`, and suits only the default English encoder.
"""

from functools import cache
from pathlib import Path

import numpy as np

from dictemb.vectors import Vectors, unit

TABLE = Path(__file__).with_name("hints.npz")


def hints(word: Vectors, window: Vectors) -> Vectors:
    """[spans, width], from the encoder's readings of the words and of the tokens around them."""
    mean, matrix = _table()
    return unit((np.hstack([word, window]) - mean) @ matrix)


@cache
def _table() -> tuple[Vectors, Vectors]:
    with np.load(TABLE) as stored:
        return stored["mean"], stored["codes"] * stored["scales"][:, None]

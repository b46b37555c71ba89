"""Whether a dictionary lists its common senses first. Some list them by age, or as they were recorded."""

from itertools import pairwise

import numpy as np

from dictemb.lexicon.store.model import Stored

SAMPLE = 1000  # entries with several senses
# Where common senses come first, about this share of the steps to the next sense lose examples.
USUAL = 0.7
FEW = 10  # steps, which say as much as that does


def trust_in_order(stored: Stored) -> float:
    """From 0 to 1. A common sense has more examples. Without examples to go by, the order is trusted."""
    rows = np.flatnonzero(np.diff(stored.index.sense_offsets) > 1)
    steps = [
        len(one.examples) > len(other.examples)
        for row in rows[:: 1 + len(rows) // SAMPLE].tolist()
        for one, other in pairwise(stored.entry(row).senses)
        if len(one.examples) != len(other.examples)
    ]
    falling = (sum(steps) + FEW * USUAL) / (len(steps) + FEW)
    return float(np.clip((falling - 0.5) / (USUAL - 0.5), 0, 1))

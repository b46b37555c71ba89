"""A sample of a softmax's classes that stands for all of them."""

import numpy as np
import torch
from numpy.typing import NDArray

from dictemb.data.ragged import Ints

MULTIPLE = 256  # oneDNN compiles and keeps a kernel for every shape that it meets


def sampled_classes(targets: Ints, classes: int, others: int) -> tuple[Ints, NDArray[np.float32]]:
    """Every class in `targets` and at least `others` of the rest, ascending, and what to add to their logits.

    Each of the rest counts for all that it was drawn from, so the softmax's sum is right on average.
    """
    kept = np.zeros(classes, bool)
    kept[targets] = True
    rest = np.flatnonzero(~kept)
    count = min(len(rest), others + -(classes - len(rest) + others) % MULTIPLE)
    drawn = rest[torch.randperm(len(rest))[:count].numpy()]
    offsets = np.zeros(classes, np.float32)
    kept[drawn], offsets[drawn] = True, np.log(max(1, len(rest)) / max(1, count))
    return np.flatnonzero(kept), offsets[kept]

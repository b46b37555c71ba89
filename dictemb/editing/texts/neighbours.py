"""A term stands between the same words as the dictionary's entries do: `an … object`, `configure … to`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from dictemb.editing.texts.corpus import Gap
from dictemb.editing.texts.phrases import Phrases, Words
from dictemb.vectors import Vectors, nearest, unit

WIDTH = 60
NEAREST = 3  # entries


def like_entries(words: Words, groups: Sequence[Phrases], is_entry: NDArray[np.bool_]) -> dict[str, NDArray]:
    """For the phrases of all groups in order. An entry is not compared with itself."""
    found = np.zeros((2, len(is_entry)))
    if is_entry.sum() > NEAREST and len(is_entry) > WIDTH:
        vectors = _vectors(words, groups)
        entries = vectors[is_entry]
        cosines = nearest(vectors, entries, NEAREST + 1)[1]
        found[0] = np.where(is_entry, cosines[:, 1:].mean(1), cosines[:, :-1].mean(1))
        own = is_entry * (vectors**2).sum(1)
        found[1] = (vectors @ entries.sum(0) - own) / (len(entries) - is_entry) - vectors @ vectors.mean(0)
        found = (found - found.mean(1, keepdims=True)) / (2 * found.std(1, keepdims=True) + 1e-6)
    return {"used as some entries": found[0], "used as most entries": found[1]}


def _vectors(words: Words, groups: Sequence[Phrases]) -> Vectors:
    """[phrases, WIDTH], from their mutual information with the word or mark on each side."""
    firsts = np.cumsum([0, *(len(group.keys) for group in groups)])
    owners = np.concatenate([group.owners + first for group, first in zip(groups, firsts, strict=False)])
    at = np.concatenate([group.places for group in groups])
    end = np.concatenate([group.places + group.length for group in groups])
    kinds = len(words.bases) + len(Gap) + WIDTH
    before, after = (
        np.where(words.gaps[gap] <= Gap.SPACE, words.ids[word], len(words.bases) + words.gaps[gap])
        for gap, word in ((at, at - 1), (end, end))
    )
    cells = np.tile(owners, 2), np.append(before, kinds + after)
    counts = csr_array((np.ones(2 * len(at)), cells), (firsts[-1], 2 * kinds)).tocoo()
    shares, usual = counts.data / counts.sum(1)[counts.row], counts.sum(0) ** 0.75
    counts.data = np.maximum(np.log(shares * usual.sum() / usual[counts.col]), 0) * np.sqrt(shares)
    axes, sizes, _ = svds(counts.tocsr(), WIDTH, v0=np.ones(min(counts.shape)))
    return unit((axes * np.sqrt(sizes)).astype(np.float32))

"""Each entry's related entries, for dictionary editors. Homographs are kept apart."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dictemb.export.sheets import Cell
from dictemb.geometry import Vectors
from dictemb.lexicon.homographs import homographs
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.neighbours import Neighbours, best
from dictemb.progress import track

COLUMNS = (
    *("id", "headword", "homograph", "definition"),
    *("related_id", "related_headword", "related_homograph", "related_definition"),
    *("rank", "score"),
)
_BLOCK = 256


def related_rows(lexicon: Lexicon, k: int) -> Iterator[tuple[Cell, ...]]:
    described, vectors, pointing = _own_entries(lexicon)
    neighbours = Neighbours(vectors)
    blocks = (neighbours.cosines(vectors[start : start + _BLOCK]) for start in range(0, len(vectors), _BLOCK))
    rows = (scores for block in blocks for scores in block)
    for row, scores in enumerate(track(rows, "Finding related entries", len(vectors))):
        if vectors[row].any():
            scores[row] = scores[pointing] = -np.inf
            for rank, other in enumerate(best(scores, k), 1):
                yield (*described[row], *described[other], rank, round(float(scores[other]), 4))


def _own_entries(lexicon: Lexicon) -> tuple[list[tuple[Cell, ...]], Vectors, NDArray]:
    """Their cells, their vectors, and the places of those that only point at another entry."""
    described: list[tuple[Cell, ...]] = []
    vectors, pointing = [], []
    for row, entry in enumerate(track(lexicon.stored.entries(), "Reading entries", len(lexicon.headwords))):
        groups = homographs(entry)
        senses = lexicon.sense_vectors(entry.word) if len(groups) > 1 else None
        for places in groups:
            if lexicon.spellings.base(row) != row:
                pointing.append(len(described))
            first = entry.senses[places[0]]
            # A table with a row per sense has ids for its senses alone.
            described.append((first.entry_id or first.id, entry.word, first.homograph, first.definition))
            vectors.append(lexicon.vectors[row] if senses is None else senses[places].mean(axis=0))
    return (
        described,
        np.array(vectors, np.float32).reshape(-1, lexicon.vectors.shape[1]),
        np.array(pointing, int),
    )

"""Each entry's related entries, for dictionary editors. Homographs are kept apart."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dictemb.dictionaries.entry import Sense
from dictemb.export.sheets import Cell
from dictemb.lexicon.homographs import homographs
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.neighbours import Neighbours
from dictemb.progress import track
from dictemb.vectors import Vectors, best

COLUMNS = (
    *("id", "headword", "homograph", "definition"),
    *("related_id", "related_headword", "related_homograph", "related_definition"),
    *("rank", "score"),
)
_BLOCK = 256


@dataclass(frozen=True, slots=True)
class _Own:
    """An entry as the dictionary has it."""

    cells: list[tuple[Cell, ...]]  # for each sense
    senses: Vectors | None  # if it has several


def related_rows(lexicon: Lexicon, k: int) -> Iterator[tuple[Cell, ...]]:
    """Each row shows the two entries' senses that are nearest to each other."""
    entries, vectors, pointing = _own_entries(lexicon)
    neighbours = Neighbours(vectors)
    blocks = (neighbours.cosines(vectors[start : start + _BLOCK]) for start in range(0, len(vectors), _BLOCK))
    rows = (scores for block in blocks for scores in block)

    def senses(row: int) -> Vectors:
        found = entries[row].senses
        return vectors[row : row + 1] if found is None else found

    for row, scores in enumerate(track(rows, "Finding related entries", len(vectors))):
        if vectors[row].any():
            scores[row] = scores[pointing] = -np.inf
            for rank, other in enumerate(best(scores, k), 1):
                fits = senses(row) @ senses(other).T
                ours, theirs = divmod(int(fits.argmax()), fits.shape[1])
                score = round(float(scores[other]), 4)
                yield (*entries[row].cells[ours], *entries[other].cells[theirs], rank, score)


def _own_entries(lexicon: Lexicon) -> tuple[list[_Own], Vectors, np.ndarray]:
    """With their vectors, and the places of those that only point at another entry."""
    entries: list[_Own] = []
    vectors, pointing, table = [], [], lexicon.vocabulary.vectors
    for row, entry in enumerate(track(lexicon.senses.entries(), "Reading entries", len(lexicon.headwords))):
        groups = homographs(entry)
        senses = lexicon.senses.entry_vectors(row) if len(entry.senses) > 1 else table[row : row + 1]
        for places in groups:
            if lexicon.spellings.base(row) != row:
                pointing.append(len(entries))
            cells = [_cells(entry.word, entry.senses[place]) for place in places]
            entries.append(_Own(cells, senses[places] if len(places) > 1 else None))
            vectors.append(senses[places].mean(axis=0) if len(groups) > 1 else table[row])
    return entries, np.array(vectors, np.float32).reshape(-1, table.shape[1]), np.array(pointing, int)


def _cells(word: str, sense: Sense) -> tuple[Cell, ...]:
    # A table with a row per sense has ids for its senses alone.
    return sense.entry_id or sense.id, word, sense.homograph, sense.definition

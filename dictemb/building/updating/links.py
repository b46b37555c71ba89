"""The links of `building.links`, as far as a model's index shows them: it has no examples.

They are in plain NumPy, since importing SciPy takes longer than a whole update.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dictemb.building.defaults import COMMON, EXAMPLES, MAX_BACK_LINKS, RANK_POWER, REPEAT_POWER
from dictemb.data.ragged import Ints
from dictemb.lexicon.store.index import SenseIndex
from dictemb.vectors import Vector, Vectors, ranks_in, spans, unit

Link = tuple[int, int]  # a headword's row, and a node
BLOCK = 1 << 11  # links whose vectors are gathered at once


@dataclass(frozen=True)
class Sums:
    """A sparse matrix of `count` rows, by its cells. `rows` is sorted."""

    count: int
    rows: Ints
    nodes: Ints
    weights: Vector

    def of(self, vectors: Vectors) -> Vectors:
        """[count, width], of unit rows."""
        sums = np.zeros((self.count, vectors.shape[1]), np.float32)
        for start in range(0, len(self.rows), BLOCK):
            block = slice(start, start + BLOCK)
            rows = self.rows[block]
            starts = np.diff(rows, prepend=-1) > 0
            # A small dense product is several times quicker than `reduceat`.
            cells = np.zeros((np.count_nonzero(starts), len(rows)), np.float32)
            cells[starts.cumsum() - 1, np.arange(len(rows))] = self.weights[block]
            sums[rows[starts]] += cells @ vectors[self.nodes[block]]
        return unit(sums)


class IndexLinks:
    def __init__(self, index: SenseIndex, mentioned: Ints, size: int, examples: Sequence[Link] = ()) -> None:
        """`mentioned` is that of `Words`, which has `size` nodes. `examples` adds links from examples."""
        self._index, self._mentioned, self._size = index, mentioned, size
        headwords = len(index.sense_offsets) - 1
        self.owners = np.repeat(np.arange(headwords), np.diff(index.sense_offsets))
        senses, nodes = self._mentions(np.arange(len(self.owners)))
        pairs = np.append(
            self.owners[senses] * size + nodes, np.array([row * size + node for row, node in examples], int)
        )
        shares = np.append((0.5 * (1.0 + index.ranks) ** -RANK_POWER)[senses], [EXAMPLES] * len(examples))
        pairs, order = np.unique(pairs, return_inverse=True)
        self._users, self._used = np.divmod(pairs, size)
        usage = np.bincount(self._used, minlength=size)
        self.idf = np.log1p(headwords / (1 + usage)).astype(np.float32)
        self._importance = np.sqrt(np.minimum(1 + usage, COMMON))
        counts = np.bincount(order, shares)
        self._forward = _normalised(self._users, counts**REPEAT_POWER * self.idf[self._used])

    def bags(self, senses: Ints) -> Sums:
        """A row for each of these senses: its words."""
        rows, nodes = self._mentions(senses)
        return Sums(len(senses), rows, nodes, self.idf[nodes])

    def around(self, nodes: Ints) -> Sums:
        """A row for each of these distinct nodes: the words that it uses, and that lean on it most."""
        places = np.full(self._size, -1)
        places[nodes] = np.arange(len(nodes))
        out, back = (np.flatnonzero(places[side] >= 0) for side in (self._users, self._used))
        leaning = self._forward[back] * self._importance[self._users[back]]
        order = np.lexsort((-leaning, self._used[back]))
        order = order[ranks_in(self._used[back[order]]) < MAX_BACK_LINKS]
        back, leaning = back[order], leaning[order]
        rows = places[np.concatenate([self._users[out], self._used[back]])]
        others = np.concatenate([self._used[out], self._users[back]])
        weights = np.concatenate([self._forward[out], _normalised(self._used[back], leaning)])
        order = np.argsort(rows, kind="stable")
        return Sums(len(nodes), rows[order], others[order], weights[order].astype(np.float32))

    def neighbours(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each node, whether it uses one of the `chosen` or is used by one."""
        found = np.zeros(self._size, bool)
        found[self._users[chosen[self._used]]] = found[self._used[chosen[self._users]]] = True
        return found

    def senses_with(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each sense, whether it uses one of the `chosen` nodes."""
        terms = np.logical_or(*np.append(chosen, False)[self._mentioned])
        counts = np.concatenate([[0], terms[self._index.term_ids].cumsum()])
        return np.diff(counts[self._index.term_offsets]) > 0

    def _mentions(self, senses: Ints) -> tuple[Ints, Ints]:
        """Two for each token: the place of its sense among `senses`, and a node. No word links to itself."""
        offsets = self._index.term_offsets
        nodes = self._mentioned[:, self._index.term_ids[spans(offsets, senses)]].T.ravel()
        rows = np.repeat(np.arange(len(senses)), 2 * (offsets[senses + 1] - offsets[senses]))
        kept = (nodes >= 0) & (nodes != self.owners[senses][rows])
        return rows[kept], nodes[kept]


def _normalised(rows: Ints, weights: NDArray) -> NDArray:
    return weights / np.bincount(rows, weights)[rows]

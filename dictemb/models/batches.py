"""Batches of headwords: which go together, in what order, and on which device."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Sampler

from dictemb.data.ragged import Ints, Ragged

Plan = Callable[[np.random.Generator], list[Ints]]


@dataclass
class Batch:
    """Encoders and heads look up their own arrays by `rows`."""

    rows: Ints  # [batch] headwords
    weights: Tensor  # [batch] of each headword's loss; 1 unless votes set them
    distinct: Ints  # positions of the first headword with each distinct encoder input
    inverse: Ints  # [batch] for each headword, its input's place in `distinct`
    nominal_size: float  # the mean size of the epoch's batches; dividing by it weighs all headwords alike

    @classmethod
    def of(
        cls, rows: Ints, weights: Tensor | None = None, twins: Ints | None = None, nominal_size: float = 0
    ) -> "Batch":
        """`weights` and `twins` have a value per headword. Equal `twins` mean equal encoder inputs."""
        distinct = inverse = np.arange(len(rows))
        if twins is not None:
            _, distinct, inverse = np.unique(twins[rows], return_index=True, return_inverse=True)
        own = torch.ones(len(rows)) if weights is None else weights[rows]
        return cls(rows, own, distinct, inverse, nominal_size or len(rows))


def shuffled(rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
    return np.split(rng.permutation(rows), range(size, len(rows), size))


def bucketed(rows: Ints, size: int, rng: np.random.Generator, lengths: Ints, twins: Ints) -> list[Ints]:
    """Batches of `size` distinct inputs of nearly one length, with twins together, in random order."""
    luck = rng.permutation(len(twins))[twins[rows]]
    rows = rows[np.lexsort((luck, -lengths[rows]))]
    starts = np.flatnonzero(np.diff(twins[rows], prepend=-1))
    batches = np.split(rows, starts[size::size])
    return [batches[at] for at in rng.permutation(len(batches))]


def find_twins(sequences: Ragged) -> Ints:
    """A number for each sequence, equal where the sequences are."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in sequences])


class EpochSampler(Sampler[Ints]):
    """One rank's share of each epoch's batches. The order depends on the seed and the epoch alone."""

    def __init__(self, plan: Plan, seed: int, rank: int = 0, world_size: int = 1) -> None:
        self._plan, self._seed, self._rank, self._world_size = plan, seed, rank, world_size
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        batches = self._plan(np.random.default_rng([self._seed, epoch]))
        self.mean_size = sum(map(len, batches)) / len(batches)
        # Ranks must take as many steps, so the last round is filled from the start of the epoch.
        total = -(-len(batches) // self._world_size) * self._world_size
        self._batches = [batches[at % len(batches)] for at in range(self._rank, total, self._world_size)]

    def __iter__(self) -> Iterator[Ints]:
        yield from self._batches

    def __len__(self) -> int:
        return len(self._batches)

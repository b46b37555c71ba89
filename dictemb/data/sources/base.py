"""The DataModule of any dictionary file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import torch
from pydantic import PositiveInt
from pytorch_lightning import LightningDataModule
from torch import Tensor
from torch.utils.data import DataLoader

from dictemb.data.corpus import NO_VOTES, Corpus
from dictemb.data.packer import prepare
from dictemb.data.ragged import Ints
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.models.batches import Batch, EpochSampler, Plan
from dictemb.storage.cache import digest


class DictionaryModule(LightningDataModule):
    licence: str | None = None

    def __init__(
        self,
        source: Source,
        *,
        phrases: bool = False,
        max_tokens: PositiveInt = 100,
        vote_weights: bool = False,
    ) -> None:
        super().__init__()
        self.source = source
        self.phrases, self.max_tokens, self.vote_weights = phrases, max_tokens, vote_weights

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterable[Entry]:
        """The dictionary's own filters. Whatever they depend on belongs in `selection`."""
        return entries

    @property
    def selection(self) -> object:
        return None

    def pretraining_corpus(self) -> Corpus:
        return self.corpus

    @cached_property
    def key(self) -> str:
        """A hash of the file's content and of all that decides which entries it gives."""
        return digest([self.fingerprint, self.selection])

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.source)

    @cached_property
    def corpus(self) -> Corpus:
        return prepare(self.key, self.entries, phrases=self.phrases, max_tokens=self.max_tokens)

    def entries(self, notes: list[str]) -> Iterable[Entry]:
        return self.select(self.read(notes), notes)

    def read(self, notes: list[str]) -> Iterator[Entry]:
        """The file's entries, less the senses that were voted down."""
        report, voted_down = Report(), 0
        for entry in read(self.source, report):
            kept = tuple(sense for sense in entry.senses if (sense.votes or 0) >= 0)
            voted_down += len(entry.senses) - len(kept)
            if kept:
                yield entry if len(kept) == len(entry.senses) else replace(entry, senses=kept)
        notes += [f"{self.source.path.name}: {line}" for line in report.summary()]
        if voted_down:
            notes.append(
                f"{self.source.path.name}: Left out {voted_down:,} senses with more down- than up-votes"
            )
        if report.licence:
            notes.append(self._licence_note + report.licence)

    def provenance(self, notes: list[str]) -> list[dict[str, Any]]:
        stated = (
            note.removeprefix(self._licence_note) for note in notes if note.startswith(self._licence_note)
        )
        licence = self.source.licence or next(stated, self.licence)
        return [
            {"name": self.source.name, "file": self.source.path.name, "licence": licence, "hash": self.key}
        ]

    @property
    def _licence_note(self) -> str:
        return f"Licence of {self.source.name}: "

    def arrange(self, plan: Plan, twins: Ints | None, seed: int) -> None:
        """Take the batches that the encoder wants."""
        self._plan, self._twins, self._seed = plan, twins, seed

    def train_dataloader(self) -> DataLoader[Any]:
        assert self.trainer is not None
        sampler = EpochSampler(self._plan, self._seed, self.trainer.global_rank, self.trainer.world_size)
        weights = vote_weights(self.corpus.votes) if self.vote_weights else None
        collate = partial(Batch.of, weights=weights, twins=self._twins, nominal_size=sampler.mean_size)
        rows: Any = np.arange(len(self.corpus))
        # With a generator of its own, the loader leaves the global random state alone.
        options: dict[str, Any] = {"collate_fn": collate, "generator": torch.Generator()}
        return DataLoader(rows, batch_size=None, sampler=sampler, **options)


def vote_weights(votes: Ints) -> Tensor:
    """In proportion to 1 + net votes, with a mean of 1. An entry with unknown votes weighs 1."""
    known = votes != NO_VOTES
    weights = np.ones(len(votes), np.float32)
    if known.any():
        weights[known] = (1 + votes[known]) / (1 + votes[known].mean())
    return torch.from_numpy(weights)

"""The LightningDataModule: a dictionary's rows, in the batches that its encoder wants."""

from functools import partial
from typing import Any, Self

import numpy as np
import torch
from pytorch_lightning import LightningDataModule
from torch import Tensor
from torch.utils.data import DataLoader

from dictemb.data.corpus import NO_VOTES, Corpus
from dictemb.data.ragged import Ints
from dictemb.data.sources.base import Dictionary
from dictemb.models.base import Encoder
from dictemb.models.batches import Batch, EpochSampler
from dictemb.training.config.settings import Settings

MIN_BATCH = 8


class DictionaryData(LightningDataModule):
    def __init__(
        self, dictionary: Dictionary, encoder: Encoder, rows: Ints, batch_size: int, seed: int
    ) -> None:
        """`rows` are the headwords to fit."""
        super().__init__()
        self.dictionary, self.rows, self.batch_size = dictionary, rows, batch_size
        self._encoder, self._seed = encoder, seed

    @classmethod
    def of(cls, settings: Settings, dictionary: Dictionary, encoder: Encoder, rows: Ints) -> Self:
        size = min(settings.recipe.batch_size, max(MIN_BATCH, len(rows) // settings.recipe.min_batches))
        return cls(dictionary, encoder, rows, size, settings.seed)

    @property
    def corpus(self) -> Corpus:
        return self.dictionary.corpus

    def train_dataloader(self) -> DataLoader[Any]:
        rank, ranks = (self.trainer.global_rank, self.trainer.world_size) if self.trainer else (0, 1)
        plan = partial(self._encoder.plan, self.rows, self.batch_size)
        sampler = EpochSampler(plan, self._seed, rank, ranks)
        weights = vote_weights(self.corpus.votes) if self.dictionary.vote_weights else None
        collate = partial(
            Batch.of, weights=weights, twins=self._encoder.twins, nominal_size=sampler.mean_size
        )
        rows: Any = np.arange(len(self.corpus))
        # With a generator of its own, the loader leaves the global random state alone.
        options: dict[str, Any] = {"collate_fn": collate, "generator": torch.Generator()}
        return DataLoader(rows, batch_size=None, sampler=sampler, **options)

    def predict_dataloader(self) -> DataLoader[Any]:
        """Every headword that has a vector, in one batch: a finishing step needs them all at once."""
        listed = self._encoder.headword_rows
        rows: Any = [np.arange(len(self.corpus) if listed is None else len(listed))]
        options: dict[str, Any] = {"collate_fn": Batch.of, "generator": torch.Generator()}
        return DataLoader(rows, batch_size=None, **options)


def vote_weights(votes: Ints) -> Tensor:
    """In proportion to 1 + net votes, with a mean of 1. An entry with unknown votes weighs 1."""
    known = votes != NO_VOTES
    weights = np.ones(len(votes), np.float32)
    if known.any():
        weights[known] = (1 + votes[known]) / (1 + votes[known].mean())
    return torch.from_numpy(weights)

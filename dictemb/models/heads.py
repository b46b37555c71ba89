"""The papers' task heads.

Each loss is a mean over targets. It is divided by the number that a batch of its size has on average,
not by the batch's own, or batches of short entries would count for more.
"""

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from dictemb.data.corpus import Corpus, most_frequent
from dictemb.data.ragged import Ragged
from dictemb.errors import DictembError
from dictemb.models.base import Encoder, Head
from dictemb.models.batches import Batch
from dictemb.models.encoders import DefinitionEncoder
from dictemb.models.kernels.fused_softmax import fused_bag_loss, plain_bag_loss
from dictemb.models.kernels.sparse_rows import rows_of
from dictemb.models.sampling import sampled_classes


class BagHead(Head):
    """Predicts a bag of items from `h` through one softmax over the most frequent items.

    With `sample`, a training step's softmax spans the batch's own items and that many of the others.
    """

    fused = True
    predicts_tokens = False

    def __init__(
        self,
        corpus: Corpus,
        encoder: Encoder,
        *,
        vocabulary: PositiveInt = 10_000,
        sample: NonNegativeInt = 0,
    ) -> None:
        super().__init__(corpus, encoder)
        self.sample = sample
        self.items = self.targets(corpus)
        counts = self.items.counts(int(self.items.values.max(initial=0)) + 1)
        kept = most_frequent(counts, vocabulary)
        self.has_targets = len(kept) > 0
        self.class_of = np.full(len(counts), -1)
        self.class_of[kept] = np.arange(len(kept))
        self.per_entry = counts[kept].sum() / corpus.defined
        self.layer = nn.Linear(encoder.width, max(1, len(kept)))
        if self.has_targets:
            # Starting from the items' frequencies spares `h` from having to carry them.
            self.layer.bias.data = torch.tensor(counts[kept] / counts[kept].mean()).log().float()
        if self.predicts_tokens and isinstance(encoder, DefinitionEncoder) and encoder.quick_start:
            # A token starts out likely where `h` is near its input embedding.
            self.layer.weight.data[: len(kept)] = encoder.inputs.weight.data[encoder.inputs.row_of[kept]]

    def targets(self, corpus: Corpus) -> Ragged:
        """For each headword, the ids of its items."""
        raise NotImplementedError

    def forward(self, h: Tensor, batch: Batch) -> Tensor:
        items = self.items.take(batch.rows)
        classes = self.class_of[items.values]
        owners, classes = items.owners[classes >= 0], classes[classes >= 0]
        if not len(owners):
            return h[:0].sum()
        # Only distinct inputs that have a target need a softmax.
        needed, rows = np.unique(batch.inverse[owners], return_inverse=True)
        weights = batch.weights[owners] / (self.per_entry * batch.nominal_size)
        weight: Tensor = self.layer.weight
        bias: Tensor = self.layer.bias
        if self.training and 0 < self.sample < len(bias):
            kept, offsets = sampled_classes(classes, len(bias), self.sample)
            weight, bias = rows_of(weight, kept), bias[kept] + torch.as_tensor(offsets, device=h.device)
            classes = np.searchsorted(kept, classes)
        loss = fused_bag_loss if self.fused and h.is_cpu else plain_bag_loss
        indices = (torch.as_tensor(index, device=h.device) for index in (rows, classes))
        return loss(h[batch.distinct[needed]], weight, bias, next(indices), next(indices), weights)


class DefinitionHead(BagHead):
    predicts_tokens = True

    def targets(self, corpus: Corpus) -> Ragged:
        return corpus.joined


class ExamplesHead(BagHead):
    predicts_tokens = True

    def targets(self, corpus: Corpus) -> Ragged:
        return corpus.by_headword(corpus.masked_examples)


class TagsHead(BagHead):
    def targets(self, corpus: Corpus) -> Ragged:
        return corpus.by_headword(corpus.tags)


class AuthorsHead(BagHead):
    def targets(self, corpus: Corpus) -> Ragged:
        return corpus.by_headword(corpus.authors)


class ConsistencyHead(Head):
    """The squared distance from `h` to the headword's own input embedding, where it has one."""

    def __init__(self, corpus: Corpus, encoder: Encoder) -> None:
        super().__init__(corpus, encoder)
        if not isinstance(encoder, DefinitionEncoder):
            raise DictembError("The consistency head needs input embeddings. Use encoder=gru, lstm or mean.")
        self.look_up = encoder.inputs.forward
        self.input_rows = encoder.inputs.row_of[corpus.headword_tokens] * (np.diff(corpus.sense_offsets) > 0)
        self.per_entry = np.count_nonzero(self.input_rows) / corpus.defined
        self.has_targets = bool(self.per_entry > 0)

    def forward(self, h: Tensor, batch: Batch) -> Tensor:
        rows = self.input_rows[batch.rows]
        tied = np.flatnonzero(rows)
        distances = (h[tied] - self.look_up(rows[tied])).square().mean(1)
        return (distances * batch.weights[tied]).sum() / (self.per_entry * batch.nominal_size)

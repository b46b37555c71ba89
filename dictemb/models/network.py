"""An encoder with its heads and finishing steps: all that scoring a model needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from dictemb.data.ragged import Ints
from dictemb.errors import check_text
from dictemb.models.base import Encoder, Finish, Head
from dictemb.models.batches import Batch
from dictemb.vectors import Vectors


class Network(nn.Module):
    def __init__(
        self,
        encoder: Encoder,
        heads: Mapping[str, Head],
        weights: Mapping[str, float],
        finish: Sequence[Finish] = (),
    ) -> None:
        super().__init__()
        self.encoder, self.heads = encoder, nn.ModuleDict(heads)
        self.weights, self.finish = dict(weights), finish

    def forward(self, definitions: Batch | Sequence[str]) -> Tensor:
        """h: [batch, width], of new definitions or of the dictionary's own. Only the latter has gradients."""
        if isinstance(definitions, Batch):
            return self.encoder(definitions)
        texts = [definitions] if isinstance(definitions, str) else list(definitions)
        with self.evaluating():
            vectors = self.encoder.embed([check_text(text, "A definition") for text in texts])
        return torch.from_numpy(np.asarray(vectors, np.float32))

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        h = self.encoder(batch)
        return {name: head(h, batch) for name, head in self.heads.items()}

    def total(self, losses: Mapping[str, Tensor]) -> Tensor:
        return torch.stack([self.weights[name] * loss.float() for name, loss in losses.items()]).sum()

    def vectors(self, rows: Ints | None = None) -> Vectors:
        """The finished vectors of these rows of `encoder.words`, or of all. Only those needed are encoded."""
        everything = np.arange(len(self.encoder.words))
        with self.evaluating():
            if not self.finish:
                return self.encoder.vectors(everything if rows is None else rows)
            vectors = self.encoder.vectors(everything)
            for step in self.finish:
                vectors = step(vectors)
        return vectors if rows is None else vectors[rows]

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        was_training = self.training
        self.eval()
        try:
            with torch.no_grad():
                yield
        finally:
            self.train(was_training)

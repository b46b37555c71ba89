"""The one LightningModule: an encoder, and task heads whose weighted losses are summed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from pytorch_lightning import LightningModule
from torch import Tensor, nn

from dictemb.data.ragged import Ints
from dictemb.errors import DictembError
from dictemb.geometry import Vectors
from dictemb.models.base import Encoder, Finish, Head
from dictemb.models.batches import Batch
from dictemb.training.optimiser import MixedAdam, clip_norm


class Diverged(DictembError):
    pass


class DictionaryModel(LightningModule):
    def __init__(
        self,
        encoder: Encoder,
        heads: Mapping[str, Head],
        weights: Mapping[str, float],
        finish: Sequence[Finish] = (),
        lr: float = 3e-4,
        decay: bool = False,
    ) -> None:
        super().__init__()
        self.encoder, self.heads, self.weights = encoder, nn.ModuleDict(heads), dict(weights)
        self.finish, self.lr, self.decay = finish, lr, decay
        self.epoch_losses: dict[str, list[float]] = {}

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        h = self.encoder(batch)
        return {name: head(h, batch) for name, head in self.heads.items()}

    def total(self, losses: Mapping[str, Tensor]) -> Tensor:
        return torch.stack([self.weights[name] * loss.float() for name, loss in losses.items()]).sum()

    def training_step(self, batch: Batch, batch_index: int) -> Tensor:
        losses = self.losses(batch)
        for name, loss in losses.items():
            self.epoch_losses.setdefault(name, []).append(loss.item())
        broken = [name for name in losses if not np.isfinite(self.epoch_losses[name][-1])]
        # Ranks stop together, or the others would wait for this one's gradients.
        if self.trainer.strategy.reduce_boolean_decision(bool(broken), all=False):
            raise Diverged(
                f"The {' and '.join(broken) or 'training'} loss is not finite at batch {batch_index + 1} "
                f"of epoch {self.current_epoch + 1}. Lower recipe.lr, now {self.lr:g}, or that head's weight."
            )
        return self.total(losses)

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

    def on_train_epoch_start(self) -> None:
        self.epoch_losses = {}

    def transfer_batch_to_device(self, batch: Batch, device: torch.device, dataloader_idx: int) -> Batch:
        return replace(batch, weights=batch.weights.to(device))

    def configure_optimizers(self) -> Any:
        optimiser = MixedAdam([p for p in self.parameters() if p.requires_grad], self.lr)
        steps = max(1, self.trainer.estimated_stepping_batches) if self.decay else np.inf
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: max(0.0, 1 - step / steps))
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def configure_gradient_clipping(
        self,
        optimizer: Any,
        gradient_clip_val: float | None = None,
        gradient_clip_algorithm: str | None = None,
    ) -> None:
        if gradient_clip_val:
            clip_norm(self.parameters(), gradient_clip_val)

"""Scoring each epoch, stopping early, and showing progress."""

import logging
import time
from typing import Any

import numpy as np
import torch
from pytorch_lightning import Callback, LightningModule, Trainer

from dictemb.progress import Progress
from dictemb.training.dev_scores import DevScore
from dictemb.training.module import DictionaryModel

log = logging.getLogger(__name__)


class KeepBest(Callback):
    """Stops when the dev score has not risen for `patience` epochs. Without one, the last epoch is best.

    The best weights are part of its state, so one checkpoint holds all that a resumed run needs.
    """

    def __init__(self, dev: DevScore | None, patience: int) -> None:
        self.dev, self.patience = dev, patience
        self.history: list[dict[str, float]] = []
        self.best_epoch: int | None = None  # from 1
        self.best_weights: dict[str, torch.Tensor] = {}

    def on_fit_start(self, trainer: Trainer, model: LightningModule) -> None:
        trainer.should_stop = self._exhausted()

    def on_train_epoch_start(self, trainer: Trainer, model: LightningModule) -> None:
        self._started = time.perf_counter()

    def on_train_epoch_end(self, trainer: Trainer, model: LightningModule) -> None:
        assert isinstance(model, DictionaryModel)
        values = self.dev(model) if self.dev and trainer.is_global_zero else {}
        values |= {f"loss/{name}": float(np.mean(losses)) for name, losses in model.epoch_losses.items()}
        earlier = self.history[-1]["seconds"] if self.history else 0.0
        epoch = len(self.history) + 1
        record = {"epoch": epoch, "seconds": earlier + time.perf_counter() - self._started, **values}
        # Every rank takes the first one's figures, and so stops when it does.
        self.history.append(record := trainer.strategy.broadcast(record))
        sound = all(bool(parameter.isfinite().all()) for parameter in model.parameters())
        if sound and (
            not (self.dev and self.best_epoch) or record["dev"] > self.history[self.best_epoch - 1]["dev"]
        ):
            self.best_epoch = epoch
            self.best_weights = {
                name: value.to("cpu", copy=True) for name, value in model.state_dict().items()
            }
        trainer.should_stop |= self._exhausted()
        for logger in trainer.loggers:
            logger.log_metrics(record, step=trainer.global_step)
        shown = "  ".join(f"{key} {value:.4g}" for key, value in values.items())
        log.info("Epoch %d/%d  %s  (%.0f s)", epoch, trainer.max_epochs, shown, record["seconds"] - earlier)

    def state_dict(self) -> dict[str, Any]:
        return {"history": self.history, "best_epoch": self.best_epoch, "best_weights": self.best_weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.history, self.best_epoch = state_dict["history"], state_dict["best_epoch"]
        self.best_weights = state_dict["best_weights"]

    def _exhausted(self) -> bool:
        return len(self.history) - (self.best_epoch or 0) >= self.patience


class Reseed(Callback):
    """Makes an epoch's random draws depend on its number alone, so that a resumed run repeats them."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_epoch_start(self, trainer: Trainer, model: LightningModule) -> None:
        sequence = np.random.SeedSequence([self.seed, trainer.current_epoch, trainer.global_rank])
        torch.manual_seed(int(sequence.generate_state(1)[0]))


class EpochProgress(Callback):
    def on_train_epoch_start(self, trainer: Trainer, model: LightningModule) -> None:
        self._progress = Progress(f"Epoch {trainer.current_epoch + 1}", int(trainer.num_training_batches))

    def on_train_batch_end(self, trainer: Trainer, *args: Any) -> None:
        if trainer.is_global_zero:
            self._progress.advance()

    def on_train_epoch_end(self, trainer: Trainer, model: LightningModule) -> None:
        self._progress.close()

"""Scoring each epoch, averaging weights, stopping early, saving, and showing progress."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import ModelCheckpoint

from dictemb.progress import Progress
from dictemb.training.dev_scores import DevScore
from dictemb.training.module import DictionaryModel

log = logging.getLogger(__name__)

UPDATES = 32  # of the average in an epoch; one at each step would cost as much as a sparse step itself


class Average(Callback):
    """An exponential moving average of the weights, which looks back over about so many `epochs`."""

    def __init__(self, epochs: float) -> None:
        self.epochs, self.count = epochs, 0
        self.weights: dict[str, torch.Tensor] = {}

    def on_train_batch_end(
        self, trainer: Trainer, model: LightningModule, outputs: Any, batch: Any, index: int
    ) -> None:
        batches = int(trainer.num_training_batches)
        if (batches - 1 - index) % (every := max(1, batches // UPDATES)):
            return
        self.count += 1
        share = min(1.0, max(1 / self.count, every / (self.epochs * batches)))
        for name, parameter in model.named_parameters():
            if parameter.requires_grad:
                mean = self.weights[name] if name in self.weights else parameter.detach().clone()
                self.weights[name] = mean.to(parameter.device).lerp_(parameter.detach(), share)

    @contextmanager
    def applied(self, model: LightningModule) -> Iterator[None]:
        own = {name: each.detach().clone() for name, each in model.named_parameters() if name in self.weights}
        model.load_state_dict(self.weights, strict=False)
        try:
            yield
        finally:
            model.load_state_dict(own, strict=False)

    def state_dict(self) -> dict[str, Any]:
        return {"count": self.count, "weights": self.weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.count, self.weights = state_dict["count"], state_dict["weights"]


class KeepBest(Callback):
    """Stops when the dev score has not risen for `patience` epochs. Without one, the last epoch is best.

    The best weights are part of its state, so one checkpoint holds all that a resumed run needs.
    """

    def __init__(self, patience: int, average: Average | None, keep_last: bool) -> None:
        self.patience, self.average, self.keep_last = patience, average, keep_last
        self.dev: DevScore | None = None
        self.since = 0  # patience begins anew after this epoch, where a finished run is continued
        self.history: list[dict[str, float]] = []
        self.best_epoch: int | None = None  # from 1
        self.best_weights: dict[str, torch.Tensor] = {}

    @property
    def best_dev(self) -> float | None:
        return self.history[self.best_epoch - 1].get("dev") if self.best_epoch else None

    def on_fit_start(self, trainer: Trainer, model: LightningModule) -> None:
        trainer.should_stop = self._exhausted()

    def on_train_epoch_start(self, trainer: Trainer, model: LightningModule) -> None:
        self._started = time.perf_counter()

    def on_train_epoch_end(self, trainer: Trainer, model: LightningModule) -> None:
        assert isinstance(model, DictionaryModel)
        with self.average.applied(model) if self.average else nullcontext():
            self._judge(trainer, model)

    def _judge(self, trainer: Trainer, model: DictionaryModel) -> None:
        values = self.dev(model) if self.dev and trainer.is_global_zero else {}
        values |= {f"loss/{name}": float(np.mean(losses)) for name, losses in model.epoch_losses.items()}
        earlier = self.history[-1]["seconds"] if self.history else 0.0
        epoch = len(self.history) + 1
        record = {"epoch": epoch, "seconds": earlier + time.perf_counter() - self._started, **values}
        # Every rank takes the first one's figures, and so stops when it does.
        self.history.append(record := trainer.strategy.broadcast(record))
        sound = all(bool(parameter.isfinite().all()) for parameter in model.parameters())
        if sound and (self.keep_last or self.best_dev is None or record["dev"] > self.best_dev):
            self.best_epoch = epoch
            self.best_weights = {
                name: value.to("cpu", copy=True) for name, value in model.state_dict().items()
            }
        trainer.should_stop |= self._exhausted()
        scores = {key: torch.tensor(record[key]) for key in record if key not in ("epoch", "seconds")}
        trainer.callback_metrics.update(scores)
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
        return len(self.history) - max(self.best_epoch or 0, self.since) >= self.patience


class SaveLast(ModelCheckpoint):
    """A class of its own, since Lightning refuses two callbacks that store their state under one name."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.parent, path.stem, save_on_train_epoch_end=True, enable_version_counter=False)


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

"""The one LightningModule: an encoder, and task heads whose weighted losses are summed."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from pytorch_lightning import LightningModule
from torch import Tensor

from dictemb.data.corpus import Corpus
from dictemb.data.sources.base import Dictionary
from dictemb.data.sources.choice import open_dictionary
from dictemb.errors import DictembError
from dictemb.models.base import Encoder, Finish, Head
from dictemb.models.batches import Batch
from dictemb.models.network import Network
from dictemb.models.table import LookupEncoder
from dictemb.training.checkpoints import DATA, SECONDS, read_checkpoint, settings_of
from dictemb.training.clock import Clock
from dictemb.training.config.components import build, only_given
from dictemb.training.config.settings import Settings
from dictemb.training.optimiser import MixedAdam, clip_norm
from dictemb.training.protocol import Protocol, settle
from dictemb.training.start_vectors import start_vectors

log = logging.getLogger(__name__)


class Diverged(DictembError):
    pass


class DictionaryModel(Network, LightningModule):
    def __init__(
        self,
        encoder: Encoder,
        heads: Mapping[str, Head],
        weights: Mapping[str, float],
        finish: Sequence[Finish] = (),
        lr: float = 3e-4,
        decay: bool = False,
        warmup: int = 0,
    ) -> None:
        super().__init__(encoder, heads, weights, finish)
        self.lr, self.decay, self.warmup = lr, decay, warmup
        self.elapsed = 0.0  # the share of the schedule that an earlier, shorter run took
        self.signature: dict[str, str] = {}  # of what it trains on
        self.clock = Clock()
        self.epoch_losses: dict[str, list[float]] = {}

    @classmethod
    def of(cls, settings: Settings, protocol: Protocol) -> Self:
        """With its start vectors, and nothing fitted."""
        spec, corpus, seed = settings.model, protocol.corpus, settings.seed
        start = start_vectors(settings, corpus, protocol.text)
        torch.manual_seed(seed)
        encoder = (
            build(spec.encoder, corpus, start, seed=seed) if spec.encoder else LookupEncoder(corpus, start)
        )
        heads = {}
        for name, component in spec.heads.items():
            if (head := build(component, corpus, encoder, seed=seed)).has_targets:
                heads[name] = head
            else:
                log.info("The dictionary has nothing for the %s head, so it is left out.", name)
        if spec.heads and not heads:
            raise DictembError(
                f"The dictionary has nothing for the heads of model={spec.name}. "
                "`dictemb inspect FILE` recommends a model that suits it."
            )
        weights = {name: spec.heads[name]["weight"] for name in heads}
        finish = _finishing_steps(settings, corpus, encoder)
        recipe = settings.recipe
        model = cls(encoder, heads, weights, finish, recipe.lr, recipe.decay, recipe.warmup)
        model.signature = protocol.signature
        return model

    @classmethod
    def load_from_checkpoint(  # type: ignore[override]
        cls,
        checkpoint_path: Any,
        map_location: Any = None,
        *,
        components: Iterable[type] = (),
        **options: Any,
    ) -> Self:
        """Builds the model again from the run's dictionary, or else from `encoder`, `heads` and `weights`.

        A checkpoint never has code imported: pass the classes that are not dictemb's as `components`.
        """
        if "encoder" in options:
            return super().load_from_checkpoint(checkpoint_path, map_location, **options)
        checkpoint = read_checkpoint(path := Path(checkpoint_path))
        settings, signature = settings_of(checkpoint, path), checkpoint.get(DATA, {})
        with only_given(settings.targets, components):
            dictionary = open_dictionary(settings.dictionary)
            model = cls.of(settings, settle(settings.evaluation, dictionary, signature.get("dev")))
            model.take_whole(checkpoint, path, dictionary)
            model.put_back(settings, dictionary.corpus)
        return model.to(map_location) if isinstance(map_location, str | torch.device) else model

    def take_whole(self, checkpoint: Mapping[str, Any], path: Path, dictionary: Dictionary) -> None:
        same_file = dictionary.key == checkpoint["dictemb"]["run"]["inputs"]["dictionary"]
        same_text = checkpoint.get(DATA, self.signature) == self.signature
        if not (same_file and same_text and self.takes(checkpoint["state_dict"])):
            raise DictembError(
                f"{path} was trained on other text than {dictionary.source.path} now gives. Restore "
                "that file, or open the run's vectors with dictemb.load."
            )
        self.load_state_dict(checkpoint["state_dict"])

    def takes(self, weights: Mapping[str, Tensor], prefix: str = "") -> bool:
        """Whether the weights whose names start so have our names and shapes."""
        ours, theirs = (
            {name: value.shape for name, value in each.items() if name.startswith(prefix)}
            for each in (self.state_dict(), weights)
        )
        return ours == theirs

    def put_back(self, settings: Settings, corpus: Corpus) -> None:
        """After fitting, take the corpus that has its held-out text."""
        if corpus is not self.encoder.corpus:
            self.encoder.read(corpus)
            self.finish = _finishing_steps(settings, corpus, self.encoder)

    def training_step(self, batch: Batch, batch_index: int) -> Tensor:
        losses = self.losses(batch)
        for name, loss in losses.items():
            self.epoch_losses.setdefault(name, []).append(loss.item())
            self.trainer.callback_metrics[f"loss/{name}"] = loss.detach()
        broken = [name for name in losses if not np.isfinite(self.epoch_losses[name][-1])]
        # Ranks stop together, or the others would wait for this one's gradients.
        if self.trainer.strategy.reduce_boolean_decision(bool(broken), all=False):
            raise Diverged(
                f"The {' and '.join(broken) or 'training'} loss is not finite at batch {batch_index + 1} "
                f"of epoch {self.current_epoch + 1}. Lower recipe.lr, now {self.lr:g}, or that head's weight."
            )
        return self.total(losses)

    def predict_step(
        self, batch: Batch | Sequence[str], batch_index: int = 0, dataloader_idx: int = 0
    ) -> Tensor:
        """[batch, width]: the vectors of new definitions, or the finished ones of the dictionary's words."""
        return torch.from_numpy(self.vectors(batch.rows)) if isinstance(batch, Batch) else self(batch)

    def on_train_epoch_start(self) -> None:
        self.epoch_losses = {}

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint[DATA], checkpoint[SECONDS] = self.signature, self.clock.read()

    def transfer_batch_to_device(self, batch: Any, device: torch.device, dataloader_idx: int) -> Any:
        return replace(batch, weights=batch.weights.to(device)) if isinstance(batch, Batch) else batch

    def configure_optimizers(self) -> Any:
        optimiser = MixedAdam([p for p in self.parameters() if p.requires_grad], self.lr)
        first, steps = 1.0, np.inf
        if self.decay:
            first, steps = 1 - self.elapsed, max(1, self.trainer.estimated_stepping_batches)

        def share(step: int) -> float:
            return max(0.0, first - step / steps) * min(1.0, (step + 1) / (self.warmup + 1))

        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, share)
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def configure_gradient_clipping(
        self,
        optimizer: Any,
        gradient_clip_val: float | None = None,
        gradient_clip_algorithm: str | None = None,
    ) -> None:
        if gradient_clip_val:
            clip_norm(self.parameters(), gradient_clip_val)


def _finishing_steps(settings: Settings, corpus: Corpus, encoder: Encoder) -> list[Finish]:
    return [build(step, corpus, encoder, seed=settings.seed) for step in settings.model.finish.values()]

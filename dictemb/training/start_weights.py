"""Where fitting begins: at a run's last checkpoint, after a shorter run, or at another run's weights."""

import logging
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pytorch_lightning import Trainer

from dictemb.errors import DictembError
from dictemb.evaluation.metrics import Metrics
from dictemb.training.callbacks import KeepBest
from dictemb.training.checkpoints import BEST, DATA, LAST, SECONDS, checkpoint_in, read_checkpoint
from dictemb.training.config.settings import differences, flatten
from dictemb.training.module import DictionaryModel
from dictemb.training.runs.job import Job

log = logging.getLogger(__name__)

# Another processor, or a rounded sentence encoder, moves a dev score by less than this share of it.
TOLERANCE = 0.02
# The settings that give an encoder's weights their names and shapes.
SHAPING = ("_target_", "hidden", "width", "vocabulary", "model")


class Earlier:
    """The checkpoint that a job continues, if any."""

    def __init__(self, job: Job, folder: Path, work: Path) -> None:
        self._job, self._folder = job, folder
        self._last = work / LAST if (work / LAST).exists() else None
        path = self._last or (folder / BEST if job.settings.continued_after else None)
        self._checkpoint = read_checkpoint(path) if path else {}
        if job.settings.init_from and not path:
            _check_start(checkpoint_in(job.settings.init_from), job)

    @property
    def seconds(self) -> Mapping[str, float | None]:
        """What the run has taken so far."""
        if SECONDS not in self._checkpoint and self._job.settings.continued_after:
            return Metrics.read(self._folder).seconds
        return self._checkpoint.get(SECONDS, {})

    @property
    def dev(self) -> str | None:
        """The kind of dev score that it had, which `auto` must not change halfway."""
        return self._checkpoint.get(DATA, {}).get("dev")

    def restore(self, trainer: Trainer, keeper: KeepBest, model: DictionaryModel) -> Path | None:
        """Sets up all but what Lightning itself takes from the checkpoint that is returned."""
        settings = self._job.settings
        checkpoint, self._checkpoint = self._checkpoint, {}
        if settings.continued_after:
            keeper.since = settings.continued_after[-1]
            model.elapsed = keeper.since / settings.trainer["max_epochs"]
        if self._last:
            if _still_fits(checkpoint, checkpoint["callbacks"]["KeepBest"], keeper, model):
                log.info("Continuing from %s", self._last)
                return self._last
            log.warning("%s was trained on other text or dev pairs, so training starts over.", self._last)
        if settings.continued_after:
            self._continue(trainer, keeper, model)
        elif settings.init_from:
            _start_from(checkpoint_in(settings.init_from), self._job, model)
        return None

    def _continue(self, trainer: Trainer, keeper: KeepBest, model: DictionaryModel) -> None:
        checkpoint, metrics = read_checkpoint(self._folder / BEST), Metrics.read(self._folder)
        weights = checkpoint["state_dict"]
        state = {"history": metrics.history, "best_epoch": metrics.best_epoch, "best_weights": weights}
        if not _still_fits(checkpoint, state, keeper, model):
            raise DictembError(
                f"{self._folder} was trained on other text or dev pairs than there are now, so it cannot "
                "be trained for longer. Start a new run."
            )
        log.info("Continuing from epoch %d, the best of %d", metrics.best_epoch, keeper.since)
        model.load_state_dict(weights)
        keeper.load_state_dict(state)
        epochs: Any = trainer.fit_loop.epoch_progress.current
        epochs.ready = epochs.started = epochs.processed = epochs.completed = keeper.since


def _still_fits(
    checkpoint: Mapping[str, Any], state: Mapping[str, Any], keeper: KeepBest, model: DictionaryModel
) -> bool:
    """Another release may read the same file differently. Its weights must then earn their score again."""
    if not model.takes(checkpoint["state_dict"]):
        return False
    if checkpoint.get(DATA) == model.signature or not state["best_epoch"]:
        return True
    then = state["history"][state["best_epoch"] - 1]
    if keeper.dev is None:
        return DATA not in checkpoint and "dev" not in then
    fresh = {name: value.clone() for name, value in model.state_dict().items()}
    model.load_state_dict(state["best_weights"])
    now = keeper.dev(model)
    model.load_state_dict(fresh)
    return now.keys() <= then.keys() and math.isclose(now["dev"], then["dev"], rel_tol=TOLERANCE)


def _check_start(path: Path, job: Job) -> None:
    """What the settings alone show, before any time is spent on start vectors."""
    theirs, ours = read_checkpoint(path)["dictemb"]["run"], job.identity()
    if theirs["inputs"]["dictionary"] != job.inputs["dictionary"]:
        raise _other_text(path, theirs, ours)
    keys = ["model.pretrained", "pretrained.width", *(f"model.encoder.{name}" for name in SHAPING)]
    before, now = flatten(theirs), flatten(ours)
    shared = [key for key in keys if key in before and key in now]
    if differences(*({key: each[key] for key in shared} for each in (before, now))):
        raise _other_encoder(path, theirs, ours)


def _other_text(path: Path, theirs: dict[str, Any], ours: dict[str, Any]) -> DictembError:
    changed = _changed(theirs, ours, "dictionary.", "evaluation.") or "the dictionary's file has changed"
    return DictembError(
        f"init_from={path} was trained on other text, so its rows stand for other words: {changed}. "
        "Keep those, or start from its vectors with pretrained=file."
    )


def _other_encoder(path: Path, theirs: dict[str, Any], ours: dict[str, Any]) -> DictembError:
    changed = _changed(theirs, ours, "model.name", "model.encoder.", "pretrained.") or "its code has changed"
    return DictembError(f"init_from={path} has another kind or size of encoder: {changed}. Keep those.")


def _changed(theirs: dict[str, Any], ours: dict[str, Any], *starts: str) -> str:
    before, now = flatten(theirs), flatten(ours)
    keys = [key for key in before if key in now and key.startswith(starts)]
    return "; ".join(differences(*({key: each[key] for key in keys} for each in (before, now))))


def _start_from(path: Path, job: Job, model: DictionaryModel) -> None:
    """The encoder's weights, and those of each head that both models have."""
    checkpoint = read_checkpoint(path)
    weights, theirs = checkpoint["state_dict"], checkpoint["dictemb"]["run"]
    if checkpoint.get(DATA, model.signature)["text"] != model.signature["text"]:
        raise _other_text(path, theirs, job.identity())
    if not model.takes(weights, "encoder."):
        raise _other_encoder(path, theirs, job.identity())
    heads = [name for name in model.heads if model.takes(weights, f"heads.{name}.")]
    taken = ("encoder.", *(f"heads.{name}." for name in heads))
    model.load_state_dict({name: value for name, value in weights.items() if name.startswith(taken)}, False)
    log.info("Starting from %s, with its encoder and these heads: %s", path, ", ".join(heads) or "none")

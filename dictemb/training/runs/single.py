"""One run from its overrides: a new one, a resumed one, or a finished one trained for longer."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from pytorch_lightning import Callback

from dictemb.errors import DictembError
from dictemb.evaluation.metrics import Metrics
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.model import Stored
from dictemb.training.config.checks import checked
from dictemb.training.config.components import given
from dictemb.training.config.overrides import composed, key_of, spelled, tidy, value_of
from dictemb.training.config.settings import differences, flatten
from dictemb.training.console import console
from dictemb.training.datamodule import DictionaryData
from dictemb.training.module import DictionaryModel
from dictemb.training.runs import folder as folders
from dictemb.training.runs.implied import with_implied
from dictemb.training.runs.job import Job, inputs_of, job_from
from dictemb.training.runs.rescoring import score_again
from dictemb.training.stages import Fitted, restored, train

log = logging.getLogger(__name__)

# What a finished run may change, so as to go on.
LONGER = ("trainer.max_epochs", "recipe.patience")


class Run:
    """A finished run. With several devices, only the first rank's has `lexicon` and `metrics`."""

    def __init__(self, folder: Path, fitted: Callable[[], Fitted], saved: bool) -> None:
        self.folder, self._restore = folder, fitted
        if saved:
            self.lexicon, self.metrics = Lexicon(Stored(folder / folders.MODEL)), Metrics.read(folder)

    @property
    def module(self) -> DictionaryModel:
        return self._fitted.module

    @property
    def datamodule(self) -> DictionaryData:
        return self._fitted.datamodule

    @cached_property
    def _fitted(self) -> Fitted:
        return self._restore()

    def __repr__(self) -> str:
        return f"<dictemb run in {self.folder}>"


def run(
    typed: Sequence[str] | Mapping[str, Any],
    folder: Path | None,
    callbacks: Sequence[Callback],
    config_dir: str | None,
) -> Run:
    overrides, classes = spelled(typed)
    with console(), given(classes):
        if resumed := [override for override in overrides if key_of(override) == "resume"]:
            old = Path(value_of(resumed[-1])).expanduser()
            if folder and folder.resolve() != old.resolve():
                raise DictembError(f"resume={old} works in that folder. For {folder}, use init_from={old}.")
            job, anew = _resumed(old, [each for each in overrides if each not in resumed], config_dir)
            folder, force = old, True
        else:
            job, folder, force = _planned(overrides, folder, config_dir)
            anew = True
        if helping := folders.is_helper_rank(job):
            logging.getLogger("dictemb").setLevel(logging.ERROR)
            folder = Path(os.environ.get(folders.RUN_VARIABLE, folder))
            # The first rank writes no checkpoint before the others join it, so a new job finds none here.
            work = folder / folders.SUCCESSOR if anew else folders.working(folder)
            fitted: Fitted | None = train(job, folder, work, None, callbacks)
        else:
            if anew:
                folders.begin(job, folder, force)
            if (fitted := folders.finish(job, folder, callbacks)) is None:
                score_again({folder: job})

    def restore() -> Fitted:
        with given(classes):
            return fitted or restored(job, folder)

    return Run(folder, restore, not helping)


def _planned(overrides: list[str], folder: Path | None, config_dir: str | None) -> tuple[Job, Path, bool]:
    keys = {key_of(override): override for override in overrides}
    if "experiment" in keys:
        raise DictembError(f"{keys['experiment']} is a sweep. Add -m, or run one of its rows with row=NAME.")
    overrides = with_implied(overrides, config_dir)
    config = composed(overrides, config_dir)
    job = job_from(config, checked(config, overrides), overrides)
    if job.notice:
        log.warning("%s", job.notice)
    job, named = replace(job, inputs=inputs_of(job.settings)), Path(config.hydra.run.dir).expanduser()
    if not folder and "hydra.run.dir" not in keys:
        if job.settings.trainer["num_nodes"] > 1:
            raise DictembError("Several nodes must agree on the folder. Set hydra.run.dir to a shared one.")
        # The name tells the time to the second, and a notebook can be quicker than that.
        names = (named.with_name(f"{named.name}_{number}") if number > 1 else named for number in count(1))
        named = next(name for name in names if not name.exists() or named.parent != Path("outputs"))
    return job, folder or named, config.force


def _resumed(folder: Path, overrides: list[str], config_dir: str | None) -> tuple[Job, bool]:
    """The stored job, or with True a longer one that is to succeed it."""
    job, finished = Job.open(folders.working(folder)), folders.is_finished(folder)
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}
    if overrides:
        saved = [tidy(override) for override in job.overrides]
        both = list({key_of(override): override for override in saved + overrides}.values())
        before, after = (flatten(checked(composed(each, config_dir), ()).plain()) for each in (saved, both))
    longer = {key: after.pop(key) for key in LONGER if finished and after.get(key, 0) > before.get(key, 0)}
    if changed := differences({key: before[key] for key in before if key not in longer}, after):
        raise DictembError(
            f"The run cannot be resumed with other settings: {'; '.join(changed)}. Give resume= alone, "
            f"or start a new run. A finished run may raise {' and '.join(LONGER)}."
        )
    if longer or not finished:
        job.check_inputs()
    return (_longer(job, folder, longer), True) if longer else (job, False)


def _longer(job: Job, folder: Path, raised: dict[str, int]) -> Job:
    settings, done = job.settings, len(Metrics.read(folder).history)
    epochs = raised.get("trainer.max_epochs", settings.trainer["max_epochs"])
    if not settings.model.heads:
        raise DictembError(f"model={settings.model.name} has nothing to fit, so it cannot train for longer.")
    if epochs <= done:
        raise DictembError(f"{folder} has had all its {done} epochs. Raise trainer.max_epochs too.")
    settings = replace(
        settings,
        trainer=settings.trainer | {"max_epochs": epochs},
        recipe=replace(settings.recipe, patience=raised.get("recipe.patience", settings.recipe.patience)),
        continued_after=[*settings.continued_after, done],
    )
    kept = [override for override in job.overrides if key_of(override) not in raised]
    return replace(job, settings=settings, overrides=kept + [f"{key}={raised[key]}" for key in raised])

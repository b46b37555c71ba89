"""One run: its settings, what it depends on, and the config.yaml that lets it be resumed."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml
from omegaconf import DictConfig

from dictemb.data.sources.choice import open_dictionary
from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic
from dictemb.storage.cache import digest, file_digest
from dictemb.training.checkpoints import checkpoint_in
from dictemb.training.config.components import code_digest
from dictemb.training.config.effects import without_effect
from dictemb.training.config.overrides import PATH_KEYS, key_of
from dictemb.training.config.settings import Settings, differences, flatten
from dictemb.training.start_vectors import pretrained_key, teacher_key

VERSION = 1
CONFIG = "config.yaml"
# Raise it when the same settings and files would give other scores. Sweeps then run their jobs again.
RESULTS_VERSION = 1
# The first release named its jobs by this hash of its source, so they are recognised by it.
_FIRST_RELEASE = {1: "196d688126cb0347"}


@dataclass(frozen=True)
class Job:
    settings: Settings
    inputs: dict[str, str]  # a hash of each file that the run reads
    overrides: list[str]
    row: str | None = None
    experiment: str | None = None
    sweep: str | None = None
    no_effect: list[str] = field(default_factory=list)  # the keys of overrides that this model has no use for
    wandb_id: str | None = None

    @property
    def name(self) -> str:
        settings = self.settings
        switches = [name for name in ("structure", "relations") if getattr(settings, name)]
        return self.row or "_".join([settings.dictionary["name"], settings.model.name, *switches])

    @property
    def stated(self) -> dict[str, Any]:
        """Every setting that shapes the result, by its dotted key. The seed and the files' places are not."""
        return {
            key: value
            for key, value in flatten(self.settings.plain()).items()
            if key.partition(".")[0] not in ("seed", "logger") and key.rpartition(".")[2] not in PATH_KEYS
        }

    @property
    def setting(self) -> str:
        """Equal for runs that differ in their seed alone."""
        return digest([self.stated, self.inputs])[:10]

    @property
    def hash(self) -> str:
        ours = _FIRST_RELEASE.get(RESULTS_VERSION, RESULTS_VERSION)
        return digest([self.setting, self.settings.seed, ours, self._extensions])[:10]

    @property
    def code(self) -> str:
        """Equal for runs whose code gives equal results."""
        return f"{RESULTS_VERSION}+{digest(own)[:10]}" if (own := self._extensions) else str(RESULTS_VERSION)

    @property
    def _extensions(self) -> list[str]:
        return [code_digest(name) for name in self.settings.targets if not name.startswith("dictemb.")]

    @property
    def notice(self) -> str | None:
        keys = ", ".join(self.no_effect)
        return f"{keys} has no effect on model={self.settings.model.name}." if keys else None

    def save(self, folder: Path) -> None:
        plain = {"version": VERSION, **vars(self), "settings": self.settings.plain()}
        # Unused, the keys that the first release lacked are left out, and it can read the file too.
        plain = {key: plain[key] for key in plain if plain[key] or key not in ("no_effect", "wandb_id")}
        with atomic(folder / CONFIG) as draft:
            text = yaml.safe_dump(plain, sort_keys=False, allow_unicode=True)
            draft.write_text(text, encoding="utf-8")

    @classmethod
    def open(cls, folder: Path) -> "Job":
        path = folder / CONFIG
        if not path.is_file():
            raise DictembError(f"{folder} has no {CONFIG}, so no run began there. Start it without resume.")
        try:
            plain = yaml.safe_load(path.read_bytes())
            if (version := plain.pop("version")) > VERSION:
                raise DictembError(f"{path} has format {version}, from a newer dictemb. Upgrade dictemb.")
            return cls(**plain | {"settings": Settings.of(plain["settings"])})
        except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
            raise DictembError(f"{path} is damaged or not ours ({error!r}). Start a new run.") from None

    def identity(self) -> dict[str, Any]:
        """What must stay the same for a checkpoint to be continued."""
        return {**self.settings.plain(), "logger": {}, "inputs": self.inputs}

    def check_inputs(self) -> None:
        # A longer run starts from its own weights, whatever has become of those that it first had.
        settings = replace(self.settings, init_from=None) if self.settings.continued_after else self.settings
        now = inputs_of(settings)
        if changed := differences({key: self.inputs.get(key) for key in now}, now):
            raise DictembError(
                f"The run cannot be resumed, since a file has changed: the hash of the "
                f"{'; the '.join(changed)}. Restore the file, or start a new run."
            )


def job_from(
    config: DictConfig, settings: Settings, overrides: Sequence[str], sweep: str | None = None
) -> Job:
    """The job as yet without `inputs`."""
    unshown = "hydra", "force", "side_by_side", "logger"
    shown = [each.lstrip("+") for each in overrides if not key_of(each).startswith(unshown)]
    choices = config.hydra.runtime.choices
    idle = without_effect(config, settings, shown)
    wandb_id = uuid.uuid4().hex[:12] if settings.logger.name == "wandb" else None
    return Job(settings, {}, shown, choices.row, choices.experiment, sweep, idle, wandb_id)


def inputs_of(settings: Settings) -> dict[str, str]:
    inputs = {"dictionary": open_dictionary(settings.dictionary).key}
    if settings.pretrained and (key := pretrained_key(settings.pretrained)):
        inputs["pretrained"] = key
    if teacher := (settings.model.encoder or {}).get("teacher"):
        inputs["teacher"] = teacher_key(teacher)
    if settings.evaluation.pairs:
        inputs["pairs"] = file_digest(Path(settings.evaluation.pairs))
    if settings.init_from:
        inputs["init_from"] = file_digest(checkpoint_in(settings.init_from))
    return inputs

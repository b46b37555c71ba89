"""One run: its settings, what it depends on, and the config.yaml that lets it be resumed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from omegaconf import DictConfig

from dictemb.data.sources.choice import open_dictionary
from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic
from dictemb.storage.cache import digest, file_digest
from dictemb.training.config.components import source_file
from dictemb.training.config.overrides import PATH_KEYS, key_of
from dictemb.training.config.settings import Settings, differences, flatten
from dictemb.training.start_vectors import pretrained_key

VERSION = 1
CONFIG = "config.yaml"
_PACKAGE = Path(__file__).resolve().parents[2]
# The code that a result depends on.
_CODE = ("dictionaries", "text", "data", "models", "baselines", "training")
_MORE_CODE = (
    "lexicon/compose.py",
    "lexicon/sentence.py",
    "evaluation/scoring.py",
    "evaluation/benchmarks.py",
)


@dataclass(frozen=True)
class Job:
    settings: Settings
    inputs: dict[str, str]  # a hash of each file that the run reads
    overrides: list[str]
    row: str | None = None
    experiment: str | None = None
    sweep: str | None = None

    @property
    def name(self) -> str:
        settings = self.settings
        switches = [name for name in ("structure", "relations") if getattr(settings, name)]
        return self.row or "_".join([settings.dictionary["name"], settings.model.name, *switches])

    @property
    def setting(self) -> str:
        """Equal for runs that differ in their seed alone."""
        flat = flatten(asdict(self.settings))
        ignored = ("seed", "logger")
        kept = {
            key: value
            for key, value in flat.items()
            if key.partition(".")[0] not in ignored and key.rpartition(".")[2] not in PATH_KEYS
        }
        return digest([kept, self.inputs])[:10]

    @property
    def hash(self) -> str:
        targets = [
            value for key, value in flatten(asdict(self.settings)).items() if key.endswith("._target_")
        ]
        extensions = [file_digest(source_file(name)) for name in targets if not name.startswith("dictemb.")]
        return digest([self.setting, self.settings.seed, _code_digest(), extensions])[:10]

    def save(self, folder: Path) -> None:
        with atomic(folder / CONFIG) as draft:
            text = yaml.safe_dump({"version": VERSION, **asdict(self)}, sort_keys=False, allow_unicode=True)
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
        return {**asdict(self.settings), "logger": {}, "inputs": self.inputs}

    def check_inputs(self) -> None:
        if changed := differences(self.inputs, inputs_of(self.settings)):
            raise DictembError(
                f"The run cannot be resumed, since a file has changed: the hash of the "
                f"{'; the '.join(changed)}. Restore the file, or start a new run."
            )


def job_from(
    config: DictConfig, settings: Settings, overrides: Sequence[str], sweep: str | None = None
) -> Job:
    """The job as yet without `inputs`."""
    shown = [
        each.lstrip("+") for each in overrides if not key_of(each).startswith(("hydra", "force", "logger"))
    ]
    choices = config.hydra.runtime.choices
    return Job(settings, {}, shown, choices.row, choices.experiment, sweep)


def inputs_of(settings: Settings) -> dict[str, str]:
    inputs = {"dictionary": open_dictionary(settings.dictionary).key}
    if settings.pretrained and (key := pretrained_key(settings.pretrained)):
        inputs["pretrained"] = key
    if settings.evaluation.pairs:
        inputs["pairs"] = file_digest(Path(settings.evaluation.pairs))
    return inputs


@cache
def _code_digest() -> str:
    files = [path for name in _CODE for path in sorted((_PACKAGE / name).rglob("*.py"))]
    return digest(
        [file_digest(path) for path in (*files, *map(_PACKAGE.joinpath, _MORE_CODE)) if path.exists()]
    )

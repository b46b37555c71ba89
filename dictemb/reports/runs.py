"""Finding finished and failed jobs, and reading what they stored."""

import logging
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from dictemb.errors import DictembError
from dictemb.evaluation.bootstrap import RESAMPLES, Draws
from dictemb.evaluation.metrics import METRICS, NO_SCORE, PAIRS, STEPS_PER_POINT, VERSION
from dictemb.storage.atomic import PARTIAL
from dictemb.storage.cache import digest

log = logging.getLogger(__name__)

FAILURE = "failure.json"
MAX_BYTES = 16 << 20
# Overrides that say where or how a job ran, or that a table shows in columns of its own.
_NOT_SETTINGS = ("seed", "row", "experiment", "hydra", "logger", "force", "resume")
_IN_COLUMNS = ("dictionary", "model", "structure", "relations")

Scores = dict[str, float | None]


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    version: Literal[1]
    experiment: str | None = None
    row: str | None = None


class _Failure(_Stored):
    error: str


class _Identity(BaseModel):
    dictionary: str
    model: str
    structure: bool | None = None
    pretrained_on: str | None = None
    encoder: str | None = None
    relations: bool | None = None
    seed: int | None = None


class _Data(BaseModel):
    hash: str | None = None
    files: Any = None
    headwords: int | None = None
    tokens: int | None = None


class _Plain(BaseModel):
    scores: Scores


class _Metrics(_Stored):
    """The part of metrics.json that a report uses."""

    run: _Identity
    scores: Scores
    coverage: Scores = {}
    benchmarks: dict[str, str] = {}
    label_free: float | None = None
    composed: bool | None = None
    plain: _Plain | None = None
    splits: dict[str, Scores] | None = None
    recipe: str | None = None
    data: _Data = _Data()
    seconds: Scores = {}
    history: list[Scores] = []
    overrides: list[str] = []
    setting: str | None = None
    hardware: Any = None


@dataclass(frozen=True)
class Failure:
    folder: Path
    experiment: str | None
    row: str | None
    error: str


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    metrics: dict[str, Any]

    @property
    def experiment(self) -> str | None:
        return self.metrics["experiment"]

    @property
    def seed(self) -> int | None:
        return self.metrics["run"]["seed"]

    @cached_property
    def overrides(self) -> dict[str, str]:
        pairs = (override.lstrip("+").partition("=") for override in self.metrics["overrides"])
        return {
            key: value
            for key, _, value in pairs
            if key not in _IN_COLUMNS and key.replace("/", ".").partition(".")[0] not in _NOT_SETTINGS
        }

    @cached_property
    def setting(self) -> str:
        """Equal for runs that differ only in their seed."""
        described = [
            {**self.metrics["run"], "seed": None},
            self.metrics["recipe"],
            self.metrics["data"]["hash"],
        ]
        return self.metrics["setting"] or digest([described, self.overrides])

    @cached_property
    def draws(self) -> dict[str, Draws]:
        """Each set's score in each resample of its pairs; nothing if the run kept only metrics.json."""
        if not (path := self.folder / PAIRS).is_file():
            return {}
        try:
            with path.open("rb") as stream, np.load(stream) as stored:
                if sum(member.file_size for member in stored.zip.infolist()) > 4 * MAX_BYTES:
                    raise ValueError("too large")
                if stored["version"] != VERSION:
                    raise ValueError("of a newer version")
                keys = [key for key, value in self.metrics["scores"].items() if value is not None]
                steps = {key: stored[f"resamples.{key}"].reshape(RESAMPLES) for key in keys}
        except (ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile, zlib.error):
            log.warning("%s is damaged or of a newer version, so that run has no intervals.", path)
            return {}
        return {key: np.where(row == NO_SCORE, np.nan, row / STEPS_PER_POINT) for key, row in steps.items()}


def find_runs(folders: Iterable[Path | str]) -> tuple[list[Run], list[Failure]]:
    runs: dict[Path, Run] = {}
    failures: dict[Path, Failure] = {}
    for root in map(Path, folders):
        if not (found := list(_job_folders(root.parent if root.name == METRICS else root))):
            cause = f"holds no {METRICS} at any depth" if root.exists() else "does not exist"
            raise DictembError(f"{root} {cause}. Give the folder of a finished run or of a sweep.")
        for folder in found:
            if (folder / METRICS).is_file():
                runs[folder.resolve()] = Run(folder, _read(folder / METRICS, _Metrics).model_dump())
            else:
                failed = _read(folder / FAILURE, _Failure)
                failures[folder.resolve()] = Failure(folder, failed.experiment, failed.row, failed.error)
    return list(runs.values()), list(failures.values())


def _job_folders(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = sorted(child for child in children if not child.startswith(PARTIAL))
        if METRICS in names or FAILURE in names:
            yield Path(folder)


Model = TypeVar("Model", bound=_Stored)


def _read(path: Path, model: type[Model]) -> Model:
    if path.stat().st_size > MAX_BYTES:
        raise DictembError(
            f"{path} is over {MAX_BYTES >> 20} MB, so it is no result of dictemb. Move it away."
        )
    try:
        return model.model_validate_json(path.read_text("utf-8-sig", errors="replace"))
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("version",) and problem["type"] == "literal_error":
            raise DictembError(
                f"{path} has format version {problem['input']!r}, not {VERSION}. Upgrade dictemb."
            ) from None
        place = ".".join(map(str, problem["loc"])) or "the file"
        raise DictembError(
            f"{path} is not a result of dictemb ({place}: {problem['msg']}). Move it away."
        ) from None

"""Finding finished and failed jobs."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.evaluation.bootstrap import Draws
from dictemb.evaluation.metrics import FAILURE, METRICS, Failure, Metrics
from dictemb.evaluation.results import read_draws
from dictemb.storage.atomic import PARTIAL
from dictemb.storage.cache import digest

# Overrides that say where or how a job ran, or that a table shows in columns of its own.
_NOT_SETTINGS = ("seed", "row", "experiment", "hydra", "logger", "force", "resume")
_IN_COLUMNS = ("dictionary", "model", "structure", "relations")


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    metrics: Metrics

    @property
    def experiment(self) -> str | None:
        return self.metrics.experiment

    @property
    def seed(self) -> int | None:
        return self.metrics.run.seed

    @cached_property
    def overrides(self) -> dict[str, str]:
        pairs = (override.lstrip("+").partition("=") for override in self.metrics.overrides)
        return {
            key: value
            for key, _, value in pairs
            if key not in _IN_COLUMNS and key.replace("/", ".").partition(".")[0] not in _NOT_SETTINGS
        }

    @cached_property
    def setting(self) -> str:
        """Equal for runs that differ only in their seed, or in their code."""
        metrics = self.metrics
        described = [metrics.run.model_dump(exclude={"seed"}), metrics.recipe, metrics.data.hash]
        return metrics.setting or digest([described, self.overrides])

    @cached_property
    def draws(self) -> dict[str, Draws]:
        return read_draws(self.folder, self.metrics)


def find_runs(folders: Iterable[Path | str]) -> tuple[list[Run], list[Failure]]:
    runs: dict[Path, Run] = {}
    failures: dict[Path, Failure] = {}
    for root in map(Path, folders):
        if not (found := list(_job_folders(root.parent if root.name == METRICS else root))):
            cause = f"holds no {METRICS} at any depth" if root.exists() else "does not exist"
            raise DictembError(f"{root} {cause}. Give the folder of a finished run or of a sweep.")
        for folder in found:
            if (folder / METRICS).is_file():
                runs[folder.resolve()] = Run(folder, Metrics.read(folder))
            else:
                failed = failures[folder.resolve()] = Failure.read(folder)
                failed.row = failed.row or folder.name
    return list(runs.values()), list(failures.values())


def _job_folders(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = sorted(child for child in children if not child.startswith(PARTIAL))
        if METRICS in names or FAILURE in names:
            yield Path(folder)

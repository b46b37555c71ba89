"""Finding finished and failed jobs."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import Benchmark, load_standard
from dictemb.evaluation.bootstrap import Draws
from dictemb.evaluation.leaks import without_dev
from dictemb.evaluation.metrics import FAILURE, METRICS, Failure, Metrics, Scores
from dictemb.evaluation.results import identity, read_arrays, read_draws
from dictemb.storage.atomic import PARTIAL
from dictemb.storage.cache import data_folder, digest

# Overrides that say where or how a job ran, or that a table shows in columns of its own.
_NOT_SETTINGS = ("seed", "row", "experiment", "hydra", "logger", "force", "resume")
_IN_COLUMNS = ("dictionary", "model", "structure", "relations")


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    metrics: Metrics
    resampled: dict[str, Draws] | None = None  # in place of the stored resamples

    @property
    def experiment(self) -> str | None:
        return self.metrics.experiment

    @property
    def seed(self) -> int | None:
        return self.metrics.run.seed

    @cached_property
    def overrides(self) -> dict[str, str]:
        """Those that had an effect, and have no column."""
        pairs = (override.lstrip("+").partition("=") for override in self.metrics.overrides)
        return {
            key: value
            for key, _, value in pairs
            if key not in (*_IN_COLUMNS, *self.metrics.no_effect)
            and key.replace("/", ".").partition(".")[0] not in _NOT_SETTINGS
        }

    @cached_property
    def no_effect(self) -> set[str]:
        """Its own such settings, and those of the runs that were left out as its twins."""
        return set(self.metrics.no_effect)

    @property
    def code(self) -> str | None:
        """The version of the results. The first release recorded only its commit."""
        return self.metrics.code or self.metrics.commit

    @property
    def setting(self) -> str:
        """Equal for runs that differ only in their seed, or in their code."""
        return self.metrics.setting or self.effective

    @cached_property
    def effective(self) -> str:
        """As `setting`, from the record alone, and blind to the settings that had no effect."""
        run = self.metrics.run.model_dump(exclude={"seed"})
        return digest([run, self.metrics.recipe, self.metrics.data.hash, self.overrides])

    @cached_property
    def draws(self) -> dict[str, Draws]:
        return read_draws(self.folder, self.metrics) if self.resampled is None else self.resampled

    @cached_property
    def without_dev(self) -> Scores:
        """The first release did not store it, but its cosines give it if the sets are at hand."""
        if "without_dev" in self.metrics.model_fields_set or self.metrics.scores.get("simlex999") is None:
            return self.metrics.without_dev
        return without_dev(read_arrays(self.folder, "cosines"), self.benchmarks)

    @property
    def benchmarks(self) -> dict[str, Benchmark]:
        """The standard sets that are at hand, and are the very ones that scored this run."""
        known = _at_hand(data_folder())
        return {key: known[digest] for key, digest in self.metrics.benchmarks.items() if digest in known}


@cache
def _at_hand(_folder: Path) -> dict[str, Benchmark]:
    return {identity(benchmark): benchmark for benchmark in load_standard(download=False).values()}


def find_runs(folders: Iterable[Path | str]) -> tuple[list[Run], list[Failure]]:
    runs: dict[Path, Run] = {}
    failures: dict[Path, Failure] = {}
    for root in map(Path, folders):
        if not (found := list(_job_folders(root.parent if root.name == METRICS else root))):
            cause = f"holds no {METRICS} at any depth" if root.exists() else "does not exist"
            raise DictembError(f"{root} {cause}. Give the folder of a finished run or of a sweep.")
        for folder in found:
            if (folder / METRICS).is_file():
                runs[folder.resolve()] = Run(folder, _as_it_ran(Metrics.read(folder)))
            else:
                failed = failures[folder.resolve()] = Failure.read(folder)
                failed.row = failed.row or folder.name
    return list(runs.values()), list(failures.values())


def _as_it_ran(metrics: Metrics) -> Metrics:
    for switch in {"structure", "relations"}.intersection(metrics.no_effect):
        setattr(metrics.run, switch, False)
    return metrics


def _job_folders(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = sorted(child for child in children if not child.startswith((PARTIAL, ".successor")))
        if METRICS in names or FAILURE in names:
            yield Path(folder)

"""Two rows scored again, from their stored cosines, on the pairs that both cover."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.evaluation.bootstrap import resample
from dictemb.evaluation.leaks import without_dev
from dictemb.evaluation.results import read_arrays
from dictemb.evaluation.scoring import Space, spearman
from dictemb.lexicon.lexicon import load
from dictemb.reports.runs import Run
from dictemb.reports.sections import ResultRow


def on_common_pairs(first: ResultRow, second: ResultRow) -> tuple[ResultRow, ResultRow]:
    covered = [_covered(run) for run in first.runs + second.runs]
    common = {
        key: np.logical_and.reduce([own[key] for own in covered])
        for key in covered[0]
        if all(key in own and len(own[key]) == len(covered[0][key]) for own in covered)
    }
    if not common:
        raise DictembError(
            "--common needs the standard sets that scored these runs, and they are not at hand. "
            "For your own pairs, use `dictemb evaluate A B --pairs FILE --common`."
        )
    first, second = (
        replace(row, runs=[_rescored(run, common) for run in row.runs]) for row in (first, second)
    )
    return first, second


def _covered(run: Run) -> dict[str, NDArray[np.bool_]]:
    benchmarks = {key: each for key, each in run.benchmarks.items() if key in run.draws}
    if stored := read_arrays(run.folder, "covered"):
        return {key: stored[key] for key in benchmarks if key in stored}
    if not (run.folder / "model").is_dir():
        raise DictembError(
            f"{run.folder} does not record which pairs it covers, and its model is gone. "
            "Train it again, or leave out --common."
        )
    words = load(run.folder).words
    space = Space(words, np.empty((len(words), 0), np.float32))
    return {key: space.covers(benchmark) for key, benchmark in benchmarks.items()}


def _rescored(run: Run, common: dict[str, NDArray[np.bool_]]) -> Run:
    stored, benchmarks = read_arrays(run.folder, "cosines"), run.benchmarks
    cosines = {key: np.where(kept, stored[key].astype(float), np.nan) for key, kept in common.items()}
    scores = {
        key: spearman(cosines[key][kept], benchmarks[key].ratings[kept]) for key, kept in common.items()
    }
    changes = {"scores": scores, "without_dev": without_dev(cosines, benchmarks)}
    draws = {key: resample(benchmarks[key], cosines[key]) for key in common if scores[key] is not None}
    return Run(run.folder, run.metrics.model_copy(update=changes), draws)

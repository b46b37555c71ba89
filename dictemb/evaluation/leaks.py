"""Test pairs that helped to choose a model, and so flatter it."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from dictemb.evaluation.benchmarks import DEV, STANDARD, Benchmark
from dictemb.evaluation.metrics import Metrics, Scores
from dictemb.evaluation.scoring import spearman
from dictemb.text.tokens import fold

WITHOUT_DEV = " without dev pairs"
# Unrelated sets share a few pairs by chance, and SimVerb holds a sixth of SimLex by design.
MOSTLY = 0.25


def beyond_dev(benchmarks: Mapping[str, Benchmark]) -> dict[str, NDArray[np.bool_]]:
    """The pairs of SimLex-999 that neither standard dev set has."""
    if any(key not in benchmarks for key in ("simlex999", *DEV)):
        return {}
    return {"simlex999": ~_among(benchmarks["simlex999"], [benchmarks[key] for key in DEV])}


def without_dev(cosines: Mapping[str, NDArray], benchmarks: Mapping[str, Benchmark]) -> Scores:
    scores = {}
    for key, beyond in beyond_dev(benchmarks).items():
        if key in cosines:
            kept = beyond & ~np.isnan(cosines[key])
            scores[key] = spearman(cosines[key][kept], benchmarks[key].ratings[kept])
    return scores


def tuned_on(benchmarks: Mapping[str, Benchmark]) -> list[str]:
    """The standard test sets that the user's own dev pairs are taken from, in whole or in part."""
    own = [benchmark for key, benchmark in benchmarks.items() if key not in STANDARD]
    return [
        key
        for key, test in benchmarks.items()
        if key in STANDARD
        and key not in DEV
        and any(_among(test, [dev]).mean() > MOSTLY or _among(dev, [test]).mean() > 2 * MOSTLY for dev in own)
    ]


def chose_the_epoch(metrics: Metrics) -> list[str]:
    """The sets that are not held out of this run, beyond the two standard dev sets."""
    own = [key for key in metrics.scores if key not in STANDARD and metrics.dev == "pairs"]
    # Runs of the first release have no `tuned_on`, but a copy of a whole set has that set's hash.
    hashes = {metrics.benchmarks[key] for key in own if key in metrics.benchmarks}
    copied = [key for key, digest in metrics.benchmarks.items() if digest in hashes and key not in DEV]
    return list(dict.fromkeys([*own, *metrics.tuned_on, *copied]))


def dev_note(metrics: Metrics) -> str | None:
    keys = chose_the_epoch(metrics)
    tests = [key for key in keys if key in STANDARD]
    own = ", ".join(key for key in keys if key not in STANDARD)
    if tests:
        return (
            f"A test set was used as the dev set: {own} chose the epoch, and holds pairs of "
            f"{', '.join(tests)}. Those scores and their mean are not held out."
        )
    return f"{own} was the dev set that chose the epoch, so its score is not held out." if own else None


def _among(benchmark: Benchmark, others: Iterable[Benchmark]) -> NDArray[np.bool_]:
    """For each pair, whether one of the others has it, in either order."""
    known = {frozenset(map(fold, pair)) for other in others for pair in other.pairs}
    return np.array([frozenset(map(fold, pair)) in known for pair in benchmark.pairs], bool)

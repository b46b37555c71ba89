"""Scoring one or several sets of vectors side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from dictemb.errors import DictembError
from dictemb.evaluation import bootstrap
from dictemb.evaluation.benchmarks import Benchmark, load_standard, read_pairs
from dictemb.evaluation.leaks import WITHOUT_DEV, beyond_dev, dev_note
from dictemb.evaluation.metrics import METRICS, Metrics
from dictemb.evaluation.scoring import MEAN10, MIN_PAIRS, Score, Space, mean10, score
from dictemb.evaluation.sense_links import LinkScore
from dictemb.evaluation.tables import Table, best_of, number, share
from dictemb.evaluation.vector_files import read_vectors
from dictemb.lexicon.lexicon import Lexicon, load
from dictemb.reports.paired_tests import difference_cells
from dictemb.reports.views import bounds
from dictemb.text.compose import Composer

_POLICY_NOTES = {
    "mean": "A missing word gets the mean vector.",
    "zero": "A missing word gets a zero vector.",
    "skip": "Pairs with a missing word are left out.",
}


@dataclass
class Result:
    path: Path
    scores: dict[str, float | None]  # with mean10, if it can be had
    coverage: dict[str, float]  # of each whole set, also when only common pairs are scored
    pairs: dict[str, int]  # how many were scored
    draws: dict[str, bootstrap.Draws] = field(repr=False)
    by_pair: dict[str, Score] = field(repr=False)
    caveat: str | None

    def as_json(self, first: "Result") -> dict[str, Any]:
        tests = {key: _test(*gap) for key, gap in _differences(self, first).items()}
        return {
            "scores": {key: self.scores[key] for key in self.coverage},
            "mean10": mean10(self.scores),
            "without_dev": {
                key.removesuffix(WITHOUT_DEV): rho for key, rho in self.scores.items() if WITHOUT_DEV in key
            },
            **({"note": self.caveat} if self.caveat else {}),
            "coverage": self.coverage,
            "pairs": self.pairs,
            "intervals": {key: bootstrap.interval(draws) for key, draws in self.draws.items()},
            **({} if self is first else {"against_first": tests}),
        }


@dataclass
class Scored:
    """One argument of `dictemb evaluate`."""

    path: Path
    space: Space
    lexicon: Lexicon | None

    @classmethod
    def open(cls, path: Path, compose: bool, language: str | None) -> "Scored":
        lexicon = load(path) if path.is_dir() else None
        words, vectors = (lexicon.words, lexicon.vectors) if lexicon else read_vectors(path)
        if not compose:
            return cls(path, Space(words, vectors), lexicon)
        composer = Composer(words, vectors, lexicon.about.language if lexicon else language)
        space = Space(words, vectors, lambda word: made[0] if (made := composer.compose(word)) else None)
        return cls(path, space, lexicon)

    @property
    def caveat(self) -> str | None:
        """Which sets chose the epoch, if this is a run or its model."""
        run = self.path.resolve().parent if self.path.resolve().name == "model" else self.path
        note = dev_note(Metrics.read(run)) if (run / METRICS).is_file() else None
        return note and f"{self.path}: {note}"


def evaluate(
    models: Sequence[Scored], pair_files: Sequence[Path], *, missing: str, common: bool, compose: bool
) -> tuple[Mapping[str, Benchmark], list[Result]]:
    """With `common`, only the pairs that every set of vectors covers are scored."""
    benchmarks, spaces = _benchmarks(pair_files), [model.space for model in models]
    covered = [{key: space.covers(benchmark) for key, benchmark in benchmarks.items()} for space in spaces]
    if common:
        shared = {key: np.all([own[key] for own in covered], axis=0) for key in benchmarks}
        benchmarks = {key: benchmark.subset(shared[key]) for key, benchmark in benchmarks.items()}
    results = []
    for model, own in zip(models, covered, strict=True):
        scores = {key: score(benchmark, model.space, missing) for key, benchmark in benchmarks.items()}
        rhos = {key: result.rho for key, result in scores.items()}
        if not any(kept.any() for kept in own.values()) and not (compose and any(rhos.values())):
            raise DictembError(
                f"{model.path} has both words of no pair in {_names(pair_files)}. "
                "Give pairs in its language and spelling with --pairs FILE."
            )
        if (mean := mean10(rhos)) is not None:
            rhos["mean10"] = mean
        coverage = {key: float(kept.mean()) for key, kept in own.items()}
        pairs = {key: int(np.isfinite(result.cosines).sum()) for key, result in scores.items()}
        draws = bootstrap.with_mean10(bootstrap.resample_all(scores, benchmarks))
        for key, beyond in beyond_dev(benchmarks).items():
            rest, name = benchmarks[key].subset(beyond), f"{key}{WITHOUT_DEV}"
            result = score(rest, model.space, missing)
            rhos[name], pairs[name] = result.rho, int(np.isfinite(result.cosines).sum())
            draws |= bootstrap.resample_all({name: result}, {name: rest})
        results.append(Result(model.path, rhos, coverage, pairs, draws, scores, model.caveat))
    return benchmarks, results


def tables(results: Sequence[Result], *, missing: str, common: bool, compose: bool) -> list[Table]:
    keys = list(dict.fromkeys(key for result in results for key in result.scores))
    notes = ["Only pairs that all of them cover are scored." if common else _POLICY_NOTES[missing]]
    if compose:
        notes = [f"Missing words are composed where possible, which coverage does not count. {notes[0]}"]
    if missing == "skip" and len(results) > 1 and not common:
        notes.append("Each is scored on other pairs, unless you add --common.")
    notes += [result.caveat for result in results if result.caveat]
    first = results[0]
    if first.coverage.keys() & set(MEAN10):
        lacking = [key for key in MEAN10 if any(result.scores.get(key) is None for result in results)]
        few = f"fewer than {MIN_PAIRS} pairs {'in common' if common else 'to score'}"
        for named, cause in (
            ([key for key in lacking if key in first.coverage], f"these have {few}"),
            ([key for key in lacking if key not in first.coverage], "these could not be had"),
        ):
            notes += [f"mean10 needs all its ten sets, and {cause}: {', '.join(named)}."] * bool(named)
    if len(results) == 1:
        rows = [
            [
                key,
                _count(first, key),
                number(first.scores[key]),
                bounds(first.draws.get(key)),
                share(first.coverage.get(key)),
            ]
            for key in keys
        ]
        header = ["set", "pairs", "ρ × 100", "95% interval", "coverage"]
        return [Table(str(first.path), header, rows, notes=notes)]

    names = [f"#{place}" for place in range(1, len(results) + 1)]
    rows = [
        [
            key,
            *best_of([result.scores.get(key) for result in results]),
            *(share(result.coverage.get(key)) for result in results),
            *([_count(first, key)] if common else []),
        ]
        for key in keys
    ]
    header = ["set", *names, *(f"coverage {name}" for name in names), *(["common pairs"] if common else [])]
    legend = [f"{name} is {result.path}" for name, result in zip(names, results, strict=True)]
    made = [Table("Spearman's ρ × 100", header, rows, notes=[*legend, *notes])]
    for name, result in zip(names[1:], results[1:], strict=True):
        rows = [[key, *difference_cells(*gap)] for key, gap in _differences(result, first).items()]
        made.append(Table(f"Paired test: {name} minus #1", ["set", "difference", "95% interval", "p"], rows))
    return made


def search_table(paths: Sequence[Path], searches: Sequence[Mapping[str, float]]) -> Table:
    shares = [key for key in searches[0] if key.startswith("top") or key == "coverage"]
    rows = [
        [str(path), f"{search['median_rank']:,.10g}", *(share(search[key]) for key in shares)]
        for path, search in zip(paths, searches, strict=True)
    ]
    title = f"Reverse search on {searches[0]['descriptions']:,} descriptions"
    return Table(title, ["model", "median rank", *shares], rows)


def links_table(paths: Sequence[Path], scores: Sequence[LinkScore]) -> Table:
    first, header = scores[0], ["model", "F1 × 100", "95% interval", "tokens covered"]
    rows = [
        [str(path), number(each.f1), bounds(each.draws), share(each.coverage)]
        for path, each in zip(paths, scores, strict=True)
    ]
    if len(scores) > 1:
        header += ["minus the first", "95% interval", "p"]
        rows[0] += ["-"] * 3
        for row, each in zip(rows[1:], scores[1:], strict=True):
            row += difference_cells(each.f1 - first.f1, each.draws - first.draws)
    return Table("Linking two dictionaries' senses", header, rows)


def links_json(score: LinkScore, first: LinkScore) -> dict[str, Any]:
    record = {"f1": score.f1, "interval": bootstrap.interval(score.draws), "coverage": score.coverage}
    test = _test(score.f1 - first.f1, score.draws - first.draws)
    return record | ({} if score is first else {"against_first": test})


def _test(gap: float, draws: bootstrap.Draws) -> dict[str, Any]:
    return {"difference": gap, "interval": bootstrap.interval(draws), "p": bootstrap.p_value(draws)}


def _differences(result: Result, baseline: Result) -> dict[str, tuple[float, bootstrap.Draws]]:
    return {
        key: (ours - theirs, result.draws[key] - baseline.draws[key])
        for key, ours in result.scores.items()
        if ours is not None and (theirs := baseline.scores.get(key)) is not None
    }


def _benchmarks(pair_files: Sequence[Path]) -> Mapping[str, Benchmark]:
    if not pair_files:
        if not (standard := load_standard()):
            raise DictembError("None of the standard sets could be had. Give your own with --pairs FILE.")
        return standard
    stems = [path.stem for path in pair_files] + ["mean10"]
    return {
        path.stem if stems.count(path.stem) == 1 else str(path.resolve()): read_pairs(path)
        for path in pair_files
    }


def _names(pair_files: Sequence[Path]) -> str:
    return ", ".join(map(str, pair_files)) or "the standard sets, which are English"


def _count(result: Result, key: str) -> str:
    return f"{result.pairs[key]:,}" if key in result.pairs else "-"

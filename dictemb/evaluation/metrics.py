"""A run's scores on disk: metrics.json, and beside it pairs.npz for intervals and paired tests."""

import hashlib
import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from dictemb.evaluation import bootstrap
from dictemb.evaluation.benchmarks import STANDARD, Benchmark
from dictemb.evaluation.published import on_sample, paper_row
from dictemb.evaluation.scoring import Score, mean10
from dictemb.evaluation.tables import Table, number, share, show
from dictemb.storage.atomic import atomic

VERSION = 1
METRICS = "metrics.json"
PAIRS = "pairs.npz"
# Resampled scores are stored as 16-bit integers, in twentieths of a point.
STEPS_PER_POINT = 20
NO_SCORE = np.iinfo(np.int16).min


def write_results(
    folder: Path, scores: Mapping[str, Score], benchmarks: Mapping[str, Benchmark], record: Mapping[str, Any]
) -> dict[str, Any]:
    """metrics.json comes last, as it marks the run as finished."""
    draws = bootstrap.resample_all(scores, benchmarks)
    arrays: dict[str, Any] = {"version": np.array(VERSION)}
    for key, values in draws.items():
        steps = np.nan_to_num(np.round(values * STEPS_PER_POINT), nan=NO_SCORE)
        arrays[f"resamples.{key}"] = steps.astype(np.int16)
        arrays[f"cosines.{key}"] = scores[key].cosines.astype(np.float16)
    with atomic(folder / PAIRS) as draft:
        np.savez_compressed(draft, **arrays)

    keys = list(dict.fromkeys([*STANDARD, *scores]))
    rhos = {key: scores[key].rho if key in scores else None for key in keys}
    metrics = {
        "version": VERSION,
        "run": record["run"],
        "scores": rhos,
        "coverage": {key: scores[key].coverage if key in scores else None for key in keys},
        "mean10": mean10(rhos),
        "intervals": {key: _interval(values) for key, values in bootstrap.with_mean10(draws).items()},
        "benchmarks": {key: identity(benchmarks[key]) for key in scores},
    }
    metrics = plain(metrics | {name: value for name, value in record.items() if name not in metrics})
    write_metrics(folder, metrics)
    return metrics


def write_metrics(folder: Path, metrics: Mapping[str, Any]) -> None:
    with atomic(folder / METRICS) as draft:
        draft.write_text(_compact(metrics), encoding="utf-8")


def identity(benchmark: Benchmark) -> str:
    """Equal for equal pairs and ratings in any order, which is when two runs' resamples can be paired."""
    return hashlib.sha256(np.sort(bootstrap.pair_hashes(benchmark)).tobytes()).hexdigest()[:8]


def plain(value: Any) -> Any:
    """Strict JSON: no NaN, no NumPy types, and nine significant digits."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float | np.floating):
        return float(f"{value:.9g}") if math.isfinite(value) else None
    if isinstance(value, np.generic):
        return value.item()
    return str(value) if isinstance(value, Path) else value


def print_scores(metrics: Mapping[str, Any]) -> None:
    paper = paper_row(metrics)
    columns: dict[str, Mapping[str, float | None]] = {}
    columns["composed" if metrics.get("composed") else "score"] = with_mean(metrics)
    if metrics.get("plain"):
        columns["not composed"] = with_mean(metrics["plain"])
    for split, scores in (metrics.get("splits") or {}).items():
        columns[split] = with_mean(scores)
    if paper:
        columns[paper.paper] = paper.scores
    coverage = metrics.get("coverage", {})
    rows = [
        [key, *(number(column.get(key)) for column in columns.values()), share(coverage.get(key))]
        for key, value in with_mean(metrics).items()
        if value is not None or coverage.get(key) is not None
    ]
    notes = []
    if paper and on_sample(metrics):
        notes.append("This is a small sample of Urban Dictionary, so it is not comparable with the paper.")
    if metrics.get("label_free") is not None:
        notes.append(f"Label-free score (mean reciprocal rank × 100): {metrics['label_free']:.1f}")
    if rows:
        show(Table("Spearman's ρ × 100", ["set", *columns, "coverage"], rows, notes=notes))
    elif notes:
        print("\n".join(notes))


def with_mean(part: Mapping[str, Any]) -> dict[str, float | None]:
    """The scores of a run, or of one of its splits, with mean10 as one more key."""
    scores = part.get("scores", part)
    return {**scores, "mean10": mean10(scores)}


def _interval(draws: bootstrap.Draws) -> list[float] | None:
    bounds = bootstrap.interval(draws)
    return [round(bound, 2) for bound in bounds] if bounds else None


def _compact(metrics: Mapping[str, Any]) -> str:
    """A line for each top-level key and each epoch, which keeps tracked results short."""
    lines = []
    for key, value in metrics.items():
        text = json.dumps(value)
        if key == "history" and value:
            text = "[\n" + ",\n".join(f"  {json.dumps(epoch)}" for epoch in value) + "\n ]"
        lines.append(f" {json.dumps(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"

"""A finished run's scores, with how they came about."""

import platform
import subprocess
from pathlib import Path
from typing import Any

import torch

from dictemb.data.sources.base import Dictionary
from dictemb.evaluation.benchmarks import Benchmark
from dictemb.evaluation.scoring import Score, Space, mean10, score
from dictemb.installing import origin
from dictemb.models.kernels.precision import cpu_has_bfloat16
from dictemb.text.compose import Composer
from dictemb.training.config.settings import Evaluation, Settings
from dictemb.training.runs.job import Job
from dictemb.training.start_vectors import pretrained_on
from dictemb.vectors import Vectors

ROOT = Path(__file__).resolve().parents[3]


def final_scores(
    evaluation: Evaluation,
    benchmarks: dict[str, Benchmark],
    words: list[str],
    vectors: Vectors,
    language: str | None,
) -> tuple[dict[str, Score], dict[str, Any]]:
    """The scores, and further keys for metrics.json."""
    space = Space(words, vectors)
    scores = {key: score(benchmark, space, evaluation.missing) for key, benchmark in benchmarks.items()}
    extra: dict[str, Any] = {}
    if evaluation.compose and benchmarks:
        plain = {key: each.rho for key, each in scores.items()}
        extra |= {"composed": True, "plain": {"scores": plain, "mean10": mean10(plain)}}
        composer = Composer(words, vectors, language)
        space = Space(words, vectors, lambda word: made[0] if (made := composer.compose(word)) else None)
        scores = {key: score(benchmark, space, evaluation.missing) for key, benchmark in benchmarks.items()}
    return scores, extra


def run_columns(settings: Settings) -> dict[str, Any]:
    return {
        "dictionary": settings.dictionary["name"],
        "model": settings.model.name,
        "structure": settings.structure,
        "pretrained_on": pretrained_on(settings),
        "seed": settings.seed,
        "encoder": (settings.model.encoder or {}).get("name"),
        "relations": settings.relations,
    }


def description(job: Job, dictionary: Dictionary) -> dict[str, Any]:
    corpus = dictionary.corpus
    return {
        "run": run_columns(job.settings),
        "experiment": job.experiment,
        "row": job.row,
        "recipe": job.settings.recipe.name,
        "data": {
            "hash": dictionary.key,
            "files": [source["file"] for source in dictionary.provenance(corpus.notes)],
            "headwords": len(corpus),
            "senses": len(corpus.definitions),
            "tokens": int(corpus.counts.sum()),
        },
        "commit": _commit(),
        "code": job.code,
        "job": job.hash,
        "setting": job.setting,
        "overrides": job.overrides,
        "settings": job.stated,
        "hardware": f"{_processor()}, {accelerator(job.settings)}",
    }


def accelerator(settings: Settings) -> str:
    """Lightning's own `auto` would pick a Mac's MPS, on which nothing here was tried."""
    chosen = settings.trainer["accelerator"]
    return chosen if chosen != "auto" else "cuda" if torch.cuda.is_available() else "cpu"


def _processor() -> str:
    kind = f"{platform.machine()} {torch.backends.cpu.get_cpu_capability()}"
    return f"{kind}{'' if cpu_has_bfloat16() else ' without bfloat16'}, {torch.get_num_threads()} threads"


def _commit() -> str | None:
    """Of the checkout, or of the git URL that the package was installed from."""
    try:
        if (ROOT / ".git").exists() and (ROOT / "conf").is_dir():
            command = [
                "git",
                "-C",
                str(ROOT),
                "describe",
                "--always",
                "--dirty",
                "--abbrev=12",
                "--exclude=*",
            ]
            return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip() or None
    except OSError:
        return None
    return origin().get("vcs_info", {}).get("commit_id")

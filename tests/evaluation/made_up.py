"""Invented benchmarks under the standard keys, and runs of a chosen quality scored on them."""

from functools import cache

import numpy as np

from dictemb.evaluation.benchmarks import STANDARD, Benchmark
from dictemb.evaluation.results import write_results
from dictemb.evaluation.scoring import Space, score

WORDS = [first + second for first in ("ba", "de", "ki", "lo", "mu", "zy") for second in "bcdfghklmn"]
TRUTH = np.random.default_rng(0).normal(size=(len(WORDS), 6)).astype(np.float32)


def benchmark(key, size=40, seed=0):
    first, second = np.random.default_rng(seed).integers(len(WORDS), size=(2, size))
    units = TRUTH / np.linalg.norm(TRUTH, axis=1, keepdims=True)
    ratings = (5 + 5 * (units[first] * units[second]).sum(axis=1)).astype(float).round(1)
    return Benchmark(key, [(WORDS[a], WORDS[b]) for a, b in zip(first, second, strict=True)], ratings)


@cache
def standard():
    return {key: benchmark(key, seed=seed) for seed, key in enumerate(STANDARD)}


def noisy(noise, seed=0):
    return TRUTH + noise * np.random.default_rng(seed + 100).normal(size=TRUTH.shape).astype(np.float32)


def write_run(folder, model="cpae_p", noise=0.5, seed=0, benchmarks=None, run=None, lacks=2, **record):
    benchmarks = standard() if benchmarks is None else benchmarks
    space = Space(WORDS[lacks:], noisy(noise, seed)[lacks:])
    identity = {
        "dictionary": "wordnet",
        "model": model,
        "structure": False,
        "pretrained_on": None,
        "seed": seed,
    }
    record = {
        "run": identity | (run or {}),
        "recipe": "fast",
        "seconds": {"total": 50.0, "cpu": 90.0},
        "data": {"hash": "0123456789", "files": ["words.tsv"], "headwords": 58, "tokens": 900},
        "history": [{"epoch": epoch, "dev": 50 - noise * 10 / epoch} for epoch in (1, 2, 3)],
        **record,
    }
    return write_results(folder, {key: score(b, space) for key, b in benchmarks.items()}, benchmarks, record)


def write_vectors(path, words, vectors):
    lines = [f"{word} {' '.join(map(repr, row.tolist()))}" for word, row in zip(words, vectors, strict=True)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def write_pairs(path, pairs):
    rated = zip(pairs.pairs, pairs.ratings, strict=True)
    path.write_text("".join(f"{a}\t{b}\t{rating}\n" for (a, b), rating in rated), encoding="utf-8")
    return path

"""Error analysis: each pair's rank by people and by each model, and where two models differ most."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from dictemb.evaluation.benchmarks import Benchmark, mixed
from dictemb.evaluation.scoring import Score, Space
from dictemb.evaluation.tables import Table, number
from dictemb.export.sheets import Cell, write_csv
from dictemb.lexicon.lexicon import Lexicon

SHOWN = 15
# The rarer word's place in the order of frequency.
BANDS = {"top 1,000": 1000, "top 5,000": 5000, "top 20,000": 20_000, "rarer": np.inf}
_NOTE = "An error is the gap between a pair's rank by people and by cosine, in percent of its set."


@dataclass(frozen=True)
class Pair:
    set: str
    words: tuple[str, str]
    pos: str
    frequency: str
    rating: float
    gold: float  # its rank among the pairs that every model scored; 1 is the most similar
    ranks: list[float]  # by each model, as are the next three
    errors: list[float]
    cosines: list[float]
    covered: list[bool]


def analyse(
    benchmarks: Mapping[str, Benchmark],
    scores: Sequence[Mapping[str, Score]],
    first: Space,
    lexicon: Lexicon | None,
) -> list[Pair]:
    """Frequency comes from the first model: the entries that use a word, or a vector file's order."""
    places = np.arange(len(first.vectors)) if lexicon is None else rankdata(-lexicon.vocabulary.usage)
    pairs = []
    for key, benchmark in benchmarks.items():
        cosines = np.array([own[key].cosines for own in scores])
        kept = np.flatnonzero(~np.isnan(cosines).any(axis=0))
        gold, ranks = rankdata(-benchmark.ratings[kept]), rankdata(-cosines[:, kept], axis=1).T
        for at, truth, ours in zip(kept.tolist(), gold.tolist(), ranks, strict=True):
            words = benchmark.pairs[at]
            rows = first.rows(words)
            rarest = places[rows].max() if rows.min() >= 0 else None
            pos = benchmark.pos[at] if benchmark.pos else mixed(_listed_pos(lexicon, row) for row in rows)
            pair = Pair(
                key,
                words,
                pos or "unknown",
                "missing" if rarest is None else next(band for band, last in BANDS.items() if rarest < last),
                float(benchmark.ratings[at]),
                truth,
                ours.tolist(),
                (100 * abs(ours - truth) / len(kept)).tolist(),
                cosines[:, at].tolist(),
                [bool(own[key].covered[at]) for own in scores],
            )
            pairs.append(pair)
    return pairs


def write(path: Path, pairs: Sequence[Pair], models: int) -> None:
    def cells(pair: Pair) -> Iterator[Cell]:
        yield from (pair.set, *pair.words, pair.pos, pair.frequency, pair.rating, pair.gold)
        for rank, cosine, covered in zip(pair.ranks, pair.cosines, pair.covered, strict=True):
            yield from (rank, round(cosine, 4), int(covered))

    columns = ["set", "word1", "word2", "pos", "frequency", "rating", "gold_rank"]
    columns += [f"{name}_{at + 1}" for at in range(models) for name in ("rank", "cosine", "covered")]
    write_csv(path, columns, (list(cells(pair)) for pair in pairs))


def tables(pairs: Sequence[Pair], models: int) -> list[Table]:
    names = [f"#{at + 1}" for at in range(models)]
    # SimLex-333 and the halves of WordSim-353 repeat pairs of the whole sets.
    distinct = list({(pair.words, pair.rating): pair for pair in reversed(pairs)}.values())
    made: list[Table] = []
    for title, field, order in (
        ("frequency of the rarer word", "frequency", [*BANDS, "missing"]),
        ("part of speech", "pos", sorted({pair.pos for pair in distinct})),
    ):
        lines = []
        for group in order:
            if errors := [pair.errors for pair in distinct if getattr(pair, field) == group]:
                means = np.mean(errors, axis=0)
                gaps = [number(mean - means[0], "+") for mean in means[1:]]
                lines.append([group, f"{len(errors):,}", *map(number, means), *gaps])
        header = [field, "pairs", *names, *(f"{name} - #1" for name in names[1:])]
        made.append(Table(f"Mean error by {title}", header, lines, notes=[] if made else [_NOTE]))

    worst = sorted(distinct, key=lambda pair: -(np.ptp(pair.errors) if models > 1 else pair.errors[0]))
    lines = [
        [
            pair.set,
            ", ".join(pair.words),
            f"{pair.gold:.0f}",
            *(f"{rank:.0f}{'' if has else '?'}" for rank, has in zip(pair.ranks, pair.covered, strict=True)),
        ]
        for pair in worst[:SHOWN]
    ]
    title = "Ranks of the pairs " + ("on which they differ most" if models > 1 else "with the largest errors")
    return [*made, Table(title, ["set", "pair", "people", *names], lines, 2, notes=["? A word is missing."])]


def _listed_pos(lexicon: Lexicon | None, row: int) -> str:
    senses = lexicon.senses.entry(row).senses if lexicon and 0 <= row < len(lexicon.headwords) else ()
    return senses[0].pos or "" if senses else ""

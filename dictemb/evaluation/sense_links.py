"""A downstream task: telling whether two dictionaries' senses of a word are linked (ELEXIS, Ahmadi 2020).

Only word vectors are used, so any vectors can be compared. A definition is the mean of its words.
"""

import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.evaluation import bootstrap
from dictemb.evaluation.rows import read_rows
from dictemb.evaluation.scoring import Space
from dictemb.text.tokens import Tokenizer
from dictemb.vectors import unit

FOLDS = 5
LINKS = ("exact", "broader", "narrower", "related")
_SHAPE = f"Each line needs a word, its part of speech, two senses, and {', '.join(LINKS)} or none."


@dataclass(frozen=True)
class SensePairs:
    definitions: list[list[str]]  # the distinct ones, as tokens
    pairs: NDArray[np.int64]  # [pairs, 2] into `definitions`
    linked: NDArray[np.bool_]
    words: NDArray[np.uint64]  # a hash of each pair's headword, whose pairs stay together


@dataclass(frozen=True)
class LinkScore:
    f1: float  # times 100
    coverage: float  # of the definitions' tokens
    draws: bootstrap.Draws


def read_sense_pairs(path: Path) -> SensePairs:
    rows = read_rows(path, lambda start: sum(_is_pair(cells) for _, cells in start), _SHAPE)
    rows = rows[1:] if rows and not _is_pair(rows[0][1]) and len(rows[0][1]) == 5 else rows
    if wrong := [line for line, cells in rows if not _is_pair(cells)]:
        raise DictembError(f"{path}, line {wrong[0]}: this is not a pair of senses. {_SHAPE}")
    linked = np.array([cells[4].lower() in LINKS for _, cells in rows], bool)
    if len({cells[0] for _, cells in rows}) < FOLDS or linked.all() or not linked.any():
        raise DictembError(f"{path} needs at least {FOLDS} words, and both linked and unlinked pairs.")
    places: dict[str, int] = {}
    pairs = [[places.setdefault(text, len(places)) for text in cells[2:4]] for _, cells in rows]
    hashes = b"".join(hashlib.blake2b(cells[0].encode(), digest_size=8).digest() for _, cells in rows)
    return SensePairs(list(map(Tokenizer(), places)), np.array(pairs), linked, np.frombuffer(hashes, "<u8"))


def score_links(task: SensePairs, space: Space) -> LinkScore:
    """A pair is linked above a cosine that gives the best F1 on the other folds' headwords."""
    uses = Counter(token for tokens in task.definitions for token in set(tokens))
    rows = dict(zip(uses, space.rows(uses).tolist(), strict=True))
    means = np.zeros((len(task.definitions), space.vectors.shape[1]), np.float32)
    for mean, tokens in zip(means, task.definitions, strict=True):
        known = [token for token in tokens if rows[token] >= 0]
        idf = np.log(len(means) / np.array([uses[token] for token in known]))
        mean[:] = idf @ unit(space.vectors[[rows[token] for token in known]])
    first, second = unit(means)[task.pairs.T]
    cosines = (first * second).sum(axis=1)

    words, owners = np.unique(task.words, return_inverse=True)
    said = np.zeros(len(cosines), bool)
    for fold in range(FOLDS):
        held = owners % FOLDS == fold
        said[held] = cosines[held] >= _threshold(cosines[~held], task.linked[~held])
    hits, total = np.bincount(owners, said & task.linked), np.bincount(owners, 1.0 * said + task.linked)
    counts = bootstrap.counts(words, np.arange(bootstrap.RESAMPLES))
    covered = float(np.mean([rows[token] >= 0 for tokens in task.definitions for token in tokens]))
    return LinkScore(200 * hits.sum() / total.sum(), covered, 200 * counts @ hits / (counts @ total).clip(1))


def _threshold(cosines: NDArray, linked: NDArray[np.bool_]) -> float:
    order = np.argsort(-cosines)
    said = np.searchsorted(-cosines[order], -cosines[order], side="right")  # ties go together
    return cosines[order][(np.cumsum(linked[order])[said - 1] / (said + linked.sum())).argmax()]


def _is_pair(cells: list[str]) -> bool:
    return len(cells) == 5 and cells[4].lower() in (*LINKS, "none")

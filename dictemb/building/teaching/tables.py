"""Teachers: from a model's vectors, or from the small English table that comes with dictemb."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.building.matrices import blocks, sparse
from dictemb.building.teaching import ENGLISH_TABLE
from dictemb.building.teaching.teacher import Key, Teacher, spelling
from dictemb.lexicon.compact import CompactRows, VectorRows
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vectors, rounded, unit

VERSION = 1
PART_OF_SPEECH = 0.7  # how far the verb `milk` moves from all the word's senses towards the verb's own
# Fewer dimensions or levels begin to cost accuracy on the dev sets.
WIDTH, LEVELS = 192, 3


class Senses(NamedTuple):
    vectors: VectorRows
    offsets: NDArray  # [headwords + 1]
    ranks: NDArray
    pos_ids: NDArray
    pos: list[str]


@cache
def english_teacher() -> Teacher:
    return read_table(ENGLISH_TABLE)


def model_teacher(folder: Path) -> Teacher:
    stored = Stored(folder)
    vocabulary, index = stored.vocabulary, stored.index
    senses = None
    if stored.has_sense_vectors:
        senses = Senses(stored.sense_table, index.sense_offsets, index.ranks, index.pos_ids, index.pos)
    weights = idf(vocabulary.usage, stored.headword_count)
    return teacher_of(
        vocabulary.words, np.asarray(vocabulary.vectors), weights, senses, stored.about.language
    )


def idf(usage: NDArray, headwords: int) -> NDArray[np.float32]:
    """From 0 to 1, by the number of entries that use each word."""
    return (np.log1p(headwords / (1 + usage)) / np.log1p(headwords)).astype(np.float32)


def teacher_of(
    words: list[str], vectors: Vectors, weights: NDArray, senses: Senses | None, language: str | None
) -> Teacher:
    """A word with several parts of speech gets a further row for each."""
    spellings = [spelling(word, language) for word in words]
    rows, parts, moves = _parts_of_speech(senses) if senses else (np.zeros(0, int), [], vectors[:0])
    keys: list[Key] = [(each, None) for each in spellings]
    keys += [(spellings[row], pos) for row, pos in zip(rows.tolist(), parts, strict=True)]
    table = np.vstack([vectors, unit(vectors[rows]) + PART_OF_SPEECH * moves])
    rows = np.concatenate([np.arange(len(words)), rows])
    # Of `polish` and `Polish`, a gloss more often means the first.
    kept: dict[Key, int] = {}
    for at in np.flatnonzero(table.any(axis=1)).tolist():
        if keys[at] not in kept or words[rows[at]] == keys[at][0]:
            kept[keys[at]] = at
    places = np.array(list(kept.values()), int)
    return Teacher(list(kept), table[places], weights[rows[places]], language)


def write_table(path: Path, teacher: Teacher, notice: str) -> None:
    """Its principal axes in a few levels each, which the archive packs into under three bits a number."""
    vectors = unit(teacher.vectors[:])
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :WIDTH]
    # Turned at random, so that all axes spread alike and suit one step of rounding.
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((axes.shape[1],) * 2))[0]
    np.savez_compressed(
        path,
        version=VERSION,
        notice=_bytes(notice),
        language=_bytes(teacher.language),
        keys=_bytes("\n".join(f"{word}\t{pos or ''}" for word, pos in teacher.keys)),
        codes=rounded(vectors @ (axes @ turn).astype(np.float32), LEVELS)[0],
        weights=teacher.weights.astype(np.float16),
    )


def read_table(path: Path) -> Teacher:
    with np.load(path) as table:
        lines = (line.partition("\t") for line in table["keys"].tobytes().decode().split("\n"))
        keys = [(word, pos or None) for word, _, pos in lines]
        vectors = CompactRows(table["codes"], np.ones(len(keys), np.float32))
        return Teacher(
            keys, vectors, table["weights"].astype(np.float32), table["language"].tobytes().decode()
        )


def _parts_of_speech(senses: Senses) -> tuple[NDArray, list[str], Vectors]:
    """Each headword's row and part of speech, where it has several, and what sets those senses apart."""
    owners = np.repeat(np.arange(len(senses.offsets) - 1), np.diff(senses.offsets))
    pairs, groups = np.unique(owners * len(senses.pos) + senses.pos_ids, return_inverse=True)
    rows, pos_ids = np.divmod(pairs, len(senses.pos))
    named = np.array([bool(name) for name in senses.pos], bool)[pos_ids]
    kept = np.flatnonzero((np.bincount(rows)[rows] > 1) & named)
    numbers, shares = np.arange(len(owners)), 1 / (1 + senses.ranks)
    own = sparse(shares, groups, numbers, (len(pairs), len(owners)))[kept]
    whole = sparse(shares, owners, numbers, (len(senses.offsets) - 1, len(owners)))[rows[kept]]
    moves = np.empty((len(kept), senses.vectors.shape[1]), np.float32)
    for block in blocks(len(kept)):
        used = np.unique(whole[block].indices)
        vectors = unit(np.asarray(senses.vectors[used], np.float32))
        moves[block] = unit(own[block][:, used] @ vectors) - unit(whole[block][:, used] @ vectors)
    return rows[kept], [senses.pos[at] for at in pos_ids[kept]], moves


def _bytes(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), np.uint8)

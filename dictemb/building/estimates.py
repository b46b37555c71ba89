"""Vectors for more texts than are worth the network's time.

The network reads the texts that matter most and a sample of the others. A table of word pieces is fitted
to those vectors, and gives the rest in the same space, for a small part of the work.
"""

from collections.abc import Sequence
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dictemb.building.matrices import blocks, normalised, product, sparse
from dictemb.data.ragged import Ints
from dictemb.encoder import SentenceModel
from dictemb.progress import track
from dictemb.vectors import Vectors, unit

SAMPLED = 0.15  # of what is read, so that the table also meets the pieces that only rare texts have
FADING = 0.25  # a piece weighs its position to minus this power, as it roughly does in the network
MAP_RIDGE, TABLE_RIDGE = 1.0, 0.3
STEPS = 6  # of conjugate gradients; more change nothing
KINSHIP = 0.8  # how much of the table's error on a text is taken for its error on another of that kin


def chosen(texts: Sequence[str], worth: NDArray, characters: float) -> NDArray[np.bool_]:
    """The texts that the network reads, of about so many characters in all.

    The sample is drawn by the texts' hashes, so after an edit nearly all that is chosen is in the cache.
    """
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    if lengths.sum() <= characters:
        return np.ones(len(texts), bool)
    lots = np.array([crc32(text.encode(errors="replace")) for text in texts]) / 2**32
    order = np.lexsort((lots, -worth, lots >= SAMPLED * characters / lengths.sum()))
    read = np.zeros(len(texts), bool)
    read[order[: 1 + np.searchsorted(lengths[order].cumsum(), characters)]] = True
    return read


def estimated(
    model: SentenceModel, texts: Sequence[str], read: NDArray[np.bool_], kin: Ints | None = None
) -> NDArray[np.float16]:
    """[texts, width], of unit rows. Those that are `read` are the network's own.

    Texts with the same number in `kin` are mostly the same, as are the senses that share a definition.
    """
    if read.all() or not model.has_piece_vectors:
        return model.halves(texts)
    known, others = np.flatnonzero(read), np.flatnonzero(~read)
    vectors = np.empty((len(texts), model.width), np.float16)
    vectors[known] = model.halves([texts[row] for row in known.tolist()])
    bags, pieces = _bags(model, texts)

    errors = vectors[known].astype(np.float32)
    errors -= (mean := errors.mean(0))
    table = _table(bags[known], model.piece_vectors(pieces), errors)
    _, kin = np.unique(np.arange(len(texts)) if kin is None else kin, return_inverse=True)
    read_kin = normalised(sparse(1, kin[known], np.arange(len(known)), (len(texts), len(known))))
    for block in blocks(len(others)):
        rows = others[block]
        offsets = product(bags[rows], table) + KINSHIP * product(read_kin[kin[rows]], errors)
        vectors[rows] = _on_sphere(mean, offsets)
    return vectors


def _bags(model: SentenceModel, texts: Sequence[str]) -> tuple[csr_array, Ints]:
    """[texts, pieces]: the weight of each piece in each text. Then the ids of the pieces."""
    parts, counts = [], list[int]()
    for block in track(blocks(len(texts)), "Estimating", len(blocks(len(texts)))):
        own = model.pieces(texts[block])
        parts.append(np.fromiter(chain.from_iterable(own), np.int32))
        counts += map(len, own)
    ids, offsets = np.concatenate(parts), np.cumsum([0, *counts])
    owners = np.repeat(np.arange(len(texts)), counts)
    weights = (1 + np.arange(len(ids)) - offsets[owners]) ** -FADING
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    used = np.bincount(ids, minlength=1) > 0
    return sparse(weights, owners, (used.cumsum() - 1)[ids], (len(texts), used.sum())), np.flatnonzero(used)


def _table(bags: csr_array, embeddings: Vectors, errors: Vectors) -> Vectors:
    """[pieces, width], such that `bags @ table` is near to `errors`, which then hold what it misses.

    Three fits follow each other, and each needs more texts than the last: the pieces' input embeddings as
    they are, a linear map of them, and a free vector for each piece.
    """
    embeddings = unit(embeddings - embeddings.mean(0)) if len(embeddings) else embeddings
    sums = product(bags, embeddings)
    squares, products = sums.T @ sums, sums.T @ errors
    plain = np.eye(*products.shape, dtype=np.float32) * products.trace() / max(squares.trace(), 1e-6)
    ridge = MAP_RIDGE * np.eye(len(squares), dtype=np.float32)
    turn = plain + np.linalg.solve(squares + ridge, products - squares @ plain).astype(np.float32)
    errors -= sums @ turn
    del sums
    free = _ridge(bags, errors)
    errors -= product(bags, free)
    return embeddings @ turn + free


def _ridge(matrix: csr_array, targets: Vectors) -> Vectors:
    """Ridge regression by conjugate gradients, for all columns at once, which SciPy's solvers lack."""
    back = matrix.T.tocsr()
    scales = (1 / (matrix.power(2).sum(axis=0) + TABLE_RIDGE)).astype(np.float32)[:, None]
    residual = product(back, targets)
    solution, direction, before = np.zeros_like(residual), np.zeros_like(residual), 1.0
    for _ in range(STEPS):
        scaled = scales * residual
        if (size := float(np.vdot(residual, scaled))) < 1e-12:
            break
        direction, before = scaled + size / before * direction, size
        moved = product(back, product(matrix, direction)) + TABLE_RIDGE * direction
        step = size / float(np.vdot(direction, moved))
        solution += step * direction
        residual -= step * moved
    return solution


def _on_sphere(mean: Vectors, offsets: Vectors) -> Vectors:
    """`mean` plus as much of each offset as makes a unit row.

    A fit draws its estimates towards the mean. Scaling the whole row would leave them there, and then all
    estimated texts would seem alike.
    """
    directions = unit(offsets)
    along = directions @ mean
    return unit(mean + (np.sqrt((along**2 + 1 - mean @ mean).clip(0)) - along)[:, None] * directions)

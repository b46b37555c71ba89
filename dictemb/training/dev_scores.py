"""The scores that choose the best epoch. Each returns named values, of which `dev` is the one to raise."""

from collections.abc import Callable, Mapping

import numpy as np

from dictemb.data.held_out import HeldOut
from dictemb.data.ragged import Ints
from dictemb.evaluation.benchmarks import Benchmark
from dictemb.evaluation.scoring import Space, rows_for, score
from dictemb.models.batches import Batch
from dictemb.models.network import Network
from dictemb.vectors import unit

DevScore = Callable[[Network], dict[str, float]]

MAX_CANDIDATES = 10_000
LOSS_BATCH = 512


class RatedPairs:
    """A weighted mean of Spearman's rho. A missing word gets the mean of the words that are needed."""

    def __init__(self, benchmarks: list[Benchmark], weights: Mapping[str, float], missing: str) -> None:
        self._benchmarks, self._weights, self._missing = benchmarks, weights, missing

    def __call__(self, model: Network) -> dict[str, float]:
        words = model.encoder.words
        wanted = [word for benchmark in self._benchmarks for word in benchmark.words]
        rows = np.setdiff1d(rows_for(wanted, dict(zip(words, range(len(words)), strict=True))), [-1])
        space = Space([words[row] for row in rows], model.vectors(rows))
        rhos = {each.key: score(each, space, self._missing).rho or 0.0 for each in self._benchmarks}
        weights = [self._weights.get(key, 1.0) for key in rhos]
        return rhos | {"dev": float(np.average(list(rhos.values()), weights=weights))}


class LabelFree:
    """How well held-out text finds its headword: the mean reciprocal rank, times 100.

    A large dictionary's pieces are ranked among their own headwords and a fixed sample of the others.
    """

    def __init__(self, held: HeldOut, headwords: int) -> None:
        self._held = held
        others = np.random.default_rng(0).permutation(np.setdiff1d(np.arange(headwords), held.rows))
        self._candidates = np.concatenate([held.rows, others[: MAX_CANDIDATES - len(held.rows)]])

    def __call__(self, model: Network) -> dict[str, float]:
        rows, listed = self._candidates, model.encoder.headword_rows
        known = np.ones(len(rows), bool) if listed is None else np.isin(rows, listed)
        vectors = np.zeros((len(rows), model.encoder.width), np.float32)
        vectors[known] = model.vectors(
            rows[known] if listed is None else np.searchsorted(listed, rows[known])
        )
        with model.evaluating():
            cosines = unit(model.encoder.embed(self._held.texts)) @ unit(vectors).T
        # Ties count against the model, so that equal vectors for all words score nothing.
        ranks = len(rows) - (cosines < cosines.diagonal()[:, None]).sum(1)
        value = 100 * float((1 / ranks).mean())
        return {"label_free": value, "dev": value}


class ValidationLoss:
    def __init__(self, rows: Ints) -> None:
        self._rows = rows

    def __call__(self, model: Network) -> dict[str, float]:
        rows, total = self._rows[np.argsort(model.encoder.corpus.joined.lengths[self._rows])], 0.0
        with model.evaluating():
            for part in np.split(rows, range(LOSS_BATCH, len(rows), LOSS_BATCH)):
                batch = Batch.of(part, twins=model.encoder.twins, nominal_size=len(rows))
                batch.weights = batch.weights.to(next(model.parameters()).device)
                total += model.total(model.losses(batch)).item()
        return {"validation_loss": total, "dev": -total}

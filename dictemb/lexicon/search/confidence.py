"""Whether a result fits better than chance. Models differ in their cosines, so each is measured alone.

The measure needs no labels: it is how well the best results fit random words of the model's own definitions.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import NormalDist, fmean, pstdev
from typing import Self

import numpy as np

from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.reverse import Reverse, UnknownTextError
from dictemb.lexicon.store.model import Stored
from dictemb.storage.cache import cached, digest, found
from dictemb.vectors import best

VERSION = 1  # part of the cache key; raise it when a text would get another fit
PROBES, PROBE_WORDS, RESULTS = 40, 7, 10
# In a dictionary of a few entries, random words are nearly a definition and always fit alike.
MIN_SPREAD, MAX_MEAN = 0.03, 0.7


@dataclass(frozen=True)
class Chance:
    """The fit of the best result for random words."""

    mean: float
    spread: float

    @classmethod
    def of(cls, stored: Stored, reverse: Reverse) -> Self:
        def write(folder: Path) -> None:
            (folder / "chance.json").write_text(json.dumps(_measured(stored, reverse)), "ascii")

        manifest, how = stored.folder.manifest, [VERSION, asdict(reverse.weights)]
        with suppress(OSError):  # A model can be searched where nothing can be written.
            # A few edits move the measure by less than its own noise.
            folder = found("chance", [how, manifest["updated_from"]]) if "updated_from" in manifest else None
            folder = folder or cached("chance", [how, digest(manifest["files"])], write)
            return cls(*json.loads((folder / "chance.json").read_bytes()))
        return cls(*_measured(stored, reverse))

    def confidence(self, fit: float) -> float:
        """The share of random texts whose best result fits less well."""
        return NormalDist(self.mean, self.spread).cdf(fit)


def _measured(stored: Stored, reverse: Reverse) -> tuple[float, float]:
    index, fits = stored.index, []
    shape = (PROBES if len(index.term_ids) else 0, PROBE_WORDS)
    for places in (np.random.default_rng(0).random(shape) * len(index.term_ids)).astype(int):
        with suppress(UnknownTextError):
            ranking = reverse.rank(" ".join(index.terms[term] for term in index.term_ids[places]), Filters())
            fits.append(
                max(
                    ranking.fits[row] for row in best(ranking.scores, RESULTS).tolist() if row in ranking.fits
                )
            )
    return min(fmean(fits or [0]), MAX_MEAN), max(pstdev(fits or [0]), MIN_SPREAD)

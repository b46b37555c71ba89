"""An encoder with the weights that suit it. It is known by what it computes, and never by its name."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from dictemb.encoder.hub import REVISIONS
from dictemb.encoder.model import SentenceModel
from dictemb.encoder.weights import probes
from dictemb.errors import DictembError
from dictemb.vectors import Vector, Vectors, unit

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
NO_ENCODER = FOLDER / "none.json"
SAME = 0.02  # the mean difference of the probes' cosines, below which it is one encoder, however rounded
ALIKE = 0.7  # the least correlation of those cosines for one encoder to borrow another's weights
FEW = 100  # texts
_SHARES = np.linspace(0, 1, 101)


@dataclass
class Weights:
    """The content of one file."""

    encoder: str | None
    probes: list[list[float]] = field(default_factory=list)
    tables: dict[str, dict[str, float]] = field(default_factory=dict)

    @classmethod
    def read(cls, file: Path) -> "Weights":
        return cls(**json.loads(file.read_bytes()))

    def write(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    def updated(self, tables: dict[str, dict[str, float]]) -> "Weights":
        rounded = {
            name: {kind: round(float(each), 2) for kind, each in table.items()}
            for name, table in tables.items()
        }
        return replace(self, tables=self.tables | rounded)

    def of(self, table: str, kinds: Iterable[str]) -> Vector:
        """In the order of these kinds of evidence."""
        return np.array([self.tables[table][kind] for kind in kinds], np.float32)


class FittedEncoder:
    """One that has no weights is brought to the scale of the likest that has, or else refused."""

    def __init__(self, model: SentenceModel, weights: Weights | None = None) -> None:
        self.model, self.width = model, model.width
        vectors = model.encode(probes.TEXTS)
        self.probes = probes.cosines(vectors)
        self.multilingual = _is_multilingual(self.probes)
        self._shift: Vector | None = None
        self.weights = weights or _own(self.probes) or self._borrowed(vectors)
        self._usual = self.encode(probes.TEXTS)[probes.IN_ENGLISH].mean(0)

    @classmethod
    def open(cls, name: str) -> "FittedEncoder":
        return cls(SentenceModel.open(name))

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self.model.encode(texts)
        return vectors if self._shift is None else unit(vectors - self._shift)

    def centred(self, texts: Sequence[str]) -> Vectors:
        """Less what they all share. A few texts do not show that, so the probes' mean stands in."""
        vectors = self.encode(texts)
        return unit(vectors - (vectors.sum(0) + FEW * self._usual) / (len(vectors) + FEW))

    def _borrowed(self, vectors: Vectors) -> Weights:
        """Encoders differ most in how much all their vectors share, so that share is what is fitted."""
        mean = vectors[probes.IN_ENGLISH | self.multilingual].mean(0)
        rows = [0, 1, 2, 3] if self.multilingual else [0, 1, 3]
        tried = np.stack([probes.cosines(unit(vectors - share * mean))[rows].ravel() for share in _SHARES])
        fits = []
        for each in _stored():
            if _is_multilingual(np.array(each.probes)) == self.multilingual:
                wanted = np.array(each.probes)[rows].ravel()
                best = ((tried - wanted) ** 2).sum(1).argmin()
                fits.append((np.corrcoef(tried[best], wanted)[0, 1], _SHARES[best], each))
        likeness, share, weights = max(fits, key=lambda fit: fit[0])
        name = self.model.settings.get("name")
        if not likeness >= ALIKE:
            raise DictembError(
                f"The encoder {name} has no weights for comparing senses, and none could be fitted: it does "
                "not tell a paraphrase from an unrelated text as the default encoders do. Give the "
                "dictionary's file without that encoder."
            )
        log.info(
            "The encoder %s has no weights of its own. It is fitted to those of %s.", name, weights.encoder
        )
        self._shift = (share * mean).astype(np.float32)
        return weights


def known_as(model: SentenceModel) -> str | None:
    """The name of the default encoder that this is, or is a copy of."""
    if (name := model.settings.get("name")) in REVISIONS:
        return name
    own = _own(probes.cosines(model.encode(probes.TEXTS)))
    return own.encoder if own else None


def _own(cosines: Vectors) -> Weights | None:
    return next((each for each in _stored() if abs(cosines - each.probes).mean() < SAME), None)


def _is_multilingual(cosines: Vectors) -> bool:
    """Whether a translation is nearer than a sister term."""
    return bool(cosines[2].mean() > cosines[1].mean())


def _stored() -> list[Weights]:
    return [Weights.read(file) for file in sorted(FOLDER.glob("*.json")) if file != NO_ENCODER]

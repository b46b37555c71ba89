"""metrics.json: a run's scores, and how they came about. `Metrics` alone reads and writes it."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic

VERSION = 1
METRICS = "metrics.json"
FAILURE = "failure.json"
PAIRS = "pairs.npz"
MAX_BYTES = 16 << 20

Scores = dict[str, float | None]


class _Record(BaseModel):
    # Keys that a later release adds are kept when a file is written again.
    model_config = ConfigDict(allow_inf_nan=False, extra="allow")


class _File(_Record):
    NAME: ClassVar[str]

    version: Literal[1]

    @classmethod
    def read(cls, folder: Path) -> Self:
        if (path := folder / cls.NAME).stat().st_size > MAX_BYTES:
            raise DictembError(
                f"{path} is over {MAX_BYTES >> 20} MB, so it is no result of dictemb. Move it away."
            )
        try:
            return cls.model_validate_json(path.read_text("utf-8-sig", errors="replace"))
        except ValidationError as error:
            problem = error.errors()[0]
            if problem["loc"] == ("version",) and problem["type"] == "literal_error":
                raise DictembError(
                    f"{path} has format version {problem['input']!r}, not {VERSION}. Upgrade dictemb."
                ) from None
            place = ".".join(map(str, problem["loc"])) or "the file"
            raise DictembError(
                f"{path} is not a result of dictemb ({place}: {problem['msg']}). Move it away."
            ) from None

    def write(self, folder: Path) -> None:
        """A line for each top-level key and each epoch, which keeps tracked results short."""
        lines = []
        for key, value in self.as_json().items():
            text = json.dumps(value)
            if key == "history" and value:
                text = "[\n" + ",\n".join(f"  {json.dumps(epoch)}" for epoch in value) + "\n ]"
            lines.append(f" {json.dumps(key)}: {text}")
        with atomic(folder / self.NAME) as draft:
            draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)

    def __getitem__(self, key: str) -> Any:
        """As the file has it."""
        return self.model_dump(mode="json", include={key})[key]


class Failure(_File):
    NAME = FAILURE

    row: str | None = None
    experiment: str | None = None
    error: str


class Identity(_Record):
    dictionary: str
    model: str
    structure: bool | None = None
    pretrained_on: str | None = None
    seed: int | None = None
    encoder: str | None = None
    relations: bool | None = None


class Data(_Record):
    hash: str | None = None
    files: Any = None
    headwords: int | None = None
    senses: int | None = None
    tokens: int | None = None


class Plain(_Record):
    scores: Scores
    mean10: float | None = None


class Metrics(_File):
    """docs/evaluation.md explains the keys."""

    NAME = METRICS

    run: Identity
    scores: Scores
    coverage: Scores = {}
    mean10: float | None = None
    intervals: dict[str, list[float] | None] = {}
    benchmarks: dict[str, str] = {}
    without_dev: Scores = {}
    tuned_on: list[str] = []
    experiment: str | None = None
    row: str | None = None
    recipe: str | None = None
    data: Data = Data()
    commit: str | None = None
    code: str | None = None
    job: str | None = None
    setting: str | None = None
    overrides: list[str] = []
    settings: dict[str, Any] = {}
    no_effect: list[str] = []
    hardware: Any = None
    composed: bool | None = None
    plain: Plain | None = None
    splits: dict[str, Scores] | None = None
    split_pairs: dict[str, dict[str, int]] | None = None
    dev: str | None = None
    best_epoch: int | None = None
    best_dev: float | None = None
    history: list[dict[str, int | float | None]] = []
    label_free: float | None = None
    seconds: Scores = {}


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

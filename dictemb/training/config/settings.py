"""The checked settings of a run. Config stops here: all later code takes these plain values."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

# A class or function under `_target_`, with its keyword arguments.
Component = dict[str, Any]
# The kinds of pretrained vectors that are made from the dictionary itself.
OWN_TEXT = ("skipgram", "spectral")


@dataclass(frozen=True)
class Recipe:
    name: str
    batch_size: PositiveInt
    min_batches: PositiveInt  # a small dictionary gets smaller batches, so as to have this many
    lr: PositiveFloat
    decay: bool
    patience: PositiveInt
    softmax_sample: NonNegativeInt  # 0 for the whole softmax
    average: NonNegativeFloat = 0  # the epochs that the weights are averaged over
    warmup: NonNegativeInt = 0  # the steps over which the learning rate rises
    keep_last: bool = False  # epoch, whatever the dev scores


@dataclass(frozen=True)
class Evaluation:
    dev: Literal["auto", "benchmarks", "pairs", "label_free", "unseen", "none"]
    pairs: str | None
    standard: bool
    missing: Literal["mean", "zero", "skip"]
    simverb_weight: NonNegativeFloat
    compose: bool


@dataclass(frozen=True)
class Model:
    name: str
    pretrained: bool = False
    baseline: Component | None = None
    encoder: Component | None = None
    heads: dict[str, Component] = field(default_factory=dict)
    finish: dict[str, Component] = field(default_factory=dict)


@dataclass(frozen=True)
class Logging:
    name: Literal["csv", "wandb"]
    project: str = "dictemb"
    entity: str | None = None
    offline: bool | None = None


@dataclass(frozen=True)
class Settings:
    seed: NonNegativeInt
    structure: bool
    relations: bool
    dictionary: dict[str, Any]
    pretrained: dict[str, Any] | None
    model: Model
    recipe: Recipe
    evaluation: Evaluation
    trainer: dict[str, Any]
    logger: Logging
    callbacks: dict[str, Component] = field(default_factory=dict)
    init_from: str | None = None
    continued_after: list[int] = field(default_factory=list)  # the epochs at which it had been finished

    @property
    def targets(self) -> list[str]:
        return [value for key, value in flatten(self.plain()).items() if key.endswith("._target_")]

    def plain(self) -> dict[str, Any]:
        """As it is stored and hashed. Settings that the first release lacked appear only where they are used,
        so that its runs keep their names and their checkpoints.
        """
        plain = asdict(self)
        for section, keys in (
            (plain, ("callbacks", "init_from", "continued_after")),
            (plain["recipe"], ("average", "warmup", "keep_last")),
        ):
            for key in keys:
                if not section[key]:
                    del section[key]
        return plain

    @classmethod
    def of(cls, plain: dict[str, Any]) -> "Settings":
        """The inverse of `plain`."""
        sections = {"model": Model, "recipe": Recipe, "evaluation": Evaluation, "logger": Logging}
        return cls(**plain | {name: section(**plain[name]) for name, section in sections.items()})


def flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


def differences(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    old, new = flatten(before), flatten(after)
    return [
        f"{key} was {old.get(key)} and is now {new.get(key)}"
        for key in old | new
        if old.get(key) != new.get(key)
    ]

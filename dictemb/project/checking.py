"""The options of `check`: the section [check] of dictemb.toml."""

from dataclasses import dataclass
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.options import setting


@dataclass(frozen=True)
class Checking:
    baseline: Path | None = setting(
        "Hide what is judged: a reviewed sheet, or the output of --json.", example="baseline.json"
    )
    kinds: tuple[str, ...] = setting(
        "Look only for this kind of finding, or for all.", (), example=["duplicate", "dangling"], flag="kind"
    )
    also: tuple[str, ...] = setting(
        "Look for this kind too, which is off by default.", (), example=["unlinked"]
    )
    without: tuple[str, ...] = setting("Do not look for this kind.", (), example=["undefined"])
    ignore: tuple[str, ...] = setting("Report nothing about this term or headword.", (), example=["HTTP"])
    texts: tuple[Path, ...] = setting(
        "A file or folder of texts that use the dictionary, to check it against.", (), example=["docs"]
    )
    min_score: float = setting(
        "Show findings from this score, above 0 and up to 1. Without it, each kind has its own.",
        0.0,
        example=0.5,
    )

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise DictembError(f"min_score is {self.min_score}, but scores run from 0 to 1.")

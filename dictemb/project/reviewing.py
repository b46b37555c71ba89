"""The options of an editor's review: the section [review] of dictemb.toml."""

from dataclasses import dataclass
from pathlib import Path

from dictemb.options import setting


@dataclass(frozen=True)
class Reviewing:
    decisions: Path | None = setting(
        "Where the review is saved. By default, beside the dictionary.", example="decisions.json"
    )
    domains: Path | None = setting(
        "The domains to propose: SemDom.xml, a .lift-ranges file or a table. By default, the tags in use.",
        example="SemDom.xml",
    )

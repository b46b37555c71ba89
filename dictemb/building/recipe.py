"""What a user may decide about a build: the section [build] of dictemb.toml."""

from dataclasses import dataclass

from dictemb.errors import DictembError
from dictemb.options import setting

METHODS = ("transformer", "graph")


@dataclass(frozen=True)
class Recipe:
    """What is left open is chosen for the dictionary."""

    method: str | None = setting(
        "transformer or graph. By default, the one that suits the file.", example="graph"
    )
    encoder: str | None = setting(
        "A sentence encoder's Hugging Face name, or its folder.",
        example="sentence-transformers/all-mpnet-base-v2",
    )
    relations: bool | None = setting("Draw listed synonyms together, and push antonyms apart.", example=True)

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise DictembError(f"The method {self.method!r} is not known. Use {' or '.join(METHODS)}.")
        if self.method == "graph" and self.encoder:
            raise DictembError(f"The graph method has no use for the encoder {self.encoder}. Leave one out.")

"""What a user may decide about a build."""

from dataclasses import dataclass

from dictemb.errors import DictembError

METHODS = ("transformer", "graph")


@dataclass(frozen=True)
class Recipe:
    """What is left open is chosen for the dictionary."""

    method: str | None = None
    encoder: str | None = None
    relations: bool | None = None

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise DictembError(f"The method {self.method!r} is not known. Use {' or '.join(METHODS)}.")
        if self.method == "graph" and self.encoder:
            raise DictembError(f"The graph method has no use for the encoder {self.encoder}. Leave one out.")

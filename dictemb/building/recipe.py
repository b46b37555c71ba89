"""What a user may decide about a build: the section [build] of dictemb.toml."""

from dataclasses import dataclass
from pathlib import Path

from dictemb.building.teaching import ENGLISH_TABLE
from dictemb.errors import DictembError
from dictemb.options import setting
from dictemb.storage.open_files import OpenFile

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
    thorough: bool | None = setting(
        "Have the encoder read every definition whole, and every word. It takes two to four times as long.",
        example=True,
    )
    relations: bool | None = setting("Draw listed synonyms together, and push antonyms apart.", example=True)
    teacher: Path | None = setting(
        "The model of a large dictionary in the glosses' language. English glosses need none.",
        example="portuguese-model",
    )
    teacher_share: float | None = setting(
        "How much of a word's vector comes from the teacher, up to 1. With 0, none does.", example=0.65
    )

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise DictembError(f"The method {self.method!r} is not known. Use {' or '.join(METHODS)}.")
        if self.method == "graph" and self.encoder:
            raise DictembError(f"The graph method has no use for the encoder {self.encoder}. Leave one out.")
        if self.teacher_share is not None and not 0 <= self.teacher_share <= 1:
            raise DictembError(f"The teacher's share is {self.teacher_share}. Give a number from 0 to 1.")

    def teacher_content(self) -> object:
        """Changes whenever the teacher's vectors do."""
        from dictemb.lexicon.store.folder import Folder, is_model  # `dictemb --help` needs no NumPy.

        if self.teacher and is_model(self.teacher):
            return Folder(self.teacher).manifest["files"]
        return OpenFile(ENGLISH_TABLE).crc32()

"""What a model says about itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dictemb.dictionaries.languages import Languages
from dictemb.text.tokens import Tokenizer


@dataclass(frozen=True)
class About:
    model: str
    language: str | None  # of the headwords
    definition_language: str | None
    phrases: bool  # whether a multiword headword is one token of a definition
    sources: list[dict[str, Any]]  # each dictionary's name, file, licence and hash
    teacher: str | None = None  # what a build learnt from: "english" for the English table, or "model"

    @property
    def bilingual(self) -> bool:
        """If so, the model's words are its headwords alone."""
        return Languages(self.language, self.definition_language).bilingual

    @property
    def text_language(self) -> str | None:
        return self.definition_language or self.language

    def tokenizer(self, headwords: Iterable[str]) -> Tokenizer:
        return Tokenizer(self.text_language, headwords if self.phrases and not self.bilingual else ())

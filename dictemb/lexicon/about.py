"""What a model says about itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dictemb.text.tokens import Tokenizer, primary


@dataclass(frozen=True)
class About:
    model: str
    language: str | None  # of the headwords
    definition_language: str | None
    phrases: bool  # whether a multiword headword is one token of a definition
    sources: list[dict[str, Any]]  # each dictionary's name, file, licence and hash

    @property
    def bilingual(self) -> bool:
        """If so, the model's words are its headwords alone. An unknown language differs from no other."""
        if not (self.language and self.definition_language):
            return False
        return primary(self.language) != primary(self.definition_language)

    @property
    def text_language(self) -> str | None:
        return self.definition_language or self.language

    def tokenizer(self, headwords: Iterable[str]) -> Tokenizer:
        return Tokenizer(self.text_language, headwords if self.phrases and not self.bilingual else ())

"""What the sentence encoder reads of each sense, when senses are compared with another file."""

import logging
from collections.abc import Sequence
from functools import cached_property

from dictemb.building.teaching.teacher import Lesson
from dictemb.dictionaries.languages import short_code
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import ContentWords, spellings
from dictemb.editing.taught import lesson
from dictemb.encoder import ENGLISH, MULTILINGUAL
from dictemb.encoder.weights.fitted import FittedEncoder

log = logging.getLogger(__name__)

NEARLY_ALL = 0.95


class ComparedTexts:
    """Each sense in `language` if it is glossed in that, and else in the language of its definition."""

    def __init__(self, senses: Senses, language: str) -> None:
        self.senses, self.language, self.wording = senses, language, ContentWords(language)
        self._wanted = wanted = senses.texts(language)
        self.glosses = [text or ref.definition for text, ref in zip(wanted, senses.refs, strict=True)]
        self.share = sum(map(bool, wanted)) / len(senses)  # that are in `language`
        # A headword in a language that the encoder does not know would only mislead it.
        self.headwords_count = (
            not senses.languages.bilingual or short_code(senses.languages.headwords) == language
        )

    @cached_property
    def sentences(self) -> list[str]:
        return [
            f"{ref.word}: {text}" if self.headwords_count and ref.word != text else text
            for ref, text in zip(self.senses.refs, self.glosses, strict=True)
        ]

    @cached_property
    def phrases(self) -> list[list[str]]:
        """The words or phrases that each sense is a meaning of."""
        phrases = self.wording.phrases
        return [
            phrases("; ".join([*(spellings(ref.word) if self.headwords_count else ()), text]))
            for ref, text in zip(self.senses.refs, self.glosses, strict=True)
        ]

    @cached_property
    def words(self) -> list[list[str]]:
        return list(map(self.wording.words, self.sentences))

    @cached_property
    def english(self) -> list[str | None]:
        """The glosses that the teacher can read."""
        return self._wanted if self.language == "en" else [None] * len(self.senses)

    @cached_property
    def english_words(self) -> list[set[str]]:
        return [set(self.wording.words(text or "")) for text in self.english]

    @cached_property
    def taught(self) -> Lesson:
        return lesson(self.english, [sense.pos for sense in self.senses.senses])


def encoder_for(sides: Sequence[ComparedTexts]) -> FittedEncoder:
    """The first side's own encoder, if it has one that reads the languages of all."""
    ours = sides[0]
    one_language = all(side.share >= NEARLY_ALL for side in sides)
    if chosen := ours.senses.chosen_encoder:
        own = FittedEncoder(chosen)
        if own.multilingual or (one_language and ours.language == ours.senses.language):
            return own
    if not one_language or ours.language != "en":
        return FittedEncoder.open(MULTILINGUAL)
    if others := sum(round(len(side.senses) * (1 - side.share)) for side in sides):
        log.warning("Senses with no English gloss, which the English encoder reads badly: %d.", others)
    return FittedEncoder.open(ENGLISH)

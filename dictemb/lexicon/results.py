"""What a `Lexicon`'s queries return. `record()` is each one's JSON."""

from dataclasses import dataclass
from typing import Any

from dictemb.dictionaries.entry import Sense, to_record

FITS = 0.6  # the confidence from which a result fits its description or its sentence


@dataclass(frozen=True)
class Match:
    word: str
    score: float
    sense: Sense | None  # the one that fits best; its `homograph` and `entry_id` tell homographs apart
    # That it fits at all. In a search, it is the share of random texts that do worse.
    confidence: float | None = None

    @property
    def fits(self) -> bool:
        return self.confidence is None or self.confidence >= FITS

    def record(self) -> dict[str, Any]:
        """As the commands and the server give it."""
        record = {"word": self.word, "score": round(self.score, 6), "sense": _sense_record(self.sense)}
        return record if self.confidence is None else record | {"confidence": round(self.confidence, 3)}


@dataclass(frozen=True)
class SenseGroup:
    word: str
    sense: Sense | None  # None if the word has no entry
    matches: list[Match]

    def record(self) -> dict[str, Any]:
        matches = [match.record() for match in self.matches]
        return {"word": self.word, "sense": _sense_record(self.sense), "matches": matches}


@dataclass(frozen=True)
class Gloss:
    """A word of a text, which is `text[start:end]`."""

    start: int
    end: int
    word: str  # the headword; or as it is written, if it has no entry
    score: float = 0.0  # the chance of `sense` among the word's senses
    sense: Sense | None = None  # None if it has no entry
    fits: bool = True  # false if it has an entry, but even the best sense seems not to be the text's

    def record(self) -> dict[str, Any]:
        record = {"start": self.start, "end": self.end, "word": self.word, "score": round(self.score, 6)}
        return record | {"sense": _sense_record(self.sense)} | ({} if self.fits else {"fits": False})


def _sense_record(sense: Sense | None) -> dict[str, Any] | None:
    return to_record(sense) if sense else None

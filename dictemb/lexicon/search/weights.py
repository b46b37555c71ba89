"""The weights of a search score's terms. `python -m benchmarks.ranker` fits them."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Weights:
    # Of a text
    sense: float = 0
    recall: float = 0
    quoted: float = 0
    rank: float = 0
    length: float = 0
    opening: float = 0
    pointer: float = 0
    # Of a headword
    headword: float = 0
    one_word: float = 0
    mentioned: float = 0
    central: float = 0
    used: float = 0
    usage: float = 0
    senses: float = 0
    # Of a headword, in general English
    guessable: float = 0
    guess: float = 0
    echoed: float = 0
    denied: float = 0
    opposite: float = 0
    containing: float = 0
    capital: float = 0
    inflected: float = 0
    phrase: float = 0

    def towards(self, other: "Weights", share: float) -> "Weights":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Weights(*(own + share * (theirs - own) for own, theirs in pairs))


# A model with a sentence encoder and a guesser, one with the encoder alone, and any other.
GUESSED = Weights(
    sense=0.402,
    recall=0.268,
    quoted=0.5,
    rank=-0.015,
    length=-0.020,
    opening=-0.225,
    pointer=-0.1,
    headword=0.461,
    one_word=-0.305,
    mentioned=-0.176,
    central=0.169,
    used=0.061,
    usage=0.011,
    senses=0.015,
    guessable=-0.077,
    guess=0.020,
)
# What `GUESSED` moves towards, the shorter a description is.
TERSE = Weights(
    sense=0.223,
    recall=0.273,
    quoted=0.5,
    rank=-0.041,
    length=0.054,
    opening=-0.142,
    pointer=-0.1,
    headword=0.806,
    one_word=-0.636,
    mentioned=-0.232,
    central=0.164,
    used=0.076,
    usage=0.025,
    senses=0.025,
    guessable=-0.149,
    guess=0.022,
    echoed=-0.038,
    denied=-0.287,
    opposite=0.458,
    containing=-0.247,
    capital=-0.16,
    inflected=-0.083,
    phrase=-0.039,
)
SENTENCES = Weights(
    sense=0.427,
    recall=0.213,
    quoted=0.5,
    rank=-0.019,
    length=-0.015,
    opening=-0.214,
    pointer=-0.1,
    headword=0.523,
    one_word=-0.282,
    mentioned=-0.123,
    central=0.146,
    used=0.087,
    usage=0.021,
    senses=0.027,
)
BAGS = Weights(
    sense=0.256,
    recall=0.764,
    quoted=0.5,
    rank=-0.032,
    length=-0.030,
    opening=-0.203,
    pointer=-0.1,
    headword=0.135,
    mentioned=-0.142,
    central=0.060,
    used=0.078,
    usage=0.030,
    senses=0.004,
)

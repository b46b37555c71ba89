"""The weights of a search score's terms. `python -m benchmarks.ranker` fits them."""

from dataclasses import dataclass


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
    guessable: float = 0
    guess: float = 0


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

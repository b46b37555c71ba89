import numpy as np
import pytest

from dictemb.text.compose import Composer

STEMS = ["dark", "soft", "quick", "bright", "thick", "sharp"]
WORDS = [*STEMS, *(f"{stem}ness" for stem in STEMS[1:]), "ice cream", "café", "mouse", "of"]


@pytest.fixture
def composer():
    axes = np.eye(len(WORDS), dtype=np.float32)
    vectors = np.array([axes[WORDS.index(word.removesuffix("ness"))] for word in WORDS])
    return Composer(WORDS, vectors, "en")


def parts(made):
    return {WORDS[axis]: round(float(made[0][axis]), 2) for axis in np.flatnonzero(made[0] > 0.1)}, made[1]


@pytest.mark.parametrize(
    ("word", "expected", "how"),
    [
        ("Ice-Cream", {"ice cream": 1}, "spelling"),
        ("cafe", {"café": 1}, "spelling"),
        ("mice", {"mouse": 1}, "inflection"),
        ("darkness", {"dark": 0.99}, "affixes"),  # and a trace of the words that end in -kness
        ("mouse of", {"mouse": 0.93, "of": 0.37}, "phrase"),  # 5 and 2, over the root of 29
    ],
)
def test_a_word_is_made_from_its_parts(composer, word, expected, how):
    assert parts(composer.compose(word)) == (expected, how)


def test_letters_inside_a_word_are_the_last_resort(composer):
    assert parts(composer.compose("xbrightx")) == ({"bright": 1}, "ngrams")


@pytest.mark.parametrize("word", ["", "zzzzzz", "?!", "dark" * 100])
def test_what_resembles_nothing_gets_no_vector(composer, word):
    assert composer.compose(word) is None

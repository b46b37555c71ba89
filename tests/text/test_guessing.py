import pytest

from dictemb.dictionaries.detection import detect
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import Languages
from dictemb.text.guessing import guess, with_languages

MEANINGS = [
    "a building where people live",
    "the water that falls from clouds",
    "a young person",
    "what people eat",
    "a large animal with a trunk",
    "the time when it is dark",
    "a person who teaches",
    "pages that are bound together",
    "a way for cars",
    "a tall plant of wood",
    "the star that gives us light",
]
SWAHILI = "nyumba mvua mtoto chakula tembo usiku mwalimu kitabu barabara mti jua"
ENGLISH = "house rain child food elephant night teacher book road tree sun"


def entries(words, language=None, definitions=None):
    pairs = zip(words.split(), MEANINGS, strict=True)
    return [Entry(word, (Sense(text, language=definitions),), language) for word, text in pairs]


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        (entries(ENGLISH), Languages("en", "en")),
        (entries(SWAHILI), Languages("und", "en")),
        (entries(SWAHILI.upper()), Languages("en", "en")),  # like abbreviations
        (entries(ENGLISH, "seh", "mis"), Languages("seh", "en")),
        (entries(ENGLISH, "fr"), None),
        (entries(ENGLISH, None, "fr"), None),
    ],
)
def test_only_what_is_not_stated_is_guessed(sample, expected):
    assert guess(sample) == expected


def test_the_guess_reaches_every_entry_and_is_noted(monkeypatch):
    monkeypatch.setattr("dictemb.text.guessing.SAMPLE", 6)
    notes = []
    found = list(with_languages(entries(ENGLISH), notes))
    assert [(entry.language, entry.senses[0].language) for entry in found] == [("en", "en")] * 11
    assert "guess" in notes[0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("edifício onde as pessoas moram, e que não é uma instituição\x00\x85\ud800", "pt"),
        ("מבנה שבו גרים אנשים", "he"),
        ("這是一種供人們居住的建築物", "zh"),
        ("cat . dog . foot . eleven . net . bread . salt . hand", None),
        ("12 + 3", None),
        ("B12 x4", None),
    ],
)
def test_codes_are_current_and_any_text_is_taken(text, code):
    assert detect([text]) == code


def test_an_earlier_guess_is_kept_unless_the_file_now_states_a_language():
    like = Entry("x", (Sense("y", language="fr"),), "und")
    kept = next(with_languages(entries(ENGLISH), [], like))
    assert (kept.language, kept.senses[0].language) == ("und", "fr")
    stated = Entry("Haus", (Sense("ein Gebäude", language="de"),), "de")
    assert list(with_languages([stated], [], like)) == [stated]

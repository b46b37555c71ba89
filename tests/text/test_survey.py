from dictemb.dictionaries.entry import Entry, Sense
from dictemb.text import survey as module
from dictemb.text.survey import SMALL, recommend, survey


def entries(rows, language=None, definition_language=None):
    return [
        Entry(word, (Sense(text, language=definition_language or language),), language) for word, text in rows
    ]


ROWS = [("Cat", "chases mice"), ("mouse", "fears a cat"), ("ice cream", "cold"), ("cone", "holds ice cream")]


def test_phrases_count_as_defined_and_lemmas_only_in_a_stated_language():
    unknown, english = survey(entries(ROWS)), survey(entries(ROWS, "en"))
    assert (unknown.definition_words, unknown.defined_words, unknown.defined_share) == (8, 2, 0.25)
    assert english.defined_words == 3


def test_a_word_of_the_other_language_is_no_match():
    found = survey(entries([("chat", "cat"), ("bavarder", "chat")], "fr", "en"))
    assert (found.bilingual, found.defined_words) == (True, 0)
    assert not survey(entries(ROWS, "en-GB", "en")).bilingual


def test_words_are_counted_in_an_even_sample(monkeypatch):
    monkeypatch.setattr(module, "SAMPLE", 50)
    found = survey(entries((f"w{n}", "w0" if n < 512 else "other") for n in range(1024)))
    assert (found.senses, found.definitions_sampled, found.defined_share) == (1024, 64, 0.5)


def test_only_a_large_dictionary_that_defines_its_own_words_gets_the_graph():
    linked = [(f"w{n}", f"w{n + 1} w{n + 2}") for n in range(SMALL)]
    assert recommend(survey(entries(linked)))[0] == "graph"
    for found, reason in (
        (survey(entries(linked[:100])), "too few"),
        (survey(entries(linked, "fr", "en")), "another language"),
        (survey(entries((word, "foreign") for word, _ in linked)), "only 0%"),
    ):
        assert recommend(found)[0] == "transformer"
        assert reason in recommend(found)[1]

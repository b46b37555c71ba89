"""A typed gloss finds its entry, in any of the dictionary's languages and however it is typed."""

import pytest

import dictemb
from tests.web.models import COOKING, save_two_glosses, saved


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    return dictemb.load(save_two_glosses(tmp_path_factory.mktemp("glosses") / "model"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, ["mwanambwa"]) for text in ("dog", "Dogs", "a dog", "cão", "cao", "o CÃO", "cães")),
        *((text, ["mwana"]) for text in ("son", "filho", "crianca", "criancas", "offspring")),
        *((text, ["dya"]) for text in ("eat", "to eat", "comeu")),
        ("mao", ["djanja"]),
        ("bark", ["uta"]),
        ("pais", ["anyakubala", "dziko"]),
        ("país", ["dziko"]),
        ("adansonia digitata", ["mulambe"]),
    ],
)
def test_a_gloss_is_the_answer_and_no_misspelt_headword(lexicon, text, words):
    found = lexicon.look_up(text)
    assert ([each.word for each in found.meant], found.suggestions) == (words, ())
    assert [word for word, _ in lexicon.search(text, len(words))] == words
    with pytest.raises(dictemb.DictembError, match=f"not a headword, but the meaning of '{words[0]}'"):
        lexicon.similar(text)


def test_a_headword_that_is_a_gloss_too_has_both_readings(lexicon):
    found = lexicon.look_up("sapo")
    assert (found.entries[0].word, found.meant[0].word) == ("sapo", "nyancidwe")
    assert found.note == "'sapo' is also the meaning of 'nyancidwe'."


def test_only_words_that_stand_together_in_a_gloss_count_as_used(lexicon):
    used = {
        text: lexicon.wordings.find(text).used for text in ("m'bale", "bale of grass", "Adansonia", "caso")
    }
    assert used == {"m'bale": False, "bale of grass": True, "Adansonia": True, "caso": False}


def test_a_description_gets_its_accents_unless_a_word_is_english_as_it_stands(lexicon):
    assert lexicon.wordings.respelled("A mao do irmao, I ate") == "A mão do irmão, I ate"
    assert lexicon.search("a mao do irmao") == lexicon.search("a mão do irmão")


def test_a_filter_holds_for_a_gloss_too(lexicon):
    assert [word for word, _ in lexicon.search("dog", pos="verb")] == ["uta", "dya"]


def test_a_participle_finds_its_verb(tmp_path):
    lexicon = dictemb.load(saved(tmp_path / "model", COOKING))
    typed = ("baking", "Glazing", "folding in", "sauteing", "tapping", "taping", "evening")
    found = [next((entry.word for entry in lexicon.look_up(text).entries), None) for text in typed]
    assert found == ["bake", "glaze", "fold in", "sauté", "tap", None, None]

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dictemb
from dictemb import DictembError
from dictemb.lexicon.search.filters import Filters
from dictemb.vectors import best
from dictemb.web import views
from tests.lexicon import tiny as made
from tests.lexicon.tiny import words_of


@pytest.mark.parametrize(
    ("spelling", "word"),
    [
        ("CAT", "cat"),
        (" cat ", "cat"),
        ("cats", "cat"),
        ("drove", "drive"),
        ("Geeses", "goose"),
        ("acl", "Access Control List (ACL)"),
        ("access control list", "Access Control List (ACL)"),
        ("cafe\u0301", "café"),
        ("cafe", "café"),
        ("fire-wall", "firewall"),
    ],
)
def test_a_spelling_resolves(tiny, spelling, word):
    assert np.array_equal(tiny[spelling], tiny.vectors[tiny.words.index(word)])
    assert tiny.entry(spelling).word == word
    assert tiny.similar(spelling) == tiny.similar(word)


@pytest.mark.parametrize(
    ("typo", "meant"), [("motorwya", "motorway"), ("stret", "street"), ("ice craem", "ice cream")]
)
def test_a_typo_gets_suggestions_and_no_guess(tiny, typo, meant):
    assert typo not in tiny
    with pytest.raises(KeyError, match=f"Did you mean '{meant}'") as refusal:
        tiny[typo]
    assert isinstance(refusal.value, DictembError)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize("word", ["", "qqqzzz", "xqzway", "x" * 100_000])
def test_nonsense_is_unknown(tiny, word):
    with pytest.raises(DictembError, match="not in this model") as refusal:
        tiny.similar(word)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(("word", "near"), [("motorwayless", "motorway"), ("metal loan", "loan")])
def test_a_new_word_is_composed_and_says_so(tiny, caplog, word, near):
    assert near in words_of(tiny.similar(word, 2))
    assert "composed" in caplog.text
    assert tiny.entry(word) is None


def test_similar_ranks_the_other_headwords_by_cosine(tiny):
    rows = tiny.vectors / np.linalg.norm(tiny.vectors, axis=1, keepdims=True)
    cosines = dict(zip(tiny.headwords[1:], rows[1:] @ rows[0], strict=False))
    del cosines["geese"]  # It only points at goose.
    found = tiny.similar("cat", k=1000)
    assert words_of(found) == sorted(cosines, key=cosines.get, reverse=True)
    assert [score for _, score in found] == pytest.approx(sorted(cosines.values(), reverse=True), abs=1e-6)
    assert [(match.word, match.score) for match in tiny.similar_senses("cat", 3)] == found[:3]


def test_a_word_without_a_vector_has_no_neighbours(tmp_path, monkeypatch, caplog):
    vector = made.vector
    monkeypatch.setattr(made, "vector", lambda word: vector(word) * (word != "bread"))
    lexicon = dictemb.load(made.save_tiny(tmp_path / "model"))
    assert lexicon.similar("bread") == lexicon.similar_senses("bread") == []
    assert views.similar(lexicon, "bread", 5, None, Filters())["results"] == []
    assert "knows no word of its entry" in caplog.text


def test_an_entry_that_only_points_stands_for_its_base(tiny):
    assert tiny.similar("geese") == tiny.similar("goose")
    assert {"goose", "geese"}.isdisjoint(words_of(tiny.similar("goose", 100)))
    assert tiny.entry("geese").senses[0].base == "goose"


def test_homographs_are_told_apart(tiny):
    assert set(words_of(tiny.similar("bank", 2, homograph=1))) == {"coin", "loan"}
    assert set(words_of(tiny.similar("bank", 3, homograph=2))) == {"river", "lake", "نهر"}
    for word, entry_id in (("coin", "e1"), ("river", "e2")):
        assert [m.sense.entry_id for m in tiny.similar_senses(word, 4) if m.word == "bank"] == [entry_id]
    with pytest.raises(DictembError, match="Choose from 1, 2"):
        tiny.similar("bank", homograph=3)


def test_embed_is_batched_and_lands_by_meaning(tiny):
    texts = ["small pets", "borrowed money", "qq"]
    vectors = tiny.embed(texts)
    assert vectors.dtype == np.float32
    assert np.array_equal(vectors, [tiny.embed([text])[0] for text in texts])
    assert vectors[:2].argmax(axis=1).tolist() == [0, 2]
    assert not vectors[2].any()
    assert np.array_equal(tiny.embed(["cat money"], ["Cat"]), tiny.embed(["money"]))
    assert tiny.embed([]).shape == (0, 16)


def test_mistaken_arguments_are_explained(tiny):
    with pytest.raises(DictembError, match="not one string"):
        tiny.embed("a cat")
    with pytest.raises(DictembError, match="2 texts but 1"):
        tiny.embed(["a", "b"], ["c"])
    with pytest.raises(DictembError, match="1 or more"):
        tiny.similar("cat", 0)


def test_changing_a_looked_up_vector_leaves_the_model_alone(tiny):
    tiny["cat"][:] = 0
    assert tiny["cat"].any()


def test_a_bilingual_model_keeps_its_languages_apart(bilingual):
    assert words_of(bilingual.similar("bank", 1)) == ["gato"]
    assert words_of(bilingual.search("bank", 1)) == ["banco"]
    assert set(words_of(bilingual.search("water", 3))) == {"rio", "lago", "banco"}
    assert "river" not in bilingual
    assert not bilingual.embed(["gato"]).any()


@given(st.lists(st.sampled_from([-np.inf, 0.0, 1.0]) | st.floats(-9, 9), max_size=300), st.integers(1, 12))
def test_best_agrees_with_a_full_sort(values, k):
    scores = np.array(values, np.float32)
    wanted = [place for place in np.argsort(-scores, kind="stable") if scores[place] > -np.inf][:k]
    assert best(scores, k).tolist() == wanted

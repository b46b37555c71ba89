"""The steps that only large dictionaries and general English get, on small ones."""

import json
import logging
from pathlib import Path

import numpy as np
import pytest

import dictemb
from dictemb.building import axes
from dictemb.building.defaults import encoder_for
from dictemb.dictionaries.entry import Sense
from dictemb.encoder import ENGLISH, MULTILINGUAL
from dictemb.vectors import unit
from tests import toy
from tests.encoder.networks import write_bert

WORDNET = Path(__file__).parents[1] / "dictionaries/files/wordnet.xml"


def test_a_rotation_is_recovered_and_whitening_evens_the_axes():
    rng = np.random.default_rng(0)
    vectors = (rng.normal(size=(500, 4)) * [8, 4, 2, 1]).astype(np.float32)
    turn = np.linalg.qr(rng.normal(size=(4, 4)))[0]
    assert np.allclose(axes.rotation(vectors, vectors @ turn, np.ones(500)), turn, atol=1e-4)
    spreads = np.linalg.svd(vectors @ axes.whitening(vectors, 0.5), compute_uv=False)
    assert spreads.max() / spreads.min() < 1.05


def test_links_make_up_for_an_encoder_that_knows_nothing(tmp_path, monkeypatch):
    bert, margins = str(write_bert(tmp_path / "bert")), []
    words = toy.write_dictionary(tmp_path / "toy.jsonl")
    same = np.equal.outer(*[[toy.topic(word) for word in toy.NAMES]] * 2)
    for small in (10_000, 100):
        monkeypatch.setattr("dictemb.building.defaults.SMALL", small)
        lexicon = dictemb.build(words, tmp_path / str(small), encoder=bert, language="en")
        vectors = unit(np.array([lexicon[word] for word in toy.NAMES]))
        margins.append((vectors @ vectors.T)[same].mean() - (vectors @ vectors.T)[~same].mean())
    assert margins[1] > margins[0] + 0.1


@pytest.mark.parametrize(
    ("language", "glosses", "expected"),
    [
        ("en", (), ENGLISH),
        ("seh", (), ENGLISH),
        ("seh", (("seh", "nyumba"),), ENGLISH),
        ("seh", (("pt", "casa"),), MULTILINGUAL),
        ("fi", (), MULTILINGUAL),
    ],
)
def test_the_multilingual_encoder_is_for_languages_that_it_knows(language, glosses, expected):
    entry = toy.entry("a", Sense("a house", language="en", glosses=glosses), language=language)
    assert encoder_for(toy.corpus_of(entry)) == expected


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_DATA", str(tmp_path))
    monkeypatch.setattr("dictemb.building.english.locate", lambda name, path: WORDNET)
    return tmp_path


def test_english_works_with_wordnet_alone_and_says_what_it_lacks(data, caplog):
    with caplog.at_level(logging.INFO, "dictemb"):
        lexicon = dictemb.build("english", data / "out", method="graph")
    assert "Wiktionary would add" in caplog.text
    assert [source["name"] for source in lexicon.about.sources] == ["wordnet"]


def test_english_keeps_wiktionarys_most_used_words_and_the_forms_of_others(data, monkeypatch):
    senses = {
        "blog": [{"glosses": ["A web diary."]}, {"glosses": ["A kind of bog."], "tags": ["obsolete"]}],
        "ice lolly": [{"glosses": ["Frozen juice, as seen on a blog."]}],
        "blogospherical": [{"glosses": ["Of an ice lolly or a blog."]}],
        "blogs": [{"glosses": ["plural of blog"], "form_of": [{"word": "blog"}], "tags": ["form-of"]}],
        "vlog": [{"glosses": ["A filmed blog."]}],
        "vlogger": [{"glosses": ["One who has a vlog."]}],
    }
    lines = (
        {"word": word, "lang_code": "en", "pos": "noun", "senses": each} for word, each in senses.items()
    )
    (data / "wiktionary").mkdir()
    (data / "wiktionary/wiktionary-en.jsonl").write_text("\n".join(map(json.dumps, lines)))
    monkeypatch.setattr("dictemb.data.sources.english.MAX_VECTORS", 4)
    lexicon = dictemb.build("english", data / "out", method="graph")
    assert set(senses) & set(lexicon.headwords) == {"blog", "vlog"}
    assert [sense.definition for sense in lexicon.entry("blog").senses] == ["A web diary."]
    assert lexicon.entry("blog").forms == ("blogs",)

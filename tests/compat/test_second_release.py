"""Models, reviews, a baseline and a site's addresses, as the second release wrote them."""

import json

import numpy as np
import pytest

import dictemb
from tests.compat.support import V2

ANSWERS = json.loads((V2 / "answers.json").read_bytes())
ADDRESSES = json.loads((V2 / "addresses.json").read_bytes())


@pytest.mark.parametrize("name", ANSWERS)
def test_a_model_gives_the_answers_that_it_gave(name):
    lexicon, then = dictemb.load(V2 / name), ANSWERS[name]

    def same(now, before):
        np.testing.assert_allclose(now, before, atol=1e-3)

    assert (lexicon.words, len(lexicon.headwords)) == (then["words"], then["headwords"])
    assert [sense.definition for sense in lexicon.entry(then["word"]).senses] == then["definitions"]
    same([lexicon[word] for word in then["vectors"]], list(then["vectors"].values()))
    same(lexicon.embed(then["texts"]), then["embed"])
    same(lexicon.sense_vectors(then["word"]), then["sense_vectors"])
    # Results may be put in a better order, but each keeps its cosine.
    cosines = dict(lexicon.similar(then["word"], len(lexicon.headwords)))
    same([cosines[word] for word, _ in then["similar"]], [cosine for _, cosine in then["similar"]])
    assert {text: lexicon.search(text, 1)[0][0] for text in then["search"]} == then["search"]


def test_a_lift_model_that_never_recorded_its_marks_is_not_published(tmp_path):
    assert "SECRETENTRY" in dictemb.load(V2 / "lift").entry("wemba").senses[0].definition
    with pytest.raises(dictemb.DictembError, match=r"did not record what private\.lift withholds"):
        dictemb.site(V2 / "lift", tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_every_address_of_a_site_still_leads_to_its_entry(tmp_path):
    from lxml import html

    dictemb.site(V2 / "site.csv", tmp_path / "site", method="graph", language="en")
    for word, address in ADDRESSES.items():
        page = html.fromstring((tmp_path / "site" / address).read_text("utf-8"))
        assert page.find(".//h1").text_content().strip() == word

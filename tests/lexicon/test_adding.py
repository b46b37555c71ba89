import json
from functools import partial

import numpy as np
import pytest

import dictemb
from dictemb import DictembError
from dictemb.lexicon.embedders.bag import BagEmbedder
from tests.lexicon import tiny as made
from tests.lexicon.tiny import save_tiny, words_of


def grown(lexicon, folder, **definitions):
    folder.mkdir(exist_ok=True)
    lines = (
        json.dumps({"word": word.replace("_", " "), "definition": text}) for word, text in definitions.items()
    )
    (folder / "new.jsonl").write_text("\n".join(lines))
    dictemb.add(lexicon, folder / "new.jsonl", folder / "model")
    return dictemb.load(folder)


def test_new_words_define_further_ones_in_any_order(tiny, tmp_path):
    first = grown(tiny, tmp_path / "1", blick="a wug zorp", wug_zorp="a florp", florp="a small tame pet")
    second = grown(first, tmp_path / "2", quux="a blick")
    assert set(words_of(second.similar("quux", 3))) == {"blick", "wug zorp", "florp"}
    assert words_of(second.similar("quux", 4))[3] in ("cat", "dog", "goose", "geese")
    assert second.search("a small tame pet", 1)[0][0] == "florp"
    assert np.allclose(second["florp"], tiny.embed(["a small tame pet"])[0], atol=0.01)
    assert [source["name"] for source in second.about.sources] == ["tiny", "new", "new"]
    assert all(np.array_equal(second[word], tiny[word]) for word in tiny.words)
    assert "florp" not in tiny


def test_words_defined_in_a_circle_settle(tiny, tmp_path):
    lexicon = grown(tiny, tmp_path, ping="a pong", pong="ping money")
    assert lexicon["ping"].argmax() == 2


def test_a_trained_headword_gains_senses_and_a_used_word_gains_an_entry(tiny, tmp_path):
    lexicon = grown(tiny, tmp_path, cat="a fast vehicle", money="metal coin")
    assert [sense.source for sense in lexicon.entry("cat").senses] == [None, "new"]
    assert lexicon.sense_vectors("cat").argmax(axis=1).tolist() == [0, 1]
    assert lexicon.sense_vectors("dog").argmax() == 0
    assert np.array_equal(lexicon["cat"], tiny["cat"])
    assert lexicon.headwords == [*tiny.headwords, "money"]
    assert sorted(lexicon.words) == sorted(tiny.words)


def test_trained_weights_follow_their_words(tiny, tmp_path):
    weights = np.linspace(0.1, 3, len(tiny), dtype=np.float32)
    old = dictemb.load(save_tiny(tmp_path / "old", embedder=BagEmbedder(weights=weights)))
    texts = ["small wide metal water"]
    assert np.array_equal(grown(old, tmp_path, florp="a pet").embed(texts), old.embed(texts))


def test_a_bilingual_model_grows(bilingual, tmp_path):
    assert words_of(grown(bilingual, tmp_path, dinheiro="money").similar("dinheiro", 1)) == ["moeda"]


def test_what_cannot_be_added_is_reported(tiny, tmp_path, caplog):
    with pytest.raises(DictembError, match="nothing to add"):
        grown(tiny, tmp_path, coin="metal money")
    assert grown(tiny, tmp_path, florp="qq zz").search("zz", 1)[0][0] == "florp"
    assert "'florp'" in caplog.text


def test_a_compact_model_grows_and_stays_compact(tmp_path, monkeypatch):
    monkeypatch.setattr(made, "save", partial(made.save, compact=True))
    old = dictemb.load(save_tiny(tmp_path / "old", senses=True))
    lexicon = grown(old, tmp_path, florp="a small tame pet")
    assert lexicon.stored.compact
    assert lexicon.search("a small tame pet", 1)[0][0] == "florp"
    assert np.allclose(lexicon["cat"], old["cat"], atol=1e-6)

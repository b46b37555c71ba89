"""The masked-word guesser, against the library whose weights it reads."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import DistilBertConfig, DistilBertForMaskedLM, DistilBertTokenizer

import dictemb
from dictemb.encoder import SentenceModel
from dictemb.lexicon.embedders import guesser
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.search import reverse, weights
from tests.lexicon import tiny
from tests.lexicon.tiny import entry, save_tiny, words_of

WORDS = '[PAD] [UNK] [CLS] [SEP] [MASK] " . the english word for is a road money motorway street coin loan'


@pytest.fixture
def network(tmp_path, monkeypatch):
    """Random, but for its liking of one word."""
    torch.manual_seed(0)
    ids = {word: at for at, word in enumerate(WORDS.split())}
    sizes = {"dim": 16, "hidden_dim": 32, "n_layers": 1, "n_heads": 2, "initializer_range": 0.2}
    network = DistilBertForMaskedLM(DistilBertConfig(vocab_size=len(ids), **sizes)).eval()
    network.vocab_projector.bias.data[ids["street"]] = 20
    network.save_pretrained(tmp_path / "mlm")
    DistilBertTokenizer(vocab=ids).save_pretrained(tmp_path / "mlm")
    monkeypatch.setattr(guesser, "NAME", str(tmp_path / "mlm"))
    return network


def test_guesses_are_those_of_transformers(network):
    ours = guesser.Guesser.open()
    ids, _ = ours.model.states(guesser.PROMPT.format("a road"))
    theirs = (
        network(torch.tensor([ids])).logits[0, ids.index(ours.ids["[MASK]"])].detach().log_softmax(0).numpy()
    )
    np.testing.assert_allclose(ours("a road."), theirs, atol=0.1)


@pytest.mark.usefixtures("network")
def test_a_saved_model_keeps_its_guesser_and_ranks_by_it(tmp_path):
    model, ranks = SentenceModel.open(guesser.NAME), {}
    for own in (None, guesser.Guesser.open()):
        embedder = SentenceEmbedder(model, np.zeros(16, np.float32), BagEmbedder(), 0.5, own)
        lexicon = dictemb.load(save_tiny(tmp_path / str(bool(own)), embedder=embedder))
        ranks[bool(own)] = words_of(lexicon.search("sweet food", 30)).index("street")
    assert "guesser" in json.loads((tmp_path / "True/embedder.json").read_bytes())
    assert ranks[True] < ranks[False]


@pytest.fixture
def general(network, tmp_path, monkeypatch):
    added = [
        entry("nice", "kind to others", pos="adj", antonyms=("nasty",)),
        entry("nasty", "offensive", pos="adj"),
        entry("broom", "a brush to sweep with"),
        entry("broomstick", "a handle"),
        entry("sweep", "to clean a floor", pos="verb"),
    ]
    monkeypatch.setattr(tiny, "ENTRIES", [*tiny.ENTRIES, *added])
    model, centre = SentenceModel.open(guesser.NAME), np.zeros(16, np.float32)
    embedder = SentenceEmbedder(model, centre, BagEmbedder(), 0.5, guesser.Guesser.open())
    return dictemb.load(save_tiny(tmp_path / "general", embedder=embedder))


def hinted(lexicon, text, term):
    found = lexicon.reverse.evidence(text)
    return {lexicon.words[row] for row in found.rows[found.of_rows[term] > 0.9 * found.of_rows[term].max()]}


def test_only_a_denied_word_suggests_its_antonym(general):
    assert hinted(general, "not very nice", "opposite") == {"nasty"}
    assert hinted(general, "isn't nice", "opposite") == {"nasty"}
    assert hinted(general, "nice, and not a road", "opposite") == set()


def test_a_word_that_holds_one_of_the_description_is_marked(general):
    assert hinted(general, "what you do with a broom", "containing") == {"broomstick"}


def test_a_short_description_is_ranked_by_other_weights(general, monkeypatch):
    monkeypatch.setattr(weights, "TERSE", replace(weights.GUESSED, phrase=4))
    monkeypatch.setattr(reverse, "MAX_TERSENESS", 1)
    assert " " in general.search("road", 1)[0][0]
    assert " " not in general.search("road " * 300, 1)[0][0]


def test_hints_bring_in_no_word_that_a_filter_rules_out(general):
    assert set(words_of(general.search("not a nice broom", 30, pos="verb"))) == {"drive", "sweep"}


@pytest.mark.usefixtures("network")
@pytest.mark.parametrize("text", ["a road " * 280, "a [MASK] road"])
def test_the_guesser_always_sees_its_own_mask(text):
    ours = guesser.Guesser.open()
    ids, _ = ours.model.states(ours._prompt(text))
    assert [at for at, each in enumerate(ids) if each == ours.ids["[MASK]"]] == [len(ids) - 4]

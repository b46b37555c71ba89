"""The masked-word guesser, against the library whose weights it reads."""

import json

import numpy as np
import pytest
import torch
from transformers import DistilBertConfig, DistilBertForMaskedLM, DistilBertTokenizer

import dictemb
from dictemb.encoder import SentenceModel
from dictemb.lexicon.embedders import guesser
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from tests.lexicon.tiny import save_tiny, words_of

WORDS = '[PAD] [UNK] [CLS] [SEP] [MASK] " . the word means a road money motorway street coin loan'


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
    theirs = network(torch.tensor([ids])).logits[0, 4].log_softmax(0).detach().numpy()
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

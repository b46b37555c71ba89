"""Duplicates under two names, which a second network reads together."""

import numpy as np
import pytest

import dictemb
from dictemb.editing.checks import duplicates, entailment
from dictemb.encoder import hub
from dictemb.encoder.inference import VERDICTS, Inference
from tests.editing.support import GLOSSARY, table

pytestmark = pytest.mark.usefixtures("encoder")

PARAPHRASES = """Decoy Server,A fake system set up to lure attackers and study them.,,,
Fake Email Scam,Tricking people into giving away passwords with messages that seem to be from a friend.,,,
"""


def pairs(path):
    return {each.words for each in dictemb.check(path, kinds=["duplicate"])}


def test_the_verdicts_are_those_of_the_published_network():
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    premises = ["A dog is sleeping on the rug."] * 3
    hypotheses = ["The dog is running.", "An animal is asleep.", "The dog is very old."]
    folder = hub.locate(hub.INFERENCE)
    network = AutoModelForSequenceClassification.from_pretrained(folder)
    with torch.no_grad():
        batch = AutoTokenizer.from_pretrained(folder)(premises, hypotheses, padding=True, return_tensors="pt")
        wanted = network(**batch).logits.softmax(1).numpy()
    found = np.exp(Inference()(premises, hypotheses))
    assert [VERDICTS[at] for at in found.argmax(1)] == ["contradicts", "entails", "is neutral"]
    np.testing.assert_allclose(found, wanted, atol=0.05)


def test_a_long_text_leaves_room_for_the_other():
    premise = "A dog is sleeping on the rug. </s> " + "The house is in a quiet street. " * 100
    found = entailment._network()([premise] * 2, ["The dog is awake and running.", "An animal is asleep."])
    assert [VERDICTS[at] for at in found.argmax(1)] == ["contradicts", "entails"]


def test_a_paraphrase_is_found_under_any_name_and_a_sister_is_not(tmp_path):
    before = pairs(GLOSSARY)
    assert ("Symmetric Cipher", "Asymmetric Cipher") not in before
    path = table(tmp_path / "d.csv", GLOSSARY.read_text("utf-8") + PARAPHRASES)
    assert pairs(path) - before == {("Honeypot", "Decoy Server"), ("Phishing", "Fake Email Scam")}


def test_the_less_likely_pairs_are_counted(tmp_path, monkeypatch, caplog):
    path = table(tmp_path / "d.csv", GLOSSARY.read_text("utf-8") + PARAPHRASES)
    monkeypatch.setattr(duplicates, "SURE", (1, 1))  # as in a large dictionary
    monkeypatch.setattr(duplicates, "REAL", 1)
    with caplog.at_level("INFO", "dictemb"):
        shown = dictemb.check(path, kinds=["duplicate"])
        more = dictemb.check(path, kinds=["duplicate"], min_score=0.3)
    assert [line for line in caplog.messages if "Less likely" in line] == [
        f"Less likely duplicates, which `--kind duplicate --min-score 0.3` shows: {len(more) - len(shown)}."
    ]


def test_without_the_network_the_plainer_duplicates_are_still_found(monkeypatch, caplog):
    monkeypatch.setattr(hub, "INFERENCE", "cross-encoder/never-downloaded")
    monkeypatch.setattr(entailment, "_network", Inference)
    assert ("Vulnerability", "Weakness") in pairs(GLOSSARY)
    assert "DICTEMB_OFFLINE forbids downloads. Without it, fewer duplicates" in caplog.text


@pytest.mark.parametrize(
    ("chances", "least"),
    [([], 0.8), ([0.76, 0.4], 0.8), ([0.99, 0.75, 0.4], 0.75), ([0.99] * 20 + [0.5, 0.4, 0.3], 0.3)],
)
def test_unsure_pairs_are_shown_while_most_of_the_list_is_real(chances, least):
    assert duplicates._least(np.array(chances), 0.8) == least

import logging
from copy import copy

import numpy as np
import pytest

import dictemb
from dictemb import DictembError
from dictemb.editing.fitter import chances_of, fit_pairs
from dictemb.encoder import ENGLISH, MULTILINGUAL, SentenceModel
from dictemb.encoder.weights import probes
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import unit
from tests.editing.support import GLOSSARY, table


@pytest.fixture(scope="module")
def multilingual(private_folders):
    """The real one, which is downloaded once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        return SentenceModel.open(MULTILINGUAL)


def test_an_encoder_is_known_by_what_it_computes(encoder, multilingual, caplog):
    caplog.set_level(logging.INFO)
    for model, name in ((encoder, ENGLISH), (multilingual, MULTILINGUAL)):
        fitted = FittedEncoder(SentenceModel(model.settings | {"name": "./a-local-copy"}, model.weights))
        assert (fitted.weights.encoder, fitted.multilingual) == (name, name == MULTILINGUAL)
    assert "no weights" not in caplog.text


def test_an_encoder_on_another_scale_is_fitted_and_one_without_meaning_refused(encoder):
    usual, shared = encoder.encode(probes.TEXTS), unit(np.ones(encoder.width, np.float32))
    other = copy(encoder)
    other.encode = lambda texts: unit(encoder.encode(texts) + 2 * shared)
    fitted = FittedEncoder(other)
    assert fitted.weights.encoder == ENGLISH
    assert abs(fitted.probes - probes.cosines(usual)).mean() > 0.4
    assert abs(probes.cosines(fitted.encode(probes.TEXTS)) - probes.cosines(usual)).mean() < 0.05
    other.encode = lambda texts: unit(np.random.default_rng(0).normal(size=(len(texts), 32)).astype("f"))
    with pytest.raises(DictembError, match="none could be fitted"):
        FittedEncoder(other)


def test_the_fitter_finds_the_weights_that_made_the_labels():
    random, weights = np.random.default_rng(0), np.array([-2.0, 3.0, 0.0])
    evidence = {"any": np.ones(5000), "telling": random.normal(size=5000), "idle": random.normal(size=5000)}
    true = random.random(5000) < chances_of(evidence, weights)
    np.testing.assert_allclose(fit_pairs(np.stack([*evidence.values()], 1), true, 0.1), weights, atol=0.25)


def test_the_multilingual_encoder_checks_and_matches(multilingual, tmp_path):
    ours = table(
        tmp_path / "pt.csv",
        "word,definition\nmédico,pessoa que trata dos doentes\ndoutor,quem cuida de pessoas doentes\n"
        "rio,grande curso natural de água\nviolino,instrumento de quatro cordas tocado com arco\n"
        "pão,alimento de farinha cozido no forno\n",
    )
    assert [each.words for each in dictemb.check(ours, language="pt")] == [("médico", "doutor")]
    theirs = table(
        tmp_path / "en.csv",
        "word,definition\nriver,a large natural stream of water\nbread,food baked from flour\n"
        "owl,a night bird\n",
    )
    found = dictemb.match(ours, theirs, language="pt", other_options={"language": "en"})
    assert [[link.word for link in sense.matches] for sense in found] == [["rio"], ["pão"], []]


def test_a_translation_is_wrong_copied_empty_or_unfinished(multilingual):
    findings = dictemb.check(GLOSSARY.with_name("translations.csv"))
    assert sorted((each.kind, *each.words, each.line, each.proposal) for each in findings) == [
        ("incomplete", "sieve", 4, "gloss in es"),
        ("mistranslated", "ladle", 3, "es"),
        ("mistranslated", "whisk", 5, "es"),
        ("placeholder", "grater", 6, "gloss in es"),
    ]

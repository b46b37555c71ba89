"""Whole runs on the toy dictionary."""

import csv
import sys

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback

import dictemb
from dictemb.errors import DictembError
from dictemb.models.encoders import DefinitionEncoder
from dictemb.reports.report import Report
from dictemb.training.dev_scores import RatedPairs
from dictemb.vectors import unit
from tests import toy

STRUCTURE = {"examples", "tags"}
HEADS = {
    "ae": {"definition"},
    "ae_p": {"definition"},
    "cpae": {"definition", "consistency"},
    "cpae_p": {"definition", "consistency"},
    "hill": {"consistency"},
}
# From random weights, so that whatever a model knows, it has learned.
LEARNING = ["trainer.max_epochs=10", "recipe.lr=0.04", "evaluation.dev=none"]
FALL = 0.985
UNFITTED = 0.45  # of `kin_share`: even a random encoder sees which words two definitions have in common
OWN_HEAD = """
import torch
from dictemb.models.base import Head

class Senses(Head):
    def __init__(self, corpus, encoder, *, scale: float = 1.0):
        super().__init__(corpus, encoder)
        self.register_buffer("target", torch.tensor([scale * len(each.senses) for each in corpus.entries()]))
        self.layer = torch.nn.Linear(encoder.width, 1)

    def forward(self, h, batch):
        return (self.layer(h)[:, 0] - self.target[batch.rows]).square().mean()
"""


def losses(metrics):
    first, last = metrics["history"][0], metrics["history"][-1]
    return {key[5:]: (first[key], last[key]) for key in first if key.startswith("loss/")}


@pytest.fixture(scope="module")
def noise(tmp_path_factory):
    """Pretrained vectors that know no topic, so that only fitting can find them."""
    path = tmp_path_factory.mktemp("noise") / "noise.txt"
    rows = np.random.default_rng(0).normal(size=(len(toy.NAMES), 16))
    path.write_text(
        "".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(toy.NAMES, rows, strict=True))
    )
    return ["pretrained=file", f"pretrained.path={path}"]


def kin_share(lexicon):
    """How many of each word's five nearest have its topic. Chance gives 0.16."""
    vectors = unit(np.array([lexicon[word] for word in toy.NAMES]))
    nearest = np.argsort(2 * np.eye(len(vectors)) - vectors @ vectors.T)[:, :5]
    topics = np.array([toy.topic(word) for word in toy.NAMES])
    return (topics[nearest] == topics[:, None]).mean()


@pytest.mark.parametrize("structure", [False, True])
@pytest.mark.parametrize("model", HEADS)
def test_every_model_learns_by_each_of_its_heads(words, noise, tmp_path, model, structure):
    start = noise * (model not in ("ae", "cpae"))
    run = toy.fit(words, tmp_path, f"+structure={structure}", *LEARNING, *start, model=model)
    found = losses(run.metrics)
    assert set(found) == HEADS[model] | (STRUCTURE if structure else set())
    assert all(last < FALL * first for first, last in found.values()), found
    assert kin_share(run.lexicon) > (UNFITTED if start else 0.9)
    assert (run.metrics.run.model, run.metrics.run.structure) == (model, structure)
    assert run.lexicon.headwords == toy.NAMES
    assert run.lexicon.vectors.shape == (len(run.lexicon.words), 16)


def test_an_unfitted_model_fails_those_checks(words, noise, tmp_path):
    run = toy.fit(words, tmp_path, *LEARNING, *noise, "recipe.lr=1e-9", model="cpae_p")
    assert all(last > FALL * first for first, last in losses(run.metrics).values())
    assert kin_share(run.lexicon) < UNFITTED


@pytest.mark.parametrize("model", ["sgns", "glove", "retrofit", "dict2vec"])
def test_baselines_find_the_topics_with_nothing_to_fit(words, pairs, tmp_path, model):
    run = toy.fit(words, tmp_path, f"evaluation.pairs={pairs}", model=model)
    assert (run.metrics.best_epoch, run.metrics.coverage["topics"]) == (None, 1)
    assert kin_share(run.lexicon) > (UNFITTED if model == "glove" else 0.9)


def test_the_spectral_start_needs_no_fasttext_and_skipgram_says_that_it_does(words, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "fasttext", None)
    with pytest.raises(DictembError, match=r"need fastText.*pretrained=spectral"):
        toy.fit(words, tmp_path / "a", "pretrained.window=4", model="cpae_p")
    run = toy.fit(words, tmp_path / "b", "pretrained=spectral", "width=8", *LEARNING, model="hill")
    assert (run.metrics.run.pretrained_on, run.lexicon.vectors.shape[1]) == ("spectral", 8)
    assert kin_share(run.lexicon) > 0.9


def test_a_seed_has_its_own_skipgram_only_where_that_is_the_result(words, tmp_path):
    def vectors(model, seed):
        toy.train(words, tmp_path / f"{model}{seed}", f"seed={seed}", model=model)
        return dictemb.load(tmp_path / f"{model}{seed}").vectors

    assert not np.array_equal(vectors("sgns", 0), vectors("sgns", 1))
    assert np.array_equal(vectors("retrofit", 0), vectors("retrofit", 1))


@pytest.mark.parametrize("encoder", ["gru", "lstm", "mean"])
def test_encoders_learn_the_topics_and_embed_as_they_trained(words, pairs, tmp_path, encoder):
    run = toy.fit(words, tmp_path, f"encoder={encoder}", f"evaluation.pairs={pairs}", *LEARNING, model="ae")
    assert run.metrics.scores["topics"] > 55
    lexicon, records = run.lexicon, list(toy.records())
    only = next(each for each in records if sum(other["word"] == each["word"] for other in records) == 1)
    np.testing.assert_allclose(lexicon.embed([only["definition"]])[0], lexicon[only["word"]], atol=1e-5)


@pytest.mark.parametrize(
    "extra", ["recipe=paper", "trainer.precision=bf16-mixed", "dictionary.vote_weights=true"]
)
def test_other_recipes_train(words, tmp_path, extra):
    first, last = losses(toy.train(words, tmp_path, extra, "recipe.lr=0.02"))["consistency"]
    assert last < 0.7 * first


def test_the_seed_decides_the_vectors(words, tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        toy.train(words, tmp_path / name, f"seed={seed}", model="cpae_p")
    a, b, c = (dictemb.load(tmp_path / name).vectors for name in "abc")
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_weights_turn_heads_on_and_off(words, tmp_path):
    metrics = toy.train(words, tmp_path, "model.heads.definition.weight=0", "model.heads.authors.weight=0.5")
    assert set(losses(metrics)) == {"consistency", "authors"}
    with next(tmp_path.glob("logs/*/metrics.csv")).open() as log:
        logged = [float(row["loss/authors"]) for row in csv.DictReader(log)]
    assert logged == pytest.approx([epoch["loss/authors"] for epoch in metrics["history"]])


def test_a_head_from_a_file_outside_the_package(words, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_HEAD)
    head = [f"model.heads.senses._target_={tmp_path / 'mine.py'}:Senses", "model.heads.senses.scale=2"]
    first, last = losses(toy.train(words, tmp_path / "run", *head, *LEARNING))["senses"]
    assert last < first / 2


def test_the_last_epoch_is_kept_if_the_recipe_says_so(words, pairs, tmp_path, monkeypatch):
    scores = iter([5, 4, 3])
    monkeypatch.setattr(RatedPairs, "__call__", lambda self, model: {"dev": next(scores)})
    own = f"evaluation.pairs={pairs}", "recipe.keep_last=true", "recipe.patience=1", "trainer.max_epochs=3"
    metrics = toy.train(words, tmp_path, *own)
    assert (metrics["best_epoch"], metrics["best_dev"]) == (3, 3)


def test_it_stops_early_and_keeps_the_best_epoch(words, pairs, tmp_path, monkeypatch):
    scores, seen = iter([1, 5, 4, 5, 9]), []

    def scripted(self, model):
        seen.append(model.vectors())
        return {"dev": next(scores)}

    monkeypatch.setattr(RatedPairs, "__call__", scripted)
    metrics = toy.train(
        words, tmp_path, f"evaluation.pairs={pairs}", "recipe.patience=2", "trainer.max_epochs=9"
    )
    assert (metrics["best_epoch"], len(metrics["history"])) == (2, 4)
    assert metrics["best_dev"] == 5
    assert np.array_equal(dictemb.load(tmp_path).vectors, seen[1])
    assert torch.load(tmp_path / "checkpoints/best.ckpt", weights_only=True)["epoch"] == 2


def test_averaged_weights_are_the_ones_that_are_kept(words, tmp_path):
    class Steps(Callback):
        def on_train_batch_end(self, trainer, module, *others):
            steps.append(module.encoder.output.weight.detach().clone())

    steps = []
    run = toy.fit(words, tmp_path, "recipe.average=100", "evaluation.dev=none", callbacks=[Steps()])
    torch.testing.assert_close(run.module.encoder.output.weight.detach(), torch.stack(steps).mean(0))
    assert not torch.allclose(steps[-1], torch.stack(steps).mean(0), atol=1e-3)


@pytest.mark.parametrize("model", ["cpae", "cpae_p", "glove", "dict2vec", "graph"])
def test_one_setting_gives_the_width_and_one_a_trial(words, tmp_path, model):
    run = toy.fit(words, tmp_path, "width=12", "dictionary.limit=50", "trainer.max_epochs=1", model=model)
    assert (run.lexicon.headwords, run.lexicon.vectors.shape[1]) == (toy.NAMES[:50], 12)


def test_settings_that_this_dictionary_has_nothing_for_are_named(tmp_path, caplog):
    rows = "".join(f"{each['word']},{each['definition']}\n" for each in toy.records())
    (path := tmp_path / "bare.csv").write_text(f"word,definition\n{rows}")
    idle = ["structure", "relations", "dictionary.vote_weights"]
    assert toy.train(path, tmp_path / "run", *(f"{key}=true" for key in idle))["no_effect"] == idle
    assert f"nothing for {', '.join(idle)}" in caplog.text


def test_the_dev_score_encodes_only_the_words_that_it_needs(words, tmp_path, monkeypatch):
    (tmp_path / "few.tsv").write_text("".join(f"{toy.NAMES[0]}\t{toy.NAMES[at]}\t{at}\n" for at in (1, 2, 3)))
    sizes, vectors = [], DefinitionEncoder.vectors
    monkeypatch.setattr(
        DefinitionEncoder, "vectors", lambda self, rows: sizes.append(len(rows)) or vectors(self, rows)
    )
    toy.train(words, tmp_path / "run", f"evaluation.pairs={tmp_path / 'few.tsv'}")
    assert sizes[:-1] == [4, 4, 4]


def test_own_vectors_set_the_width(words, tmp_path):
    rows = np.random.default_rng(0).normal(size=(len(toy.NAMES), 7))
    text = "".join(
        f"{word.upper()} {' '.join(map(str, row))}\n" for word, row in zip(toy.NAMES, rows, strict=True)
    )
    (path := tmp_path / "glove (é).txt").write_text(text)
    metrics = toy.train(words, tmp_path / "run", "pretrained=file", f"pretrained.path={path}", model="cpae_p")
    assert dictemb.load(tmp_path / "run").vectors.shape[1] == 7
    assert metrics["run"]["pretrained_on"] == "file"


def test_pretraining_on_another_corpus(words, tmp_path):
    (tmp_path / "text.txt").write_text("".join(f"{word} elsewhere too\n" for word in toy.NAMES))
    toy.train(
        words, tmp_path / "run", "pretrained=corpus", f"pretrained.path={tmp_path / 'text.txt'}", model="sgns"
    )
    assert sorted(dictemb.load(tmp_path / "run").words) == sorted([*toy.NAMES, "elsewhere", "too"])


def test_unseen_definitions_are_scored_apart(words, pairs, tmp_path):
    shared = "".join(f'{{"word": "{word}", "definition": "a thing"}}\n' for word in toy.NAMES[:80])
    (tmp_path / "d.jsonl").write_text(words.read_text() + shared)
    metrics = toy.train(
        tmp_path / "d.jsonl", tmp_path / "run", "evaluation.dev=unseen", f"evaluation.pairs={pairs}"
    )
    assert metrics["history"][0]["dev"] == -metrics["history"][0]["validation_loss"]
    assert metrics["splits"]["seen"]["topics"] != metrics["splits"]["unseen"]["topics"] > 0
    assert sum(counts["topics"] for counts in metrics["split_pairs"].values()) == 300
    (table,) = Report([tmp_path]).tables(["intervals"])
    assert (
        f" ({metrics['split_pairs']['unseen']['topics']})" in table.rows[-1][-1]
        and " to " in table.rows[-1][-1]
    )


def test_without_men_and_simverb_the_label_free_score_decides(words, tmp_path):
    text = words.read_text() + "".join(
        f'{{"word": "{word}", "definition": "a {name}"}}\n'
        for word, name in zip(["old", "new", "smart", "hard", "tiger", "cat"], toy.NAMES, strict=False)
    )
    (tmp_path / "d.jsonl").write_text(text)
    metrics = toy.train(tmp_path / "d.jsonl", tmp_path / "run", "evaluation.standard=true")
    assert metrics["dev"] == "label_free"
    assert metrics["label_free"] == pytest.approx(max(epoch["dev"] for epoch in metrics["history"]))
    assert {key for key, value in metrics["scores"].items() if value is not None} == {"simlex999", "ws353"}


def test_a_diverged_run_keeps_its_best_epoch(words, tmp_path):
    late = "return self.layer(h).mean() * (torch.nan if next(STEPS) > 8 else 1)\nSTEPS = iter(range(99))\n"
    (tmp_path / "mine.py").write_text(OWN_HEAD[: OWN_HEAD.index("return")] + late)
    with pytest.raises(DictembError, match=r"senses loss is not finite.*best epoch, [12], is kept"):
        toy.train(words, tmp_path / "run", f"model.heads.senses._target_={tmp_path / 'mine.py'}:Senses")
    assert np.isfinite(dictemb.load(tmp_path / "run").vectors).all()

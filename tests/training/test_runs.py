"""Whole runs on the toy dictionary."""

import csv
import shutil

import numpy as np
import pytest
import torch

import dictemb
from dictemb.errors import DictembError
from dictemb.models.encoders import DefinitionEncoder
from dictemb.training.dev_scores import RatedPairs
from tests import toy

STRUCTURE = {"examples", "tags"}
HEADS = {
    "ae": {"definition"},
    "ae_p": {"definition"},
    "cpae": {"definition", "consistency"},
    "cpae_p": {"definition", "consistency"},
    "hill": {"consistency"},
}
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


@pytest.mark.parametrize("structure", [False, True])
@pytest.mark.parametrize("model", HEADS)
def test_every_model_trains_and_its_loss_falls(words, tmp_path, model, structure):
    metrics = toy.train(words, tmp_path, f"+structure={str(structure).lower()}", model=model)
    assert set(losses(metrics)) == HEADS[model] | (STRUCTURE if structure else set())
    assert sum(last - first for first, last in losses(metrics).values()) < 0
    assert (metrics["run"]["model"], metrics["run"]["structure"]) == (model, structure)
    lexicon = dictemb.load(tmp_path)
    assert lexicon.headwords == toy.NAMES
    assert lexicon.vectors.shape == (len(lexicon.words), 300 if model in ("ae", "cpae") else 16)


@pytest.mark.parametrize("model", ["sgns", "glove", "retrofit", "dict2vec"])
def test_baselines_have_nothing_to_fit(words, pairs, tmp_path, model):
    metrics = toy.train(words, tmp_path, f"evaluation.pairs={pairs}", model=model)
    assert metrics["best_epoch"] is None
    assert metrics["coverage"]["topics"] == 1


def test_a_seed_has_its_own_skipgram_only_where_that_is_the_result(words, tmp_path):
    def vectors(model, seed):
        toy.train(words, tmp_path / f"{model}{seed}", f"seed={seed}", model=model)
        return dictemb.load(tmp_path / f"{model}{seed}").vectors

    assert not np.array_equal(vectors("sgns", 0), vectors("sgns", 1))
    assert np.array_equal(vectors("retrofit", 0), vectors("retrofit", 1))


@pytest.mark.parametrize("encoder", ["gru", "lstm", "mean"])
def test_encoders_learn_the_topics_and_embed_as_they_trained(words, pairs, tmp_path, encoder):
    metrics = toy.train(
        words, tmp_path, f"encoder={encoder}", f"evaluation.pairs={pairs}", "trainer.max_epochs=8"
    )
    assert metrics["scores"]["topics"] > 50
    lexicon, records = dictemb.load(tmp_path), list(toy.records())
    only = next(each for each in records if sum(other["word"] == each["word"] for other in records) == 1)
    np.testing.assert_allclose(lexicon.embed([only["definition"]])[0], lexicon[only["word"]], atol=1e-5)


@pytest.mark.parametrize(
    "extra", ["recipe=paper", "trainer.precision=bf16-mixed", "dictionary.vote_weights=true"]
)
def test_other_recipes_train(words, tmp_path, extra):
    first, last = losses(toy.train(words, tmp_path, extra, "encoder.hidden=16"))["consistency"]
    assert last < first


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
    first, last = losses(toy.train(words, tmp_path / "run", *head))["senses"]
    assert last < first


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
    assert np.array_equal(dictemb.load(tmp_path).vectors, seen[1])
    assert torch.load(tmp_path / "checkpoints/best.ckpt", weights_only=True)["epoch"] == 2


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


def test_a_run_never_overwrites_another_unasked(words, tmp_path):
    first = toy.train(words, run := tmp_path / "run")
    with pytest.raises(DictembError, match="already holds a run"):
        toy.train(words, run, "seed=1")
    with pytest.raises(DictembError, match="not finite"):
        toy.train(words, run, "force=true", "recipe.lr=1e30")
    assert toy.metrics(run / "replaced") == first
    assert toy.train(words, run, "seed=1", "force=true")["run"]["seed"] == 1
    assert not (run / "replaced").exists()


def test_force_spares_a_folder_that_is_no_run(words, tmp_path):
    (tmp_path / "model").mkdir()
    shutil.copy(words, tmp_path / "model")
    with pytest.raises(DictembError, match="no run's folder"):
        toy.train(words, tmp_path, "force=true")
    assert (tmp_path / "model" / words.name).exists()

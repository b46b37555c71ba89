"""Whole runs of `graph` and `transformer`."""

import csv
import json
import shutil
import sys

import numpy as np
import pytest
import torch
from transformers import BertModel, BertTokenizer

import dictemb
from dictemb.encoder import SentenceModel
from dictemb.errors import DictembError
from dictemb.training.console import console
from dictemb.training.runs.command import launch
from tests import toy
from tests.training.killing import interrupted


def options_for(model, network):
    return ["model.encoder.width=16"] if model == "graph" else [f"model.encoder.model={network}"]


@pytest.mark.parametrize("model", ["graph", "transformer"])
def test_it_learns_the_topics_and_keeps_a_vector_per_sense(words, pairs, network, tmp_path, model):
    options = [f"evaluation.pairs={pairs}", "trainer.max_epochs=10", *options_for(model, network)]
    metrics = toy.train(words, tmp_path, *options, model=model)
    assert metrics["history"][-1]["loss/contrast"] < metrics["history"][0]["loss/contrast"]
    assert metrics["scores"]["topics"] > 55
    lexicon = dictemb.load(tmp_path)
    word = next(word for word in toy.NAMES if len(lexicon.entry(word).senses) == 3)
    assert len(np.unique(lexicon.sense_vectors(word), axis=0)) == 3
    sense = lexicon.entry(word).senses[2]
    assert (word, sense) in [
        (match.word, match.sense) for match in lexicon.search_senses(sense.definition, 5)
    ]


def test_composed_words_are_scored_apart_from_coverage(words, tmp_path):
    rows = [(toy.NAMES[0], toy.NAMES[6] + "ing", 9), (*toy.NAMES[:2], 1), (toy.NAMES[2], toy.NAMES[9], 2)]
    (tmp_path / "own.tsv").write_text("".join(f"{a}\t{b}\t{rating}\n" for a, b, rating in rows))
    metrics = toy.train(words, tmp_path / "run", f"evaluation.pairs={tmp_path / 'own.tsv'}", model="graph")
    assert metrics["coverage"]["own"] == pytest.approx(2 / 3)
    assert metrics["composed"] and "own" in metrics["plain"]["scores"]


@pytest.mark.parametrize("model", ["graph", "cpae"])
def test_relations_move_a_listed_pair(tmp_path, model):
    records = [{"word": each["word"], "definition": each["definition"]} for each in toy.records()]
    first, synonym, antonym = toy.NAMES[0], toy.NAMES[1], toy.NAMES[6]
    records[0] |= {"synonyms": [synonym], "antonyms": [antonym]}
    (path := tmp_path / "d.json").write_text(json.dumps(records))
    cosines = []
    for switch in ("false", "true"):
        toy.train(path, tmp_path / switch, f"+relations={switch}", "evaluation.dev=none", model=model)
        near = dict(dictemb.load(tmp_path / switch).similar(first, len(toy.NAMES)))
        cosines.append((near[synonym], near[antonym]))
    assert cosines[1][0] > cosines[0][0]
    assert cosines[1][1] < cosines[0][1]


def test_merged_dictionaries_remember_each_source(words, tmp_path):
    (tmp_path / "more.csv").write_text(f"word,definition\n{toy.NAMES[0]},a novelty\nnovelty,a new thing\n")
    sources = [
        f"dictionary.sources.toy.path={words}",
        f"dictionary.sources.more.path={tmp_path / 'more.csv'}",
    ]
    launch(
        [
            "dictionary=merged",
            *sources,
            "model=graph",
            "evaluation.standard=false",
            f"hydra.run.dir={tmp_path}/run",
        ]
    )
    lexicon = dictemb.load(tmp_path / "run")
    assert lexicon.headwords == [*toy.NAMES, "novelty"]
    assert {sense.source for sense in lexicon.entry(toy.NAMES[0]).senses} == {"toy", "more"}


@pytest.mark.parametrize("model", ["graph", "transformer"])
def test_a_gloss_spelled_like_a_headword_is_another_word(network, tmp_path, model):
    a, b, c, d, e = toy.NAMES[:5]
    rows = [("uno", f"{a} {b}"), ("dos", f"{a} {b} {e}"), (a, f"{c} {d}"), ("tres", f"{c} {d} {e}")]
    (path := tmp_path / "d.csv").write_text("word,gloss\n" + "".join(f"{w},{gloss}\n" for w, gloss in rows))
    languages = ["dictionary.language=seh", "dictionary.definition_language=en"]
    toy.train(path, tmp_path / "run", *languages, *options_for(model, network), model=model)
    lexicon = dictemb.load(tmp_path / "run")
    assert lexicon.words == ["uno", "dos", a, "tres"]
    assert lexicon.similar(a)[0][0] == "tres"
    assert lexicon.search(f"{a} {b}")[0][0] in ("uno", "dos")


def test_the_peer_is_the_weighted_mean_of_the_networks_sentence_vectors(network, tmp_path):
    a, b, c = toy.NAMES[:3]
    (path := tmp_path / "d.csv").write_text(f"word,definition\n{a},{b}\n{a},{c} {b}\n{b},{c}\n")
    own = shutil.copytree(network, tmp_path / "own")
    toy.train(path, tmp_path / "run", f"model.encoder.model={own}", model="transformer_plain")
    shutil.rmtree(own)
    bert, tokenizer = BertModel.from_pretrained(network), BertTokenizer.from_pretrained(network)
    with torch.no_grad():
        means = [
            bert(**tokenizer(f"{a}: {text}", return_tensors="pt"))[0][0].mean(0) for text in (b, f"{c} {b}")
        ]
    first, second = (mean.numpy() / float(mean.norm()) for mean in means)
    lexicon = dictemb.load(tmp_path / "run")
    np.testing.assert_allclose(lexicon[a], (first + second / 2) / 1.5, atol=0.01)
    np.testing.assert_allclose(lexicon.embed([b], [a])[0], first, atol=0.01)


def test_the_transformer_route_never_imports_fasttext(words, network, tmp_path, monkeypatch, capsys):
    arguments = [*toy.source(words), f"model.encoder.model={network}", f"hydra.run.dir={tmp_path}"]
    monkeypatch.setitem(sys.modules, "fasttext", None)
    with console(always=True):
        launch(arguments)
    assert len(dictemb.load(tmp_path).search(toy.NAMES[0])) == 10
    assert "Using model=transformer: 120 headwords are too few" in capsys.readouterr().err


FITTED = ["ae", "ae_p", "cpae", "cpae_p", "hill", "graph", "transformer"]


@pytest.mark.parametrize("model", [*FITTED, "transformer_plain", "sgns", "glove", "retrofit", "dict2vec"])
def test_a_glossary_of_phrases_trains_alike_with_and_without_a_resume(network, tmp_path, model):
    """Each entry has one definition, so half of it is held out, and its terms are written by one half."""
    names = toy.NAMES[:40]
    terms = [
        f"{name} Bot ({name}b, Pink{name})" if at % 2 else f"{name} list" for at, name in enumerate(names)
    ]
    with (path := tmp_path / "glossary.csv").open("w", newline="") as file:
        csv.writer(file).writerow(["term", "definition"])
        for at, term in enumerate(terms):
            odd, even = names[(at | 1) - 2], names[(at & ~1) - 4]
            csv.writer(file).writerow(
                [term, f"{odd} bot, {even}, list of each {even} list or {odd} bot {at}"]
            )
    options = ["structure=true", *(options_for(model, network) if model.startswith(("gra", "tra")) else [])]
    whole = toy.fit(path, tmp_path / "whole", *options, model=model)
    assert whole.lexicon.headwords == terms
    assert whole.metrics.label_free > 0
    assert not any(word.startswith("pink") for word in whole.lexicon.words)
    interrupted(path, tmp_path / "broken", 1, *options, model=model)
    assert (tmp_path / "broken/checkpoints/last.ckpt").exists() == (model in FITTED)
    resumed = dictemb.fit([f"resume={tmp_path / 'broken'}"])
    assert np.array_equal(resumed.lexicon.vectors, whole.lexicon.vectors)
    curves = [[epoch | {"seconds": 0} for epoch in run.metrics.history] for run in (whole, resumed)]
    assert curves[0] == curves[1]


def test_code_that_a_networks_files_name_is_never_run(network, tmp_path):
    folder = shutil.copytree(network, tmp_path / "net")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((folder / "config.json").read_text()) | {"auto_map": {"AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config))
    assert SentenceModel.open(str(folder)).width == 48
    (folder / "config.json").write_text(json.dumps(config | {"model_type": "own"}))
    with pytest.raises(DictembError, match="cannot be loaded"):
        SentenceModel.open(str(folder))
    assert not (tmp_path / "ran").exists()

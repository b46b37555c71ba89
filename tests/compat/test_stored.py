"""Models and runs as the first release wrote them."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch

import dictemb
from tests.compat.support import RELEASE, V1, command, train, work_in_copy

pytestmark = pytest.mark.filterwarnings("ignore:.*dirpath has changed")

ANSWERS = json.loads((RELEASE / "answers.json").read_bytes())


def metrics(run):
    return json.loads(Path(run, "metrics.json").read_bytes())


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_model_gives_the_answers_that_it_gave(name):
    lexicon, then = dictemb.load(RELEASE / name), ANSWERS[name]

    def same(now, before):
        np.testing.assert_allclose(now, before, atol=1e-3)

    assert (lexicon.words, len(lexicon.headwords)) == (then["words"], then["headwords"])
    same([lexicon[word] for word in then["vectors"]], list(then["vectors"].values()))
    same(lexicon.embed(then["texts"]), then["embed"])
    same(lexicon.embed(then["texts"][:1], ["bus"]), then["embed_with_headword"])
    same(lexicon.sense_vectors("drive"), then["sense_vectors"])
    # Results may be put in a better order, but each keeps its cosine.
    cosines = dict(lexicon.similar("cat", len(lexicon.headwords)))
    same([cosines[word] for word, _ in then["similar"]], [cosine for _, cosine in then["similar"]])
    assert {text: lexicon.search(text, 1)[0][0] for text in then["search"]} == then["search"]


@pytest.mark.parametrize("name", ["gru", "sentence"])
def test_a_model_takes_new_entries(name, tmp_path):
    (tmp_path / "new.csv").write_text("word,definition\nlorry,a large vehicle that can travel\n")
    command("add", RELEASE / name, tmp_path / "new.csv", tmp_path / "larger")
    larger = dictemb.load(tmp_path / "larger")
    assert larger.search("a large vehicle that can travel", 1)[0][0] == "lorry"
    np.testing.assert_allclose(larger["cat"], ANSWERS[name]["vectors"]["cat"], atol=1e-4)


def test_a_finished_run_is_reported_and_scored_and_left_as_it_is(tmp_path, monkeypatch, capsys):
    work_in_copy(RELEASE, tmp_path, monkeypatch)
    before, rho = contents("finished"), metrics("finished")["scores"]["pairs"]
    train("resume=finished")
    capsys.readouterr()
    command("evaluate", "finished", "--pairs", "pairs.tsv", "--json")
    assert json.loads(capsys.readouterr().out)["results"][0]["scores"]["pairs"] == pytest.approx(rho)
    command("report", "finished")
    assert f"{rho:.1f}" in capsys.readouterr().out
    assert contents("finished") == before


def test_a_killed_run_ends_as_the_unbroken_one_did(tmp_path, monkeypatch):
    work_in_copy(RELEASE, tmp_path, monkeypatch)
    config = Path("killed/config.yaml").read_bytes()
    train("resume=killed")
    now, then = metrics("killed"), json.loads(Path("unbroken.json").read_bytes())
    for epoch, expected in zip(now["history"], then["history"], strict=True):
        del expected["seconds"]
        assert {key: epoch[key] for key in expected} == pytest.approx(expected, rel=1e-3)
    assert now["scores"] == pytest.approx(then["scores"])
    assert json.loads(Path("killed/model/model.json").read_bytes())["embedder"] == "recurrent"
    assert Path("killed/config.yaml").read_bytes() == config


@pytest.mark.parametrize("model", ["cpae_p", "graph"])
def test_a_run_with_held_out_text_resumes_from_its_checkpoint(tmp_path, monkeypatch, model):
    work_in_copy(V1 / "runs-v1", tmp_path, monkeypatch)
    saved = torch.load(f"{model}/checkpoints/last.ckpt", weights_only=True)["callbacks"]["KeepBest"]
    train(f"resume={model}")
    first, second = metrics(model)["history"]
    assert (first, second["epoch"]) == (pytest.approx(saved["history"][0]), 2)
    assert dictemb.load(model).search("a large road vehicle")[0][0] == "bus"

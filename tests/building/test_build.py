import json
import logging
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import dictemb
from dictemb import DictembError
from dictemb.cli.main import application
from dictemb.encoder.onnx_network import OnnxNetwork
from tests import toy
from tests.encoder.networks import TEXTS, write_bert

KITCHEN = Path(__file__).parents[2] / "docs/example/kitchen.csv"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/derived"


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(write_bert(tmp_path_factory.mktemp("bert")))


def table(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        "word,definition\n" + "".join(f"{word},{text}\n" for word, text in rows), encoding="utf-8"
    )
    return path


def test_links_alone_find_each_words_topic(tmp_path):
    lexicon = dictemb.build(toy.write_dictionary(tmp_path / "toy.jsonl"), method="graph", language="en")
    for word in toy.NAMES:
        assert {toy.topic(other) for other, _ in lexicon.similar(word, 5)} == {toy.topic(word)}


def test_the_command_says_what_it_guessed_and_writes_an_ordinary_model(tmp_path, caplog, bert):
    source = shutil.copy(KITCHEN, tmp_path / "coisas de cozinha é.csv")
    with caplog.at_level(logging.INFO, "dictemb"):
        done = CliRunner().invoke(
            application(), ["build", str(source), str(tmp_path / "out"), "--encoder", bert]
        )
    assert "63 headwords" in done.stdout
    assert "seems to be 'en'. This is a guess" in caplog.text
    about = dictemb.load(tmp_path / "out").about
    assert (about.model, about.language, about.sources[0]["name"]) == ("transformer", "en", source.stem)


def test_the_method_is_the_one_that_inspect_recommends(caplog, monkeypatch, bert):
    monkeypatch.setattr("dictemb.building.defaults.default_model", lambda language: bert)
    found = json.loads(CliRunner().invoke(application(), ["inspect", str(KITCHEN), "--json"]).stdout)
    with caplog.at_level(logging.INFO, "dictemb"):
        assert dictemb.load(KITCHEN).about.model == found["model"]
    assert found["reason"] in caplog.text


def test_after_an_edit_only_that_row_is_encoded(tmp_path, monkeypatch, bert):
    rows = [(f"w{at}", text) for at, text in enumerate(TEXTS)]
    before = dictemb.build(table(tmp_path / "a.csv", rows), encoder=bert, language="en")
    read, states = [], OnnxNetwork.states
    monkeypatch.setattr(OnnxNetwork, "states", lambda self, ids: read.extend(ids) or states(self, ids))
    rows[3] = ("w3", " ".join(["ba"] * 30))
    after = dictemb.build(table(tmp_path / "a.csv", rows), encoder=bert, language="en")
    assert after.entry("w3").senses[0].definition != before.entry("w3").senses[0].definition
    assert sum(len(ids) > 30 for ids in read) == 1
    assert len(read) < len(rows) / 2


def test_builds_at_once_share_one_cached_model(cache):
    with ThreadPoolExecutor(3) as pool:
        built = list(pool.map(lambda _: dictemb.build(KITCHEN, method="graph"), range(3)))
    assert len(list(cache.glob("model-*/"))) == 1
    assert np.array_equal(built[0].vectors, built[2].vectors)
    dictemb.build(KITCHEN, method="graph", language="de")
    assert len(list(cache.glob("model-*/"))) == 2


def test_out_is_replaced_only_if_it_is_a_model(tmp_path):
    out = tmp_path / "out"
    dictemb.build(KITCHEN, out, method="graph")
    moved = out.rename(tmp_path / "moved")
    assert dictemb.build(KITCHEN, moved, method="graph", language="de").about.language == "de"
    (moved / "notes.txt").write_text("mine")
    with pytest.raises(DictembError, match="--force"):
        dictemb.build(KITCHEN, moved, method="graph")
    assert dictemb.build(KITCHEN, moved, method="graph", force=True).about.language == "en"
    assert (moved / "notes.txt").read_text() == "mine"


def test_a_failed_build_keeps_the_earlier_model(tmp_path):
    dictemb.build(KITCHEN, tmp_path / "out", method="graph")
    with pytest.raises(DictembError, match="No definition holds a word"):
        dictemb.build(table(tmp_path / "marks.csv", [("a", "?"), ("b", "!")]), tmp_path / "out")
    assert "roux" in dictemb.load(tmp_path / "out")


def test_mistakes_are_named(tmp_path):
    model = tmp_path / "model"
    dictemb.build(KITCHEN, model, method="graph")
    for call, message in (
        (lambda: dictemb.build(KITCHEN, method="magic"), "'magic' is not known"),
        (lambda: dictemb.build(KITCHEN, method="graph", encoder="x"), "no use for the encoder"),
        (lambda: dictemb.build(KITCHEN, langauge="en"), "'langauge' is not an option"),
        (lambda: dictemb.build(KITCHEN, KITCHEN, force=True), "is a file"),
        (lambda: dictemb.build(model), "a model already"),
        (lambda: dictemb.build("english", language="fr"), "'language'"),
        (lambda: dictemb.load(model, sheet="2"), "'sheet'"),
        (lambda: dictemb.load(tmp_path / "absent.csv"), "does not exist"),
        (lambda: dictemb.load(None), "NoneType"),
    ):
        with pytest.raises(DictembError, match=message):
            call()


def test_a_file_named_like_a_papers_dictionary_may_be_in_any_format(tmp_path):
    assert "roux" in dictemb.build(shutil.copy(KITCHEN, tmp_path / "wiktionary.csv"), method="graph")


def test_building_needs_no_torch(bert):
    program = (
        f"import sys, dictemb; dictemb.build({str(KITCHEN)!r}, encoder={bert!r}).search('a sauce');"
        "sys.exit(bool({'torch', 'hydra', 'transformers'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

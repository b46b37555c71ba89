import csv
from dataclasses import replace
from functools import cache
from importlib.resources import files

import pytest
import torch
from pytorch_lightning.accelerators import MPSAccelerator

from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import read_pairs
from dictemb.training import protocol
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import CONF, composed, key_of, tidy
from dictemb.training.runs.command import launch
from dictemb.training.runs.job import job_from
from dictemb.training.runs.record import run_columns
from tests import toy


def settings(*typed):
    overrides = [tidy(override) for override in typed]
    return checked(composed(overrides), overrides)


def rows(experiment):
    listed = composed([f"experiment={experiment}"]).hydra.sweeper.params.row
    return [row_settings(row.strip()) for row in listed.split(",")]


@cache
def row_settings(row):
    return settings(f"row={row}")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("+strucure=true", "Did you mean structure"),
        ("strucure=true", "Did you mean structure"),
        ("+structure=no", "structure=no: it should be true or false"),
        ("model=cpea", "model=cpea is unknown. Did you mean cpae"),
        ("model.heads.consistancy.weight=1", "Did you mean model.heads.consistency"),
        ("model.heads.tags.wieght=1", "Did you mean weight"),
        ("model.heads.tags.weight=-1", "greater than or equal to 0"),
        ("model.heads.x._target_=nowhere.Head", "cannot be loaded"),
        ("model=hill model.heads.consistency.weight=0", "nothing to fit"),
        ("dictionary.langauge=pt", "Did you mean language"),
        ("dictionary=[wordnet,urban]", "dictionary=merged"),
        ("dictionary=merged", "sources.NAME.path"),
        ("dictionary=file", "dictionary.path=FILE"),
        ("dictionary.path=absent.csv", "absent.csv does not exist"),
        ("dictionary=urban", "no official dump"),
        ("trainer.max_epoch=3", "Did you mean max_epochs"),
        ("trainer.max_epochs=0", "greater than 0"),
        ("recipe.lr=fast seed=0", "recipe.lr=fast"),
        ("recipe.lr=0 encoder.hidden=wide", r"(?s)recipe.lr=0.*encoder.hidden=wide"),
        ("seed=0,1", "Add -m"),
        ("model=sgns encoder=lstm", "does not use `encoder`"),
        ("model=ae pretrained.epochs=2", "does not use `pretrained`"),
        ("pretrained=file", "needs pretrained.path"),
        ("experiment=table2", "Add -m"),
        ("wordnet", "KEY=VALUE"),
        ("model=null", "model needs a name"),
        ("trainer.precision=bf16-true", "Use bf16-mixed"),
        ("width=0", "width=0: it should be greater than 0"),
        (
            "callbacks.stop._target_=pytorch_lightning.callbacks.Timer callbacks.stop.duraton=1",
            "mean duration",
        ),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(typed, message, tmp_path):
    with pytest.raises(DictembError, match=message):
        launch([*typed.split(), f"hydra.run.dir={tmp_path / 'run'}"])
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("prefix", ["", "+", "++"])
def test_structure_in_each_spelling(prefix):
    assert list(settings(f"{prefix}structure=true").model.heads) == [
        "definition",
        "consistency",
        "examples",
        "tags",
    ]


@pytest.mark.parametrize("name", ["glossário (1).csv", "a,b.csv", "it's [new].csv", "2024", "x=y.csv"])
def test_paths_need_no_quoting(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert settings("dictionary=file", f"dictionary.path={name}").dictionary["path"] == str(tmp_path / name)


def test_pairs_that_share_no_word_are_refused_before_training(words, tmp_path):
    (tmp_path / "other.tsv").write_text("x\ty\t1\nx\tz\t2\ny\tz\t3\n")
    with pytest.raises(DictembError, match="No pair of other has both its words"):
        toy.train(words, tmp_path / "run", f"evaluation.pairs={tmp_path / 'other.tsv'}")
    assert not (tmp_path / "run" / "checkpoints").exists()


@pytest.mark.parametrize("name", ["cuda", "gpu", "mps", "tpu"])
def test_a_missing_accelerator_is_named(words, tmp_path, name):
    if torch.accelerator.is_available():
        pytest.skip("this machine has one")
    with pytest.raises(DictembError, match=r"no CUDA GPU|cannot be used here"):
        toy.train(words, tmp_path, f"trainer.accelerator={name}")


def test_auto_never_picks_mps(words, tmp_path, monkeypatch):
    monkeypatch.setattr(MPSAccelerator, "is_available", staticmethod(lambda: True))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert toy.train(words, tmp_path, "trainer.accelerator=auto")["hardware"].endswith("cpu")


def test_a_test_set_as_the_dev_set_is_flagged(words, pairs, tmp_path, monkeypatch, caplog, capsys):
    monkeypatch.setattr(protocol, "load_standard", lambda: {"rg65": replace(read_pairs(pairs), key="rg65")})
    metrics = toy.train(words, tmp_path, f"evaluation.pairs={pairs}", "evaluation.standard=true")
    assert metrics["tuned_on"] == ["rg65"]
    assert "test set rg65" in caplog.text
    assert "test set was used as the dev set" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("chosen", "idle", "used"),
    [
        (
            "model=graph",
            "structure=true recipe.softmax_sample=9 dictionary.max_tokens=9",
            "width=9 recipe.lr=1",
        ),
        ("model=sgns", "recipe=paper trainer.max_epochs=1", "width=9 relations=true pretrained.window=2"),
        ("model=transformer", "width=9 model.encoder.width=9", "recipe=paper model.encoder.mix=0"),
        (
            "model=cpae",
            "encoder.freeze=false model.heads.tags.vocabulary=9",
            "encoder.width=9 structure=false",
        ),
        ("model=hill encoder=mean", "encoder.hidden=9 encoder.width=9", "model.heads.definition.weight=0"),
        ("row=wordnet_graph", "encoder=lstm pretrained.width=9 model.finish.relations.spread=1", "seed=1"),
    ],
)
def test_overrides_that_a_model_has_no_use_for_are_listed(chosen, idle, used):
    overrides = [tidy(each) for each in f"{chosen} {idle} {used}".split()]
    config = composed(overrides)
    assert job_from(config, checked(config, overrides), overrides).no_effect == list(
        map(key_of, idle.split())
    )


@pytest.mark.parametrize(
    ("typed", "epochs"),
    [
        ("dictionary=wiktionary", 4),
        ("model=cpae_p", 10),
        ("recipe=warm", 3),
        ("model=hill", 10),
        ("dictionary=wiktionary recipe=fast", 4),
        ("dictionary=wiktionary ~length", 10),
        ("length=wiktionary_fast", 4),
        ("model=graph", 4),
        ("model=graph tuned=null", 10),
        ("model=graph presets/tuned=transformer_fast", 3),
        ("model=graph pairing=wordnet_wiktionary_graph finish=null", 1),
    ],
)
def test_presets_are_chosen_by_their_released_names(typed, epochs):
    assert settings(*typed.split()).trainer["max_epochs"] == epochs


def test_a_users_own_preset_is_found(tmp_path):
    (tmp_path / "tuned").mkdir()
    (tmp_path / "tuned/hill_fast.yaml").write_text("# @package _global_\nrecipe: {lr: 0.5}")
    assert checked(composed(["model=hill"], str(tmp_path)), ()).recipe.lr == 0.5


def test_each_paper_has_its_own_consistency_weight():
    chosen = ["model=cpae recipe=paper", "row=bosc1_cpae recipe=paper", "model=cpae"]
    assert [settings(*each.split()).model.heads["consistency"]["weight"] for each in chosen] == [64, 8, 8]
    assert settings("row=urban_hill_full", "recipe=paper").dictionary["pretrain_voted_down"]


def test_the_paper_recipe_is_the_papers():
    paper = settings("recipe=paper")
    assert (paper.recipe.lr, paper.recipe.batch_size, paper.recipe.patience) == (3e-4, 32, 10)
    assert (paper.trainer["max_epochs"], paper.trainer["gradient_clip_val"]) == (150, 5)
    assert {name: head["weight"] for name, head in paper.model.heads.items()} == {
        "definition": 1,
        "consistency": 64,
    }


@pytest.mark.parametrize(("dictionary", "epochs"), [("wordnet", 4), ("wiktionary", 2), ("urban", 10)])
def test_the_short_recipe_is_the_fast_one_with_averaged_weights(dictionary, epochs):
    fast, short = (settings(f"dictionary={dictionary}", f"recipe={name}") for name in ("fast", "short"))
    assert short.recipe == replace(fast.recipe, name="short", average=0.25)
    assert (short.model, short.trainer) == (fast.model, fast.trainer | {"max_epochs": epochs})


@pytest.mark.parametrize(("experiment", "count"), [("table2", 12), ("table3", 36)])
def test_wilsons_tables_have_exactly_the_papers_rows(experiment, count):
    text = (files("dictemb.evaluation") / "papers/wilson2020.csv").read_text()
    paper = [
        row
        for row in csv.DictReader(text.splitlines())
        if experiment == "table3" or row["in_table2"] == "true"
    ]
    keys = ("dictionary", "model", "structure", "pretrained_on")
    ours = [run_columns(row) for row in rows(experiment)]
    assert len(ours) == count
    assert [[str(row[key] or "").lower() for key in keys] for row in ours] == [
        [row[key].replace("false", "") for key in keys] for row in paper
    ]


@pytest.mark.parametrize(
    "experiment", sorted(p.stem for p in CONF.glob("experiment/*") if p.stem[:5] != "table")
)
def test_the_rows_of_other_experiments_compose_and_differ(experiment):
    found = rows(experiment)
    assert len({repr(row) for row in found}) == len(found) > 0

import random
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback

import dictemb
from dictemb.errors import DictembError
from dictemb.storage.cache import cache_folder
from dictemb.training.runs.command import launch
from tests import toy
from tests.training import killing
from tests.training.killing import interrupted

LONGER = ["trainer.max_epochs=16", "recipe.patience=25", "+structure=true", "recipe.lr=0.03"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def assert_same_result(one, other):
    assert np.array_equal(dictemb.load(one).vectors, dictemb.load(other).vectors)
    curves = [[epoch | {"seconds": 0} for epoch in toy.metrics(run)["history"]] for run in (one, other)]
    assert curves[0] == curves[1]


@pytest.mark.parametrize(
    ("model", "epoch", "overrides"),
    [
        ("cpae", 0, []),
        ("cpae", 2, []),
        ("cpae", None, []),
        ("cpae_p", 1, ["recipe=paper"]),
        ("cpae", 2, ["recipe.average=1"]),
        ("cpae", None, ["recipe.patience=1", "trainer.max_epochs=30"]),
    ],
)
def test_a_resumed_run_equals_an_unbroken_one(words, tmp_path, model, epoch, overrides):
    toy.train(words, tmp_path / "whole", *overrides, model=model)
    interrupted(words, tmp_path / "broken", epoch, *overrides, model=model)
    assert (tmp_path / "broken/checkpoints/last.ckpt").exists() == (epoch != 0)
    launch([f"resume={tmp_path / 'broken'}"])
    assert_same_result(tmp_path / "whole", tmp_path / "broken")


@pytest.fixture(scope="module")
def unbroken(words, tmp_path_factory):
    return toy.fit(words, tmp_path_factory.mktemp("whole"), *LONGER).folder


@posix
@pytest.mark.parametrize(
    ("name", "marker"), [("SIGKILL", "config.yaml"), ("SIGKILL", "checkpoints"), ("SIGTERM", "checkpoints")]
)
def test_a_killed_process_resumes(words, unbroken, tmp_path, name, marker):
    run = tmp_path / "killed"
    process = killing.start(
        [*toy.source(words), *toy.small("cpae", *LONGER), f"hydra.run.dir={run}"], run / marker
    )
    said = killing.stop(process, random.Random(name).uniform(0, 0.05), getattr(signal, name))
    assert process.exitcode == (-9 if name == "SIGKILL" else 130)
    assert name == "SIGKILL" or (f"resume={run}" in said and "Traceback" not in said)
    killing.assert_nothing_damaged(run, cache_folder())
    launch([f"resume={run}"])
    assert_same_result(unbroken, run)
    assert not list(run.rglob(".partial*"))


def test_a_checkpoint_whose_rows_mean_other_words_is_not_continued(words, unbroken, tmp_path, caplog):
    """As one of the first release would be, if the dictionary were now read differently."""
    interrupted(words, tmp_path, 12, *LONGER)
    checkpoint = torch.load(last := tmp_path / "checkpoints/last.ckpt", weights_only=True)
    del checkpoint["dictemb_data"]
    for weights in (checkpoint["state_dict"], checkpoint["callbacks"]["KeepBest"]["best_weights"]):
        weights["encoder.inputs.weight"] = weights["encoder.inputs.weight"].roll(1, 0)
    torch.save(checkpoint, last)
    launch([f"resume={tmp_path}"])
    assert "starts over" in caplog.text
    assert_same_result(unbroken, tmp_path)


def test_a_finished_run_trains_for_longer_from_its_best_epoch(words, tmp_path):
    class Watch(Callback):
        def on_train_epoch_start(self, trainer, module):
            seen.append(
                (trainer.current_epoch, trainer.optimizers[0].param_groups[0]["lr"], module.vectors())
            )

    short, seen = toy.fit(words, tmp_path / "a", "evaluation.dev=none", "recipe.lr=0.01"), []
    longer = [f"resume={tmp_path / 'a'}", "trainer.max_epochs=5"]
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    run = dictemb.fit(longer, callbacks=[Watch()])
    assert [each[:2] for each in seen] == [(3, pytest.approx(0.004)), (4, pytest.approx(0.002))]
    assert np.array_equal(seen[0][2], short.lexicon.vectors)
    assert run.metrics.history[:3] == short.metrics.history
    assert (run.metrics.best_epoch, len(run.metrics.history)) == (5, 5)
    assert run.metrics.setting != short.metrics.setting

    longer[0] = f"resume={tmp_path / 'b'}"
    with pytest.raises(KeyboardInterrupt):
        dictemb.fit(longer, callbacks=[killing.Interrupt(4)])
    assert np.array_equal(dictemb.load(tmp_path / "b").vectors, short.lexicon.vectors)
    dictemb.fit(longer)
    assert_same_result(tmp_path / "a", tmp_path / "b")
    with pytest.raises(DictembError, match="max_epochs was 5 and is now 4"):
        dictemb.fit([longer[0], "trainer.max_epochs=4"])


def test_a_run_starts_from_anothers_weights(words, tmp_path):
    first, start = toy.fit(words, tmp_path / "a"), f"init_from={tmp_path / 'a'}"
    second = toy.fit(words, tmp_path / "b", start, "structure=true", "recipe.lr=1e-12", "seed=1")
    np.testing.assert_allclose(second.lexicon.vectors, first.lexicon.vectors, atol=1e-6)
    changes = {
        "encoder.hidden=8": "hidden was 16 and is now 8",
        "evaluation.dev=none": "dev was auto and is now",
    }
    for change, message in changes.items():
        with pytest.raises(DictembError, match=message):
            toy.fit(words, tmp_path / "c", start, change)


def test_a_start_brings_its_model_and_another_is_refused_before_any_pretraining(words, tmp_path, monkeypatch):
    first = toy.fit(words, tmp_path / "a", "encoder=mean", "model.heads.consistency.weight=3")
    monkeypatch.setattr("dictemb.training.module.DictionaryModel.of", None)
    with pytest.raises(DictembError, match="name was cpae and is now cpae_p"):
        dictemb.fit([f"init_from={first.folder}", "model=cpae_p"], tmp_path / "b")
    monkeypatch.undo()
    second = dictemb.fit([f"init_from={first.folder}", "recipe.lr=1e-12", *toy.QUICK], tmp_path / "c")
    assert (second.metrics.run.model, second.metrics.run.encoder) == ("cpae", "mean")
    assert second.module.weights["consistency"] == 8
    np.testing.assert_allclose(second.lexicon.vectors, first.lexicon.vectors, atol=1e-6)


def test_a_run_reports_the_time_of_all_its_legs(words, tmp_path, monkeypatch):
    def an_hour_each(clock):
        return dict.fromkeys(("fit", "total", "cpu"), clock._seconds["total"] + 3600)

    monkeypatch.setattr("dictemb.training.clock.Clock.read", an_hour_each)
    interrupted(words, tmp_path, 1)
    assert dictemb.fit([f"resume={tmp_path}"]).metrics.seconds["total"] == 2 * 3600
    assert dictemb.fit([f"resume={tmp_path}", "trainer.max_epochs=30"]).metrics.seconds["total"] == 3 * 3600


def test_changes_are_refused_by_name(tmp_path):
    words, run = toy.write_dictionary(tmp_path / "words.jsonl"), tmp_path / "run"
    interrupted(words, run, 1)
    with pytest.raises(DictembError, match=r"recipe\.lr was .* and is now 0\.5"):
        launch([f"resume={run}", "recipe.lr=0.5"])

    saved = (run / "config.yaml").read_text()
    for old, new, message in (
        ("seed: 0", "seed: 4", "seed was 0 and is now 4"),
        ("version: 1", "version: 2", "newer"),
    ):
        (run / "config.yaml").write_text(saved.replace(old, new))
        with pytest.raises(DictembError, match=message):
            launch([f"resume={run}"])
    (run / "config.yaml").write_text(saved)

    toy.write_dictionary(words, seed=1)
    with pytest.raises(DictembError, match="hash of the dictionary was"):
        launch([f"resume={run}"])
    toy.write_dictionary(words)

    last = run / "checkpoints/last.ckpt"
    whole = last.read_bytes()
    last.write_bytes(whole[:1000])
    with pytest.raises(DictembError, match=r"last\.ckpt is damaged"):
        launch([f"resume={run}"])
    last.write_bytes(whole)
    launch([f"resume={run}", "seed=0"])
    assert len(toy.metrics(run)["history"]) == 3


@posix
def test_a_failed_write_gives_one_message_and_spares_the_checkpoint(words, tmp_path):
    import resource

    interrupted(words, tmp_path, 1)
    before = (tmp_path / "checkpoints/last.ckpt").read_bytes()
    limit = (len(before) // 2,) * 2
    process = killing.Command(
        [f"resume={tmp_path}"], lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    said = process.said()
    assert process.exitcode == 1
    assert "last.ckpt: File too large" in said
    assert "Traceback" not in said
    assert (tmp_path / "checkpoints/last.ckpt").read_bytes() == before


def test_two_processes_are_as_good_as_one(words, pairs, tmp_path):
    options = [
        f"evaluation.pairs={pairs}",
        "trainer.max_epochs=30",
        "recipe.patience=2",
        "+structure=true",
        "recipe.lr=0.03",
    ]
    one = toy.train(words, tmp_path / "one", *options)
    command = [*killing.TRAIN, *toy.source(words), *toy.small("cpae", *options), "trainer.devices=2"]
    # Found first, from the working folder: neither starting up nor this model may need the real one.
    (tmp_path / "fasttext.py").write_text("raise ImportError")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    (run,) = (tmp_path / "outputs").iterdir()
    two = toy.metrics(run)
    assert two["scores"]["topics"] > one["scores"]["topics"] - 2 > 55
    assert len(two["history"]) == two["best_epoch"] + 2 < 30
    assert done.stderr.count("Saved in") == len(list(run.glob("logs/*"))) == 1

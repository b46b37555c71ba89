import random
import signal
import subprocess
import sys

import numpy as np
import pytest

import dictemb
from dictemb.errors import DictembError
from dictemb.storage.cache import cache_folder
from dictemb.training import stages
from dictemb.training.module import DictionaryModel
from dictemb.training.runs.command import launch
from tests import toy
from tests.training import killing

LONGER = ["trainer.max_epochs=25", "recipe.patience=25", "+structure=true", "encoder.hidden=16"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def interrupted(words, folder, monkeypatch, epoch, *overrides, model="cpae"):
    """Ctrl-C in the middle of an epoch, or while saving if there is no such epoch."""
    step = DictionaryModel.training_step

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(stages, "save_model", interrupt)
        patch.setattr(
            DictionaryModel,
            "training_step",
            lambda self, batch, at: (interrupt if (self.current_epoch, at) == (epoch, 1) else step)(
                self, batch, at
            ),
        )
        handler = signal.getsignal(signal.SIGINT)
        with pytest.raises(SystemExit):
            toy.train(words, folder, *overrides, model=model)
        signal.signal(signal.SIGINT, handler)
    assert not (folder / "metrics.json").exists()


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
        ("graph", 1, []),
        ("cpae", None, ["recipe.patience=1", "trainer.max_epochs=30"]),
    ],
)
def test_a_resumed_run_equals_an_unbroken_one(words, tmp_path, monkeypatch, model, epoch, overrides):
    toy.train(words, tmp_path / "whole", *overrides, model=model)
    interrupted(words, tmp_path / "broken", monkeypatch, epoch, *overrides, model=model)
    assert (tmp_path / "broken/checkpoints/last.ckpt").exists() == (epoch != 0)
    launch([f"resume={tmp_path / 'broken'}"])
    assert_same_result(tmp_path / "whole", tmp_path / "broken")


@posix
@pytest.mark.parametrize(
    ("name", "marker"), [("SIGKILL", "config.yaml"), ("SIGKILL", "checkpoints"), ("SIGTERM", "checkpoints")]
)
def test_a_killed_process_resumes(words, tmp_path, name, marker):
    toy.train(words, tmp_path / "whole", *LONGER)
    run = tmp_path / "killed"
    process = killing.start(
        [*toy.source(words), "model=cpae", *toy.QUICK, *LONGER, f"hydra.run.dir={run}"], run / marker
    )
    said = killing.stop(process, random.Random(name).uniform(0, 0.1), getattr(signal, name))
    assert process.returncode != 0
    assert name == "SIGKILL" or (f"resume={run}" in said and "Traceback" not in said)
    killing.assert_nothing_damaged(run, cache_folder())
    launch([f"resume={run}"])
    assert_same_result(tmp_path / "whole", run)
    assert not list(run.rglob(".partial*"))


def test_changes_are_refused_by_name(tmp_path, monkeypatch):
    words, run = toy.write_dictionary(tmp_path / "words.jsonl"), tmp_path / "run"
    interrupted(words, run, monkeypatch, 1)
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
def test_a_failed_write_gives_one_message_and_spares_the_checkpoint(words, tmp_path, monkeypatch):
    import resource

    interrupted(words, tmp_path, monkeypatch, 1)
    before = (tmp_path / "checkpoints/last.ckpt").read_bytes()
    done = subprocess.run(
        [*killing.TRAIN, f"resume={tmp_path}"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "last.ckpt: File too large" in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "checkpoints/last.ckpt").read_bytes() == before


def test_two_processes_are_as_good_as_one(words, pairs, tmp_path):
    options = [f"evaluation.pairs={pairs}", "trainer.max_epochs=30", "recipe.patience=2", "+structure=true"]
    one = toy.train(words, tmp_path / "one", *options)
    command = [*killing.TRAIN, *toy.source(words), "model=cpae", *toy.QUICK, *options, "trainer.devices=2"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    (run,) = (tmp_path / "outputs").iterdir()
    two = toy.metrics(run)
    assert two["scores"]["topics"] > one["scores"]["topics"] - 2
    assert len(two["history"]) == two["best_epoch"] + 2 < 30
    assert done.stderr.count("Saved in") == len(list(run.glob("logs/*"))) == 1

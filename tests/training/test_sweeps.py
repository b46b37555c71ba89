import json
import os
import subprocess

import pytest
from wandb.proto.wandb_internal_pb2 import Record

from dictemb.errors import DictembError
from dictemb.training.runs.command import launch
from tests import toy
from tests.training.killing import TRAIN

BLOCK, HEADER = 32768, 7


def sweep(folder, *overrides, **env):
    command = [*TRAIN, "-m", *toy.QUICK, *overrides]
    return subprocess.run(
        command, cwd=folder, env=os.environ | env, capture_output=True, text=True, timeout=400
    )


def finished(folder):
    return {path.parent.name: path.stat().st_mtime_ns for path in folder.glob("*/metrics.json")}


def wandb_records(path):
    """An offline run's file is a LevelDB log of protocol buffers."""
    data, at, payload = path.read_bytes(), HEADER, b""
    while at + HEADER <= len(data):
        if BLOCK - at % BLOCK < HEADER:
            at += BLOCK - at % BLOCK
            continue
        size, kind = int.from_bytes(data[at + 4 : at + 6], "little"), data[at + 6]
        payload += data[at + HEADER : at + HEADER + size]
        at += HEADER + size
        if kind in (1, 4):
            yield Record.FromString(payload)
            payload = b""


def logged(items):
    return {item.key or item.nested_key[0]: json.loads(item.value_json) for item in items}


def test_a_sweep_goes_on_after_a_failure_and_skips_what_is_finished(words, tmp_path):
    arguments = [*toy.source(f"absent.csv,{words}"), "model=cpae", "recipe.lr=1e30,0.01"]
    first = sweep(tmp_path, *arguments)
    assert first.returncode == 1
    assert first.stderr.index("lack their data") < first.stderr.index("headwords")
    causes = sorted(
        json.loads(path.read_text())["error"][:14] for path in tmp_path.glob("outputs/*/*/failure.json")
    )
    assert causes == ["The definition", "The dictionary", "The dictionary"]
    done = finished(tmp_path / "outputs/sweep")
    assert len(done) == 1

    good = [*toy.source(words), "model=cpae", "recipe.lr=0.01"]
    assert "already finished" in sweep(tmp_path, *good, "hydra.sweep.dir=outputs/other").stderr
    assert finished(tmp_path / "outputs/other").keys() == done.keys()
    assert sweep(tmp_path, *good).returncode == 0
    assert finished(tmp_path / "outputs/sweep") == done
    assert sweep(tmp_path, *good, "force=true").returncode == 0
    assert finished(tmp_path / "outputs/sweep").keys() == done.keys()
    assert finished(tmp_path / "outputs/sweep") != done


@pytest.mark.parametrize(
    "launcher", [["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"], ["hydra/launcher=submitit_local"]]
)
def test_launchers_share_a_cold_cache(words, tmp_path, launcher):
    arguments = [*toy.source(words), *toy.NARROW, "model=cpae_p,hill", *launcher]
    done = sweep(tmp_path, *arguments, DICTEMB_CACHE=str(tmp_path / "cache"))
    assert done.returncode == 0, done.stderr
    assert len(finished(tmp_path / "outputs/sweep")) == 2
    said = done.stderr + "".join(
        path.read_text() for path in tmp_path.glob("outputs/sweep/.submitit/*/*.err")
    )
    assert said.count("Training skip-gram") == 1


def test_an_experiment_logs_a_wandb_run_for_each_job_and_one_for_the_table(
    words, pairs, tmp_path, monkeypatch
):
    for variable in ("WANDB_MODE", "WANDB_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("NETRC", str(tmp_path / "absent"))
    arguments = ["experiment=table3", "row=urban_ae,urban_cpae_structure", f"dictionary.path={words}"]
    done = sweep(tmp_path, *arguments, f"evaluation.pairs={pairs}", "logger=wandb")
    assert done.returncode == 0, done.stderr
    runs = {}
    for path in tmp_path.glob("outputs/table3/**/offline-run-*/*.wandb"):
        records = list(wandb_records(path))
        run = next(record.run for record in records if record.HasField("run"))
        history = [logged(record.history.item) for record in records if record.HasField("history")]
        runs[run.display_name] = (run.run_group, logged(run.config.update), history)
    assert set(runs) == {"urban_ae-seed0", "urban_cpae_structure-seed0", "table3-summary"}
    assert {group for group, _, _ in runs.values()} == {"table3"}

    _, config, history = runs["urban_cpae_structure-seed0"]
    assert [config[key] for key in ("dictionary", "model", "structure", "seed")] == ["urban", "cpae", True, 0]
    epochs = toy.metrics(next(tmp_path.glob("outputs/table3/urban_cpae_structure-*")))["history"]
    for key in ("topics", "loss/definition", "loss/examples"):
        assert [step[key] for step in history if key in step] == pytest.approx(
            [epoch[key] for epoch in epochs]
        )
    assert "scores" in history[-1]
    assert "table" in runs["table3-summary"][2][0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("experiment=table2 dictionary=wordnet", "rewrite every row"),
        ("seed=0,1 trainer.devices=2", "takes one device"),
        ("model=ae,cpea", "Did you mean cpae"),
    ],
)
def test_a_sweep_is_checked_whole_before_it_starts(typed, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DictembError, match=message):
        launch(typed.split(), sweeping=True)
    assert not list(tmp_path.iterdir())

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
import torch
import wandb
from wandb.proto.wandb_internal_pb2 import Record

import dictemb
from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import STANDARD, read_pairs
from dictemb.training import protocol
from dictemb.training.console import console
from dictemb.training.runs import job, processes, rescoring
from dictemb.training.runs.command import launch
from tests import toy
from tests.compat.support import RELEASE
from tests.training import killing

BLOCK, HEADER = 32768, 7


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def trained(monkeypatch):
    """The folders that sweeps train, here in this process. The launchers' test has real ones."""
    folders = []

    def in_this_process(task, piped):
        folders.append(task.folder)
        try:
            dictemb.fit([f"resume={task.folder}"])
        except DictembError:
            return subprocess.Popen([sys.executable, "-c", "exit(1)"])
        return subprocess.Popen([sys.executable, "-c", ""])

    monkeypatch.setattr(processes, "in_own_process", in_this_process)
    return folders


def sweep(*overrides):
    launch([*toy.QUICK, *overrides], sweeping=True)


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


def test_a_sweep_goes_on_after_a_failure_and_skips_what_is_finished(words, tmp_path, trained, capsys):
    with console(always=True), pytest.raises(DictembError, match="did not finish"):
        sweep(*toy.source(f"absent.csv,{words}"), *toy.small("cpae"), "recipe.lr=1e30,0.01")
    said = capsys.readouterr().err
    assert said.index("lack their data") < said.index("headwords")
    causes = sorted(
        json.loads(path.read_text())["error"][:14] for path in tmp_path.glob("outputs/*/*/failure.json")
    )
    assert causes == ["The definition", "The dictionary", "The dictionary"]
    done = finished(tmp_path / "outputs/sweep")
    assert (len(done), len(trained)) == (1, 2)

    good = [*toy.source(words), *toy.small("cpae"), "recipe.lr=0.01"]
    sweep(*good, "hydra.sweep.dir=outputs/other")
    assert finished(tmp_path / "outputs/other").keys() == done.keys()
    sweep(*good)
    assert (finished(tmp_path / "outputs/sweep"), len(trained)) == (done, 2)
    sweep(*good, "force=true")
    assert finished(tmp_path / "outputs/sweep").keys() == done.keys()
    assert finished(tmp_path / "outputs/sweep") != done


def test_a_job_of_the_first_release_is_finished_until_the_results_version_rises(trained, monkeypatch):
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)
    then = toy.metrics(Path("finished"))
    shutil.copytree("finished", f"outputs/sweep/file_cpae_p_structure-{then['job']}")
    launch(then["overrides"], sweeping=True)
    assert not trained
    monkeypatch.setattr(job, "RESULTS_VERSION", 2)
    launch(then["overrides"], sweeping=True)
    assert [toy.metrics(folder)["code"] for folder in trained] == ["2"]


def test_a_change_to_the_users_own_file_is_another_job(words, trained):
    own = [*toy.source(words), *toy.small("cpae"), "model.finish.twice._target_=mine.py:twice"]
    for factor in (2, 2, 3):
        Path("mine.py").write_text(f"def twice(corpus, encoder): return lambda vectors: {factor} * vectors")
        sweep(*own, "evaluation.dev=none")
    two, three = trained
    assert dictemb.load(three).vectors == pytest.approx(1.5 * dictemb.load(two).vectors, rel=1e-5)
    assert toy.metrics(two)["code"] != toy.metrics(three)["code"]


@pytest.mark.parametrize(("model", "swept"), [("graph", "+structure=true,false"), ("sgns", "recipe.lr=1,2")])
def test_a_setting_without_effect_is_not_swept(words, trained, capsys, model, swept):
    with console(always=True):
        sweep(*toy.source(words), *toy.small(model), swept)
    (folder,) = trained
    key = swept.partition("=")[0].lstrip("+")
    assert f"{key} has no effect on model={model}" in capsys.readouterr().err
    assert key in toy.metrics(folder)["no_effect"]
    assert toy.metrics(folder)["run"]["structure"] is False


@pytest.mark.parametrize("again", ["sweep", "resume"])
def test_a_job_that_lost_its_benchmarks_is_scored_later(words, pairs, trained, monkeypatch, again):
    ratings, own = read_pairs(pairs), [*toy.source(words), *toy.small("graph"), "evaluation.standard=true"]
    at_hand = {"ws353": replace(ratings, key="ws353")}
    for module in (protocol, rescoring):
        monkeypatch.setattr(module, "load_standard", at_hand.copy)
    sweep(*own)
    before = toy.metrics(trained[0])
    assert (before["mean10"], before["scores"]["rw"]) == (None, None)

    at_hand |= {key: replace(ratings, key=key) for key in STANDARD}
    sweep(*own) if again == "sweep" else launch([f"resume={trained[0]}"])
    after = toy.metrics(*trained)
    assert after["mean10"] == after["plain"]["scores"]["rw"] == pytest.approx(before["scores"]["ws353"])
    assert all(after[key] == before[key] for key in ("history", "job", "dev", "seconds"))


@pytest.mark.parametrize(("launcher", "models"), [("joblib", "cpae_p,hill"), ("submitit_local", "hill")])
def test_launchers_run_real_processes_that_share_a_cold_cache(words, tmp_path, monkeypatch, launcher, models):
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    arguments = [*toy.source(words), *toy.QUICK, *toy.NARROW, f"model={models}", f"hydra/launcher={launcher}"]
    command = killing.Command(["-m", *arguments, *["hydra.launcher.n_jobs=2"] * (launcher == "joblib")])
    said = command.said() + "".join(path.read_text() for path in tmp_path.glob("outputs/*/.submitit/*/*.err"))
    assert command.exitcode == 0, said
    assert len(finished(tmp_path / "outputs/sweep")) == len(models.split(","))
    assert said.count("Training skip-gram") == 1


def test_two_jobs_share_the_cores_and_one_that_is_killed_goes_on_alone(words, tmp_path, monkeypatch, capsys):
    started, real = [], processes.in_own_process

    def killing_the_first(task, piped):
        beside = sum(process.returncode is None for _, process, _ in started)
        started.append((task, process := real(task, piped), beside))
        if len(started) == 2:
            started[0][1].kill()
        return process

    monkeypatch.setattr(processes, "in_own_process", killing_the_first)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with console(always=True):
        sweep(*toy.source(words), *toy.small("cpae"), "seed=0,1")
    assert [(task.job.settings.seed, beside) for task, _, beside in started] == [(0, 0), (1, 1), (0, 0)]
    assert all("1 threads" in (task.folder / "metrics.json").read_text() for task, _, _ in started)
    assert f"{started[1][0].folder.name} | Saved in" in capsys.readouterr().err
    assert not list(tmp_path.glob("outputs/*/*/failure.json"))


def test_jobs_side_by_side_start_on_different_dictionaries(words, tmp_path, trained):
    other = tmp_path / "other.jsonl"
    other.write_text("".join(words.read_text().splitlines(keepends=True)[1:]))
    sweep(*toy.source(f"{words},{other}"), *toy.small("graph"), "seed=0,1", "side_by_side=2")
    assert [toy.metrics(folder)["data"]["files"] for folder in trained[:2]] == [[words.name], [other.name]]
    assert "side_by_side=2" not in toy.metrics(trained[0])["overrides"]


def test_an_interrupted_sweep_ends_its_jobs_and_blames_none(words, tmp_path):
    command = killing.Command(["-m", *toy.source(words), *toy.small("cpae"), "seed=0,1,2", "side_by_side=2"])
    while len(children := psutil.Process(command.process.pid).children()) < 2:
        assert command.exitcode is None, command.said()
    killing.stop(command, 0.2, signal.SIGTERM)
    assert command.exitcode == 130
    assert not any(child.is_running() for child in children)
    assert [path.name for path in tmp_path.glob("outputs/sweep/*/[!.]*")] == ["config.yaml"] * 2


def test_a_resumed_run_continues_its_own_wandb_run_and_a_forced_one_does_not(words, tmp_path):
    def ids():
        paths = sorted(
            tmp_path.glob("run/wandb/offline-run-*/*.wandb"), key=lambda path: path.stat().st_mtime
        )
        return [
            next(each.run.run_id for each in wandb_records(path) if each.HasField("run")) for path in paths
        ]

    killing.interrupted(words, tmp_path / "run", 1, "logger=wandb")
    dictemb.fit(["resume=run"])
    toy.fit(words, tmp_path / "run", "logger=wandb", "force=true")
    first, resumed, forced = ids()
    assert first == resumed != forced


@pytest.mark.usefixtures("trained")
def test_an_experiment_logs_a_wandb_run_for_each_job_and_one_for_the_table(
    words, pairs, tmp_path, monkeypatch
):
    wandb.teardown()  # it keeps the environment that it first saw
    for variable in ("WANDB_MODE", "WANDB_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("NETRC", str(tmp_path / "absent"))
    arguments = ["experiment=table3", "row=urban_ae,urban_cpae_structure", f"dictionary.path={words}"]
    sweep(*arguments, f"evaluation.pairs={pairs}", "logger=wandb", "width=16", "encoder.hidden=16")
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
def test_a_sweep_is_checked_whole_before_it_starts(typed, message, tmp_path):
    with pytest.raises(DictembError, match=message):
        launch(typed.split(), sweeping=True)
    assert not list(tmp_path.iterdir())

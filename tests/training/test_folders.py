"""What a run may replace in its folder, and when."""

import shutil
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

import dictemb
from dictemb.errors import DictembError
from tests import toy
from tests.training.killing import interrupted

OWN = ["logs/notes.txt", "logs/version_0/metrics.csv", "replaced/draft.txt", "checkpoints/mine.ckpt"]


def put(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


def result(folder):
    names = ("config.yaml", "metrics.json", "pairs.npz", "checkpoints/best.ckpt")
    return [path.read_bytes() for path in (*map(folder.joinpath, names), *sorted(folder.glob("model/*")))]


@pytest.fixture(scope="module")
def good(words, tmp_path_factory):
    return toy.fit(words, tmp_path_factory.mktemp("good")).folder


@pytest.fixture
def run(good, tmp_path):
    return shutil.copytree(good, tmp_path / "run")


def test_the_users_own_files_outlast_a_run_and_its_successor(words, tmp_path):
    put(tmp_path, OWN)
    toy.fit(words, tmp_path)
    put(tmp_path, ["model/notes.txt"])
    assert toy.fit(words, tmp_path, "force=true", model="sgns").metrics.run.model == "sgns"
    assert {(tmp_path / name).read_text() for name in [*OWN, "model/notes.txt"]} == {"mine"}
    assert [path.name for path in tmp_path.glob("checkpoints/*")] == ["mine.ckpt"]
    assert not (tmp_path / ".successor").exists()


@pytest.mark.parametrize(
    "name", ["model/x", "metrics.json", "failure.json", "config.yaml", "checkpoints/last.ckpt"]
)
def test_force_spares_a_folder_that_is_no_run(words, tmp_path, name):
    put(tmp_path, [name])
    with pytest.raises(DictembError, match=r"no run's folder|not ours"):
        toy.fit(words, tmp_path, "force=true")
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_a_good_run_stays_until_its_successor_is_whole(words, good, run, tmp_path):
    (broken := tmp_path / "broken.xml").write_text("<lift><entry>")
    for path, overrides, message in (
        (words, [], "already holds a run"),
        (broken, ["force=true"], "broken.xml"),
        (words, ["force=true", "recipe.lr=1e30"], "not finite"),
    ):
        with pytest.raises(DictembError, match=message):
            toy.fit(path, run, *overrides)
        assert result(run) == result(good)
    assert dictemb.fit([f"resume={run}"]).metrics.run.seed == 0

    interrupted(words, run, 1, "force=true", "seed=1")
    assert result(run) == result(good)
    after = dictemb.fit([f"resume={run}"])
    assert after.metrics.run.seed == 1
    assert not np.array_equal(after.lexicon.vectors, dictemb.load(good).vectors)
    assert not (run / "failure.json").exists()


@pytest.mark.parametrize("name", ["config.yaml", "model", "best.ckpt", "metrics.json"])
def test_a_kill_while_the_successor_moves_in_loses_nothing(words, run, name):
    replace = Path.replace

    def killed(path, target):
        if (path.name, ".successor" in Path(target).parts) == (name, False):
            raise KeyboardInterrupt
        return replace(path, target)

    with patch.object(Path, "replace", killed), pytest.raises(KeyboardInterrupt):
        toy.fit(words, run, "force=true", "seed=1")
    after = dictemb.fit([f"resume={run}"])
    assert (after.metrics.run.seed, len(list(run.glob("logs/*")))) == (1, 2)
    assert np.array_equal(after.module.vectors(), after.lexicon.vectors)
    assert not (run / ".successor").exists()

"""Atomic writes and the cache."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from dictemb.cli.main import application
from dictemb.errors import DictembError, reported
from dictemb.storage import cache
from dictemb.storage.atomic import atomic
from dictemb.storage.cache import cache_folder, cached, entries, remove_entry, shelf


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def build():
    def write(folder):
        write.calls += 1
        (folder / "value").write_text("whole")

    write.calls = 0
    return write


def test_a_full_disk_is_named_and_leaves_the_earlier_file(tmp_path, capsys):
    (target := tmp_path / "result").write_text("earlier")
    with pytest.raises(SystemExit), reported(), atomic(target) as draft:
        draft.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert f"{target}: the disk is full" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_folder_is_replaced_whole(tmp_path):
    for name in ("old", "new"):
        with atomic(tmp_path / "model") as draft:
            draft.mkdir()
            (draft / name).touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "new"]


def test_an_entry_is_built_once_however_many_ask(build):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: cached("thing", 1, build), range(8)))
    assert (build.calls, len(folders)) == (1, 1)
    assert cached("thing", 2, build) not in folders


@pytest.mark.parametrize("damage", [lambda path: path.write_text("whale"), lambda path: path.unlink()])
@pytest.mark.parametrize("name", ["value", "manifest.json"])
def test_a_damaged_entry_is_built_again(build, damage, name):
    damage(cached("thing", 1, build) / name)
    assert (cached("thing", 1, build) / "value").read_text() == "whole"
    assert build.calls == 2


def test_the_cache_can_be_seen_and_cleared(build):
    kept, cleared = cached("corpus", 1, build), cached("skipgram", 1, build)
    cleared.with_name(f".partial-12345678-{cleared.name}").mkdir()
    assert cleared.name in CliRunner().invoke(application(), ["cache"]).output
    assert CliRunner().invoke(application(), ["cache", "--clear", "--kind", "skipgram"]).exit_code == 0
    assert list(entries()) == [kept]


def test_the_least_recently_used_entries_make_room_and_users_files_stay(monkeypatch):
    def fill(folder):
        (folder / "value").write_bytes(bytes(1000))

    monkeypatch.setattr(cache, "MAX_HELD", 1)
    monkeypatch.setenv("DICTEMB_CACHE_GB", "3.5e-6")
    (mine := cache_folder() / "derived" / "mine").mkdir(parents=True)
    fill(mine)
    first, second, third = cached("model", 1, fill), shelf("sentences", 2), cached("model", 3, fill)
    fill(second)
    for age, entry in enumerate([mine, first, second, third]):
        os.utime(entry, (age, age))
    cached("model", 1, fill)
    fourth = cached("model", 4, fill)
    assert set(entries()) == {first, third, fourth}
    monkeypatch.setenv("DICTEMB_CACHE_GB", "0")
    assert [cached("model", 5, fill)] == list(entries())
    CliRunner().invoke(application(), ["cache", "--clear"])
    assert list(cache_folder().rglob("value")) == [mine / "value"]
    monkeypatch.setenv("DICTEMB_CACHE_GB", "2GB")
    with pytest.raises(DictembError, match="'2GB'"):
        cached("model", 6, fill)


def test_an_entry_stays_while_another_process_uses_it(build):
    entry = cached("thing", 1, build)
    code = "from dictemb.storage.cache import cached; cached('thing', 1, None); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as user:
        user.stdout.readline()
        assert not remove_entry(entry)
        user.communicate(b"\n")
    assert remove_entry(entry)
    assert not entries()


@pytest.mark.parametrize("manifest", [None, '{"name": "mine"}', "[1]"])
def test_a_users_folder_that_is_named_like_an_entry_stays(manifest):
    (mine := cache_folder() / "derived" / "results-2024010112000000").mkdir(parents=True)
    (mine / "value").touch()
    if manifest:
        (mine / "manifest.json").write_text(manifest)
    assert mine.name not in CliRunner().invoke(application(), ["cache", "--clear"]).output
    assert (mine / "value").exists()


def test_a_killed_builds_draft_goes_with_the_next_build(build):
    (draft := cache_folder() / "derived" / f".partial-12345678-model-{'0' * 16}").mkdir(parents=True)
    cached("thing", 1, build)
    assert not draft.exists()

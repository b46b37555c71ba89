"""What a whole process prints and leaves when things go wrong."""

import logging
import os
import subprocess
import sys

import pytest

import dictemb
from dictemb import DictembError
from dictemb.errors import console_handler
from tests.lexicon import tiny
from tests.lexicon.tiny import VERSION_1

# Past this size a write fails, as on a full disk.
SMALL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500));"


def run(*arguments, cwd=None, first="", **environment):
    code = f"{first}from dictemb.cli.main import main; main()"
    environment |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | environment)


def assert_one_message(done, folder, words):
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, line[:7]) == (1, "Error: ")
    assert words in line
    assert not list(folder.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="has no limit on file sizes")
@pytest.mark.parametrize("name", ["v.npy", "v.npz", "v.xlsx", "model"])
def test_a_failed_write_is_one_message_and_leaves_nothing(tmp_path, name):
    (tmp_path / "new.csv").write_text("word,definition\nkitten,a small cat")
    (out := tmp_path / "out").mkdir()
    command = ["add", VERSION_1, tmp_path / "new.csv"] if name == "model" else ["export", VERSION_1]
    assert_one_message(run(*command, out / name, first=SMALL_DISK), out, "File too large")


def test_the_current_folder_is_not_replaced(tmp_path):
    (tmp_path / "new.csv").write_text("word,definition\nkitten,a small cat")
    (here := tmp_path / "here").mkdir()
    assert_one_message(run("add", VERSION_1, "../new.csv", ".", cwd=here), here, "the current folder")


def test_any_script_is_printed_to_a_windows_pipe():
    done = run("similar", VERSION_1, "river", PYTHONIOENCODING="cp1252")
    assert "نهر" in done.stdout.decode()


def test_terminal_codes_stay_text(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tiny, "ENTRIES", [tiny.entry("cat", "a pet", tags=("\x1b[2J\x9b\r",))])
    with pytest.raises(DictembError) as refusal:
        dictemb.load(tiny.save_tiny(tmp_path / "model")).search("pet", tag="other")
    assert r"Choose from: \x1b[2J\x9b\r." in str(refusal.value)
    console_handler().handle(logging.makeLogRecord({"msg": "a %s", "args": ("\x1b]0;title\a",)}))
    assert capsys.readouterr().err == "a \\x1b]0;title\\x07\n"

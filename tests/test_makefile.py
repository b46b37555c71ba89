"""`make` picks a supported Python before it installs anything."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[1] / "Makefile"
pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def too_new(path):
    """This Python, claiming to be 3.14."""
    pretend = "import sys; sys.version_info = (3, 14, 0); exec(sys.argv[1])"
    script(path, f'[ "$1" = -V ] && echo Python 3.14.0 || exec {sys.executable} -c "{pretend}" "$2"')


def make(folder):
    for tool in ("mv", "rm", "mkdir", "cp"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    command = [shutil.which("make"), "-f", MAKEFILE, "environment"]
    return subprocess.run(command, cwd=folder, env={"PATH": folder / "bin"}, capture_output=True, text=True)


def test_an_unsupported_python_is_refused_before_anything_is_made(tmp_path):
    too_new(tmp_path / "bin/python3")
    done = make(tmp_path)
    assert done.returncode
    assert "needs Python 3.11 to 3.13, but python3 is Python 3.14.0" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_supported_python_is_found_and_a_broken_environment_is_set_aside(tmp_path):
    too_new(tmp_path / "bin/python3")
    too_new(tmp_path / ".venv/bin/python")
    script(tmp_path / ".venv/bin/pip", "")
    script(tmp_path / "bin/python3.12", f'exec {sys.executable} "$@" --without-pip')
    assert make(tmp_path).returncode == 0
    version = subprocess.check_output([tmp_path / ".venv/bin/python", "-V"], text=True)
    assert version.split()[1] == sys.version.split()[0]
    assert len(list(tmp_path.glob(".venv-old-*/bin/pip"))) == 1


@pytest.mark.parametrize(("given", "warm"), [("", True), ("seed=1", True), ("model=hill", False)])
def test_the_warm_recipe_is_for_the_main_row_alone(given, warm):
    command = ["make", "-n", "-o", "wordnet", "train", f"ARGS={given}"]
    assert ("recipe=warm" in subprocess.check_output(command, cwd=MAKEFILE.parent, text=True)) == warm

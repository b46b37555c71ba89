"""The package as users get it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import toy

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_package_trains_from_any_directory(route, tmp_path):
    source, site, elsewhere = (tmp_path / name for name in ("source", "site", "elsewhere"))
    for name in ("dictemb", "conf", "lite"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source)
        package, commit = next(tmp_path.glob("*.whl")), None
    else:
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            run(*git, *step)
        package, commit = f"git+{source.as_uri()}", run(*git, "rev-parse", "HEAD").strip()
    run(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, package
    )

    elsewhere.mkdir()
    toy.write_dictionary(elsewhere / "words.jsonl")
    options = {"cwd": elsewhere, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert run(sys.executable, "-c", "import dictemb; print(dictemb.__file__)", **options).startswith(
        str(site)
    )
    run(
        sys.executable, "-m", "dictemb.train", *toy.source("words.jsonl"), "model=cpae", *toy.QUICK, **options
    )
    (folder,) = (elsewhere / "outputs").iterdir()
    assert toy.metrics(folder)["commit"] == commit
    assert len(run(site / "bin/dictemb", "similar", folder, toy.NAMES[0], **options).splitlines()) >= 10
    for name in ("templates/index.html", "static/served/main.js", "static/site/icon-192.png"):
        assert (site / "dictemb/web" / name).is_file()

"""dictemb-lite: the same source, with only the dependencies that are not for training."""

import ast
import os
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.encoder.networks import write_bert

ROOT = Path(__file__).parents[1]
FULL, LITE = (ProjectMetadata(str(folder), PluginManager()).core for folder in (ROOT, ROOT / "lite"))
FOR_TRAINING = ("models", "baselines", "training", "train.py", "data/plain_text.py", "reports/plots.py")
# Each comes with a package that is listed.
BROUGHT_ALONG = {
    "anyio",
    "markupsafe",
    "mcp-types",
    "pydantic-core",
    "starlette",
    "typing-extensions",
    "urllib3",
}


def by_name(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


def test_lite_with_its_extra_asks_for_what_the_full_package_does():
    extras = FULL.optional_dependencies
    full = by_name(FULL.dependencies + extras["transformer"] + extras["launchers"])
    assert by_name(LITE.dependencies + LITE.optional_dependencies["full"]) == full
    assert all(getattr(FULL, key) == getattr(LITE, key) for key in ("version", "requires_python", "scripts"))
    assert not full["fasttext"].marker.evaluate({"sys_platform": "win32"})


def test_lite_lists_every_package_that_its_modules_load():
    owners, listed = packages_distributions(), by_name(LITE.dependencies).keys() | BROUGHT_ALONG
    package, missing = ROOT / "dictemb", {}
    for path in package.rglob("*.py"):
        if path.relative_to(package).as_posix().startswith(FOR_TRAINING):
            continue
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                top = getattr(node, "module", node.names[0].name).partition(".")[0]
                if (
                    top != "dictemb"
                    and top in owners
                    and listed.isdisjoint(map(canonicalize_name, owners[top]))
                ):
                    missing[top] = path.name
    assert not missing


def test_it_installs_from_git_and_answers_a_query_elsewhere(tmp_path):
    source, home, elsewhere = (tmp_path / name for name in ("source", "venv", "Meus glossários"))
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command, check=True):
        done = subprocess.run(
            list(map(str, command)), capture_output=True, encoding="utf-8", cwd=elsewhere, env=settings
        )
        assert not (check and done.returncode), done.stderr
        return done

    elsewhere.mkdir()
    for name in ("dictemb", "conf", "lite"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", source)
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org", *step)
    uv, address = [sys.executable, "-m", "uv"], f"git+{source.as_uri()}"
    run(*uv, "venv", "--python", sys.executable, home)
    installed = run(*uv, "pip", "install", "--python", home, f"{address}#subdirectory=lite", check=False)
    if "error sending request" in installed.stderr:
        pytest.skip("No package index can be reached.")
    assert not installed.returncode, installed.stderr
    assert "onnxruntime" in installed.stderr and "torch" not in installed.stderr

    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    file = elsewhere / "words.csv"
    file.write_text("word,definition\none,ba de kilo\ntwo,ma pe tun\nthree,bun dilo ka\n", encoding="utf-8")
    run(scripts / "dictemb", "build", file.name, "model", "--encoder", write_bert(tmp_path / "bert"))
    assert run(scripts / "dictemb", "search", "model", "ma pe tun").stdout.split()[1] == "two"
    reported = run(scripts / "dictemb", "report", ROOT / "outputs/reference/ablation", "--out", "report")
    assert (elsewhere / "report/report.md").is_file() and "plots are left out" in reported.stderr
    refused = run(scripts / "python", "-m", "dictemb.train", check=False)
    assert refused.returncode == 1
    assert f'"dictemb-lite[full] @ {address}@' in refused.stderr and '#subdirectory=lite"' in refused.stderr

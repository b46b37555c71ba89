"""The docs' own commands and examples."""

import ast
import os
import re
import runpy
import shlex
import shutil
from itertools import takewhile
from pathlib import Path

import httpx
import pytest
import typer
from typer.testing import CliRunner

import dictemb
from dictemb.cli.main import application
from dictemb.dictionaries.readers import FORMATS, Report, read
from dictemb.dictionaries.source import Source
from dictemb.encoder import hub
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import composed, tidy
from dictemb.training.runs.command import launch
from tests import toy
from tests.compat.support import V1, train
from tests.web.serving import serving

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRAIN = "python -m dictemb.train "


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def commands(page, *starts):
    lines = (line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines())
    return [shlex.split(line, comments=True) for line in lines if line.startswith(starts)]


@pytest.fixture
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["train"])
    for code in blocks("docs/extending.md", "python"):
        Path(code.split()[1]).write_text(code)


@pytest.mark.usefixtures("examples")
@pytest.mark.parametrize("command", commands("docs/extending.md", TRAIN), ids=["head", "encoder"])
def test_the_example_head_and_encoder_train(command):
    launch(
        [*toy.source(toy.write_dictionary(Path("d.jsonl"))), *toy.QUICK, *command[3:], "hydra.run.dir=run"]
    )
    first, *_, last = toy.metrics(Path("run"))["history"]
    key = "loss/polysemy" if "polysemy" in command[-1] else "loss/definition"
    assert last[key] < first[key]
    assert len(dictemb.load("run").search(toy.NAMES[0])) == 10


@pytest.mark.usefixtures("examples")
def test_the_example_format_is_read(monkeypatch):
    monkeypatch.setitem(FORMATS, "dashes", runpy.run_path("dashes.py")["read_dashes"])
    Path("d.txt").write_text("cat -- a small pet\n\ndog\n")
    (entry,) = read(Source(Path("d.txt"), format="dashes"), report := Report())
    assert (entry.word, entry.senses[0].definition) == ("cat", "a small pet")
    assert "line 3" in report.summary()[0]


@pytest.fixture
def encoder(monkeypatch):
    """Only the lack of a network excuses the test, and in CI nothing does."""
    with monkeypatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        try:
            hub.locate(hub.ENGLISH)
        except ConnectionError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{hub.ENGLISH}: {error}")


@pytest.mark.usefixtures("encoder")
def test_from_a_spreadsheet_to_the_explorer_page(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/example", tmp_path / "docs/example")
    monkeypatch.chdir(tmp_path)
    said = {}
    for program, *arguments in commands("docs/own-dictionary.md", TRAIN, "dictemb "):
        if program == "python":
            train(*arguments[2:])
        elif arguments[0] == "serve":
            with serving(*arguments[1:]) as address:
                said["serve"] = httpx.get(f"{address}api/similar?q=simmer", trust_env=False, timeout=60).text
        elif arguments[0] not in ("mcp", "site"):  # One waits for a client, and the other downloads.
            result = CliRunner().invoke(application(arguments[:1]), arguments, catch_exceptions=False)
            assert result.exit_code == 0 or (arguments[0], result.exit_code) == ("check", 1), result.output
            said.setdefault(arguments[0], result.stdout)
    assert "poach" in said["similar"] and "poach" in said["serve"]
    assert "dice" in said["search"].splitlines()[0]


def test_every_command_has_the_options_that_it_is_shown_with():
    group = typer.main.get_command(application())
    typed = [command[1:] for page in PAGES for command in commands(page, "dictemb ")]
    assert len(typed) > 20
    for name, *arguments in (each for each in typed if each != ["--help"]):
        own = takewhile(lambda word: word not in ("|", ">", "||", "&&"), arguments)
        group.commands[name].make_context(name, list(own))


def test_python_examples_use_names_that_exist():
    objects = {"dictemb": dictemb, "lexicon": dictemb.load(V1 / "model-v1")}
    trees = [ast.parse(code) for page in PAGES for code in blocks(page, "python")]
    used = {
        (node.value.id, node.attr)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in objects
    }
    assert ("dictemb", "load") in used
    assert [(name, member) for name, member in used if not hasattr(objects[name], member)] == []


@pytest.mark.usefixtures("examples")
def test_every_single_training_command_has_valid_settings():
    typed = [command[3:] for page in PAGES for command in commands(page, TRAIN)]
    single = [each for each in typed if not any(word.startswith(("-", "resume=")) for word in each)]
    assert len(single) > 10
    for overrides in single:
        overrides = [tidy(override) for override in overrides]
        assert checked(composed(overrides), overrides).model.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]

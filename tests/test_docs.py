"""The docs' own commands and examples."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import dictemb
from dictemb.dictionaries.readers import FORMATS, Report, read
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from dictemb.text.encoder import ENGLISH, SentenceModel
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import composed, tidy
from dictemb.training.runs.command import launch
from tests import toy
from tests.web.serving import DICTEMB, serving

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


def test_from_a_spreadsheet_to_the_explorer_page(tmp_path):
    try:
        SentenceModel.open(ENGLISH)
    except DictembError as error:
        pytest.skip(f"needs the network once: {error}")
    shutil.copytree(ROOT / "docs/example", tmp_path / "docs/example")
    *steps, last = commands("docs/own-dictionary.md", TRAIN, "dictemb ")
    said = {}
    for program, *arguments in steps:
        start = DICTEMB if program == "dictemb" else [sys.executable]
        done = subprocess.run([*start, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        said[arguments[0]] = done.stdout
    assert "transformer" in said["inspect"]
    assert "poach" in said["similar"]
    assert "dice" in said["search"].splitlines()[0]
    assert len(list(tmp_path.glob("outputs/kitchen-*"))) == 2
    assert last[:2] == ["dictemb", "serve"]
    with serving(tmp_path / last[2]) as address:
        assert "poach" in httpx.get(f"{address}api/similar?q=simmer", trust_env=False).text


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

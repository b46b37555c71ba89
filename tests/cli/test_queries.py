import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import dictemb
from dictemb import DictembError
from dictemb.cli.main import application
from dictemb.cli.questions import plain
from tests.lexicon.tiny import VERSION_1


def run(command, *arguments, model=VERSION_1):
    return (
        CliRunner()
        .invoke(application(), [command, str(model), *map(str, arguments)], catch_exceptions=False)
        .stdout
    )


def test_similar_and_search_print_senses_and_homograph_numbers():
    assert "bank²  (noun) the land beside a river" in run("search", "land by a river", "-k", "1")
    found = json.loads(run("similar", "Banks", "--homograph", "1", "-k", "2", "--json"))
    assert {match["word"] for match in found} == {"coin", "loan"}
    (match,) = json.loads(run("search", "money", "--pos", "verb", "--pattern", "d*", "--json"))
    assert match["sense"] == {"definition": "to travel in a car", "pos": "verb"}


def test_add_writes_a_new_model_that_exports(tmp_path):
    (tmp_path / "new.csv").write_text("Animal;Meaning\nkitten;a small cat")
    assert "New headwords: 1." in run(
        "add", tmp_path / "new.csv", tmp_path / "out", "--column", "word=Animal"
    )
    with pytest.raises(DictembError, match="already exists"):
        run("add", tmp_path / "new.csv", tmp_path / "out")
    run("export", tmp_path / "v.txt", model=tmp_path / "out")
    assert "\nkitten " in (tmp_path / "v.txt").read_text("utf-8")
    assert dictemb.load(tmp_path / "out").about.sources[-1]["file"] == "new.csv"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "torch"}),
        (["similar", str(VERSION_1), "cat"], {"torch", "scipy", "gensim", "typer"}),
        (
            ["search", str(VERSION_1), "small pets"],
            {"torch", "pytorch_lightning", "fasttext", "gensim", "scipy", "typer", "simplemma"},
        ),
    ],
)
def test_a_query_imports_nothing_slow(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-c", "from dictemb.cli.main import main; main()"]
    subprocess.run([*command, *arguments], capture_output=True, check=True)  # It caches the lemma list.
    done = subprocess.run([*command, *arguments], capture_output=True, check=True, encoding="utf-8")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "dictemb.errors" in imported
    assert not imported & unwanted


@pytest.mark.parametrize(
    "line",
    [
        "search MODEL money",
        "search -k 2 MODEL --json money --top 3",
        "search MODEL money --pos verb --pattern d*",
        "search MODEL money --pattern -*",
        "similar MODEL cat --tag zoology -k 1",
        "similar MODEL bank --by-sense",
    ],
)
def test_a_plain_question_is_answered_as_typer_would(line, capsys):
    arguments = [str(VERSION_1) if word == "MODEL" else word for word in line.split()]
    plain(arguments)()
    printed = capsys.readouterr().out
    assert printed == CliRunner().invoke(application(), arguments).stdout != ""


@pytest.mark.parametrize(
    "line",
    [
        "",
        "check a b",
        "search a",
        "search a b c",
        "search a b -k 0",
        "search a b -k",
        "search a b --pos",
        "search a b --by-sense",
        "search a b --help",
        "similar a -- -ing",
        "search a b --language en",
    ],
)
def test_any_other_command_line_is_left_to_typer(line):
    assert plain(line.split()) is None

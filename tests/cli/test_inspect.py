import json
import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from dictemb.cli.main import application
from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, save


def inspect(*arguments):
    return CliRunner().invoke(application(), ["inspect", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_text_shows_counts_skips_samples_and_a_model():
    text = " ".join(inspect(FILES / "field.lift").split())
    for part in (
        "Format lift",
        "headwords: qaa; definitions: en",
        "Headwords 3, from 4 entries",
        "Senses 5 Examples 1 Tags 1",
        "Skipped 1: deleted entry (line 34)",
        "kala (1): (noun, 1.6.1.5 Fish) a river fish",
        "Model transformer",
    ):
        assert part in text


def test_the_text_ends_with_commands_that_can_be_copied(tmp_path):
    path = save(tmp_path, "A;B\ngato;felino\n", f"meu glossário (2) {'x' * 90}.csv")
    flags = ["--language", "pt", "--column", "word=A", "--column", "definition=B", "--no-affixes"]
    search, build = (line[line.index("dictemb ") :] for line in inspect(path, *flags).splitlines()[-2:])
    split = (
        shlex.split
        if os.name != "nt"
        else lambda line: [p.strip('"') for p in shlex.split(line, posix=False)]
    )
    assert split(search) == ["dictemb", "search", str(path), "a description", *flags]
    assert split(build) == ["dictemb", "build", str(path), "my-model", *flags]


def test_brackets_in_a_file_are_no_styles(tmp_path):
    assert "a [bold]pet[/red] :smile:" in inspect(
        save(tmp_path, "word,definition\ncat,a [bold]pet[/red] :smile:\n")
    )


def test_the_language_is_the_commonest_and_not_the_first(tmp_path):
    path = save(tmp_path, "word,gloss (en),gloss (fr)\na,,un\nb,two,deux\nc,three,\n")
    assert json.loads(inspect(path, "--json"))["definition_language"] == "en"


def test_json_has_the_counts():
    found = json.loads(inspect(FILES / "glossary.csv", "--json"))
    assert [found[key] for key in ("headwords", "senses", "examples", "tags")] == [4, 5, 2, 4]
    assert (found["format"], found["columns"]["word"], found["language"]) == ("csv", "Term", None)


def test_entries_are_merged_and_always_have_examples_and_tags():
    first, *others = map(json.loads, inspect(FILES / "glossary.csv", "--entries").splitlines())
    definition = "A dish of food fried that way."
    assert first["senses"][1] == {"definition": definition, "examples": [], "tags": [], "place": {"line": 6}}
    assert len(others) == 3


def test_flags_reach_the_reader(tmp_path):
    path = save(tmp_path, "A/B\n-ito/pequeno\ngato/felino\n")
    flags = ["--separator", "/", "--column", "word=A", "--column", "definition=B", "--no-affixes"]
    assert json.loads(inspect(path, "--entries", *flags))["word"] == "gato"
    with pytest.raises(DictembError, match="ROLE=NAME"):
        inspect(path, "--column", "A")


def test_a_file_cannot_steer_the_terminal(tmp_path):
    assert "\x1b" not in inspect(save(tmp_path, "word,definition\ncat,a small \x1b]0;title pet\n"))


@pytest.mark.parametrize("flags", [[], ["--entries"]])
def test_any_script_prints_on_a_narrow_console(flags):
    command = [
        sys.executable,
        "-c",
        "from dictemb.cli.main import main; main()",
        "inspect",
        FILES / "lex0.xml",
    ]
    done = subprocess.run(
        [*command, *flags], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, b"manga" in done.stdout) == (0, True)


def test_what_is_withheld_kept_and_not_kept():
    text = " ".join(inspect(CASES / "private.lift").split())
    assert "Withheld entries: 1, examples: 1, senses: 1 (from 'Main Dictionary')" in text
    found = json.loads(inspect(CASES / "rich.sfm", "--json"))
    assert (found["parts"]["translations of examples"], found["withheld_parts"]) == (1, {})
    assert "\\dt" in found["unused"]

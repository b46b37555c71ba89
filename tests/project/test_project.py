"""One project behind every command: its options, its dictemb.toml and its model."""

import shutil
import tomllib
from dataclasses import replace

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import dictemb
from dictemb import DictembError, Project
from dictemb.cli.main import COMMANDS, application
from dictemb.options import declared, meaning
from dictemb.project import settings, template
from tests.encoder.networks import write_bert

ROWS = "A;B;C;votes\nba;de kilo;ma pe;1\nka;tun dun;bun dilo;-3\nba;ke pa;te ta;9\nmun;pilo da;ba be;2\n"
COLUMNS = {"word": "A", "definition": "C"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (home := tmp_path / "Meu dicionário").mkdir()
    (home / "d.csv").write_text(ROWS)
    monkeypatch.chdir(tmp_path)
    return home


def run(*arguments):
    result = CliRunner().invoke(application(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def definitions(entries):
    return [(entry.word, sense.definition) for entry in entries for sense in entry.senses]


def test_init_ends_the_repeating_of_flags_and_its_folder_can_move(folder, tmp_path):
    flags = ["--column", "word=A", "--column", "definition=C", "--language", "sw"]
    run("init", folder / "d.csv", *flags, "--encoder", write_bert(folder / "bert"))
    moved = folder.rename(tmp_path / "elsewhere")
    for source in (moved, moved / "dictemb.toml", moved / "d.csv"):
        project = Project(source)
        assert (project.source.columns, project.source.language) == (COLUMNS, "sw")
        assert project.recipe.encoder == str(moved / "bert")
    assert run("search", moved, "ba be").split()[1] == "mun"


def test_a_flag_overrides_one_option_and_one_role(folder):
    run("init", folder / "d.csv", "--column", "word=A", "--column", "definition=C", "--no-affixes")
    project = Project(folder, columns={"definition": "B"}, affixes=True)
    assert (project.source.columns, project.source.affixes) == ({"word": "A", "definition": "B"}, True)
    assert "pilo da" in run("inspect", folder, "--entries", "--column", "definition=B")
    assert Project(folder).source.affixes is False


def test_another_dictionary_in_the_folder_takes_none_of_its_options(folder):
    run("init", folder / "d.csv", "--column", "word=A", "--column", "definition=C")
    assert Project(shutil.copy(folder / "d.csv", folder / "other.csv")).options == {}
    before = (folder / "dictemb.toml").read_bytes()
    with pytest.raises(DictembError, match="already exists, and is kept"):
        run("init", folder / "other.csv", "--column", "word=A", "--column", "definition=B")
    assert (folder / "dictemb.toml").read_bytes() == before


def test_every_comment_of_a_new_file_is_an_option_that_can_be_turned_on(folder):
    run("init", folder / "d.csv", "--column", "word=A", "--column", "definition=C")
    lines = (folder / "dictemb.toml").read_text("utf-8").splitlines()
    on = [line[2:] if line[2:].partition(" = ")[0] in settings.OPTIONS else line for line in lines]
    (folder / "dictemb.toml").write_text("\n".join(on), "utf-8")
    assert settings.read_settings(folder / "dictemb.toml")[1].keys() == settings.OPTIONS.keys()


def test_an_option_has_one_name_and_a_sentence():
    assert sum(len(declared(kind)) for kind in settings.SECTIONS.values()) == len(settings.OPTIONS)
    assert all(meaning(option).help.endswith(".") for _, option in settings.OPTIONS.values())


@given(st.dictionaries(st.text(), st.text(), max_size=2), st.text())
def test_any_text_is_written_as_text(table, remark):
    lines = [*template._comment(remark), f"key = {template._value(table, None)}"]
    assert tomllib.loads("\n".join(lines)) == {"key": table}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[read]\nlangage = "pt"', "Did you mean language"),
        ('language = "pt"', r"belongs under the line \[read\]"),
        ('[check]\nencoder = "x"', r"belongs under the line \[build\]"),
        ("[reed]", "Did you mean read"),
        ("[read]\nlanguage = pt", "line 3.*in quotes"),
        ('[review]\ndomains = "C:\\Users\\a.xml"', "with / and not"),
        ('[read]\naffixes = "no"', "affixes is 'no', but it must be true or false"),
        ("version = 2", "Upgrade dictemb"),
        ("x = " + "[" * 5000, "cannot be read"),
    ],
)
def test_a_mistake_in_the_file_is_named(folder, text, message):
    (folder / "dictemb.toml").write_text(f'dictionary = "d.csv"\n{text}')
    with pytest.raises(DictembError, match=f"(?s)dictemb.toml.*{message}"):
        Project(folder)


def test_a_file_from_notepad_is_read(folder):
    (folder / "dictemb.toml").write_text('dictionary = "d.csv"\r\n[publish]\r\ntitle = "Ça"', "utf-8-sig")
    assert Project(folder).publishing.title == "Ça"


def test_the_entries_are_the_models_in_its_order(folder):
    project = Project(folder / "d.csv", columns=COLUMNS, encoder=write_bert(folder / "bert"))
    assert definitions(project.entries) == [("ba", "te ta"), ("ba", "ma pe"), ("mun", "ba be")]
    assert list(project.lexicon.senses.entries()) == project.entries == Project(project.lexicon).entries
    assert [sense.place.line for sense in project.lexicon.senses] == [4, 2, 5]
    assert project.lexicon.senses[-1].definition == "ba be"


def test_a_changed_encoder_folder_gives_a_new_model(folder):
    options = {"columns": COLUMNS, "encoder": str(write_bert(folder / "bert"))}
    first = dictemb.load(folder / "d.csv", **options)
    assert dictemb.load(folder / "d.csv", **options).path == first.path
    write_bert(folder / "bert", seed=1)
    assert (dictemb.load(folder / "d.csv", **options).vectors != first.vectors).any()


def test_other_code_gives_a_new_model(folder, monkeypatch):
    first = dictemb.load(folder / "d.csv", columns=COLUMNS, method="graph")
    monkeypatch.setattr("dictemb.project.models.code_version", lambda *packages: "later")
    assert dictemb.load(folder / "d.csv", columns=COLUMNS, method="graph").path != first.path


def test_a_project_sees_an_edit_only_once_it_is_reopened(folder):
    project = Project(folder / "d.csv", columns=COLUMNS)
    stamp, before = project.stamp(), project.entries
    (folder / "d.csv").write_text(ROWS + "pe;x;y z;1\n")
    assert project.stamp() != stamp and project.entries is before
    assert definitions(project.reopened().entries)[-1] == ("pe", "y z")
    assert replace(project.reopened(language="sw").source, language=None) == project.source


def test_every_command_that_may_encode_takes_the_encoder():
    commands = typer.main.get_command(application()).commands
    without = {name for name in COMMANDS if all(each.name != "encoder" for each in commands[name].params)}
    assert without == {"inspect", "apply", "cache", "report"}


def test_the_version_is_printed():
    assert run("--version").startswith("dictemb")

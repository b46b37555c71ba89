"""Each format is told by its content, and what cannot be read is named."""

import gzip
import shutil
import subprocess
import sys

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import FILES, load, pairs, save
from tests.dictionaries.writers import WRITERS, saved

ROWS = [("Café", "a small restaurant, or a bar"), ("no", "not any"), ("猫", "a cat")]
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "Windows": lambda text: ("\n" + text).replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16, compressed": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_recognised_however_it_is_saved(tmp_path, name):
    content = WRITERS[name](ROWS)
    if isinstance(content, dict):
        (folder := tmp_path / "download" / "pots").mkdir(parents=True)
        main = saved(folder, content)
        archive = shutil.make_archive(tmp_path / "pots", "zip", folder.parent)
        paths = [main, folder, folder.parent, tmp_path / archive]
    else:
        paths = [save(tmp_path, encode(content), how) for how, encode in SAVED_AS.items()]
    for path in paths:
        assert (load(path)[1].format, pairs(path)) == (name.split()[0], ROWS)


def test_two_columns_under_a_header_in_any_language_are_a_table(tmp_path):
    path = save(tmp_path, "Magyar\tAngol\nkapa\thoe\ngereblye\trake\n", "a.txt")
    assert pairs(path) == [("kapa", "hoe"), ("gereblye", "rake")]


def test_a_folder_that_holds_a_lift_file_is_read(tmp_path):
    shutil.copy(FILES / "field.lift", tmp_path / "Kelmo.lift")
    save(tmp_path, "<lift-ranges/>", "Kelmo.lift-ranges")
    assert load(tmp_path)[0] == load(FILES / "field.lift")[0]


@pytest.mark.parametrize(
    "above", ["# Our words", "**Our words**", "Title: Our words", "- draft -", "[Words]", "Words\tof ours"]
)
def test_a_table_below_any_title_stays_a_table(tmp_path, above):
    assert pairs(save(tmp_path, f"{above}\nword,definition\nkelmo,a pot\n")) == [("kelmo", "a pot")]


def test_a_table_in_a_cell_does_not_make_the_file_markdown(tmp_path):
    path = save(tmp_path, 'word,definition\nkelmo,"sizes\na|b\n-|-\n1|2"\n', "terms.md.csv")
    assert pairs(path) == [("kelmo", "sizes a|b -|- 1|2")]


@pytest.mark.parametrize(
    "text",
    [
        '"##name"\t"Pots"\n"kelmo"\t"a ""clay"" pot"\n',
        ' ##name \t Pots\n <b>kelmo</b> \t a "clay" pot \t\n',
        '#separator:tab,\n#html:true,\nkelmo,"kelmo<hr id=answer>a ""clay"" pot"\n',
        '# A comment\nkelmo\xa0kelmo [ke4] /a "clay" pot/\n',
    ],
)
def test_a_file_that_went_through_another_program_reads_the_same(tmp_path, text):
    assert pairs(save(tmp_path, text)) == [("kelmo", 'a "clay" pot')]


FOREIGN = {
    "only one term was found": "# Prints a greeting\nprint('hello')\n",
    "no terms with definitions": "It was late, and dark.\nNobody came.\nWe left\n"
    "at once, tired, cold, and wet.\n",
    "this web page": "<!DOCTYPE html>\n<html><body>Glossary</body></html>",
    "line 1: the JSON is .*malformed": '// Pots\n{"kelmo": "a pot, a jar", "dulap": "a cup"}',
    "JavaScript": 'export const terms = [\n{term: "kelmo"},\n]',
    "TMX": '<?xml version="1.0"?><tmx version="1.4"/>',
    "the root <recipes>": "<recipes><recipe/></recipes>",
    "JSON-LD": '{"@context": {"skos": "urn:skos"}, "@graph": [{"@id": "urn:a"}]}',
    "a JSON Schema": '{"$schema": "https://json-schema.org/schema", "title": "Word"}',
    "Lingvo": '#NAME "Pots"\nkelmo\n\t[trn]a pot[/trn]\n',
    "gettext": '# Pots\nmsgid "pot, jar"\nmsgstr "Topf"\n',
    "AsciiDoc": "= Glossary\n\nkelmo::\n  A pot.\n",
    "BibTeX": "@entry{kelmo,\n name={kelmo}}",
    "word vectors": "2 12\n" + ("kelmo" + " -0.25" * 12 + "\n") * 2,
    "TOML or INI": '[[terms]]\nname = "kelmo"\n',
    "Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
    "MDict": b"\0\0\1\2" + "<Dictionary".encode("utf-16-le"),
    "RDF, but it has no skos:Concept": '<urn:a> <urn:name> "Ann" .\n',
    "line 2: the Turtle is truncated": '@prefix s: <urn:s#> .\n<urn:a> s:prefLabel "kelmo',
    r"needs mine\.idx": "StarDict's dict ifo file\nversion=2.4.2\n",
    r"needs mine\.dict": "00databaseshort\tA\tB\na\tB\tC\nb\tD\tC\n",
}


@pytest.mark.parametrize("what", FOREIGN)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(tmp_path, what):
    with pytest.raises(DictembError, match=rf"(?s)mine\.txt.*{what}"):
        load(save(tmp_path, FOREIGN[what], "mine.txt"))


def test_an_anki_package_is_named(tmp_path):
    (folder := tmp_path / "deck").mkdir()
    saved(folder, {"collection.anki2": "SQLite format 3", "media": "{}"})
    with pytest.raises(DictembError, match=r"an Anki package.*Notes in Plain Text"):
        load(tmp_path / shutil.make_archive(folder, "zip", folder))


@pytest.mark.parametrize("name", ["tbx", "skos xml", "jmdict"])
def test_an_external_entity_is_counted_and_never_read(tmp_path, name):
    secret = save(tmp_path, "secret", "secret.txt")
    text = WRITERS[name]([("kelmo", "a &outside; pot")]).rpartition("]>")[2].replace("&n;", "noun")
    path = save(tmp_path, f'<!DOCTYPE a [<!ENTITY outside SYSTEM "{secret.as_uri()}">]>{text}')
    assert pairs(path) == [("kelmo", "a pot")]
    assert list(load(path)[1].skipped) == ["entity from outside the file, which is never read"]


def test_reading_a_table_imports_no_other_parser():
    code = (
        "import sys, pathlib; from dictemb.dictionaries import readers, source;"
        "list(readers.read(source.Source(pathlib.Path(sys.argv[1]))));"
        "print(*{'rdflib', 'markdown_it', 'yaml', 'lxml'} & sys.modules.keys())"
    )
    result = subprocess.run(
        [sys.executable, "-c", code, FILES / "glossary.csv"], capture_output=True, check=True
    )
    assert result.stdout.split() == []

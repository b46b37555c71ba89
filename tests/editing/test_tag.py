import gzip
import json
import zipfile

import openpyxl
import pytest

import dictemb
from dictemb import DictembError
from dictemb.editing.tags.domains import Domain, read_domains
from tests.editing.support import run, senses, table

FIELD = "".join(
    f"\\lx {word}\n\\ge {gloss}\n" + f"\\sd {tag}\n" * bool(tag) + "\n"
    for word, gloss, tag in [
        ("manu", "sparrow", "Bird"),
        ("tiko", "owl", "Bird"),
        ("palu", "hammer", "2 Tools"),
        ("kapa", "axe", "2 Tools"),
        ("garu", "eagle", ""),
        ("pahat", "chisel", ""),
        ("ikan", "trout", ""),
    ]
)


def semdom(code, name, words="", below=""):
    return (
        f'<CmSemanticDomain><Abbreviation><AUni ws="en">{code}</AUni></Abbreviation>'
        f'<Name><AUni ws="en">{name}</AUni></Name><Questions><CmDomainQ><ExampleWords><AUni ws="en">{words}'
        f"</AUni></ExampleWords></CmDomainQ></Questions><SubPossibilities>{below}</SubPossibilities>"
        "</CmSemanticDomain>"
    )


def element(tag, parent, **names):
    forms = "".join(f'<form lang="{code}"><text>{name}</text></form>' for code, name in names.items())
    return f'<range-element id="{tag}" parent="{parent}"><label>{forms}</label></range-element>'


ANIMALS = semdom("1.1", "Bird", "crow, hawk (large, brown)") + semdom("1.2", "Fish", "salmon, carp")
SEMDOM = f"<LangProject>{semdom(1, 'Animal', below=ANIMALS)}{semdom(2, 'Tools', 'saw, drill')}</LangProject>"
RANGES = (
    f'<lift-ranges><range id="grammatical-info">{element("Noun", "", en="Noun")}</range>'
    f'<range id="semantic-domain-ddp4">{element("1 Animal", "", en="Animal", id="Hewan")}'
    f"{element('1.1 Bird', '1 Animal', en='Bird', id='Burung')}</range></lift-ranges>"
)


def test_sil_s_list_gives_codes_parents_and_example_words(tmp_path):
    (path := tmp_path / "SemDom.xml.gz").write_bytes(gzip.compress(SEMDOM.encode()))
    domains, language = read_domains(path, "pt")
    assert (language, [domain.code for domain in domains]) == ("en", ["1", "1.1", "1.2", "2"])
    assert domains[1] == Domain("1.1", "Bird", "1.1 Bird", "1", "", (("crow", "hawk (large, brown)"),))


def test_ranges_are_read_in_the_dictionary_s_language_and_from_an_export(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr("K/K.lift", "<lift/>")
        archive.writestr("K/K.lift-ranges", RANGES)
    assert read_domains(path, "id") == (
        [Domain("1", "Hewan", "1 Animal"), Domain("1.1", "Burung", "1.1 Bird", "1")],
        "id",
    )


@pytest.mark.parametrize(
    ("text", "second"),
    [
        (
            "Code;Name;Examples\n1;Animal;\n1.10;Bird;crow, hawk\n",
            Domain("1.10", "Bird", "1.10 Bird", "1", "", (("crow", "hawk"),)),
        ),
        ("code,name,parent\nA,Animal,\nB,Bird,Animal\n", Domain("B", "Bird", "Bird", "A")),
        ("1\tAnimal\n1.1\tBird\n", Domain("1.1", "Bird", "1.1 Bird", "1")),
        ("Animal\nFood, drink\n", Domain("Food, drink", "Food, drink", "Food, drink")),
    ],
)
def test_a_table_of_domains(tmp_path, text, second):
    assert read_domains(table(tmp_path / "domains.csv", text), "en")[0][1] == second


@pytest.mark.parametrize(
    ("text", "message"), [("<lift/>", "lists no domains"), ("code,name\n1.1,Bird\n1.1,Fish\n", "'1.1' twice")]
)
def test_a_faulty_list_is_explained(tmp_path, text, message):
    with pytest.raises(DictembError, match=message):
        read_domains(table(tmp_path / "domains", text), "en")


@pytest.mark.usefixtures("encoder")
def test_the_list_and_the_tagged_senses_both_vote(tmp_path):
    path, listed = table(tmp_path / "d.sfm", FIELD), table(tmp_path / "SemDom.xml", SEMDOM)
    eagle, chisel, trout = dictemb.tag(path, listed, 2)
    assert [sense.proposals[0].code for sense in (eagle, chisel, trout)] == ["1.1", "2", "1.2"]
    # The dictionary's own spelling of a domain is the one that is written.
    assert [sense.proposals[0].tag for sense in (eagle, trout)] == ["Bird", "1.2 Fish"]
    assert "'hawk'" in eagle.proposals[0].evidence and "tiko 'owl'" in eagle.proposals[0].evidence
    assert eagle.proposals[0].score > eagle.proposals[1].score
    own = json.loads(run("tag", path, "--json").stdout)
    assert [[each["name"] for each in sense["proposals"]] for sense in own[:2]] == [
        ["Bird", "Tools"],
        ["Tools", "Bird"],
    ]


def test_with_no_tags_and_no_list_there_is_nothing_to_propose(tmp_path):
    with pytest.raises(DictembError, match="--domains FILE"):
        dictemb.tag(table(tmp_path / "d.sfm", "\\lx asu\n\\ge dog\n"))


@pytest.mark.usefixtures("encoder")
def test_from_proposals_to_a_tagged_copy(tmp_path):
    path, listed = table(tmp_path / "d.sfm", FIELD), table(tmp_path / "SemDom.xml", SEMDOM)
    shown = run("tag", path, "--domains", listed, "-k", 1, "--out", sheet := tmp_path / "tags.xlsx")
    assert "1.2 Fish" in shown.stdout
    book = openpyxl.load_workbook(sheet)
    for row in book.active.iter_rows(min_row=2):
        row[0].value = "no" if "chisel" in [cell.value for cell in row] else "yes"
    book.save(sheet)
    assert "New tags: 2." in run("apply", path, sheet, copy := tmp_path / "copy.sfm").stdout
    assert [senses(copy)[gloss][1].tags for gloss in ("eagle", "chisel", "trout")] == [
        ("Bird",),
        (),
        ("1.2 Fish",),
    ]

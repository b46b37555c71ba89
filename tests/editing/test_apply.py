import gzip
import re
import shutil
import zipfile
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

import dictemb
from dictemb import DictembError
from dictemb.editing.apply import lift
from dictemb.editing.apply.lift import LiftDocument
from dictemb.editing.records import Applied, sense_refs
from dictemb.editing.review.sheets import write_review
from tests.editing.support import GLOSSARY, link_row, run, senses, table, tag_row

# A line that starts with + is what `apply` should add.
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<!-- <sense id="not one"> -->
<lift version='0.13'>
<entry id="kelmo_1" dateModified="2020-01-01T00:00:00Z">
  <lexical-unit><form lang="qaa"><text>kelmo</text></form></lexical-unit>
  <field type="tone"><form lang="en"><text><![CDATA[</sense>]]></text></form></field>
  <sense id="s1">
    <gloss lang="en"><text>clay pot</text></gloss>
+    <trait name="semantic-domain-ddp4" value="5.2 Pots &amp; pans"/>
    <subsense id="s2"><gloss lang="en"><text>drum</text></gloss></subsense>
  </sense>
+  <relation type="Compare" ref="dulap_1"/>
</entry>
<entry id="dulap_1" dateModified="2020-01-01T00:00:00Z">
  <lexical-unit><form lang="qaa"><text>dúlap</text></form></lexical-unit>
  <sense id="s3">
    <gloss lang="en"><text>jar</text></gloss>
    <trait  name ="semantic-domain-ddp4" value="6.7 Tool" />
+    <trait name="semantic-domain-ddp4" value="5.2 Pots &amp; pans"/>
  </sense>
</entry>
</lift>
"""
MDF = r"""\_sh v3.0  400  MDF 4.0

\lx kelmo
\zz an unknown field
\sn 1
\de clay
pot
+\sd 5.2 Pots & pans
+\cf dúlap
\sn 2
\de drum
\dt 01/Jan/2020

\lx dúlap
\de jar
\sd 6.7 Tool
+\sd 5.2 Pots & pans
\nt a note
\dt 01/Jan/2020
"""
CSV = 'A title\nTerm;Meaning;Domain;Note\nkelmo;"clay\npot";;=1+1\n\nkelmo;drum\n"dúlap";jar;"6.7 Tool";007'
CSV_AFTER = (
    "A title\nTerm;Meaning;Domain;Note;See also\n"
    'kelmo;"clay\npot";5.2 Pots & pans;=1+1;dúlap\n\nkelmo;drum;;;\n'
    '"dúlap";jar;"6.7 Tool; 5.2 Pots & pans";007;'
)
TAG = "5.2 Pots & pans"


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """At the date that the entries have, so that only the additions differ."""

    class Stopped(datetime):
        @classmethod
        def now(cls, zone):
            return cls(2020, 1, 1, tzinfo=zone)

    monkeypatch.setattr(lift, "datetime", Stopped)


def before_and_after(marked):
    lines = marked.splitlines(keepends=True)
    return "".join(line for line in lines if line[0] != "+"), "".join(
        line.removeprefix("+") for line in lines
    )


TEXTS = {"d.lift": before_and_after(LIFT), "d.sfm": before_and_after(MDF), "d.csv": (CSV, CSV_AFTER)}


def accepted(path, **options):
    found = senses(path, **options)
    pot, drum, jar = (found[text][0] for text in ("clay pot", "drum", "jar"))
    return [
        tag_row(jar, TAG),
        tag_row(jar, "6.7 Tool"),
        tag_row(drum, "Music", "no"),
        tag_row(drum, "Noise", ""),
        link_row(pot, jar),
        replace(link_row(drum, jar), kind="duplicate"),
        tag_row(pot, TAG),
    ]


def applied(path, rows, **options):
    write_review(review := path.with_name("review.xlsx"), rows)
    return dictemb.apply(path, review, copy := path.with_name(f"copy-{path.name}"), **options), copy


def written(folder, name):
    (folder / name).write_bytes(TEXTS[name][0].encode())
    return folder / name


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_only_the_accepted_rows_change_the_bytes(tmp_path, name, encoding, newline):
    before, after = (text.replace("\n", newline).encode(encoding) for text in TEXTS[name])
    (path := tmp_path / name).write_bytes(before)
    counts, copy = applied(path, accepted(path))
    assert copy.read_bytes() == after
    assert path.read_bytes() == before
    assert counts == Applied(tags=2, references=1, already_there=1, by_hand=1, rejected=1, undecided=1)


@pytest.mark.parametrize("name", TEXTS)
def test_applying_a_review_twice_adds_nothing(tmp_path, name):
    _, copy = applied(path := written(tmp_path, name), rows := accepted(path))
    counts, again = applied(copy, rows)
    assert (again.read_bytes(), counts.already_there) == (copy.read_bytes(), 4)


def workbook(path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Term", "Meaning", "Domain", "Note"], ["kelmo", "clay pot", None, "=1+1"], [None, "drum"]):
        sheet.append(row)
    sheet.append(["dúlap", "jar", "6.7 Tool", 7])
    sheet.merge_cells("A2:A3")
    sheet["B2"].comment, sheet["C4"].font, sheet["D1"].font = Comment("sure?", "Ana"), *[Font(bold=True)] * 2
    book.create_sheet("Notes").append(["kept"])
    book.save(path)
    return path


def test_a_workbook_keeps_its_other_parts_styles_and_formulas(tmp_path):
    _, copy = applied(path := workbook(tmp_path / "d.xlsx"), accepted(path))
    sheet = openpyxl.load_workbook(copy).active
    assert list(sheet.values) == [
        ("Term", "Meaning", "Domain", "Note", "See also"),
        ("kelmo", "clay pot", TAG, "=1+1", "dúlap"),
        (None, "drum", None, None, None),
        ("dúlap", "jar", f"6.7 Tool; {TAG}", 7, None),
    ]
    assert (sheet["B2"].comment.text, sheet["C4"].font.bold, sheet["E1"].font.bold) == ("sure?", True, True)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize("name", [*TEXTS, "d.xlsx"])
def test_with_no_decisions_the_copy_is_the_original(tmp_path, name):
    path = written(tmp_path, name) if name in TEXTS else workbook(tmp_path / name)
    _, copy = applied(path, [replace(row, decision="") for row in accepted(path)])
    assert copy.read_bytes() == path.read_bytes()


def test_a_dictionary_goes_back_into_its_archive(tmp_path):
    before, after = (text.encode() for text in TEXTS["d.lift"])
    (packed := tmp_path / "d.lift.gz").write_bytes(gzip.compress(before))
    assert gzip.decompress(applied(packed, accepted(packed))[1].read_bytes()) == after
    with zipfile.ZipFile(export := tmp_path / "d.zip", "w") as archive:
        archive.writestr("K/K.lift", before)
        archive.writestr("K/K.lift-ranges", "<lift-ranges/>")
    with zipfile.ZipFile(applied(export, accepted(export))[1]) as archive:
        assert [archive.read(name) for name in archive.namelist()] == [after, b"<lift-ranges/>"]


@pytest.mark.parametrize("options", [{}, {"columns": {"word": 1, "definition": 2}}])
def test_a_table_with_no_header_gains_a_column(tmp_path, caplog, options):
    rows = ["kelmo\ta pot of baked clay", "dulap\ta jar that holds water", "tovu\tan otter of the river"]
    path = table(tmp_path / "d.tsv", "\n".join(rows))
    _, copy = applied(
        path, [tag_row(senses(path, **options)["a jar that holds water"][0], "Pots")], **options
    )
    assert copy.read_text() == "{}\t\n{}\tPots\n{}\t".format(*rows)
    assert "--column tags=3" in caplog.text


@pytest.mark.parametrize("tag", ["1 Universe, creation", "=HYPERLINK(1)", 'a "b"'])
def test_an_awkward_tag_stays_one_tag_and_no_formula(tmp_path, tag):
    path = written(tmp_path, "d.csv")
    _, copy = applied(path, [tag_row(senses(path)["drum"][0], tag)])
    assert senses(copy)["drum"][1].tags == (tag,)
    assert "drum;=" not in copy.read_text("utf-8")


@pytest.mark.parametrize("name", [*TEXTS, "d.xlsx"])
def test_an_accepted_example_is_added_to_its_sense(tmp_path, name):
    path = written(tmp_path, name) if name in TEXTS else workbook(tmp_path / name)
    said = ['Kelmo <na> & "dúlap", ya; ko.', "Kelmo mo."]
    for count in (1, 2):  # The second time, the sense has one.
        pot = senses(path)["clay pot"][0]
        done, path = applied(path, [replace(tag_row(pot, text), kind="example") for text in said[:count]])
        assert (done.examples, done.already_there) == (1, count - 1)
        assert [sense.examples for _, sense in senses(path).values()] == [tuple(said[:count]), (), ()]
    if name == "d.lift":
        assert '<example><form lang="qaa"><text>Kelmo mo.</text></form></example>' in path.read_text("utf-8")


TWINS = ["clean,verb,free of dirt", "clean,adj,free of dirt", "clean,verb,to gut a fish"]


@pytest.mark.parametrize(
    "rows", [TWINS[::-1], [TWINS[1], TWINS[0], TWINS[2]], ["clean,noun,free of dirt", *TWINS], TWINS[:1]]
)
def test_a_row_finds_its_sense_after_the_file_is_sorted_or_added_to(tmp_path, rows):
    path = table(tmp_path / "d.csv", "\n".join(["word,pos,definition", *TWINS]))
    verb = next(sense_refs(dictemb.Project(path).entries[0]))
    table(path, "\n".join(["word,pos,definition", *rows]))
    lines = applied(path, [tag_row(verb, "Home")])[1].read_text().splitlines()
    assert [line for line in lines if "Home" in line] == [f"{TWINS[0]},Home"]


def test_a_row_follows_a_renumbered_homograph_but_never_moves_to_a_twin(tmp_path):
    path = table(tmp_path / "d.sfm", "\\lx mo\n\\ps v\n\\ge dry\n\n\\lx mo\n\\ps adj\n\\ge dry\n")
    verb, adjective = sense_refs(dictemb.Project(path).entries[0])
    table(path, "\\lx mo\n\\hm 1\n\\ps n\n\\ge sun\n\n\\lx mo\n\\hm 2\n\\ps adj\n\\ge dry\n")
    done, copy = applied(path, [tag_row(verb, "Work"), tag_row(adjective, "Weather")])
    assert (done.tags, done.outdated) == (1, 1)
    assert copy.read_text() == path.read_text() + "\\sd Weather\n"


def test_outdated_rows_are_listed_and_the_rest_apply(tmp_path):
    path = written(tmp_path, "d.lift")
    pot, drum, jar = (ref for ref, _ in senses(path).values())
    path.write_bytes(path.read_bytes().replace(b">drum<", b">big drum<"))
    outdated = [tag_row(drum, "Music"), tag_row(replace(jar, id="s9"), TAG)]
    with pytest.raises(DictembError, match=r"(?s)Nothing was written.*row 2: .*'big drum'.*row 3: .*'s9'"):
        applied(path, outdated)
    rows = [*outdated, tag_row(pot, TAG), replace(link_row(pot, jar), kind="duplicate")]
    write_review(review := tmp_path / "review.xlsx", rows)
    printed = run("apply", path, review, copy := tmp_path / "copy.lift").stdout
    assert senses(copy)["clay pot"][1].tags == (TAG,)
    assert "by hand: 1.\n  row 5: duplicate  kelmo | dúlap (d.lift, line 7)" in printed
    assert re.search(r"outdated.*: 2.\n  row 2: tag  kelmo \| Music\n.*'big drum'", printed)


def test_every_faulty_row_is_named_and_nothing_is_written(tmp_path):
    path = written(tmp_path, "d.lift")
    pot, drum, jar = (ref for ref, _ in senses(path).values())
    rows = [
        link_row(pot, jar),
        tag_row(jar, TAG, "perhaps"),
        link_row(jar, pot, "no"),
        tag_row(jar, ""),
        replace(tag_row(drum, TAG), kind="tog"),
        replace(tag_row(drum, TAG), kind="unlinked"),
    ]
    with pytest.raises(DictembError) as refusal:
        applied(path, rows)
    lines = str(refusal.value).splitlines()
    causes = ["Nothing was written", "'perhaps'", "row 2 is the same", "not a tag", "'tog'", "too few senses"]
    assert all(cause in line for cause, line in zip(causes, lines, strict=True))
    assert [line.split(":")[0].strip() for line in lines[1:]] == [f"row {n}" for n in range(3, 8)]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["d.lift", "review.xlsx"]


def test_a_tag_that_the_encoding_lacks_is_refused_by_its_row(tmp_path):
    (path := tmp_path / "d.sfm").write_bytes(TEXTS["d.sfm"][0].encode("cp1252"))
    with pytest.raises(DictembError, match=r"row 2: .* cannot be written in cp1252"):
        applied(path, [tag_row(senses(path, encoding="cp1252")["jar"][0], "посуда")], encoding="cp1252")


def test_a_copy_that_breaks_the_lift_schema_is_not_written(tmp_path, monkeypatch):
    write = LiftDocument.write
    monkeypatch.setattr(LiftDocument, "write", lambda *given: write(*given).replace(b" ref=", b" my='' ref="))
    with pytest.raises(DictembError, match="would not be valid LIFT"):
        applied(path := written(tmp_path, "d.lift"), accepted(path))


def test_a_fault_that_the_original_has_is_kept_and_told(tmp_path, caplog):
    (path := tmp_path / "d.lift").write_text(
        TEXTS["d.lift"][0].replace("</entry>", "<mine/></entry>"), "utf-8"
    )
    assert applied(path, accepted(path))[1].read_text("utf-8").count("<mine/>") == 2
    assert "not valid LIFT 0.13 in 2 of its entries" in caplog.text


def test_neither_the_original_nor_another_file_is_replaced(tmp_path):
    write_review(review := tmp_path / "review.csv", accepted(path := written(tmp_path, "d.sfm")))
    for given in (path, review):
        with pytest.raises(DictembError, match="one of the files to read"):
            dictemb.apply(path, review, given, force=True)
    with pytest.raises(DictembError, match="--force"):
        dictemb.apply(path, review, other := written(tmp_path, "d.csv"))
    assert other.read_bytes() == CSV.encode()
    (other := tmp_path / "d.json").write_text('[{"word": "kelmo", "definition": "clay pot"}]')
    with pytest.raises(DictembError, match="only LIFT, MDF, CSV and xlsx"):
        dictemb.apply(other, review, tmp_path / "copy.json")


def test_a_copy_is_replaced_only_by_one_of_the_same_dictionary_and_review(tmp_path):
    pets = table(tmp_path / "pets.csv", "word,definition\ncat,a pet\n")
    tools = table(tmp_path / "tools.csv", "word,definition\ncat,a pet\nhoe,a tool\n")
    for name in ("first.csv", "second.csv"):
        write_review(tmp_path / name, [tag_row(senses(pets)["a pet"][0], name)])
    for _ in range(2):
        dictemb.apply(pets, tmp_path / "first.csv", out := tmp_path / "out.csv")
    for source, review in ((tools, "first.csv"), (pets, "second.csv")):
        with pytest.raises(DictembError, match=r"was made from .*pets\.csv and .*first\.csv"):
            dictemb.apply(source, tmp_path / review, out)
    assert out.read_text() == "word,definition,Tags\ncat,a pet,first.csv\n"


def test_a_workbook_that_is_not_xlsx_is_refused(tmp_path):
    path = shutil.copy(GLOSSARY.with_name("bank.ods"), tmp_path / "d.ods")
    with pytest.raises(DictembError, match="Save it as xlsx"):
        applied(path, [tag_row(senses(path)["a shore"][0], TAG)])

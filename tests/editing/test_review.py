import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import openpyxl
import pytest

from dictemb import DictembError
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.editing.records import Finding, SenseRef
from dictemb.editing.review.baseline import Baseline
from dictemb.editing.review.decisions import Decisions
from dictemb.editing.review.finder import Finder
from dictemb.editing.review.sheets import read_review, surest_first, write_review
from tests.editing.support import GLOSSARY, link_row, run, table, tag_row

POT, SUM = SenseRef("007", "kelmo", 'a "clay" pot; um vaso'), SenseRef("s2", "=SUM(A1)", "-ing, @home")
ROWS = [tag_row(POT, "1.10", ""), tag_row(SUM, "+1", "no"), link_row(POT, SUM)]


@pytest.mark.parametrize("name", ["review.xlsx", "review.csv", "review.json"])
def test_a_review_reads_back_and_is_kept_once_edited(tmp_path, name):
    write_review(tmp_path / name, ROWS)
    assert read_review(tmp_path / name) == ROWS
    with (tmp_path / name).open("ab") as edited:
        edited.write(b" ")
    with pytest.raises(DictembError, match="--force"):
        write_review(tmp_path / name, [])
    write_review(tmp_path / name, [], force=True)
    assert read_review(tmp_path / name) == []


def test_a_sheet_that_libreoffice_saved_reads_the_same():
    assert read_review(GLOSSARY.with_name("saved-by-libreoffice.xlsx")) == [
        replace(row, stamp=row.stamp.replace("v2", "v1")) for row in ROWS
    ]


def test_text_stays_text_in_a_sheet(tmp_path):
    write_review(tmp_path / "review.xlsx", ROWS)
    write_review(tmp_path / "review.csv", ROWS)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "review.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value in ("=SUM(A1)", "007", "1.10")} == {"s"}
    assert ",'=SUM(A1)," in (tmp_path / "review.csv").read_text("utf-8")


def test_an_editor_may_sort_move_and_annotate_a_sheet(tmp_path):
    write_review(tmp_path / "review.xlsx", ROWS)
    header, *rows = openpyxl.load_workbook(tmp_path / "review.xlsx").active.values
    book = openpyxl.Workbook()
    book.active.append(["My own notes"])
    sheet = book.create_sheet()
    sheet.append(["Checked on Monday"])
    sheet.append(["Remark", *(name.title() for name in reversed(header))])
    for answer, row in zip([True, " Não", "Y"], reversed(rows), strict=True):
        sheet.append(["hm", *reversed(row[1:]), answer])
    sheet.append(["a line with only a remark"])
    sheet.row_dimensions[3].hidden = True
    for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
        cell.data_type = "s"  # openpyxl takes `=SUM(A1)` for a formula
    book.save(tmp_path / "back.xlsx")
    assert read_review(tmp_path / "back.xlsx") == [ROWS[2], ROWS[1], replace(ROWS[0], decision="yes")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,definition\na,b\n", "not a review sheet"),
        ("decision;kind;stamp\nmaybe;tag;v1:\n;;\nx;tag;v1:\n", r"(?s)row 2: .*'maybe'.*row 4: .*'x'"),
        ("decision,kind,stamp\nyes,tag,v3:\n", "newer dictemb"),
        ("decision,kind,stamp\nyes,tag,\n", "row 2: its stamp"),
        ('{"format": "dictemb-decisions", "version": 3, "rows": []}', "version 3"),
        ('{"rows": ', "not valid JSON"),
    ],
)
def test_a_faulty_review_is_explained(tmp_path, content, message):
    (tmp_path / "review.txt").write_text(content)
    with pytest.raises(DictembError, match=message):
        read_review(tmp_path / "review.txt")


def test_decisions_survive_a_restart_and_a_second_writer(tmp_path):
    path, rows = tmp_path / "decisions.json", [tag_row(POT, f"tag {number}", "") for number in range(8)]
    stores = [Decisions(path, Finder([])) for _ in rows]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda store, row: store.decide([(row, "yes")]), stores, rows))
    stores[0].decide([(rows[1], "no"), (rows[2], "")])
    for store in (stores[-1], Decisions(path, Finder([]))):
        said = [store.rows.get(row.question, row).decision for row in rows]
        assert said == ["yes", "no", "", *["yes"] * 5]
    assert [each.name for each in tmp_path.iterdir()] == [path.name]
    with pytest.raises(DictembError, match="--force"):
        write_review(path, ROWS)


def test_decisions_never_replace_another_file(tmp_path):
    store = Decisions(tmp_path / "mine.json", Finder([]))
    store.path.write_text('{"cat": "a pet"}')
    with pytest.raises(DictembError, match="holds no decisions"):
        store.decide([(ROWS[0], "yes")])
    assert "a pet" in store.path.read_text()


def test_a_baseline_hides_what_was_judged_until_its_text_changes(tmp_path):
    old = Finding("duplicate", ("kelmo", "=SUM(A1)"), 0.9, "", (POT, SUM))
    moved = replace(old, score=0.8, senses=(replace(SUM, id="s9"), POT))
    changed = replace(old, senses=(replace(POT, definition="a drum"), SUM))
    other = Finding("undefined", ("TLS",), 0.5, "", (POT,), "TLS")
    write_review(tmp_path / "sheet.xlsx", [replace(old.rows()[0], decision="no"), *other.rows()])
    (tmp_path / "printed.json").write_text(json.dumps([old.record()]), "utf-16")
    for name in ("sheet.xlsx", "printed.json"):
        assert Baseline(tmp_path / name).unjudged([old, moved, changed, other]) == [changed, other]
    (tmp_path / "typed.json").write_text('[{"kind": "undefined", "words": ["TLS"]}]')
    assert Baseline(tmp_path / "typed.json").unjudged([old, other]) == [old]


def test_the_later_of_two_old_rows_for_one_sense_holds(tmp_path):
    finder = Finder([Entry("key", (Sense("a button"), Sense("a secret")))])
    row = tag_row(finder.refs[1], "Ciphers")
    old = replace(row, stamp=row.stamp.replace("v2", "v1"))
    write_review(
        path := tmp_path / "d.json", [replace(old, id="key#1"), replace(old, id="key#2", decision="no")]
    )
    assert Decisions(path, finder).rows == {row.question: replace(row, decision="no")}


def test_a_baseline_hides_neither_what_is_still_to_mend_nor_a_twin_of_another_class(tmp_path):
    verb, adjective, other = (
        Finding("placeholder", ("kelmo",), 1, "", (ref,))
        for ref in (replace(POT, pos="verb"), replace(POT, id="8", pos="adj"), SUM)
    )
    rows = [replace(verb.rows()[0], decision="no"), replace(other.rows()[0], decision="yes")]
    write_review(tmp_path / "sheet.csv", rows)
    (tmp_path / "printed.json").write_text(json.dumps([verb.record()]))
    for name in ("sheet.csv", "printed.json"):
        assert Baseline(tmp_path / name).unjudged([verb, adjective, other]) == [adjective, other]


def test_a_term_is_one_question_whichever_sense_shows_it():
    for kind in ("undefined", "missing"):
        rows = [Finding(kind, ("TLS",), 1, "", refs, "TLS").rows()[0] for refs in ((POT,), (SUM,), ())]
        assert len({row.question for row in rows}) == 1


def test_the_surest_proposals_come_first_and_a_topic_stays_together():
    tags = [replace(tag_row(POT, "Pots"), score=score) for score in (0.1, 0.9, 0.5)]
    assert [row.score for row in surest_first(tags)] == [0.9, 0.5, 0.1]
    topics = [replace(row, kind="topic") for row in tags]
    assert surest_first(topics) == topics


@pytest.mark.parametrize("command", ["check", "tag", "topics", "match"])
def test_no_sheet_is_written_onto_what_its_command_reads(tmp_path, command):
    pets, other = (
        table(tmp_path / name, "word,definition\ncat,a pet\n") for name in ("pets.csv", "other.csv")
    )
    more = {"check": ["--baseline", other], "tag": ["--domains", other], "match": [other]}.get(command, [])
    for out in (pets, *more[-1:], tmp_path / "pets.csv.decisions.json"):
        with pytest.raises(DictembError, match="one of the files to read"):
            run(command, pets, *more, "--out", out, "--force")

import json

import numpy as np
import openpyxl
import pytest

import dictemb
from dictemb import DictembError
from dictemb.editing import nearest
from dictemb.vectors import unit
from tests.editing.support import GLOSSARY, run, table

CLEAN = """
word,definition
river,a large natural stream of water flowing to the sea
bank,a business that keeps and lends money
bank,the sloping ground beside a lake or canal
bicycle,a vehicle with two wheels moved by pedals
sneeze,to expel air suddenly through the nose
violin,a wooden instrument with four strings played with a bow
"""
FILED = """
word,definition,tags
sparrow,a small brown bird,Birds
eagle,a large bird of prey,Birds
owl,a bird that hunts at night,Birds
heron,a tall wading bird,Birds; rare
finch,a songbird with a short beak,Tools
hammer,a tool for driving nails,Tools
saw,a tool for cutting wood,Tools
chisel,a tool with a sharp edge for shaping wood,Tools; rare
drill,a tool for making holes,Tools
"""


def found(findings, kind):
    return [finding.words for finding in findings if finding.kind == kind]


def test_each_kind_of_fault_is_found_and_nothing_else(glossary):
    findings = dictemb.check(glossary)
    assert {(finding.kind, *finding.words) for finding in findings} == {
        ("duplicate", "Multi-Factor Authentication (MFA)", "MFA"),
        ("duplicate", "Vulnerability", "Weakness"),
        ("circular", "Vulnerability", "Weakness"),
        ("circular", "Hardening"),
        ("placeholder", "Sandbox"),
        ("dangling", "Firewall", "Packet Filter"),
        ("undefined", "TLS"),
    }
    scores = [finding.score for finding in findings]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.usefixtures("encoder")
def test_unlisted_synonyms_are_duplicates_and_an_entry_settles_an_abbreviation(tmp_path):
    text = GLOSSARY.read_text("utf-8").replace(",Extortionware,", ",,")
    text += "Transport Layer Security (TLS),A protocol that encrypts a connection.,,,\n"
    findings = dictemb.check(table(tmp_path / "d.csv", text))
    assert ("Ransomware", "Extortionware") in found(findings, "duplicate")
    text = CLEAN + "physician,a person qualified to practise medicine\ndoctor,someone who treats the ill\n"
    assert found(dictemb.check(table(tmp_path / "e.csv", text)), "duplicate") == [("physician", "doctor")]
    assert not found(findings, "undefined")


@pytest.mark.usefixtures("encoder")
def test_the_words_of_a_synset_are_one_meaning(tmp_path):
    rows = [("sofa", "s1"), ("couch", "s1"), ("settee", "s2")]
    text = "".join(f"{word},a long padded seat for several people,{synset}\n" for word, synset in rows)
    path = table(tmp_path / "d.csv", CLEAN.replace("word,definition", "word,definition,id") + text)
    (finding,) = dictemb.check(path)
    assert (finding.kind, [sense.id for sense in finding.senses]) == ("duplicate", ["s1", "s2"])


@pytest.mark.usefixtures("encoder")
def test_a_field_dictionary_has_glosses_that_only_look_like_faults(tmp_path):
    glosses = {"kelmo": "clay pot", "kelmu": "clay pot", "vorni": "See clearly", "ta": "1SG", "tu": "3SG"}
    glosses |= {"tambi": "tambi", "-ka": "10", "-ku": "10", "dulap": "none", "mesi": "???"}
    text = "".join(f"\\lx {word}\n\\ge {gloss}\n\\cf kelmo2\n\n" for word, gloss in glosses.items())
    findings = dictemb.check(table(tmp_path / "d.sfm", text.replace("\\cf kelmo2\n", "", 2)))
    assert sorted((each.kind, *each.words) for each in findings) == [
        ("duplicate", "kelmo", "kelmu"),
        ("placeholder", "mesi"),
    ]


@pytest.mark.usefixtures("encoder")
def test_a_sense_filed_away_from_its_neighbours(tmp_path):
    (finding,) = dictemb.check(table(tmp_path / "d.csv", FILED), kinds="mistagged")
    assert (finding.words, finding.proposal) == (("finch",), "Birds")


def test_references_in_a_field_or_in_the_text(tmp_path):
    lines = [f"{a},the item {a} of a set,{b}" for pair in ("ab", "cd", "ef") for a, b in (pair, pair[::-1])]
    lines += ["g,one more. See also a and Lost Page.,c", "h,a standard (see RFC 2904). See above.,"]
    path = table(tmp_path / "d.csv", "\n".join(["word,definition,see also", *lines]))
    findings = dictemb.check(dictemb.build(path, method="graph", language="en"), also="unlinked")
    assert found(findings, "dangling") == [("g", "Lost Page")]
    assert ("c", "g") in found(findings, "unlinked")


@pytest.mark.usefixtures("encoder")
def test_a_clean_dictionary_exits_0(tmp_path):
    done = run("check", table(tmp_path / "d.csv", CLEAN), "--json")
    assert (done.exit_code, json.loads(done.stdout)) == (0, [])


@pytest.mark.usefixtures("glossary")
def test_in_ci_only_new_findings_fail(tmp_path):
    first = run("check", GLOSSARY, "--json", "--out", sheet := tmp_path / "review.xlsx")
    assert first.exit_code == 1
    assert {"kind", "words", "score"} <= json.loads(first.stdout)[0].keys()
    baseline = table(tmp_path / "baseline.json", first.stdout)
    assert run("check", GLOSSARY, "--baseline", baseline).exit_code == 0
    grown = table(tmp_path / "d.csv", GLOSSARY.read_text("utf-8") + "Worm,TBD,,,\n")
    later = run("check", grown, "--baseline", baseline)
    assert later.exit_code == 1
    assert "Worm" in later.stdout and "Findings: 1 (1 placeholder)." in later.stdout

    book = openpyxl.load_workbook(sheet)
    for row in book.active.iter_rows(min_row=2):
        row[0].value = None if row[1].value == "undefined" else "no"
    book.save(sheet)
    assert [each.words for each in dictemb.check(GLOSSARY, sheet)] == [("TLS",)]
    assert run("check", GLOSSARY, "--kind", "undefined", "--min-score", 0.9).exit_code == 0
    with pytest.raises(DictembError, match=r"review\.xlsx"):
        run("check", GLOSSARY, "--baseline", sheet, "--out", sheet, "--force")


def test_neighbours_by_tiles_are_those_of_all_pairs(monkeypatch):
    monkeypatch.setattr(nearest, "_TILE", 32)
    monkeypatch.setattr(nearest, "CELLS", 64)
    random = np.random.default_rng(0)
    vectors, classes = unit(random.normal(size=(300, 8)).astype(np.float32)), random.integers(0, 3, 300)
    scores = vectors @ vectors.T
    scores[np.eye(300, dtype=bool) | (classes[:, None] * classes == 2)] = -1
    wanted = [(row, other) for row in range(300) for other in np.argsort(-scores[row])[:3]]
    rows, others, _ = nearest.neighbours(vectors, classes, 3, 0.75)
    assert list(zip(rows, others, strict=True)) == [pair for pair in wanted if scores[pair] > 0.75]
    wide = random.normal(size=(5, 1001)).astype(np.float32)
    wide[0, -1] = 9
    np.testing.assert_array_equal(nearest.top(wide, 4)[0], np.argsort(-wide)[:, :4])

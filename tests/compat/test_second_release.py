"""Models, reviews, a baseline and a site's addresses, as the second release wrote them."""

import csv
import json
import shutil

import numpy as np
import pytest

import dictemb
from dictemb.editing.review.decisions import Decisions
from dictemb.editing.review.finder import Finder
from dictemb.editing.review.sheets import read_review
from tests.compat.support import V2

ANSWERS = json.loads((V2 / "answers.json").read_bytes())
ADDRESSES = json.loads((V2 / "addresses.json").read_bytes())


@pytest.mark.parametrize("name", ANSWERS)
def test_a_model_gives_the_answers_that_it_gave(name):
    lexicon, then = dictemb.load(V2 / name), ANSWERS[name]

    def same(now, before):
        np.testing.assert_allclose(now, before, atol=1e-3)

    assert (lexicon.words, len(lexicon.headwords)) == (then["words"], then["headwords"])
    assert [sense.definition for sense in lexicon.entry(then["word"]).senses] == then["definitions"]
    same([lexicon[word] for word in then["vectors"]], list(then["vectors"].values()))
    same(lexicon.embed(then["texts"]), then["embed"])
    same(lexicon.sense_vectors(then["word"]), then["sense_vectors"])
    # Results may be put in a better order, but each keeps its cosine.
    cosines = dict(lexicon.similar(then["word"], len(lexicon.headwords)))
    same([cosines[word] for word, _ in then["similar"]], [cosine for _, cosine in then["similar"]])
    assert {text: lexicon.search(text, 1)[0][0] for text in then["search"]} == then["search"]


def test_a_lift_model_that_never_recorded_its_marks_is_not_published(tmp_path):
    assert "SECRETENTRY" in dictemb.load(V2 / "lift").entry("wemba").senses[0].definition
    with pytest.raises(dictemb.DictembError, match=r"did not record what private\.lift withholds"):
        dictemb.site(V2 / "lift", tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_every_address_of_a_site_still_leads_to_its_entry(tmp_path):
    from lxml import html

    dictemb.site(V2 / "site.csv", tmp_path / "site", method="graph", language="en")
    for word, address in ADDRESSES.items():
        page = html.fromstring((tmp_path / "site" / address).read_text("utf-8"))
        assert page.find(".//h1").text_content().strip() == word


TAGGED = {
    ("Key", "A secret value that a cipher uses to encrypt data.", "noun"): "Cryptography",
    ("Key", "A button on a keyboard.", "noun"): "Hardware",
    ("Secure", "Safe from attack.", "verb"): "Defences",
    ("Phishing", "Sending deceptive messages that trick people into revealing passwords.", "noun"): "Attacks",
}


def cells(path, column):
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return {(row["term"], row["definition"], row["pos"]): row[column] for row in rows if row[column]}


@pytest.mark.parametrize("name", ["decisions.json", "review.xlsx", "review.csv"])
def test_a_review_applies_to_the_senses_that_it_meant(name, tmp_path):
    header, *rows = (V2 / "glossary.csv").read_text("utf-8").splitlines()
    (source := tmp_path / "glossary.csv").write_text("\n".join([header, "Key,A low island.,,,,noun", *rows]))
    done = dictemb.apply(source, V2 / name, copy := tmp_path / "copy.csv")
    assert cells(copy, "tags") == TAGGED
    is_sheet = name != "decisions.json"
    assert ("MFA" in cells(copy, "see also").values()) == is_sheet
    assert (done.by_hand, done.rejected, done.outdated) == (2 if is_sheet else 3, 5, 0)


def test_decisions_that_are_saved_again_follow_their_senses_through_a_sort(tmp_path):
    path = shutil.copy(V2 / "decisions.json", tmp_path / "decisions.json")
    Decisions(path, Finder(dictemb.Project(V2 / "glossary.csv").entries)).decide([])
    assert json.loads(path.read_bytes())["version"] == 2
    said = [
        [(row.kind, row.word, row.decision) for row in read_review(each)] for each in (path, V2 / path.name)
    ]
    assert said[0] == said[1]
    header, *rows = (V2 / "glossary.csv").read_text("utf-8").splitlines()
    (source := tmp_path / "glossary.csv").write_text("\n".join([header, *reversed(rows)]))
    dictemb.apply(source, path, copy := tmp_path / "copy.csv")
    assert cells(copy, "tags") == TAGGED


def test_a_baseline_hides_the_findings_that_it_hid(monkeypatch):
    monkeypatch.delenv("DICTEMB_OFFLINE")

    def found(baseline):
        findings = dictemb.check(V2 / "glossary.csv", baseline and V2 / baseline)
        return {(each.kind, frozenset(each.words)) for each in findings}

    then = {
        (each["kind"], frozenset(each["words"])) for each in json.loads((V2 / "baseline.json").read_bytes())
    }
    now = found(None)
    assert {kind for kind, _ in now & then} == {kind for kind, _ in then}
    assert found("baseline.json") == now - then
    rejected = {(kind, words) for kind, words in then if kind in ("circular", "undefined")}
    assert found("review.xlsx") == found("decisions.json") == now - rejected

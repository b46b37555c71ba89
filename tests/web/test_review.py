"""The review's routes, while the dictionary is edited."""

import json
from itertools import count

import pytest
from fastapi.testclient import TestClient

from dictemb.web.app import create_app
from tests.web.reviewed import Glossary

OWN = "http://localhost:8000"


class Editor:
    def __init__(self, app):
        self.client = TestClient(app, OWN, client=("127.0.0.1", 1), headers={"origin": OWN})
        self.clock = count(1)

    def get(self, route="", **parameters):
        return self.client.get(f"/api/review{route}", params=parameters).json()

    def card(self, word, kind="tag", definition=""):
        rows = self.get(kind=kind, start=0, k=200)["rows"]
        own = (row for row in rows if word in [sense["word"] for sense in row["senses"]])
        return next(row for row in own if definition in row["senses"][0]["definition"])

    def body(self, card, decision):
        said = {"key": card["key"], "decision": decision, "at": next(self.clock)}
        return {"file": self.get()["file"], "decisions": [said], "shown": [card["key"]]}

    def decide(self, card, decision):
        return self.client.put("/api/review", json=self.body(card, decision)).json()

    def copy(self):
        return self.client.post("/api/review/copy").json()


@pytest.fixture
def glossary(tmp_path, monkeypatch):
    monkeypatch.delenv("DICTEMB_OFFLINE")
    return Glossary(tmp_path)


@pytest.fixture
def editor(glossary):
    return Editor(create_app(glossary.path, origins=["https://words.example"]))


def test_the_latest_decision_holds_for_its_sense_through_an_insertion_and_a_sort(glossary, editor):
    cube, kept = editor.card("cube"), editor.card("al dente")
    editor.decide(cube, "yes")
    editor.decide(kept, "yes")
    glossary.rows.insert(0, ["cube", "A lump of dried stock.", "", "texture"])
    glossary.rows.sort(reverse=True)
    glossary.save()
    assert editor.decide(cube, "no")["decisions"] == {cube["key"]: "no"}
    shown = {row["key"]: row["decision"] for row in editor.get(start=0, k=200)["rows"] if row["decision"]}
    assert shown == {cube["key"]: "no", kept["key"]: "yes"}
    editor.copy()
    assert glossary.gained() == [("al dente", kept["proposal"])]
    assert len(json.loads(glossary.decisions.read_bytes())["rows"]) == 2


def test_a_request_that_comes_late_or_for_another_dictionary_changes_nothing(glossary, editor):
    card = editor.card("cube")
    late = editor.body(card, "yes")
    editor.decide(card, "no")
    assert editor.client.put("/api/review", json=late).json()["decisions"] == {card["key"]: "no"}
    assert (
        editor.client.put("/api/review", json=editor.body(card, "yes") | {"file": "other"}).status_code == 400
    )
    assert editor.decide({"key": "none"}, "yes")["gone"] == ["none"]
    assert editor.client.put("/api/review", json=editor.body(card, "perhaps")).status_code == 400
    assert glossary.decided() == {("cube", card["proposal"]): "no"}


def test_a_copy_that_was_edited_is_kept_and_what_is_in_the_dictionary_leaves_the_queue(glossary, editor):
    editor.decide(card := editor.card("cube"), "yes")
    first = glossary.path.with_name("kitchen-reviewed.csv")
    assert editor.copy()["path"] == editor.copy()["path"] == str(first.resolve())
    first.write_bytes(edited := first.read_bytes() + b"mine,my own row,,texture\r\n")
    assert editor.copy()["path"].endswith("kitchen-reviewed-2.csv")
    assert first.read_bytes() == edited
    first.with_stem("kitchen-reviewed-2").replace(glossary.path)
    (outdated,) = editor.get("/finish")["outdated"]
    assert (outdated["key"], outdated["reason"]) == (card["key"], "The dictionary has it now.")


def test_an_accepted_tag_stays_in_sight_when_it_is_no_longer_proposed(glossary, editor):
    editor.decide(editor.card("cube"), "yes")
    next(row for row in glossary.rows if row[0] == "cube")[3] = "shapes"
    glossary.save()
    assert editor.card("cube")["decision"] == "yes"
    editor.decide(editor.card("cube"), "")
    assert editor.get("/finish")["written"]["tags"] == 0


def test_a_format_that_cannot_be_written_lists_all_for_the_editor(glossary):
    records = [dict(zip(glossary.header, row, strict=True)) for row in glossary.rows]
    (source := glossary.path.with_suffix(".json")).write_text(json.dumps(records))
    editor = Editor(create_app(source))
    editor.decide(card := editor.card("cube"), "yes")
    assert "nothing is written" in card["accepting"]
    finish = editor.get("/finish")
    assert "only LIFT, MDF, CSV and xlsx" in finish["objection"]
    assert [each["reason"] for each in finish["left"]] == [
        f"Give “cube” the tag “{card['proposal']}” by hand."
    ]


def test_only_the_page_itself_on_the_owners_machine_may_decide(glossary, editor):
    body, app = editor.body(editor.card("cube"), "yes"), editor.client.app
    owner = TestClient(app, OWN, client=("127.0.0.1", 1))
    neighbour = TestClient(app, OWN, client=("192.0.2.1", 1))
    renamed = TestClient(app, "http://other.example", client=("127.0.0.1", 1))
    strangers = [(owner, None), (owner, "https://words.example"), (owner, "http://localhost:9000")]
    for client, origin in [*strangers, (neighbour, OWN), (renamed, "http://other.example")]:
        headers = {"origin": origin} if origin else {}
        assert client.put("/api/review", json=body, headers=headers).status_code == 403
        assert client.post("/api/review/copy", headers=headers).status_code == 403
    assert ("view=review" in owner.get("/").text, "view=review" in neighbour.get("/").text) == (True, False)
    assert [path.name for path in glossary.path.parent.iterdir()] == ["kitchen.csv"]

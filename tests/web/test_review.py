"""The review queue: from a key pressed in the page to a copy of the dictionary."""

import csv

import pytest
from fastapi.testclient import TestClient

import dictemb
from dictemb.editing.review.sheets import read_review
from dictemb.web.app import create_app
from dictemb.web.review import Review
from tests.web.models import KITCHEN
from tests.web.serving import port_of, running

OWN = "http://localhost:8000"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The kitchen glossary, with a duplicate and a row that has no tag."""
    path = tmp_path_factory.mktemp("review") / "kitchen.csv"
    added = [
        "oven-cook,To cook bread or cake or pastry in the dry heat of an oven.,,dry heat",
        "cube,To cut into blocks.,,",
    ]
    path.write_text(KITCHEN.read_text("utf-8") + "\n".join(added), "utf-8")
    return path


@pytest.fixture
def app(source, tmp_path, monkeypatch):
    monkeypatch.delenv("DICTEMB_OFFLINE")
    lexicon = dictemb.load(source)
    return lambda: create_app(
        lexicon, origins=["https://words.example"], review=Review(lexicon, tmp_path / "d.json")
    )


def test_decisions_by_keyboard_survive_a_restart_and_go_to_apply(page, app, source, tmp_path):
    def said():
        return page.texts("#queue .said")[:3]

    with running(app()) as page.root:
        page.open().click("header a", "Review")
        assert {"bake", "oven-cook"} <= set(
            page.click(".kinds a", "Same meaning").texts("#queue li:first-child a")
        )
        tag = page.click(".kinds a", "Proposed tag").texts("#queue h3 bdi")[0]
        page.press("y", "n", "y", "k", "j", "u")
        page.until(lambda: said() == ["Accepted", "Rejected", ""])
    page.press("n").shows("Not saved")
    with running(app(), port_of(page.root)):
        page.reload()
        assert said() == ["Accepted", "Rejected", ""]
        assert page.texts("#queue li").index(page.text("#queue .current")) == 2
    applied = dictemb.apply(source, tmp_path / "d.json", tmp_path / "copy.csv")
    assert (applied.tags, applied.rejected) == (1, 1)
    with (tmp_path / "copy.csv").open(encoding="utf-8") as stream:
        assert [row["Tags"] for row in csv.DictReader(stream) if row["Term"] == "cube"] == [tag]


def test_only_the_page_itself_on_the_owners_machine_may_decide(app, tmp_path):
    served = app()
    owner = TestClient(served, OWN, client=("127.0.0.1", 1))
    body = {"key": owner.get("/api/review").json()["rows"][0]["key"], "decision": "yes"}
    neighbour = TestClient(served, OWN, client=("192.0.2.1", 1))
    renamed = TestClient(served, "http://other.example", client=("127.0.0.1", 1))
    strangers = [(owner, None), (owner, "https://words.example"), (owner, "http://localhost:9000")]
    for client, origin in [*strangers, (neighbour, OWN), (renamed, "http://other.example")]:
        assert (
            client.put("/api/review", json=body, headers={"origin": origin} if origin else {}).status_code
            == 403
        )
    for bad in ({"key": "none"}, {"decision": "perhaps"}):
        assert owner.put("/api/review", json=body | bad, headers={"origin": OWN}).status_code == 400
    assert ("Review" in owner.get("/").text, "Review" in neighbour.get("/").text) == (True, False)
    assert not (tmp_path / "d.json").exists()
    assert owner.put("/api/review", json=body, headers={"origin": OWN}).is_success
    assert [row.decision for row in read_review(tmp_path / "d.json")] == ["yes"]

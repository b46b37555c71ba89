"""What a dictionary withholds reaches no site, no assistant and no other machine."""

import gzip
import shutil

import anyio
import pytest
from fastapi.testclient import TestClient
from mcp import Client

import dictemb
from dictemb.storage.shared_folders import RECEIPT
from dictemb.web import access
from dictemb.web.answers import Answers, for_readers
from dictemb.web.app import create_app
from dictemb.web.assistant import create_server
from tests.compat.support import V2
from tests.web.marked import write_lift

OWN, KEY = "http://localhost:8000", "0" * 32


def contents(folder):
    found = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
    return {name: gzip.decompress(data) if name.endswith(".bin") else data for name, data in found.items()}


def holding(files, text):
    return [name for name, data in files.items() if text in name or text.encode() in data.lower()]


def test_a_site_is_the_same_whatever_the_withheld_text_is(tmp_path):
    """So that text is in no vector, neighbour list or order either."""
    sites = []
    for secret in ("secret", "boat root a"):
        source = write_lift(tmp_path / secret, secret)
        sites.append(contents(dictemb.site(source, tmp_path / secret / "site", method="graph").folder))
    assert sites[0] == sites[1]
    assert holding(sites[0], "a yam in a boat")
    assert not holding(sites[0], "secret")


def test_publishing_again_removes_what_is_now_withheld_and_keeps_an_edited_style(tmp_path):
    source, out = write_lift(tmp_path), tmp_path / "site"
    dictemb.site(source, out, method="graph", publication="School", fields=["anthropology"])
    assert {name.split("/")[0] for name in holding(contents(out), "secret")} >= {"data", "entries"}
    (out / "style.css").write_text("body { color: green }")
    site = dictemb.site(source, out, method="graph")
    assert not holding(contents(out), "secret")
    assert (out / "style.css").read_text() == "body { color: green }"
    assert "Kept your style.css. Delete it to get the new one." in site.notes


@pytest.mark.parametrize("edited", [False, True])
def test_the_released_site_loses_what_it_leaked(tmp_path, edited):
    shutil.unpack_archive(V2 / "site.zip", out := tmp_path / "site")
    assert holding(contents(out), "secret")
    if edited:
        (out / "style.css").write_text("body { color: green }")
    for folder in (out, tmp_path / "fresh"):
        dictemb.site(V2 / "private.lift", folder, method="graph")
    now, fresh = contents(out), contents(tmp_path / "fresh")
    assert not holding(now, "secret") + holding(now, "wemba")
    assert {name for name in now | fresh if now.get(name) != fresh.get(name)} - {RECEIPT} == (
        {"style.css"} if edited else set()
    )


def test_a_column_of_authors_is_published_only_if_it_is_listed(tmp_path):
    (source := tmp_path / "a.csv").write_text(
        "word,definition,author,remark\ncat,a pet,ann@secret.example,secret\ndog,a loyal pet,,\n"
    )
    site = dictemb.site(source, tmp_path / "site", method="graph", language="en")
    assert (holding(contents(site.folder), "secret"), site.left_out.fields) == ([], ("author", "remark"))
    dictemb.site(source, site.folder, method="graph", language="en", fields=["author"])
    assert holding(contents(site.folder), "ann@secret.example")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return dictemb.Project(write_lift(tmp_path_factory.mktemp("marked")), method="graph")


@pytest.fixture(scope="module")
def app(project):
    return create_app(project, origins=["https://words.example"], key=KEY)


ROUTES = [
    *("word?q=yam", "word?q=paddle", "word?q=canoe", "word?q=ecretflute", "complete?q=s", "similar?q=canoe"),
    *(
        "thesaurus?q=yam",
        "search?q=boat+song",
        "define?q=boat",
        "gloss?q=the+yam+is+an+insult+and+the+paddle+is+a+thing",
        "browse?k=100",
        "contents",
        "topics",
        "about",
    ),
]


def is_told(client, **headers):
    return "secret" in "".join(client.get(f"/api/{route}", headers=headers).text for route in ROUTES).lower()


def test_only_the_key_on_the_owners_machine_shows_what_is_withheld(app):
    client = TestClient(app, OWN, client=("127.0.0.1", 1))
    # This is all that a tunnel or a bare proxy looks like.
    assert not is_told(client)
    assert "owner's address" in client.get("/api/review").json()["error"]
    assert not is_told(client, cookie=f"{access.KEY_COOKIE}=wrong")
    assert client.get(f"/?key={KEY}&q=yam").url == f"{OWN}/?q=yam"
    assert is_told(client)
    for headers in (
        {"x-forwarded-for": "127.0.0.1"},
        {"origin": "https://words.example"},
        {"host": "words.example"},
    ):
        assert not is_told(client, **headers)
        assert client.get("/api/review", headers=headers).status_code == 403
    assert not is_told(TestClient(app, OWN, client=("192.0.2.7", 1), cookies=client.cookies))


@pytest.mark.parametrize("word", ["secretflute", "secretpipe", "secretoar"])
def test_a_withheld_word_in_a_text_has_no_entry_for_all_but_the_owner(app, word):
    client = TestClient(app, OWN, client=("127.0.0.1", 1))
    (public,), (own,) = (client.get(f"/api/gloss?q={word}&key={key}").json()["words"] for key in ("", KEY))
    assert public == {"start": 0, "end": len(word), "word": word, "score": 0, "sense": None}
    assert own["sense"]


def test_the_key_stays_the_same_and_is_the_owners_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path))
    assert access.owners_key() == access.owners_key() == (tmp_path / "explorer-key").read_text()
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "another"))
    assert access.owners_key() != (tmp_path / "explorer-key").read_text()


def test_an_assistant_is_told_nothing_that_is_withheld(project):
    calls = [
        *(("look_up", {"term": term}) for term in ("yam", "paddle", "canoe", "ecretflute")),
        ("search", {"description": "a boat song"}),
        ("search", {"description": "a boat", "tag": "none"}),
        ("gloss", {"text": "The yam is an insult, and the paddle is a thing."}),
        ("check_definition", {"definition": "a boat song", "term": "paddle"}),
    ]

    async def talk():
        following = for_readers(project, Answers)
        following.state(None)
        async with Client(create_server(following, "")) as client:
            return str([await client.call_tool(*call) for call in calls]).lower()

    said = anyio.run(talk)
    assert ("a root to eat" in said, "secret" in said) == (True, False)

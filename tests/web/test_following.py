"""The explorer and MCP answer from the file as it is now."""

from threading import Event

import anyio
import pytest
from fastapi.testclient import TestClient
from mcp import Client

import dictemb
from dictemb.progress import Progress
from dictemb.project import following
from dictemb.project.following import Following
from dictemb.web import answers, assistant
from dictemb.web import app as explorer
from dictemb.web.server import serve
from tests.web.marked import write_lift

ROWS = "word,definition,private\ncat,a small pet,\ndog,a loyal pet,\n"
SETTINGS = 'dictionary = "pets.csv"\n[read]\nlanguage = "en"\n[build]\nmethod = "graph"\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(following, "SETTLE", 0.01)
    (tmp_path / "pets.csv").write_text(ROWS)
    (tmp_path / "dictemb.toml").write_text(SETTINGS)
    return tmp_path


def words(client):
    return [result["word"] for result in client.get("/api/browse").json()["results"]]


def test_the_explorer_follows_the_file_and_its_options(folder):
    client = TestClient(explorer.create_app(folder))
    assert words(client) == ["cat", "dog"]
    (folder / "pets.csv").write_text(ROWS + "hen,a farm bird,\n")
    assert words(client) == ["cat", "dog", "hen"]
    (folder / "dictemb.toml").write_text(SETTINGS + '[publish]\ntitle = "Our animals"\n')
    assert "Our animals" in client.get("/").text
    (folder / "pets.csv").write_text(ROWS + "hen,a farm bird,yes\n")
    assert words(client) == ["cat", "dog"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("pets.csv", ""), ("pets.csv", None), ("dictemb.toml", "[re"), ("dictemb.toml", None)],
)
def test_while_a_file_is_broken_each_answer_says_that_it_is_old(folder, name, content):
    client, whole = TestClient(explorer.create_app(folder / "pets.csv")), (folder / name).read_text()
    assert "dictemb-stale" not in client.get("/api/about").headers
    (folder / name).unlink() if content is None else (folder / name).write_text(content)
    assert words(client) == ["cat", "dog"]
    assert client.get("/api/similar?q=xyzzy").headers["dictemb-stale"] == "true"
    (folder / name).write_text(whole)
    assert "dictemb-stale" not in client.get("/api/about").headers


def test_a_broken_file_that_withholds_is_not_answered_from_or_quoted(folder):
    source = write_lift(folder)
    client, whole = (
        TestClient(explorer.create_app(dictemb.Project(source, method="graph"))),
        source.read_text(),
    )
    assert "yam" in words(client)
    source.write_text(whole[: len(whole) // 2])
    for route in ("/api/word?q=yam", "/"):
        assert (client.get(route).status_code, "words.lift" in client.get(route).text) == (503, False)
    source.write_text(whole)
    assert "yam" in words(client)


def test_what_was_read_in_the_middle_of_a_save_is_never_given_out(folder):
    def read(project):
        text = project.path.read_text()
        if not text.endswith("yes\n"):
            project.path.write_text(text + "yes\n")
        return text

    (folder / "pets.csv").write_text(ROWS + "hen,a farm bird,")
    assert Following(dictemb.Project(folder), read).state(None).value.endswith("bird,yes\n")


def test_both_answer_at_once_while_they_build_and_mcp_sees_a_new_term(folder, monkeypatch):
    started, released, edition = Event(), Event(), answers.edition

    def slow(project, **how):
        with Progress("Encoding", 10) as progress:
            progress.advance(4)
            started.set()
            released.wait(600)
        return edition(project, **how)

    monkeypatch.setattr(answers, "edition", slow)
    monkeypatch.setattr(explorer, "PATIENCE", 0.01)
    app = explorer.create_app(folder)
    client, readers = TestClient(app), app.state.readers
    assert readers.state() is None
    started.wait(600)
    assert client.get("/api/about", headers={"prefer": "wait=1"}).json() == {"building": "Encoding: 40%"}
    assert "Encoding: 40%" in client.get("/", headers={"accept": "text/html"}).text

    async def talk():
        async with Client(assistant.create_server(readers, "")) as mcp:
            monkeypatch.setattr(assistant, "PATIENCE", 0.01)
            early = await mcp.call_tool("look_up", {"term": "cat"})
            monkeypatch.setattr(assistant, "PATIENCE", None)
            released.set()
            (folder / "pets.csv").write_text(ROWS + "hen,a farm bird,\n")
            new = await mcp.call_tool("look_up", {"term": "hen"})
            (folder / "pets.csv").write_text("")
            return (
                early,
                new.structured_content,
                (await mcp.call_tool("look_up", {"term": "hen"})).structured_content,
            )

    early, new, old = anyio.run(talk)
    assert (early.is_error, "Encoding: 40%" in early.content[0].text) == (True, True)
    assert (new["entries"][0]["word"], "stale" in new) == ("hen", False)
    assert old == new | {"stale": assistant.STALE}


def test_a_server_whose_first_build_fails_stops_with_the_cause(folder):
    (folder / "pets.csv").write_text("")
    with pytest.raises(dictemb.DictembError, match=r"pets\.csv"):
        serve(folder, "127.0.0.1", 0)

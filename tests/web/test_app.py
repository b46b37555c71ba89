import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import jsonschema
import numpy as np
import pytest
from fastapi.testclient import TestClient

import dictemb
from dictemb.web.access import origin_of
from dictemb.web.app import create_app
from dictemb.web.layout import layout
from dictemb.web.server import serve
from tests.lexicon.tiny import VERSION_1, vector
from tests.web.serving import serving


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(dictemb.load(VERSION_1), {"localhost"}), base_url="http://localhost:8000")


def test_the_routes_answer_as_the_library_does(client):
    lexicon = dictemb.load(VERSION_1)
    assert client.get("/api/about").json()["pos"] == ["noun", "verb"]
    reply = client.get("/api/similar?q=Cats&k=3").json()
    assert (reply["word"], reply["entry"]["word"], reply["how"]) == ("cat", "cat", "inflection")
    assert [result["word"] for result in reply["results"]] == [word for word, _ in lexicon.similar("cat", 3)]
    (result,) = client.get("/api/search?q=money&tag=geography&pos=").json()["results"]
    assert (result["sense"]["entry_id"], len(result["entry"]["senses"])) == ("e2", 2)
    assert client.get("/api/define?q=borrowed+metal").json()["results"][0]["word"] in ("coin", "loan", "bank")
    assert client.get("/api/search?q=money&pattern=zz").json()["results"] == []


def test_the_released_routes_keep_their_keys(client):
    keys = {
        "similar?q=cat": "word how entry point results",
        "search?q=a+pet": "word point results",
        "define?q=a+pet": "point results",
        "about": "model language definition_language sources headwords senses pos tags",
    }
    for route, expected in keys.items():
        reply = client.get(f"/api/{route}").json()
        assert set(reply) == set(expected.split())
        assert all(
            set(each) == {"word", "score", "sense", "entry", "point"} for each in reply.get("results", ())
        )


@pytest.mark.parametrize(("query", "words"), [("pos=verb", ["drive"]), ("tag=zoology&pattern=d*", ["dog"])])
def test_similar_takes_the_filters(client, query, words):
    assert [result["word"] for result in client.get(f"/api/similar?q=car&{query}").json()["results"]] == words


def test_every_reply_is_as_the_openapi_document_says(client):
    document = client.get("/openapi.json").json()
    assert len(document["paths"]) == 12
    for path, operations in document["paths"].items():
        for query in ("q=bank&confidence=true&language=en", "q=stret&k=0"):
            response = client.get(f"{path}?{query}")
            described = operations["get"]["responses"]["200" if response.is_success else "4XX"]
            schema = described["content"]["application/json"]["schema"]
            assert "$ref" in schema
            jsonschema.validate(response.json(), schema | {"components": document["components"]})


def test_the_command_serves_many_clients_and_shares_its_api_with_a_named_site():
    routes = ["similar?q=cats", "search?q=metal+money", "define?q=a+pet", "about"] * 20
    with (
        serving(VERSION_1, "--allow-origin", "https://Words.example/page", "--title", "<Pets>") as address,
        httpx.Client(base_url=f"{address}api/", timeout=60, trust_env=False) as client,
        ThreadPoolExecutor(20) as pool,
    ):
        replies = list(pool.map(lambda route: client.get(route).raise_for_status().text, routes))
        assert replies == replies[:4] * 20
        assert "<title>&lt;Pets&gt;</title>" in client.get(address).text

        def shared(route, origin):
            return client.get(route, headers={"origin": origin}).headers.get("access-control-allow-origin")

        assert shared("about", "https://words.example") == "https://words.example"
        assert shared("about", "https://other.example") is shared("review", "https://words.example") is None


@pytest.mark.parametrize("site", ["*", "example.org", "null", "https://*.example.org", "https://a.example:x"])
def test_an_origin_must_name_one_site(site):
    with pytest.raises(dictemb.DictembError, match="does not name one site"):
        origin_of(site)


@pytest.mark.parametrize("route", ["similar", "search", "define"])
@pytest.mark.parametrize("query", ["", "q=", "q=+", "q=" + "a" * 3000, "q=cat&k=0", "q=cat&k=x", "q=%ff%00"])
def test_a_bad_query_gets_a_clear_refusal(client, route, query):
    response = client.get(f"/api/{route}?{query}")
    assert response.status_code in (400, 404)
    assert 10 < len(response.json()["error"]) < 500


def test_a_text_is_glossed_by_its_characters_up_to_a_limit(client):
    text = "🐈 Cats, zzyx"
    cats, unlisted = client.get("/api/gloss", params={"q": text}).json()["words"]
    assert (text[cats["start"] : cats["end"]], cats["word"], cats["sense"]["pos"]) == ("Cats", "cat", "noun")
    assert (unlisted["word"], unlisted["sense"]) == ("zzyx", None)
    assert len(client.get("/api/gloss", params={"q": "cat " * 500}).json()["words"]) == 500
    for refused, cause in {"cat " * 500 + "s": "2000 characters", " ": "empty"}.items():
        assert cause in client.get("/api/gloss", params={"q": refused}).json()["error"]


def test_an_unknown_word_comes_with_suggestions(client):
    response = client.get("/api/similar?q=stret")
    assert (response.status_code, response.json()["suggestions"]) == (404, ["street"])


def test_it_answers_only_to_its_own_name_and_loads_nothing_from_elsewhere(client):
    assert client.get("/api/about", headers={"host": "other.example"}).status_code == 400
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(dictemb.DictembError, match="in use"):
        serve(dictemb.load(VERSION_1), "127.0.0.1", taken.getsockname()[1])


def test_the_map_keeps_near_words_near():
    points = layout(np.array([vector(word) for word in ("cat", "dog", "coin", "loan", "lake", "river")]))
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(6)
    assert distances.argmin(axis=1).tolist() == [1, 0, 3, 2, 5, 4]
    for alike in (np.zeros((1, 1)), np.ones((4, 3))):
        assert (np.abs(layout(alike) - 0.5) <= 0.5).all()

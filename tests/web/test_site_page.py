"""A static site in real browsers: the same page, with Python as its twin."""

import json
from threading import Event

import pytest
from fastapi.testclient import TestClient
from selenium.webdriver import Keys

import dictemb
from dictemb.web.app import create_app
from dictemb.web.site import runtime
from dictemb.web.site.addresses import page_name
from tests.lexicon.tiny import MARKUP, save_tiny
from tests.web.models import AWKWARD, KITCHEN, POLYSEMOUS, entry, saved
from tests.web.serving import hosting, port_of
from tests.web.twin import asked, first_words

DESCRIPTIONS = [
    "cut into little cubes",
    "cooking eggs gently in hot water",
    "set a dessert on fire with brandy",
    "Pasta that isn’t overcooked!",
    "soaking meats overnight in flavourful liquids",
    "thickening sauces with butter and flour",
    "the skin of a lemon",
    "working bread dough by hand",
    "remove lumps from flour",
    "crème brûlée, 焦糖",
    "a very hot pan browns the outside quickly",
    "to boil briefly",
    "beat air into cream",
    "tool for thin slices",
    "boil down a sauce",
    "spooning juices over roasts",
    "sugar turning brown",
    "thin strips of vegetables",
    "bubbling slowly",
    "bain marie",
]


@pytest.fixture(scope="module")
def node_modules(request, tmp_path_factory):
    """The pinned runtime is downloaded once, into pytest's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICTEMB_DATA", str(request.config.cache.mkdir("web")))
        patch.delenv("DICTEMB_OFFLINE")
        files = vars(runtime.downloaded()).values()
    folder = tmp_path_factory.mktemp("node_modules")
    (folder / runtime.PACKAGE / "dist").mkdir(parents=True)
    for name, content in zip(runtime.FILES, files, strict=True):
        (folder / runtime.PACKAGE / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory, node_modules):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        lexicon = dictemb.load(KITCHEN)
    root = tmp_path_factory.mktemp("host")
    dictemb.site(lexicon, root / "my words", runtime=node_modules)
    return lexicon, root


def test_entries_work_while_the_encoder_loads_and_everything_works_offline_after(page, kitchen):
    lexicon, root = kitchen
    encoder = json.loads((root / "my words/site.json").read_bytes())["files"]["graph"]["parts"][-1]
    released = Event()
    with hosting(root, before=lambda path: path.endswith(encoder) and released.wait(60)) as address:
        page.root = f"{address}my%20words/"
        assert page.open("?q=Poached").text("h1") == "poach"
        assert page.words[0] == lexicon.similar("poach")[0][0]
        page.press("/", "simer", Keys.ENTER).shows("Did you mean simmer")
        assert 0 < page.run("return document.getElementById('progress').position") < 1
        assert not page.words
        released.set()
        assert page.settled().words
        page.until(page.find("#offline").is_displayed)
        assert not page.find("#loading").is_displayed()
        loaded = page.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
        assert all(name.startswith(page.root) for name in loaded)
    assert page.open("?q=cut+into+little+cubes").words[0] == "dice"
    page.until(lambda: page.run("return document.querySelector('.brand img').naturalWidth"))
    found = first_words(asked(page, [("search", {"q": text, "k": 1}) for text in DESCRIPTIONS]))
    same = [word == lexicon.search(text, 1)[0][0] for word, text in zip(found, DESCRIPTIONS, strict=True)]
    assert sum(same) >= 0.95 * len(same)
    page.open(f"entries/{page_name('al dente')}.html").shows("al dente", "h1")


def test_a_failed_download_can_be_retried_and_a_republished_site_replaces_the_kept_one(page, tmp_path):
    def publish(definition):
        dictemb.site(
            saved(tmp_path / "model", [entry("cat", definition), entry("dog", "a pet")]), tmp_path / "site"
        )

    publish("the first edition")
    (tmp_path / "site/data").rename(tmp_path / "away")
    with hosting(tmp_path) as address:
        page.root = f"{address}site/"
        assert "could not be downloaded" in page.open("?q=cat").text("#status")
        (tmp_path / "away").rename(tmp_path / "site/data")
        assert "first edition" in page.click("#status button").text(".card")
        page.until(page.find("#offline").is_displayed)
    publish("the second edition")
    with hosting(tmp_path, port_of(address)):
        assert "second edition" in page.open("?q=cat").text(".card")
        page.until(page.find("#offline").is_displayed)
    assert "second edition" in page.open("?q=cat").text(".card")


TYPED = "cats|CAFE|acl|Ice-Cream|geeses|geese|bank|motorwya|firewal|the|qqq|نَهْر|-ing|=|constructor|__proto__"
FILTERS = [{"pos": "verb"}, {"tag": "1"}, {"tag": "scanning"}, {"pattern": "*s?r*"}, {"tag": "ZOOLOGY"}]
QUERIES = [
    *(("word", {"q": text}) for text in TYPED.split("|")),
    *(
        ("word", {"q": text})
        for text in [*AWKWARD, "c++", "CDR", "baner grabing", "naive", "honey trap", "probes"]
    ),
    *(("word", {"q": text}) for text in ["Banner Grabbing", "Nyumba", "ng’ombe", "watoto", "mate", "house"]),
    *(("complete", {"q": text}) for text in ["c", "GRA", "naï", "ng", "?"]),
    *(("browse", {"start": 0, "k": 5, **chosen}) for chosen in [*FILTERS, {"letter": "C"}, {"topic": 1}]),
    *(("similar", {"q": word, "k": 2}) for word in ["cat", "geese", "probe", "nyumba", "run"]),
    *(("similar", {"q": "probe", "k": 2, **chosen}) for chosen in FILTERS[:2]),
    ("similar", {"q": "bank", "k": 2, "homograph": 2}),
    ("thesaurus", {"q": "bank", "k": 2, "homograph": 1}),
    ("thesaurus", {"q": "run", "k": 2}),
    *(
        ("search", {"q": text, "k": 1, "confidence": True})
        for text in ["to the door", "a small house", "luring fakery", "metal money", "C++", MARKUP]
    ),
    ("search", {"q": "ask a server", "k": 2, "pos": "verb"}),
    ("define", {"q": "a small tame pet house", "k": 1}),
]


def comparable(reply):
    """Without the map, whose turn is free, and the wording of a refusal."""
    if isinstance(reply, list):
        return list(map(comparable, reply))
    if not isinstance(reply, dict):
        return pytest.approx(reply, abs=0.01) if isinstance(reply, float) else reply
    kept = {
        name: comparable(value)
        for name, value in reply.items()
        if name not in ("point", "page", "milliseconds")
    }
    return "refused" if "error" in reply else kept


@pytest.fixture(scope="module")
def twins(glossary, bilingual, tmp_path_factory):
    root = tmp_path_factory.mktemp("twins")
    models = [glossary, bilingual, save_tiny(root / "tiny", senses=True), saved(root / "many", POLYSEMOUS)]
    for number, model in enumerate(models):
        dictemb.site(model, root / str(number))
    return root, [TestClient(create_app(dictemb.load(model))) for model in models]


def test_the_browser_answers_each_route_as_the_server_does(page, twins):
    (root, clients), differences = twins, []
    with hosting(root) as page.root:
        for number, client in enumerate(clients):
            replies = asked(page.open(f"{number}/"), QUERIES)
            for (route, parameters), reply in zip(QUERIES, replies, strict=True):
                expected = client.get(f"/api/{route}", params=parameters).json()
                if "results" in reply and "total" not in reply:
                    reply, expected = ([each.get("results"), each.get("fits")] for each in (reply, expected))
                if comparable(expected) != comparable(reply):
                    differences.append(f"{number} {route} {parameters}: {reply} and not {expected}")
    assert not differences, "\n".join(differences)

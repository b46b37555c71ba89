"""A static site in real browsers: the same page, with Python as its twin."""

import json
from threading import Event

import pytest
from fastapi.testclient import TestClient

import dictemb
from dictemb.web.app import create_app
from dictemb.web.site import publishing, runtime
from tests.lexicon.tiny import MARKUP, save_tiny
from tests.web.browsers import in_every_browser
from tests.web.models import AWKWARD, COOKING, KITCHEN, POLYSEMOUS, save_two_glosses, saved
from tests.web.serving import hosting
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


@in_every_browser
def test_the_encoder_loads_only_on_request_and_then_works_offline(page, kitchen):
    lexicon, root = kitchen
    site = json.loads((root / "my words/site.json").read_bytes())
    optional = [file for name, file in site["files"].items() if name not in site["first"]]
    stalled, released, requests = site["files"]["graph"]["parts"][-1], Event(), []

    def before(path):
        requests.append(path)
        if path.endswith(stalled):
            released.wait(600)

    with hosting(root, before=before) as address:
        page.root = f"{address}my%20words/"
        assert page.open("?q=Poaching").text("h1") == "poach"
        assert page.words[0] == lexicon.similar("poach")[0][0]
        assert page.ask("cutting small cubes").words[0] == "dice"
        page.until(page.find("#offline").is_displayed)
        assert not [part for file in optional for part in file["parts"] if part in str(requests)]
        size = sum(sum(file["sizes"]) for file in optional)
        assert f"{size / 1e6:.0f}\xa0MB" in page.text("#offer button")
        # A download that stalls is given up, and the next try fetches only what is missing.
        page.run(IMPATIENT_ONCE, stalled)
        page.find("#offer button").click()
        page.shows("Check your connection", "#status")
        released.set()
        requests.clear()
        page.find("#status button").click()
        page.until(lambda: page.find("#map").is_displayed())
        assert stalled in str(requests)
        assert site["files"]["wasm"]["parts"][0] not in str(requests)
        loaded = page.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
        assert all(name.startswith(page.root) for name in loaded)
    assert page.open("?q=chop+into+little+blocks").find("#map").is_displayed()
    assert not page.texts("#offer")
    texts = [
        *DESCRIPTIONS,
        "a bowl and a spoon on the table, " * 16 + "then beat air into cream with a whisk " * 30,
    ]
    found = first_words(asked(page, [("search", {"q": text, "k": 1}) for text in texts]))
    same = [word == lexicon.search(text, 1)[0][0] for word, text in zip(found, texts, strict=True)]
    assert sum(same) >= 0.95 * len(same)
    assert same[-1]


# Only this part's first download is soon given up, as on a busy machine any other may be slow too.
IMPATIENT_ONCE = """const { Downloads } = window, { fetch } = Downloads.prototype;
let [stalled] = arguments;
Downloads.prototype.fetch = function (name, ...others) {
  if (name === stalled) [Downloads.STALL, stalled] = [1000, null];
  const download = fetch.call(this, name, ...others);
  Downloads.STALL = 600_000;
  return download;
};"""
TYPED = "cats|CAFE|acl|Ice-Cream|geeses|geese|bank|motorwya|firewal|the|qqq|نَهْر|-ing|=|constructor|__proto__"
GLOSSES = "a dog|cães|cao|criancas|offspring|comeu|pais|país|ate|sapo|m'bale|bale of grass"
OTHERS = "adansonia digitata|nganzo|baking|Glazing|folding in|sauteing|tapping|taping|evening"
FILTERS = [{"pos": "verb"}, {"tag": "1"}, {"tag": "scanning"}, {"pattern": "*s?r*"}, {"tag": "ZOOLOGY"}]
QUERIES = [
    *(("word", {"q": text}) for text in TYPED.split("|")),
    *(
        ("word", {"q": text})
        for text in [*AWKWARD, "c++", "CDR", "baner grabing", "naive", "honey trap", "probes"]
    ),
    *(("word", {"q": text}) for text in ["Banner Grabbing", "Nyumba", "ng’ombe", "watoto", "mate", "house"]),
    *(("word", {"q": text}) for text in f"{GLOSSES}|{OTHERS}".split("|")),
    *(("search", {"q": text, "k": 1}) for text in ["mao", "pais", "offspring"]),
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
    """Without the map, whose turn is free, what only one back end has, and the wording of a refusal."""
    if isinstance(reply, list):
        return list(map(comparable, reply))
    if not isinstance(reply, dict):
        return pytest.approx(reply, abs=0.01) if isinstance(reply, float) else reply
    kept = {
        name: comparable(value)
        for name, value in reply.items()
        if name not in ("point", "page", "links", "milliseconds")
    }
    return "refused" if "error" in reply else kept


@pytest.fixture(scope="module")
def twins(glossary, bilingual, tmp_path_factory):
    root = tmp_path_factory.mktemp("twins")
    models = [glossary, bilingual, save_tiny(root / "tiny", senses=True), saved(root / "many", POLYSEMOUS)]
    models += [save_two_glosses(root / "glosses"), saved(root / "verbs", COOKING)]
    for number, model in enumerate(models):
        dictemb.site(model, root / str(number))
    return root, [TestClient(create_app(dictemb.load(model))) for model in models]


@in_every_browser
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


def test_words_alone_find_a_gloss_and_a_hidden_variant_is_never_shown(page, twins, monkeypatch, tmp_path):
    monkeypatch.setattr(publishing, "UNASKED", 0)
    dictemb.site(twins[0] / "glosses", tmp_path / "site")
    with hosting(tmp_path / "site") as page.root:
        assert page.open("?q=cao").words == ["mwanambwa", "uta"]
        assert ("no entry" in page.text("main"), "MB" in page.text("#offer")) == (False, True)
        assert page.ask("long grasses").words == ["ntolo"]
        assert page.ask("a bundle of grass").words[0] == "ntolo"
        assert page.text(".notice") == "No definition has all of these words. These have some of them."
        assert not page.find("[value=gloss]").find_element("xpath", "..").is_displayed()
        assert page.ask("sapo").texts("#meant .line a") == ["nyancidwe"]
        assert page.ask("nganzo").text("h1") == "ng'anjo"
        assert "nganzo" not in page.open("?q=ng'anjo").text("main")

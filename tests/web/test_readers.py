"""What a community's readers meet in real browsers: sounds, their language and their letters."""

import tarfile

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

import dictemb
from dictemb.storage.downloads import fetch
from dictemb.web.app import create_app
from dictemb.web.site.addresses import page_name
from tests.web.browsers import in_every_browser
from tests.web.serving import hosting, running
from tests.web.village import village

AXE = "axe-core-4.14.1.tgz"
AXE_SHA256 = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
ABA, NATA = (f"entries/{page_name(word)}.html" for word in ("aba", "nata"))


@pytest.fixture(scope="module")
def axe(request):
    """Downloaded once, into pytest's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICTEMB_DATA", str(request.config.cache.mkdir("web")))
        patch.delenv("DICTEMB_OFFLINE")
        path = fetch(AXE, f"https://registry.npmjs.org/axe-core/-/{AXE}", AXE_SHA256)
    with tarfile.open(path) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    folder, out = village(tmp_path_factory.mktemp("village")), tmp_path_factory.mktemp("host")
    (folder / "ar.toml").write_text('language_name = "العربية"\nsearch = "ابحث"', "utf-8")
    project = dictemb.Project(folder, interface_files=[folder / "ar.toml"])
    dictemb.site(project, out / "words")
    with running(create_app(project)) as explorer, hosting(out) as host:
        yield {"explorer": explorer, "site": f"{host}words/"}


@pytest.fixture
def visit(page, hosts):
    def opened(name, address=""):
        page.root = hosts[name]
        return page.open(address)

    yield opened
    page.run("localStorage.clear()")


def choose(page, language):
    Select(page.find("#language")).select_by_value(language)
    return page.settled()


def test_the_explorer_the_site_and_the_plain_page_show_one_entry(visit):
    places = [("explorer", "?q=aba"), ("site", "?q=aba"), ("site", ABA)]
    shown = [(page.text(".entry"), page.words) for page in (visit(*place) for place in places)]
    assert shown[0] == shown[1] == shown[2]
    assert "Father is coming." in shown[0][0]
    assert len(shown[0][1]) > 2


@pytest.mark.parametrize(("name", "aba", "nata"), [("explorer", "?q=aba", "?q=nata"), ("site", ABA, NATA)])
@in_every_browser
def test_a_sound_plays_and_a_picture_loads(visit, name, aba, nata):
    page = visit(name, aba)
    page.run("const sound = document.querySelector('audio'); sound.onplay = () => (window.played = true)")
    page.click(".sound")
    page.until(lambda: page.run("return window.played && document.querySelector('audio').duration == 2"))
    page.open(nata).until(
        lambda: page.run("return document.querySelector('.picture img').naturalHeight == 960")
    )
    assert not any(map(str.isdigit, page.text("#results").replace("nata1", "").replace("nata2", "")))


def test_the_page_follows_the_readers_language(visit):
    page = visit("site", "?q=aba")
    assert not page.find("#translated").is_displayed()
    assert choose(page, "pt").texts(".entry .meaning")[:2] == ["pai", "father"]
    assert (page.text(".head .pos"), page.text(".tag")) == ("nome", "2.1.1 Parentes")
    assert "modelo de linguagem" in page.find("#translated").text
    assert "2 Pessoa" in page.click(".brand").text(".tree")
    assert page.click("[data-section=index]").texts("dt") == ["areia"]
    assert page.click(".letters a", "C").click("dd a", "ŋoro").text("h1") == "ŋoro"
    assert page.click("[data-section=about]").find(".prose:not([hidden])").text == "Quem o fez\nOs anciãos."
    assert (page.open(ABA).text(".ask button"), page.texts(".entry .meaning")[0]) == ("Procurar", "pai")
    assert choose(page, "ar").run("return document.dir") == "rtl"
    assert page.text(".ask button") == "ابحث"
    page.run("localStorage.clear()")
    assert page.run(FIRST_VISIT, ["sw-TZ", "fr-CA", "en"]) == "fr"


FIRST_VISIT = """Object.defineProperty(navigator, 'languages', { value: arguments[0] });
return import(new URL('../wording.js?again', location.href)).then(({ language }) => language)"""


@pytest.mark.parametrize("name", ["explorer", "site"])
@in_every_browser
def test_letters_keys_and_both_readings(visit, name):
    page = visit(name)
    assert page.texts(".letters a") == ["A", "Ɛ", "N", "Ng", "Ŋ", "P"]
    assert page.click(".letters a", "N").words == ["nata1", "nata2", "nuku"]
    page.click("#keys button", "ɛ").press("b").shows("ɛba", "#completions")
    assert page.press(Keys.DOWN, Keys.ENTER).settled().text("h1") == "ɛba"
    assert (page.ask("pai").text("h1"), page.texts("#meant .line a")) == ("pai", ["aba"])
    for typed, word in {"cão": "ŋoro", "cao": "ŋoro", "Piscis fictus": "nata1"}.items():
        assert (page.ask(typed).words[0], page.text(".notice")) == (word, "")


def test_a_marked_completion_stays_marked_when_a_later_list_arrives(visit):
    page = visit("site")
    page.click("#keys button", "ɛ").shows("ɛba", "#completions")
    page.run("""const box = document.getElementById('q'); box.value += 'b';
    document.querySelector('#completions li').className = 'old';
    box.dispatchEvent(new InputEvent('input', { bubbles: true }));
    box.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown' }))""")
    page.until(lambda: not page.texts("#completions .old"))
    assert page.texts("#completions [aria-selected=true]") == ["ɛba"]


def test_a_filter_is_shown_and_one_tap_clears_it(visit, page):
    page.resize(360, 700)
    visit("site").click(".tree a", "2 Person").ask("reef")
    assert "2 Person" in page.find("#chosen").text
    assert "within the filter" in page.text(".notice")
    assert "nuku" in page.click(".chip").words
    assert not page.find("#chosen").is_displayed()


def test_the_tag_box_waits_for_an_input_method_and_a_completion_keeps_the_filters(visit):
    page = visit("explorer", "?pos=verb")
    type_tag = """const box = document.querySelector('[name=tag]'); box.value = arguments[0];
    box.dispatchEvent(new InputEvent('input', { ...arguments[1], bubbles: true }))"""
    for text in ("j", "じ", "2.2 Friend"):
        page.run(type_tag, text, {"inputType": "insertCompositionText", "isComposing": True})
        assert (page.settled().run("return location.search"), page.text(".notice")) == ("?pos=verb", "")
    page.run(type_tag, "2.2 Friend", {"inputType": "insertReplacementText"})
    assert "tag=2.2+Friend" in page.settled().run("return location.search")
    page.open("?pos=verb").press("/", "nu").shows("nuku", "#completions")
    assert set(page.click("#completions li").words) == {"nata2", "ngala"}


VIEWS = ["?", "?q=aba", "?q=nata&homograph=2", "?q=reef&pos=noun", "?letter=N", "?index=pt", "?view=about"]
CHECK = """return axe.run().then(({ violations }) =>
  violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""


@pytest.mark.parametrize(("width", "language"), [(1200, "en"), (320, "pt")])
@in_every_browser
def test_axe_finds_nothing_and_nothing_is_wider_than_the_screen(visit, page, axe, width, language):
    faults = {}

    def check(address):
        too_wide = ["too wide"] * (page.run("return document.documentElement.scrollWidth") > width)
        faults[address] = page.run(CHECK) + too_wide

    page.resize(width, 700)
    choose(visit("site"), language).run(axe)
    for address in VIEWS:
        page.run("history.pushState(null, '', arguments[0]); dispatchEvent(new Event('popstate'))", address)
        page.settled()
        check(address)
    page.find("#q").send_keys("n")
    page.shows("nuku", "#completions")
    check("completions")
    for address in [ABA, "letters/3.html", "reversal/1-1.html"] if width < 400 else ["about.html"]:
        page.open(address).run(axe)
        check(address)
    visit("explorer", "?view=gloss&q=aba+wa+nata").run(axe)
    check("a sentence")
    assert {address: found for address, found in faults.items() if found} == {}

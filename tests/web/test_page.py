"""The page in real browsers, with the server as its back end."""

from dataclasses import replace
from itertools import combinations
from threading import Event
from urllib.parse import quote

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

import dictemb
from dictemb.lexicon.lexicon import Lexicon
from dictemb.web import views
from dictemb.web.app import create_app
from tests.lexicon.tiny import MARKUP, VERSION_1
from tests.web.browsers import in_every_browser
from tests.web.serving import port_of, running


@pytest.fixture(scope="module")
def addresses(glossary, bilingual):
    apps = [create_app(dictemb.load(model)) for model in (VERSION_1, glossary, bilingual)]
    with running(apps[0]) as first, running(apps[1]) as second, running(apps[2]) as third:
        yield {"tiny": first, "glossary": second, "bilingual": third}


@pytest.fixture
def visit(page, addresses):
    def opened(name, address=""):
        page.root = addresses[name]
        return page.open(address)

    return opened


@in_every_browser
def test_from_a_description_to_a_neighbour_and_back_by_keyboard(visit):
    page = visit("tiny")
    assert page.focused.get_attribute("id") == "q"
    assert page.ask("the land beside a river").words[0] == "bank2"
    page.find(".result a").send_keys(Keys.ENTER)
    assert (page.settled().focused.tag_name, page.text("h1")) == ("h1", "bank2")
    page.find("#map a", "lake").send_keys(Keys.ENTER)
    assert page.settled().text("h1") == "lake"
    assert page.back().reload().text("h1") == "bank2"
    assert page.press("/", "metal money", Keys.ENTER).settled().words[0] == "coin"
    assert len(page.click(".more").words) == 22
    assert page.click("[value=define]").text("#map > .query").strip() == "your definition"
    money, land = page.open("?q=bank").click("a", "By sense").texts(".words > a:first-child")
    assert (money in ("coin", "loan"), land in ("lake", "river", "نهر")) == (True, True)


def test_a_bilingual_headword_opens_however_it_is_typed(visit):
    page = visit("bilingual")
    for typed, headword in {"Nyumba": "nyumba", "ng’ombe": "ng'ombe", "watoto": "mtoto"}.items():
        assert page.ask(typed).text("h1") == headword
        assert not page.text(".notice")
    assert (page.ask("house").words[0], page.text(".notice")) == ("nyumba", "")
    assert "saliva" in page.ask("mate").text(".entry")
    assert page.texts("#meant .line a") == ["rafiki"]


def test_typos_aliases_filters_and_related_words(visit):
    page = visit("glossary", "?q=baner+grabbing")
    assert "Did you mean Banner Grabbing?" in page.text(".notice")
    page.click(".notice a")
    assert "greeting theft" in page.text(".entry")
    assert page.texts(".entry .detail a") == ["service fingerprinting", "Port Scan"]
    Select(page.find("[name=pos]")).select_by_value("verb")
    assert (page.settled().text("h1"), page.words) == ("Banner Grabbing", ["probe", "sniff"])
    assert page.click(".entry a", "service fingerprinting").text("h1") == "Service Fingerprinting"
    assert "Nothing in this dictionary fits" in page.ask("doors telephone fake code traffic log its").text(
        ".notice"
    )
    assert not page.ask("a fake server that lures").text(".notice")
    assert "Call Detail Record" in page.ask("CDR").text("h1")
    assert "Content Disarm" in page.text(".notice")


@in_every_browser
def test_a_pasted_sentence_is_read_word_by_word(visit, page, monkeypatch):
    page.resize(320, 640)
    visit("bilingual").ask(f"🐄 Watoto wa rafiki, {MARKUP}").click("main a", "Read it word by word")
    assert page.texts(".interlinear a") == ["Watoto\nchild", "rafiki,\nfriend, mate"]
    assert (page.texts(".unlisted")[0], page.words) == ("wa\nNo entry", ["mtoto", "rafiki"])
    assert not page.texts("main img")
    assert page.run("return document.documentElement.scrollWidth") <= 320
    assert page.click(".interlinear a").text("h1") == "mtoto"
    # Only a sentence encoder doubts a sense, and this model has none.
    gloss = Lexicon.gloss
    monkeypatch.setattr(
        Lexicon, "gloss", lambda *given: [replace(each, fits=False) for each in gloss(*given)]
    )
    assert page.click("[value=gloss]").texts(".interlinear a") == ["mtoto\nNo sense fits well here."]
    assert not page.words
    assert "the limit is 2,000" in page.ask("mtoto " * 400).text("#status")


@in_every_browser
def test_back_keeps_the_place_and_reload_keeps_the_view(visit):
    page = visit("glossary", "?q=paper+on+safety&k=40")
    link = page.run("return document.querySelectorAll('.result .line a')[30]")
    page.run("arguments[0].scrollIntoView({block: 'center'})", link)
    word, top = link.text, page.run("return scrollY")
    link.click()
    assert (page.settled().text("h1"), page.run("return scrollY")) == (word, 0)
    assert (page.back().run("return scrollY"), page.focused.text) == (pytest.approx(top, abs=1), word)
    assert top > 1000
    page.open("?q=probe")
    for view in ("search", "similar"):
        assert page.click(f"[value={view}]").reload().find("fieldset :checked").get_attribute("value") == view


@pytest.mark.parametrize(("width", "count"), [(340, 20), (1200, 100)])
@in_every_browser
def test_the_maps_labels_are_whole_and_apart(visit, page, width, count):
    page.resize(width, 700)
    visit("glossary", f"?q=paper+on+safety&k={count}")
    assert page.texts("#map a") == page.words
    assert len(set(page.words)) == count
    boxes = page.run(
        "return [...document.querySelectorAll('#map > :not(svg)')].map(e => e.getBoundingClientRect())"
    )
    for one, other in combinations(boxes, 2):
        assert any(a[end] <= b[start] for a, b in [(one, other), (other, one)] for end, start in EDGES)
    assert page.run("return document.documentElement.scrollWidth") <= width
    assert page.run(EACH_LABEL_IS_ON_TOP)
    last = page.words[-1]
    assert page.click("#map a", last).text("h1") == last


EDGES = [("right", "left"), ("bottom", "top")]
EACH_LABEL_IS_ON_TOP = """return [...document.querySelectorAll('#map a')].every((label) => {
  label.scrollIntoView({ block: 'center' });
  const { x, y, width, height } = label.getBoundingClientRect();
  return label.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def test_messages_and_labels_are_plain_and_whole(visit, page):
    page.resize(340, 700)
    visit("glossary").click("#unfold")
    assert page.text("#sources") == "Entries from Security terms (CC BY 4.0)"
    assert page.run(EACH_FILTER_FITS)
    assert "has 2,001 characters, and the limit is 2,000" in page.ask("a" * 2001).text("#status")
    for address in ("?view=similar&q=qqqzzz", "?q=qqqzzz", "?view=define&q=qqqzzz", "?q=probe&tag=none"):
        said = page.open(address).text("#status, #list")
        assert len(said) > 30
        assert not any(jargon in said for jargon in ("`", "dictemb", "model"))


EACH_FILTER_FITS = """const pen = document.createElement('canvas').getContext('2d');
return [...document.querySelectorAll('#q, #filters :is(select, input)')].every((field) => {
  pen.font = getComputedStyle(field).font;
  const texts = field.options ? [...field.options].map(({ text }) => text) : [field.placeholder];
  return texts.every((text) => pen.measureText(text).width + 16 <= field.clientWidth);
})"""


def test_a_server_that_hangs_or_stops_gets_a_message_and_a_retry(page, glossary, monkeypatch):
    app, released, answer = create_app(dictemb.load(glossary)), Event(), views.word
    with running(app) as page.root, monkeypatch.context() as patch:
        patch.setattr(views, "word", lambda *arguments: released.wait(600) and answer(*arguments))
        page.open().find("#q").send_keys("probe", Keys.ENTER)
        page.shows("has not answered yet")
        page.find("#status button").click()
        released.set()
        assert (page.settled().text("h1"), page.text(".notice")) == ("probe", "")
    assert "does not answer" in page.ask("sniff").text("#status")
    with running(app, port_of(page.root)):
        assert page.click("#status button", "Try again").text("h1") == "sniff"


def test_the_first_screen_leads_to_letters_tags_topics_and_completions(visit):
    page = visit("glossary")
    assert page.click(".letters a", "P").words == ["Port Scan", "probe"]
    assert len(page.click(".letters a", "I").words) == 100
    assert len(page.click(".pages a", "Next").words) == 12
    page.click(".brand")
    assert page.texts("#list > .tree > li > :not(details)") == ["1 Attacks", "5", "2 Defences", "3"]
    assert len(page.click(".tree a", "1 Attacks").words) == 5
    assert page.click(".tree a", "1.2 Listening").words == ["sniff"]
    first = page.click(".brand").texts(".topics a")[0]
    assert page.click(".topics .line a").words[0] == first
    page.press("/", "gra").shows("Banner Grabbing", "#completions")
    assert page.press(Keys.DOWN, Keys.ENTER).settled().text("h1") == "Banner Grabbing"


def test_markup_stays_text_and_arabic_runs_from_the_right(visit, page):
    page.resize(320, 640)
    assert MARKUP in visit("tiny", "?q=lake").text(".entry")
    assert MARKUP in page.ask(f"water {MARKUP}").text("h1")
    assert not page.texts("main img, main b")
    page.open(f"?q={quote('نهر')}")
    senses = [page.find(selector) for selector in (".entry .sense", ".result .meaning")]
    assert [sense.value_of_css_property("direction") for sense in senses] == ["rtl", "ltr"]
    assert page.run("return document.documentElement.scrollWidth") <= 320

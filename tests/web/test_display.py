"""What a site's plain pages show of a dictionary, and what the owner can set."""

import json
import posixpath
import re
import tomllib
from pathlib import Path

import pytest
from lxml import html

from dictemb import DictembError, Project
from dictemb.dictionaries.entry import Entry, Heading, Sense, Variant
from dictemb.lexicon.search.filters import Filters
from dictemb.project.edition import edition
from dictemb.web.display import Display
from dictemb.web.site.addresses import page_name
from dictemb.web.wording import SHIPPED, Wording
from tests.web.models import entry, saved
from tests.web.village import village


def displayed(source, **options):
    project = Project(source, **options)
    return Display(project, edition(project).lexicon)


def texts(content, selector):
    """Of the elements with a tag, or with a class after a full stop."""
    page = html.fromstring(content.decode())
    found = page.find_class(selector[1:]) if selector.startswith(".") else page.iter(selector)
    return [" ".join(each.text_content().split()) for each in found]


def page_of(files, word):
    return files[f"entries/{page_name(word)}.html"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return village(tmp_path_factory.mktemp("village"))


@pytest.fixture(scope="module")
def display(folder):
    return displayed(folder)


@pytest.fixture(scope="module")
def files(display):
    return dict(display.site_files()) | display.shell(None) | {"data": json.dumps(display.data()).encode()}


def test_a_page_has_all_that_a_printed_entry_would(files):
    page = page_of(files, "aba")
    assert texts(page, ".pronunciation") == ["[ˈaːba]"]
    assert texts(page, ".translation") == ["Father is coming.", "O pai vem.", "Father is on the sand."]
    (article,) = texts(page, "article")
    for part in ("noun", "abba", "Origin", "abu", "archaic", "See also ɛba", "2.1.1 Kin", "chefe"):
        assert part in article
    assert "children" not in article
    fish = page_of(files, "nata")
    assert texts(fish, ".head") == ["nata1 [náta] noun", "nata2 [natá] verb"]
    assert (texts(fish, ".scientific"), texts(fish, ".picture")) == (
        ["Piscis fictus"],
        ["A nata on the reef"],
    )


def test_a_listed_note_is_shown(folder):
    files = dict(displayed(folder, fields=["anthropology"]).site_files())
    assert "anthropology Said only by children." in texts(page_of(files, "aba"), ".detail")


def test_every_address_in_a_page_leads_to_a_file(files):
    for name, content in files.items():
        for *_, link, _ in html.fromstring(content).iterlinks() if name.endswith(".html") else ():
            if not (link.startswith(("#", "mailto:")) or link.partition("?")[0] in ("", "./", "../")):
                assert posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) in files, (
                    name,
                    link,
                )


def test_only_the_media_and_names_of_public_entries_are_published(files, display):
    assert sorted(Path(name).suffix for name in files if name.startswith("media/")) == [".jpg", ".wav"]
    assert [name for name, content in files.items() if b"SECRET" in content] == []
    assert "lost.wav (nata): it is missing" in display.notes()[0]


def test_letters_domains_and_homographs(display):
    overview = display.contents.overview
    assert [letter["name"] for letter in overview["letters"]] == ["A", "Ɛ", "N", "Ng", "Ŋ", "P"]
    assert [tag["name"] for tag in overview["tags"]] == ["1 Universe", "2 Person"]

    def listed(**filters):
        results = display.contents.listing("N", None, Filters(**filters), 0, 10)["results"]
        return [(each["word"], each["sense"].get("homograph")) for each in results]

    assert listed() == [("nata", 1), ("nata", 2), ("nuku", None)]
    assert listed(pos="verb") == [("nata", 2)]


def test_each_gloss_language_has_a_reversal_index(display):
    def index(language):
        letters = display.contents.index(language).letters.values()
        return {item["text"]: [word for word, *_ in item["targets"]] for items in letters for item in items}

    assert list(index("pt")) == ["areia", "cão", "chefe", "mãe", "nadar", "noite", "pai", "pescar"]
    english = index("en")
    assert [english[text] for text in ("dad", "father", "swim", "reef sand")] == [
        ["aba"],
        ["aba"],
        ["nata"],
        ["nuku"],
    ]
    with pytest.raises(DictembError, match="Choose from en, pt"):
        display.contents.reversal("qaa", None, 0, 10)


def test_the_neighbours_are_those_of_similar(glossary):
    project = Project(glossary)
    display, lexicon = Display(project, project.lexicon), project.lexicon
    expected = [word for word, _ in lexicon.similar("probe")]
    assert [each["word"] for each in display.shown(lexicon.index["probe"])["nearest"]] == expected
    page = html.fromstring(page_of(dict(display.site_files()), "probe"))
    assert page.xpath("//*[@id='results']//a//text()") == expected


def test_terms_statuses_subentries_and_hidden_forms(tmp_path):
    variants = (Variant("okay list", status="forbidden"), Variant("alowlist", hidden=True))
    entries = [
        entry(
            "allowlist", "what may pass", forms=("okay list", "alowlist"), heading=Heading(variants=variants)
        ),
        entry("whitelist", "what may pass", status="deprecated", preferred="allowlist"),
        entry("allowlist entry", "one thing that may pass", heading=Heading(parent="allowlist")),
        Entry("gate", (Sense("a door", homograph=2, references=("gate_1",)), Sense("a check", homograph=1))),
    ]
    files = dict(displayed(saved(tmp_path / "model", entries)).site_files())
    old, new = page_of(files, "whitelist"), page_of(files, "allowlist")
    assert (texts(old, ".status"), texts(old, ".instead")) == (["Deprecated"], ["Use instead allowlist"])
    assert html.fromstring(old).xpath("//*[@class='instead']/a/@href") == [
        f"../entries/{page_name('allowlist')}.html"
    ]
    assert texts(new, ".forms") == ["also okay list Do not use"]
    assert "allowlist entry" in texts(new, ".subentries")[0]
    assert texts(page_of(files, "allowlist entry"), ".detail") == ["Main entry allowlist"]
    assert texts(page_of(files, "gate"), ".sense") == ["a check", "a doorSee also gate1"]


def test_the_about_page_is_the_owners_text_and_never_their_markup(files):
    page = html.fromstring(files["about.html"].decode())
    assert page.xpath("//*[@data-for and not(@hidden)]//em/text()") == ["elders"]
    assert not page.xpath("//body//script")
    assert texts(files["about.html"], ".alphabet") == ["A Ɛ N Ng Ŋ P"]


def published(tmp_path, words, earlier=None, forms=()):
    model = saved(
        tmp_path / f"model {' '.join(words)}", [entry(word, "a thing", forms=forms) for word in words]
    )
    out = tmp_path / f"site {' '.join(words)}"
    (out / "entries").mkdir(parents=True)
    for name, content in displayed(model).site_files(earlier):
        if name.startswith("entries/"):
            (out / name).write_bytes(content)
    return out


def headword_at(site, word):
    path = site / f"entries/{page_name(word)}.html"
    return texts(path.read_bytes(), "h1")[0] if path.exists() else None


def test_an_address_survives_a_change_of_case_in_a_new_folder_too(tmp_path):
    site = published(tmp_path, ["Roux", "Жаба", "polish", "Polish"])
    words = ["roux", "Roux", "жаба", "polish", "Polish"]
    assert [headword_at(site, word) for word in words] == ["Roux", "Roux", "Жаба", "polish", "Polish"]


def test_earlier_addresses_follow_a_respelled_word_and_end_with_a_removed_one(tmp_path):
    first = published(tmp_path, ["ROUX", "creme", "bá", "ba"])
    second = published(tmp_path, ["roux", "crème", "ba"], first)
    third = published(tmp_path, ["Roux", "Crème", "ba", "new"], second)
    assert [headword_at(third, word) for word in ("ROUX", "creme", "bá")] == ["Roux", "Crème", None]


def test_each_shipped_language_has_every_phrase_with_its_blanks():
    english = tomllib.loads((SHIPPED / "en.toml").read_text("utf-8"))
    for code in ("pt", "fr", "es", "id"):
        phrases = tomllib.loads((SHIPPED / f"{code}.toml").read_text("utf-8"))
        assert phrases["model_translated"]
        assert {key for key in english.keys() ^ phrases.keys() if not key.endswith("_one")} == set()
        for key, text in phrases.items():
            assert sorted(re.findall("{.*?}", str(text))) == sorted(re.findall("{.*?}", str(english[key]))), (
                key
            )


def test_an_owners_file_adds_a_language(folder, tmp_path):
    (file := tmp_path / "ar.toml").write_text('language_name = "العربية"\nsearch = "ابحث"', "utf-8-sig")
    page = html.fromstring(displayed(folder, interface_files=[file], interface_language="ar").page())
    assert (page.get("lang"), page.get("dir"), page.xpath("//button")[0].text) == ("ar", "rtl", "ابحث")
    assert page.xpath("//*[@id='translated']/@hidden")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Swahili.toml", "", "named by its language's code"),
        ("sw.toml", 'search = "Tafuta"', "does not name its language"),
        ("sw.toml", 'serch = "Tafuta"', "Did you mean search"),
        ("sw.toml", 'no_entry = "{neno} haipo"', "{neno}, which the page cannot fill in"),
        ("sw.toml", "search = Tafuta", "cannot be read"),
        ("sw.toml", "search = 3", "a text in quotes"),
    ],
)
def test_a_mistake_in_that_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(DictembError, match=message):
        Wording([tmp_path / name], None, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour": "red; } body { display: none"}, "is no colour"),
        ({"logo": "no such logo.png"}, "does not exist"),
        ({"logo": SHIPPED / "en.toml"}, "Save it as PNG or JPEG"),
        ({"about": "no such page.md"}, "is no file"),
        ({"interface_language": "sw"}, "Choose from en, es, fr, id, pt"),
    ],
)
def test_a_mistake_in_an_option_is_named(glossary, options, message):
    with pytest.raises(DictembError, match=message):
        displayed(glossary, **options).shell(None)

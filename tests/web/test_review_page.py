"""The review in a browser: from a key pressed to a copy of the dictionary."""

import errno
from contextlib import contextmanager

import pytest

import dictemb
from dictemb.editing.review import decisions
from dictemb.web.app import create_app
from tests.web.browsers import in_every_browser
from tests.web.reviewed import Glossary
from tests.web.serving import port_of, running

TAGS = "?view=review&kind=tag"


@pytest.fixture
def glossary(tmp_path, monkeypatch):
    monkeypatch.delenv("DICTEMB_OFFLINE")
    glossary = Glossary(tmp_path)
    dictemb.load(glossary.path)
    return glossary


@contextmanager
def served(page, glossary, port=0):
    with running(create_app(glossary.path), port) as page.root:
        yield


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def question(page, selector="#queue .current"):
    page.find(selector)
    return page.texts(f"{selector} .sides b")[0], page.texts(f"{selector} h3 bdi")[0]


def says(page, *said):
    page.until(lambda: page.texts("#queue .said")[: len(said)] == list(said))


def scores(page):
    return [float(text.split()[-1]) for text in page.texts("#queue .sureness")]


def test_an_editor_finishes_in_the_page_after_editing_the_file(page, glossary):
    with served(page, glossary):
        page.open("?view=about").click("header a", "Review").find("#queue .current")
        assert scores(page) == sorted(scores(page), reverse=True)
        for kind in ("Duplicate", "Unfinished"):
            page.click(".kinds a", kind).shows("nothing is written", "#queue .current")
            says(page.press("y"), "Accepted")
        page.click(".kinds a", "Proposed tag")
        word, tag = question(page)
        card = page.text("#queue .current")
        assert f"If you accept: In the copy, “{word}” gets the tag “{tag}”." in card
        assert "This sense has no tag" in card and "Very likely" in card
        assert "Unlikely" in page.texts("#queue .sureness")[-1]
        reworded, _ = question(page.press("y"))
        says(page.press("y", "n"), "Accepted", "Accepted", "Rejected")

        glossary.reword(reworded, "A word that now means something else.")
        glossary.reword("temper", "To warm and cool chocolate so that it sets hard and shiny.")
        page.shows("The dictionary has changed")
        page.click("main a", "Check it again").click("main a", "2 outdated decisions")
        assert {"bake", "oven-cook"} == set(page.texts("#left .sides b"))
        assert "kitchen.csv, line" in page.text("#left")
        assert {reworded, "temper"} == set(page.texts("#outdated .sides b"))
        page.click("button", "Save the copy").shows("kitchen-reviewed.csv, with 1 new tag")
        assert glossary.gained() == [(word, tag)]
        page.click("button", "Clear them all").shows("Cleared 2 decisions")
        assert sorted(glossary.decided().values()) == ["no", "yes", "yes"]


@in_every_browser
def test_undo_undoes_and_a_key_acts_on_the_card_in_view(page, glossary):
    with served(page, glossary):
        first = question(page.open(TAGS))
        page.press("y", "n", "u")
        says(page, "Accepted", "")
        page.press("k", "n", "u")
        says(page, "Accepted", "")
        assert question(page) == first
        says(page.press("u"), "", "")
        assert not glossary.decided()

        page.click("#together button", "0.50 or more").shows("Accepted ", "#review-news")
        sure = sum(score >= 0.5 for score in scores(page))
        page.until(lambda: list(glossary.decided().values()) == ["yes"] * sure)
        says(page.press("u"), *[""] * sure)
        assert not glossary.decided()

        page.run("document.querySelectorAll('#queue li')[30].scrollIntoView()")
        page.until(lambda: question(page) == question(page, "#queue li:nth-child(31)"))
        seen = question(page)
        page.press("y").until(lambda: glossary.decided() == {seen: "yes"})
        # The editor looks up a word, and comes back.
        page.click("#queue .current .sides a").back()
        page.until(
            lambda: page.run(
                "return document.querySelector('#queue .current').getBoundingClientRect().top > -40"
            )
        )
        seen = question(page)
        assert seen != first
        page.press("y").until(lambda: glossary.decided().get(seen) == "yes" and len(glossary.decided()) == 2)

        # Quick keys run past the end of a batch, and then past the end of the queue.
        page.until(lambda: "Saving" not in page.text("#queue"))
        left = int(page.click(".kinds a", "Proposed tag").text(".kinds [aria-current] .count"))
        assert left > 50
        page.press("n" * 60).until(lambda: len(page.texts("#queue li")) == left + 2)
        page.press("n" * 30, "y", "y").until(lambda: page.text(".kinds [aria-current] .count") == "0")
        assert sorted(glossary.decided().values()) == ["no"] * left + ["yes"] * 2


def test_what_is_shown_as_saved_is_saved(page, glossary, monkeypatch):
    with served(page, glossary):
        first = question(page.open(TAGS))
    port = port_of(page.root)
    says(page.press("y"), "Not saved yet: accepted")
    assert not glossary.decided()
    with served(page, glossary, port):
        says(page, "Accepted")
        assert glossary.decided() == {first: "yes"}

        # The disk is full for a while, and the page is reloaded with two decisions unsaved.
        with monkeypatch.context() as patch:
            patch.setattr(decisions, "write_json", full_disk)
            page.press("n", "y").shows("Not saved yet: 2 decisions")
            says(page.reload(), "Not saved yet: rejected", "Not saved yet: accepted")
        says(page, "Rejected", "Accepted")
        assert sorted(glossary.decided().values()) == ["no", "yes", "yes"]

        card, tabs = question(page), page.driver
        one = tabs.current_window_handle
        tabs.switch_to.new_window("tab")
        page.resize(1200, 800)
        assert question(page.open(TAGS)) == card
        says(page.press("n"), "Rejected")
        other = tabs.current_window_handle
        tabs.switch_to.window(one)
        says(page, "Rejected", "Accepted", "Rejected")
        says(page.press("y"), "Rejected", "Accepted", "Accepted")
        tabs.switch_to.window(other)
        says(page, "Accepted")
        tabs.close()
        tabs.switch_to.window(one)
        assert glossary.decided()[card] == "yes"

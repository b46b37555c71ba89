"""A reader's saved copy of a site, in real browsers and on a host that fails."""

import json
import shutil
from threading import Event

import pytest

import dictemb
from dictemb.web.site.addresses import page_name
from tests.compat.support import V2
from tests.web.browsers import in_every_browser
from tests.web.models import entry, saved
from tests.web.serving import hosting, port_of

_KEPT = """const done = arguments[0];
caches.keys().then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
  .then((requests) => done(requests.flat().map(({ url }) => url)));"""


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    root = tmp_path_factory.mktemp("editions")
    for name in ("first", "second"):
        entries = [entry("kiru", f"the {name} edition"), entry("dog", "a pet")]
        dictemb.site(saved(root / f"{name} model", entries), root / name, keys=list(name))
    return root


def upload(editions, name, folder):
    shutil.rmtree(folder / "site", ignore_errors=True)
    shutil.copytree(editions / name, folder / "site")
    return json.loads((folder / "site/site.json").read_bytes())


def wait_until_saved(page):
    page.until(lambda: page.find("#offline").is_displayed())


def kept(page):
    return " ".join(page.driver.execute_async_script(_KEPT))


@in_every_browser
def test_a_failed_first_visit_can_be_tried_again_and_then_opens_while_the_host_hangs(
    page, editions, tmp_path
):
    upload(editions, "first", tmp_path)
    mended, answering, answered = Event(), Event(), []
    answering.set()

    def before(path):
        answering.wait(600)
        answered.append(path)
        return 500 if "/data/" in path and not mended.is_set() else None

    with hosting(tmp_path, before=before) as address:
        page.root = f"{address}site/"
        assert "Check your connection" in page.open("?q=kiru").text("#status")
        mended.set()
        page.click("#status button").shows("first edition")
        wait_until_saved(page)
        answering.clear()
        answered.clear()
        try:
            assert "first edition" in page.open("?q=kiru").text("main")
            # Some hosts drop the .html of an address.
            page.open(f"entries/{page_name('dog')}").shows("a pet")
            assert not [path for path in answered if path.endswith((".js", ".bin", "/"))]
        finally:
            answering.set()


@pytest.mark.parametrize("fault", ["data", "script"])
@in_every_browser
def test_the_saved_edition_stays_until_the_next_is_whole(page, editions, tmp_path, fault):
    first, seen = upload(editions, "first", tmp_path), []
    with hosting(tmp_path, before=seen.append) as address:
        page.root = f"{address}site/"
        wait_until_saved(page.open("?q=kiru"))
        second = upload(editions, "second", tmp_path)
        if fault == "data":
            (tmp_path / "site" / (broken := second["files"]["contents"]["parts"][0])).write_text("<html>")
        else:  # The upload has not reached it yet.
            shutil.copy(editions / "first" / (broken := "settings.js"), tmp_path / "site")
        seen.clear()
        page.open("?q=kiru").until(lambda: f"/site/{broken}" in seen)
        assert "first edition" in page.open("?q=kiru").text("main")
        upload(editions, "second", tmp_path)
        page.until(lambda: "second edition" in page.open("?q=kiru").text("main"))
        page.until(lambda: first["files"]["dictionary"]["parts"][0] not in kept(page))
    assert "second edition" in page.open("?q=kiru").text("main")


def test_a_reader_who_saved_the_released_site_keeps_it_until_the_new_one_is_whole(page, editions, tmp_path):
    shutil.unpack_archive(V2 / "site.zip", tmp_path / "site")
    old = json.loads((tmp_path / "site/site.json").read_bytes())["files"]["dictionary"]["parts"][0]
    with hosting(tmp_path) as address:
        page.root = f"{address}site/"
        wait_until_saved(page.open("?q=kiru"))
    upload(editions, "second", tmp_path)
    with hosting(tmp_path, port_of(address), lambda path: 500 if "/data/" in path else None):
        page.open("?q=kiru").shows("yam")
    with hosting(tmp_path, port_of(address)):
        page.until(lambda: "second edition" in page.open("?q=kiru").text("main"))
        page.until(lambda: old not in kept(page))
    assert "second edition" in page.open("?q=kiru").text("main")

"""What `dictemb site` writes, and where."""

import json
import re

import pytest
from lxml import html

import dictemb
from dictemb.web.site import publishing, runtime
from dictemb.web.site.addresses import page_name
from tests.compat.support import command
from tests.lexicon.tiny import MARKUP, VERSION_1
from tests.web.models import AWKWARD, GLOSSARY


def names(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_every_entry_can_be_reached_and_read_without_javascript(glossary, tmp_path, capsys):
    out = tmp_path / "my site"
    command("site", glossary, out, "--title", MARKUP)
    assert re.search(r"a first visit loads \d\.\d MB", capsys.readouterr().out)
    assert all(re.fullmatch(r"[a-z0-9./-]+", name) for name in names(out))
    assert json.loads((out / "manifest.json").read_bytes())["name"] == MARKUP
    pages, waiting = {}, [out / "index.html"]
    while waiting:
        if (path := waiting.pop()) not in pages:
            pages[path] = page = html.parse(path).getroot()
            links = [re.split("[?#]", link)[0] for link in page.xpath("//@href | //@src")]
            targets = [(path.parent / link).resolve() for link in links]
            assert all(target.exists() and target.is_relative_to(out) for target in targets)
            waiting += [target for target in targets if target.suffix == ".html"]
            assert page.findtext(".//title").endswith(MARKUP)
            assert "Security terms (CC BY 4.0)" in page.find(".//footer").text_content()
            assert not page.xpath("//b | //*[@onerror] | //body//script")
    entries = {
        page.find(".//h1").text_content().strip(): page
        for at, page in pages.items()
        if at.parent.name == "entries"
    }
    for entry in GLOSSARY:
        assert entry.senses[0].definition in entries[entry.word].text_content()
    assert len({page_name(word) for word in AWKWARD}) == len(AWKWARD)
    card = entries["Banner Grabbing"].find(".//article")
    assert {"service fingerprinting", "Port Scan"} <= {link.text_content() for link in card.iter("a")}


def test_only_an_earlier_site_is_replaced_and_the_owners_files_stay(glossary, bilingual, tmp_path):
    out = tmp_path / "out"
    (out / "entries").mkdir(parents=True)
    own = {"site.json", "entries/notes.html", "CNAME"}
    for name in own:
        (out / name).write_text('{"format": "mine"}')
    with pytest.raises(dictemb.DictembError, match="already exists"):
        dictemb.site(glossary, out)
    assert names(out) == own
    dictemb.site(glossary, out, force=True)
    written = dictemb.site(bilingual, out, licence="CC0")
    assert names(out) == names(dictemb.site(bilingual, tmp_path / "fresh").folder) | own
    assert written.files == len(names(tmp_path / "fresh"))


def test_a_refusal_leaves_nothing(glossary, tmp_path, monkeypatch):
    with pytest.raises(dictemb.DictembError, match="recurrent encoder cannot run in a browser"):
        dictemb.site(VERSION_1.with_name("d03dd19") / "gru", tmp_path / "out")
    with pytest.raises(dictemb.DictembError, match=r"--runtime .*npm install onnxruntime-web@"):
        dictemb.site(glossary, tmp_path / "out", runtime=tmp_path)
    monkeypatch.setattr(publishing, "MAX_SENSES", len(GLOSSARY) - 1)
    with pytest.raises(dictemb.DictembError, match=f"has {len(GLOSSARY)} senses, and a site holds at most"):
        dictemb.site(glossary, tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_runtime_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_DATA", str(tmp_path))
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path))
    with pytest.raises(dictemb.DictembError, match="give --runtime"):
        runtime.downloaded()
    (tmp_path / "runtime").mkdir()
    (tmp_path / "runtime" / runtime.URL.rpartition("/")[2]).write_bytes(b"another")
    with pytest.raises(dictemb.DictembError, match="wrong checksum"):
        runtime.downloaded()

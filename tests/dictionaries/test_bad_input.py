import gzip
import io
import random
import tracemalloc
import zipfile
from collections import Counter

import pytest

from dictemb.dictionaries import limits
from dictemb.errors import DictembError
from tests.dictionaries.mutations import outcome
from tests.dictionaries.oversized import OVERSIZED
from tests.dictionaries.support import FILES, WRITERS, as_csv, as_xlsx, load, pairs, save

ROWS = [(f"word{n}", f"meaning {n * n}") for n in range(3000)]


def archive(*names):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for name in names:
            packed.writestr(name, as_csv(ROWS[:1]))
    return stream.getvalue()


UNREADABLE = {
    "the file is empty": b"",
    "empty": b"\xef\xbb\xbf \r\n",
    "binary": random.Random(0).randbytes(4000),
    "a PDF": b"%PDF-1.7\n1 0 obj",
    "old Office": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "Word document": archive("word/document.xml"),
    r"archive of 2 files \(a.csv, b.csv\)": archive("a.csv", "b.csv"),
    "the root <html>": b"<!DOCTYPE html><!-- <lift> --><html></html>",
    r"line \d+: the compressed data is truncated": gzip.compress(as_csv(ROWS).encode())[:-3000],
    "truncated or damaged": as_xlsx(ROWS[:1])[:-100],
    "line 13: the XML is truncated": b"\n".join((FILES / "field.lift").read_bytes().splitlines()[:13]),
    "no entry with a definition.*lines 2, 3": b"word,definition\ncat,\ndog,\n",
    "no entry with a definition": b"word,definition\n",
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, cause):
    with pytest.raises(DictembError, match=rf"mine\.csv.*{cause}"):
        load(save(tmp_path, UNREADABLE[cause], "mine.csv"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DictembError, match=r"mine\.csv does not exist"):
        load(tmp_path / "mine.csv")


@pytest.mark.parametrize("options", [{"format": "xls"}, {"encoding": "utf-9"}, {"separator": "--"}])
def test_a_mistyped_option_is_named(options):
    with pytest.raises(DictembError, match=repr(*options.values())):
        load(FILES / "glossary.csv", **options)


@pytest.mark.parametrize("name", ["xlsx", "json", "jsonl", "lift", "mdf", "wiktextract", "wordnet"])
def test_a_wrong_format_is_refused(name):
    with pytest.raises(DictembError, match=r"glossary\.csv"):
        load(FILES / "glossary.csv", format=name)


def test_an_archive_may_hold_a_readme_too(tmp_path):
    assert pairs(save(tmp_path, archive("README.md", "__MACOSX/._a.csv", "a.csv"))) == ROWS[:1]


@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_refused_within_a_cap_on_memory(tmp_path, name):
    make, message = OVERSIZED[name]
    path = save(tmp_path, make())
    tracemalloc.start()
    try:
        with pytest.raises(DictembError, match=message):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < 200 * limits.MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("suffix", [".md", ".rst", ".html", ".tex", ".txt"])
def test_a_document_past_its_limit_is_refused(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(limits, "MAX_DOCUMENT", limits.MB)
    with pytest.raises(DictembError, match="document is larger than the limit of 1 MB"):
        load(save(tmp_path, "kiln - an oven <br>\n" * 60_000, f"a{suffix}"))


def test_a_folder_past_its_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILES", 2)
    for name in "abc":
        save(tmp_path, "An oven.", f"{name}.md")
    with pytest.raises(DictembError, match="more than the limit of 2 files"):
        load(tmp_path)


def test_input_just_within_the_limits_is_read(tmp_path):
    depth = limits.MAX_DEPTH - 5
    nested = '{"senses": [' * (depth // 2) + '"deep"' + "]}" * (depth // 2)
    assert pairs(save(tmp_path, f'[{{"word": "a", "senses": [{nested}]}}]')) == [("a", "deep")]
    tei = (
        WRITERS["tei"]([("a", "deep")])
        .replace("<sense>", "<sense>" * depth)
        .replace("</sense>", "</sense>" * depth)
    )
    assert pairs(save(tmp_path, tei)) == [("a", "deep")]
    assert len(pairs(save(tmp_path, as_csv([("a", "x" * (limits.MAX_RECORD - 10))])))) == 1


def test_mutated_files_give_entries_or_our_own_error(tmp_path):
    outcomes = Counter(outcome(tmp_path, seed) for seed in range(500))
    assert min(outcomes["read"], outcomes["refused"]) > 100

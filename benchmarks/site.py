"""A static site's size, its time for a query, and how often its first result is Python's.

python -m benchmarks.site [--senses N] [--browser NAME] [SOURCE]

With --senses, the dictionary is that many of WordNet's senses. By default it is the cyber glossary.
"""

import argparse
import csv
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

import dictemb
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from dictemb.storage.cache import data_folder
from tests.web.browsers import BROWSERS, launched
from tests.web.serving import hosting
from tests.web.twin import asked, first_words


def descriptions():
    files = [
        data_folder() / "reverse/hill2016-descriptions-dev.tsv",
        Path(__file__).with_name("glossary-descriptions.tsv"),
    ]
    return {
        file.stem: [line.split("\t")[1] for line in file.read_text("utf-8").splitlines()] for file in files
    }


def wordnet_part(path, senses):
    entries = islice(read(Source(locate("wordnet", None), "wordnet"), Report()), 0, None, 8)
    rows = dict.fromkeys(
        (entry.word, sense.pos, sense.definition) for entry in entries for sense in entry.senses
    )
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("word", "pos", "definition"), *islice(rows, senses)])
    return dictemb.load(path, language="en")


def python_first(lexicon, text):
    try:
        return lexicon.search(text, 1)[0][0]
    except dictemb.DictembError:
        return None


def measure(lexicon, folder, browsers):
    started = time.process_time()
    site = dictemb.site(lexicon, folder / "site")
    print(
        f"{len(lexicon.stored.index.ranks):,} senses: {site.size / 1e6:.1f} MB, first visit "
        f"{site.download / 1e6:.1f} MB, written in {time.process_time() - started:.0f} processor seconds"
    )
    for name in browsers:
        with hosting(folder) as address, launched(name) as page:
            page.root, started = f"{address}site/", time.monotonic()
            page.open()
            entries = time.monotonic() - started
            asked(page, [("search", {"q": "water", "k": 1})])
            print(f"{name}: entries after {entries:.1f} s, search after {time.monotonic() - started:.1f} s")
            for label, texts in descriptions().items():
                # Firefox gives each of the driver's scripts its own back end, which the first query loads.
                _, *replies = asked(page, [("search", {"q": text, "k": 20}) for text in ["water", *texts]])
                same = sum(
                    word == python_first(lexicon, text)
                    for word, text in zip(first_words(replies), texts, strict=True)
                )
                times = [reply["milliseconds"] for reply in replies]
                print(
                    f"  {label}: the same first result for {same} of {len(texts)}; "
                    f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument(
        "source", nargs="?", default=data_folder() / "samples/table/Cybersecurity_Glossary_A-Z.csv"
    )
    parser.add_argument("--senses", type=int)
    parser.add_argument("--browser", action="append", choices=BROWSERS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        chosen = (
            wordnet_part(Path(scratch, "part.csv"), given.senses)
            if given.senses
            else dictemb.load(given.source)
        )
        measure(chosen, Path(scratch), given.browser or BROWSERS)

"""A static site's size, its time for a query, and how often its first result is Python's.

python -m benchmarks.site [--senses N] [--browser NAME] [--kilobits N] [SOURCE] [--descriptions NAME ...]

With --senses, the dictionary is that many of WordNet's senses. By default it is the cyber glossary.
"""

import argparse
import csv
import json
import operator
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path
from threading import Lock

import dictemb
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from dictemb.project.edition import edition
from dictemb.storage.cache import data_folder
from tests.web.browsers import BROWSERS, launched
from tests.web.serving import hosting
from tests.web.twin import asked, first_words

ROUND_TRIP = 0.3  # seconds, on a throttled link


def descriptions(sets):
    own = (Path(__file__).with_name(f"{name}.tsv") for name in sets)
    files = [data_folder() / "reverse/hill2016-descriptions-dev.tsv", *own]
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
    return dictemb.Project(path, language="en")


def python_first(lexicon, text):
    try:
        return lexicon.search(text, 1)[0][0]
    except dictemb.DictembError:
        return None


class Link:
    """A connection that all requests share, with a delay for each."""

    def __init__(self, kilobits):
        self.rate, self.sent, self._turn = kilobits and kilobits * 125, 0, Lock()

    def delay(self, path):
        time.sleep(ROUND_TRIP if self.rate else 0)

    def send(self, size):
        with self._turn:
            self.sent += size
            time.sleep(size / self.rate if self.rate else 0)


def measure(source, folder, browsers, kilobits, sets):
    lexicon, started = edition(source).lexicon, time.process_time()
    site = dictemb.site(source, folder / "site")
    print(
        f"{len(lexicon.senses):,} senses: {site.size / 1e6:.1f} MB in {site.files:,} files, first visit "
        f"{site.download / 1e6:.2f} MB, search by meaning {site.meaning / 1e6:.1f} MB, "
        f"written in {time.process_time() - started:.0f} processor seconds"
    )
    files = json.loads((site.folder / "site.json").read_bytes())["files"]
    print(", ".join(f"{name} {sum(file['sizes']) / 1e6:.2f}" for name, file in files.items()))
    queries = descriptions(sets)
    expected = {label: [python_first(lexicon, text) for text in texts] for label, texts in queries.items()}
    for name in browsers:
        link = Link(kilobits)
        with hosting(folder, before=link.delay, sending=link.send) as address, launched(name) as page:
            page.root, started = f"{address}site/", time.monotonic()
            page.open()
            opened = time.monotonic() - started
            page.until(lambda: page.find("#offline").is_displayed())
            print(f"{name}: open after {opened:.1f} s, and saved once {link.sent / 1e6:.2f} MB were sent")
            link.rate = None
            # Firefox gives each of the driver's scripts its own back end, so one script asks everything.
            texts = ["water", *(text for own in queries.values() for text in own)]
            replies = iter(asked(page, [("search", {"q": text, "k": 20}) for text in texts])[1:])
            for label, words in expected.items():
                own = list(islice(replies, len(words)))
                same = sum(map(operator.eq, first_words(own), words))
                times = [reply["milliseconds"] for reply in own]
                print(
                    f"  {label}: the same first result for {same} of {len(words)}; "
                    f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument(
        "source", nargs="?", default=data_folder() / "samples/table/Cybersecurity_Glossary_A-Z.csv"
    )
    parser.add_argument("--senses", type=int)
    parser.add_argument("--browser", action="append", choices=BROWSERS)
    parser.add_argument("--kilobits", type=int, help="throttles the first visit to so many a second")
    parser.add_argument("--descriptions", nargs="*", default=["glossary-descriptions"], help="besides Hill's")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        chosen = (
            wordnet_part(Path(scratch, "part.csv"), given.senses)
            if given.senses
            else dictemb.Project(given.source)
        )
        measure(chosen, Path(scratch), given.browser or BROWSERS, given.kilobits, given.descriptions)

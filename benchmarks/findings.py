"""What `check` finds in real dictionaries, with a sample to label, and how its time grows.

python -m benchmarks.findings [--sample N] [DICTIONARY ...]
"""

import argparse
import csv
import logging
import random
import tempfile
import time
from pathlib import Path

import dictemb
from benchmarks.weights import real

SIZES = (500, 5000)


def findings(name, sample):
    kinds = {}
    for finding in dictemb.check(real.project(name), kinds="all"):
        kinds.setdefault(finding.kind, []).append(finding)
    print(f"{name}: {', '.join(f'{len(own)} {kind}' for kind, own in kinds.items()) or 'nothing'}")
    for own in kinds.values():
        for each in random.Random(0).sample(own, min(sample, len(own))):
            texts = [sense.definition[:100] for sense in each.senses[:2]]
            print(f"  {each.kind} {each.score:.2f}", *each.words, each.reason, *texts, sep=" | ")


def growth():
    """All the senses have one headword. The first run fills the cache of vectors."""
    projects = (real.project(name) for name in ("sidaama", "sena", "daakaka"))
    texts = dict.fromkeys(s.definition for each in projects for entry in each.entries for s in entry.senses)
    assert len(texts) >= max(SIZES)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            with (path := Path(folder) / f"{size}.csv").open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerows(
                    [("word", "definition"), *(("thing", t) for t in [*texts][:size])]
                )
            for _ in range(2):
                start = time.process_time()
                dictemb.check(path, language="en")
            print(f"{size:,} senses of one headword: {time.process_time() - start:.2f} processor s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("names", nargs="*", metavar="DICTIONARY", help=", ".join(real.FILES))
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    for name in arguments.names or real.FILES:
        findings(name, arguments.sample)
    growth()

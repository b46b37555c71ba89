"""Fits every table of dictemb/encoder/weights, and then scores them on dictionaries that no fit saw.

python -m benchmarks.weights [--score] [--encoder NAME] [--only PART]

With --score nothing is fitted. FOLDOC must name foldoc.index, of Debian's package dict-foldoc.
"""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from benchmarks.weights import duplicates, matching, tagging, translations
from dictemb.encoder import ENGLISH, MULTILINGUAL
from dictemb.encoder.weights.fitted import FOLDER, FittedEncoder

PARTS = {
    "duplicate": ([duplicates.fitted], duplicates.score),
    "mistranslated": ([translations.fitted], translations.score),
    "match": ([matching.any_headword, matching.one_headword], matching.score),
    "tag": ([tagging.fitted], tagging.score),
}


def refit(name, parts):
    """A new encoder starts from the tables that it would borrow."""
    borrower = FittedEncoder.open(name)
    weights = replace(borrower.weights, encoder=name, probes=borrower.probes.astype(float).round(3).tolist())
    encoder = FittedEncoder(borrower.model, weights)
    for part in parts:
        for fitted in PARTS[part][0]:
            weights.tables |= weights.updated(fitted(encoder)).tables
    weights.write(FOLDER / f"{Path(name).name}.json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--score", action="store_true")
    parser.add_argument("--encoder", action="append")
    parser.add_argument("--only", action="append", choices=PARTS)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    for name in () if arguments.score else arguments.encoder or (ENGLISH, MULTILINGUAL):
        refit(name, arguments.only or PARTS)
    for part in arguments.only or PARTS:
        PARTS[part][1]()

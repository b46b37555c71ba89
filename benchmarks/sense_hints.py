"""Fits the map of lexicon/glossing/hints.py on WordNet's examples.

python -m benchmarks.sense_hints ENGLISH_MODEL
"""

import sys

import numpy as np

import dictemb
from dictemb.lexicon.glossing.hints import TABLE
from dictemb.vectors import rounded

RIDGE = 1000  # chosen on the dev sets
EXAMPLES, MIN_USES, BLOCK = 3, 3, 4000


def place(word, example):
    """Of the first token that starts as the word does."""
    start = example.lower().find(word[:-1] if len(word) > 4 else word)
    if start == 0 or (start > 0 and example[start - 1] == " "):
        return start, start + len(example[start:].split()[0].strip(",.;!?"))
    return None


def lessons(english):
    """Each example with its word's place, and the way from the mean of the rival senses to its own."""
    for row in np.flatnonzero(np.diff(english.senses.offsets) > 1):
        if " " in (word := english.headwords[row]) or english.vocabulary.usage[row] < MIN_USES:
            continue
        senses, vectors = english.senses.entry(row).senses, english.senses.entry_vectors(row)
        for own, sense in enumerate(senses):
            rivals = [
                at for at, each in enumerate(senses) if (each.source, each.pos) == ("wordnet", sense.pos)
            ]
            for example in sense.examples[:EXAMPLES] if own in rivals and len(rivals) > 1 else ():
                if span := place(word, example):
                    yield (example, [span]), vectors[own] - vectors[rivals].mean(0)


def write(centre, seen, wanted):
    centred = seen - (mean := seen.mean(0))
    matrix = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(len(mean)), centred.T @ wanted)
    codes, scales = rounded(matrix.astype(np.float32))
    np.savez_compressed(TABLE, centre=centre, mean=mean.astype(np.float32), codes=codes, scales=scales)


if __name__ == "__main__":
    english = dictemb.load(sys.argv[1])
    asked, wanted = zip(*lessons(english), strict=True)
    blocks = (english.glosser.viewer.views(asked[at : at + BLOCK]) for at in range(0, len(asked), BLOCK))
    seen = np.array([np.r_[view.word, view.window] for block in blocks for (view,) in block])
    write(english.embedder.centre, seen, np.array(wanted))

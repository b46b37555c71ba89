"""How often search says that nothing fits: python -m benchmarks.confidence SOURCE DESCRIPTIONS OFF_TOPIC

Both files have a word and a description on each line. Those of OFF_TOPIC are of another field.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_lowercase

import numpy as np

import dictemb
from benchmarks.ranker import HERE, described
from dictemb.lexicon.results import FITS
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.reverse import UnknownTextError
from dictemb.vectors import best


@dataclass(frozen=True)
class Without(Filters):
    rows: tuple[int, ...] = ()

    def __post_init__(self):
        pass

    def __bool__(self):
        return True

    def allowed(self, index, spellings, language):
        counts = np.diff(index.sense_offsets)
        return ~np.isin(np.arange(len(counts)), self.rows).repeat(counts)


def refused(lexicon, text, filters):
    try:
        ranking = lexicon.ranking(text, filters)
    except UnknownTextError:
        return True
    fit = max(ranking.fits.get(row, 0) for row in best(ranking.scores, 10).tolist())
    return lexicon.chance.confidence(fit) < FITS


def nonsense(count=60):
    """Half is real words in no order, and half is random letters."""
    random, words = Random(1), [answers[0] for answers, _ in described(HERE / "descriptions.tsv")]
    letters = ["".join(random.choices(ascii_lowercase, k=random.randint(3, 8))) for _ in range(300)]
    return [" ".join(random.sample((words, letters)[at % 2], random.randint(2, 6))) for at in range(count)]


def measure(lexicon, own, off_topic):
    def rows(words):
        found = map(lexicon.vocabulary.row, words)
        return [row for row in found if row is not None and row < len(lexicon.headwords)]

    def with_synonyms(words):
        senses = (sense for row in rows(words) for sense in lexicon.stored.entry(row).senses)
        return tuple(rows([*words, *(word for sense in senses for word in sense.synonyms)]))

    present = [(words, text) for words, text in described(Path(own)) if rows(words)]
    kinds = {
        "answer present": [(text, Filters()) for _, text in present],
        "answer removed": [(text, Without(rows=with_synonyms(words))) for words, text in present],
        "off topic": [(text, Filters()) for words, text in described(Path(off_topic)) if not rows(words)],
        "nonsense": [(text, Filters()) for text in nonsense()],
    }
    for kind, queries in kinds.items():
        print(f"{kind:<16}{len(queries):>5}  {np.mean([refused(lexicon, *each) for each in queries]):.0%}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    measure(dictemb.load(sys.argv[1]), *sys.argv[2:])

"""Scores a model as a reverse dictionary, on a file of words and descriptions."""

from pathlib import Path
from statistics import median

import numpy as np

from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.reverse import UnknownTextError
from dictemb.progress import track

TOPS = (1, 10, 100)


def score_descriptions(lexicon: Lexicon, path: Path | str) -> dict[str, float]:
    """Ranks start at 1, among all headwords. A word that is not a headword ranks after all of them.

    `coverage` is the share of descriptions whose word is a headword, as written or in another letter case.
    """
    entries = read(Source(Path(path), columns={"word": 1, "definition": 2}))
    described = [(entry.word, sense.definition) for entry in entries for sense in entry.senses]
    hits, covered = [], 0
    lexicon.warm_up()
    for word, text in track(described, "Searching", len(described)):
        row = lexicon.vocabulary.row(word)
        if row is not None and row < len(lexicon.headwords):
            covered += 1
            if rank := _rank(lexicon, row, text):
                hits.append(rank)
    ranks = hits + [len(lexicon.headwords) + 1] * (len(described) - len(hits))
    return {
        "descriptions": len(described),
        "median_rank": median(ranks),
        **{f"top{top}": sum(rank <= top for rank in hits) / len(described) for top in TOPS},
        "coverage": covered / len(described),
    }


def _rank(lexicon: Lexicon, row: int, text: str) -> int | None:
    """The place that `search` gives the row, with ties in the same order."""
    try:
        scores = lexicon.reverse.rank(text, Filters()).scores
    except UnknownTextError:
        return None
    return 1 + int(np.sum(scores[:row] >= scores[row]) + np.sum(scores[row:] > scores[row]))

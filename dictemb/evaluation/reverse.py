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

    `a|b` are answers that are both right. `coverage` is the share of descriptions with an answer that is
    a headword, as written or in another letter case.
    """
    entries = read(Source(Path(path), columns={"word": 1, "definition": 2}))
    described = [
        ((entry.word, *entry.forms), sense.definition) for entry in entries for sense in entry.senses
    ]
    hits, covered = [], 0
    for words, text in track(described, "Searching", len(described)):
        found = (lexicon.vocabulary.row(answer) for word in words for answer in (word, *word.split("|")))
        if rows := [row for row in found if row is not None and row < len(lexicon.headwords)]:
            covered += 1
            if rank := _rank(lexicon, rows, text):
                hits.append(rank)
    ranks = hits + [len(lexicon.headwords) + 1] * (len(described) - len(hits))
    return {
        "descriptions": len(described),
        "median_rank": median(ranks),
        **{f"top{top}": sum(rank <= top for rank in hits) / len(described) for top in TOPS},
        "coverage": covered / len(described),
    }


def _rank(lexicon: Lexicon, rows: list[int], text: str) -> int | None:
    """The place that `search` gives the best of the rows, with ties in the same order."""
    try:
        scores = lexicon.ranking(text, Filters()).scores
    except UnknownTextError:
        return None
    row = max(sorted(rows), key=scores.__getitem__)
    return 1 + int(np.sum(scores[:row] >= scores[row]) + np.sum(scores[row:] > scores[row]))

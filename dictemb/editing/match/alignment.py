"""Which senses of a headword are the same in two dictionaries.

Each sense of the dictionary that divides more finely picks one sense of the other, or none.
"""

import re

import numpy as np
from numpy.typing import NDArray

from dictemb.editing.compared import ComparedTexts
from dictemb.editing.fitter import Evidence
from dictemb.editing.nearest import best_of, dots, go_together
from dictemb.editing.shared_words import paired, runs, spellings, weighted
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.errors import DictembError
from dictemb.text.folding import fold, plain
from dictemb.vectors import Places, Scores, blocks, ranks_in

TABLE = "match, one headword"
LINKED = 0.37  # F1 is highest where the least chance of a link is half of that F1
BLEND = (0.4, 0.4, 0.2)  # of the cosine, the best clause and the letters
UNRELATED = 0.2  # below this blend
CLAUSES = 5
MAX_PAIRS = 1_000_000
_BREAK = re.compile(r"[;:；]|\.\s")


def shared(ours: ComparedTexts, theirs: ComparedTexts) -> tuple[Places, Places]:
    """The pairs of senses with one headword and one part of speech."""
    rows: dict[str, list[int]] = {}
    for row, ref in enumerate(ours.senses.refs):
        for key in _keys(ref.word):
            rows.setdefault(key, []).append(row)
    for entry in theirs.senses.entries:
        if max(len(rows.get(key, ())) for key in _keys(entry.word)) * len(entry.senses) > MAX_PAIRS:
            raise DictembError(
                f"The senses of {entry.word!r} in the two dictionaries make over {MAX_PAIRS:,} pairs, which "
                "is the limit for one headword. Check with `dictemb inspect` that the right column is read."
            )
    pairs = [
        (own, row)
        for row, ref in enumerate(theirs.senses.refs)
        for own in sorted({own for key in _keys(ref.word) for own in rows.get(key, ())})
    ]
    left, right = np.array(pairs, np.intp).reshape(-1, 2).T
    kept = go_together(ours.senses.classes[left], theirs.senses.classes[right])
    return left[kept], right[kept]


def chances(
    ours: ComparedTexts, theirs: ComparedTexts, left: Places, right: Places, model: FittedEncoder
) -> Scores:
    if not len(left):
        return np.zeros(0, np.float32)
    found, pickers = evidence(ours, theirs, left, right, model)
    return picked(found, model.weights.of(TABLE, found), pickers)


def picked(found: Evidence, weights: NDArray, pickers: Places) -> Scores:
    """A softmax over each picker's pairs and `none`, which scores 0."""
    # The weights were fitted on words that both dictionaries have, and never saw a mere homograph.
    odds = np.exp((np.stack([*found.values()], 1) * weights).sum(1))
    odds *= np.stack([found["cosine"], found["best clause"], found["letters"]], 1) @ BLEND >= UNRELATED
    return odds / (1 + np.bincount(pickers, odds)[pickers])


def evidence(
    ours: ComparedTexts, theirs: ComparedTexts, left: Places, right: Places, model: FittedEncoder
) -> tuple[Evidence, Places]:
    """Each kind of evidence for each pair, and for each pair the number of the sense that picks."""
    fine, coarse = _Side(ours, left, model), _Side(theirs, right, model)
    if len(fine.vectors) < len(coarse.vectors):
        fine, coarse = coarse, fine
    one, other = fine.rows, coarse.rows
    cosines = dots(fine.vectors, coarse.vectors, one, other)
    clauses = np.empty_like(cosines)
    for at in blocks(len(one), CLAUSES * model.width):
        parts = fine.parts[fine.clauses[one[at]]] @ coarse.parts[coarse.clauses[other[at]]].swapaxes(1, 2)
        clauses[at] = parts.max((1, 2))
    fine_letters, coarse_letters = weighted(fine.letters, coarse.letters)
    letters = np.sqrt(paired(fine_letters, coarse_letters, one, other))
    alike = np.stack([cosines, clauses, letters], 1) @ BLEND
    own_best, other_best = best_of(alike, one), best_of(alike, other)
    options, rivals = np.bincount(one)[one], np.bincount(other)[other]
    place, other_place = places_in(one, other), places_in(other, one)
    pairing = _pairing(alike, one, other)
    kinds = {
        "any": np.ones_like(alike),
        "cosine": cosines,
        "best clause": clauses,
        "letters": letters,
        "below its best": alike - alike[own_best],
        "below the other's best": alike - alike[other_best],
        "is its best": alike == alike[own_best],
        "is the other's best": alike == alike[other_best],
        "its mean": np.bincount(one, alike)[one] / options,
        "the other's mean": np.bincount(other, alike)[other] / rivals,
        "its rivals": np.log(rivals),
        "the other's rivals": np.log(options),
        "its place": np.log1p(place),
        "the other's place": np.log1p(other_place),
        "places apart": abs((place + 0.5) / rivals - (other_place + 0.5) / options),
        "pairing": pairing,
        "log pairing": np.log(pairing + 0.01),
        # Two close senses of the finer dictionary are often one in the other.
        "like the other's best": dots(fine.vectors, fine.vectors, one, one[other_best]),
    }
    return kinds, one


class _Side:
    """One dictionary's senses that are in a pair. The headword, which both share, is not read."""

    def __init__(self, texts: ComparedTexts, rows: Places, model: FittedEncoder) -> None:
        used, self.rows = np.unique(rows, return_inverse=True)
        glosses = [texts.glosses[row] for row in used]
        split = [
            [part.strip() for part in _BREAK.split(text) if any(map(str.isalpha, part))][:CLAUSES] or [text]
            for text in glosses
        ]
        vectors = model.encode([*glosses, *(part for parts in split for part in parts)])
        self.vectors, self.parts = np.split(vectors, [len(glosses)])
        counts = np.array([len(parts) for parts in split])[:, None]
        self.clauses = np.cumsum(counts)[:, None] - counts + np.arange(CLAUSES) % counts  # [senses, CLAUSES]
        self.letters = [
            [run for word in texts.wording.words(text) for run in runs(f" {word:2} ", (4,))]
            for text in glosses
        ]


def _keys(headword: str) -> set[str]:
    return {plain(fold(spelling)) for spelling in (headword, *spellings(headword))}


def places_in(rows: Places, groups: Places) -> Places:
    """Each row's place among those of its group, from 0."""
    order, places = np.lexsort((rows, groups)), np.empty_like(rows)
    places[order] = ranks_in(groups[order])
    return places


def _pairing(alike: Scores, one: Places, other: Places) -> NDArray:
    """A soft one-to-one assignment, by Sinkhorn's scaling, in which a sense may also stay alone."""
    odds, scale = np.exp((alike.astype(np.float64) - 0.4) / 0.07), np.ones(len(other))
    for _ in range(30):
        own = 1 / (1 + np.bincount(one, odds * scale))[one]
        scale = 1 / (1 + np.bincount(other, odds * own))[other]
    return odds * own * scale

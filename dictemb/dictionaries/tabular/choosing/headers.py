"""Whether a row names the columns below it, or is one more entry."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log

from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.choosing import content, hints

# Evidence is in natural logarithms of the odds for a header.
ENOUGH = 1.0
_MOST_OF_A_COLUMN = 4.0
_KNOWN_NAME, _KNOWN_WORD, _NO_KNOWN_NAME = 3.0, 1.5, -1.0

# Each trait of a cell, with how often a header's cell has each value of it.
_TRAITS: list[tuple[Callable[[str], object], dict[object, float], float]] = [
    (content.kind_of, {"text": 0.8, "code": 0.15, "empty": 0.05, "sign": 0.01}, 0.002),
    (
        lambda text: (content.width_of(text) // 4).bit_length(),
        {0: 0.15, 1: 0.4, 2: 0.35, 3: 0.1, 4: 0.02},
        0.002,
    ),
    (lambda text: text[:1].isupper() - text[:1].islower(), {1: 0.6, -1: 0.4}, 0.8),
    (lambda text: content.ends_a_sentence(text) or "," in text or ";" in text, {False: 0.99}, 0.01),
    (content.script_of, {}, 0.7),
]


def evidence(cells: Sequence[str], below: Sequence[Sequence[str]]) -> float:
    """Above 0 where the cells are more like names than like those below them."""
    names = list(map(content.judged, cells))
    below = [row for row in below if row != cells]
    unlike = (
        _of_column(name, [content.judged(row[at]) if at < len(row) else "" for row in below])
        for at, name in enumerate(names)
    )
    return sum(unlike) + _of_names(list(filter(None, names)))


def _of_names(names: list[str]) -> float:
    names = [name for name in names if content.width_of(name) <= 40 and content.kind_of(name) != "number"]
    spoken = [name for name in names if hints.language(name)]
    if sum(map(hints.is_code, spoken)) == len(spoken) == 1:
        spoken = []
    said = {name: columns.usual(name).role or hints.hint(name).role for name in names}
    total = 0.0
    for name in names:
        is_whole = (
            columns.usual(name).role or hints.hint(name).is_whole or (name in spoken and " " not in name)
        )
        total += _KNOWN_NAME if is_whole else _KNOWN_WORD if said[name] or name in spoken else 0
    # `word, Wort` and `German, Deutsch` say one thing twice, as an entry does.
    meanings = {(said[name], hints.language(name) if name in spoken else None) for name in names}
    return total if total and (len(meanings) > 1 or len(names) == 1) else _NO_KNOWN_NAME


def _of_column(name: str, cells: list[str]) -> float:
    filled = list(filter(None, cells))
    if not filled:
        return 1.0 if name and len(cells) > 2 else 0.0
    total = 0.0
    for at, (trait, in_headers, otherwise) in enumerate(_TRAITS if name else _TRAITS[:1]):
        others = filled if at else cells
        value = trait(name)
        expected = in_headers.get(value, otherwise)
        total += log(
            expected / ((sum(trait(cell) == value for cell in others) + expected) / (len(others) + 1))
        )
    if name:
        total += _of_repeats(name, filled) + _of_order(name, filled)
    return max(-_MOST_OF_A_COLUMN, min(total, _MOST_OF_A_COLUMN))


def _of_repeats(name: str, cells: list[str]) -> float:
    """A header is not among the values below it, however often those repeat."""
    counts = Counter(cells)
    new = (sum(count == 1 for count in counts.values()) + 1) / (len(cells) + 1)
    return -_MOST_OF_A_COLUMN if name in counts else -log(new)


def _of_order(name: str, cells: list[str]) -> float:
    """In a sorted column, an entry would come first in the alphabet."""
    keys = list(map(hints.folded, dict.fromkeys(cells[:50])))
    if len(keys) < 8 or not all(keys) or sum(a <= b for a, b in pairwise(keys)) < 0.85 * (len(keys) - 1):
        return 0.0
    return 2.5 if hints.folded(name)[:2] > keys[2][:2] else -2.0

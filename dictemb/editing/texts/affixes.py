"""Words that are made of a stem and the affixes that the dictionary itself lists."""

from collections.abc import Callable, Iterator, Sequence

from dictemb.dictionaries.cleaning import looks_like_affix
from dictemb.dictionaries.entry import Entry

MOST = 3  # affixes on either side of a stem
SHORTEST_STEM = 3
LONGEST_WORD = 40


class Affixes:
    def __init__(self, entries: Sequence[Entry], key: Callable[[str], str]) -> None:
        self._prefixes: dict[str, list[int]] = {}  # with their entries
        self._suffixes: dict[str, list[int]] = {}
        for number, entry in enumerate(entries):
            for name in filter(looks_like_affix, (entry.word, *entry.forms)):
                sides = [self._suffixes] * (name[0] in "-=") + [self._prefixes] * (name[-1] in "-=")
                for side in sides:
                    side.setdefault(key(name.strip("-=")), []).append(number)

    def parsed(self, word: str, is_stem: Callable[[str], bool]) -> tuple[str, list[int]] | None:
        """The longest stem that leaves only affixes, and their entries."""
        if not (self._prefixes or self._suffixes) or len(word) > LONGEST_WORD:
            return None
        starts = dict(_runs(word, self._prefixes, 0, 1))
        ends = dict(_runs(word, self._suffixes, len(word), -1))
        # Some dictionaries write a stem that needs an affix with a hyphen too.
        stems = [
            (word[start:end], starts[start] + ends[end] + self._bound(word[start:end]))
            for start in starts
            for end in ends
            if end - start >= SHORTEST_STEM and (is_stem(word[start:end]) or self._bound(word[start:end]))
        ]
        return max(stems, key=lambda each: len(each[0]), default=None)

    def _bound(self, stem: str) -> list[int]:
        return self._prefixes.get(stem, []) + self._suffixes.get(stem, [])


def _runs(word: str, affixes: dict[str, list[int]], edge: int, step: int) -> Iterator[tuple[int, list[int]]]:
    """Each offset that a run of affixes from this edge reaches, with their entries."""
    reached = {edge: list[int]()}
    for _ in range(MOST + 1):
        yield from reached.items()
        reached = {
            to: used + affixes[part]
            for at, used in reached.items()
            for to in range(at + step, len(word) + 1 if step > 0 else -1, step)
            if (part := word[min(at, to) : max(at, to)]) in affixes
        }

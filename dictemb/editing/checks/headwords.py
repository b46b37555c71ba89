"""How the names of two meanings are related, going by their letters alone."""

import re
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Postfix

from dictemb.dictionaries.cleaning import looks_like_affix
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.shared_words import spellings
from dictemb.text.folding import bare
from dictemb.text.names import names

MOST = 8  # names of one meaning that are compared
_NUMBER = re.compile(r"\d+|\b(?:[IVX]{1,4}|[A-Z])\b")
_DOUBLED = re.compile(r"(.)\1+")


class Headword:
    """A meaning's names. It has several if it is a synset, or a term with its abbreviation."""

    def __init__(self, checked: CheckContext, rows: list[int]) -> None:
        words = [checked.refs[row].word for row in rows[:MOST]]
        self.keys = frozenset(checked.names(rows))
        self._spellings = [{checked.keys(each)[0] for each in spellings(word)} for word in words]
        self._letters = {bare(key) or key for own in self._spellings for key in own}
        self._remarks = names(words[0]).remarks
        # The sides on which an affix attaches: `t-` is not `-t`.
        self._bound = [edge in "-=" and looks_like_affix(words[0]) for edge in (words[0][0], words[0][-1])]
        lemmas = [checked.wording.words(each) for each in spellings(words[0])]
        longest = max(lemmas, key=len)
        self.words = set(longest)
        self._initials = {"".join(word[0] for word in each) for each in lemmas if len(each) > 1}
        self._numbers = set(_NUMBER.findall(words[0]))

    def is_also(self, other: "Headword") -> bool:
        """Not `Conditional Access (CA)` and `Certificate Authority (CA)`, nor one name with two remarks."""
        remarked = self._remarks and other._remarks and self._remarks != other._remarks
        if remarked or self._bound != other._bound or self.keys.isdisjoint(other.keys):
            return False
        return any(
            max(a, key=len) in b or max(b, key=len) in a
            for a, b in product(self._spellings, other._spellings)
        )

    def distance(self, other: "Headword") -> int:
        """In letters, whatever their accents, up to 3."""
        return min(OSA.distance(a, b, score_cutoff=2) for a, b in product(self._letters, other._letters))

    def likeness(self, other: "Headword") -> float:
        """From 0, for half the letters or fewer, to 1."""
        return max(max(fuzz.ratio(a, b) for a, b in product(self._letters, other._letters)) / 50 - 1, 0)

    def is_respelling(self, other: "Headword") -> bool:
        """Two affixes that differ by a letter are two cells of a paradigm."""
        return not any(self._bound + other._bound) and any(
            _respelled(a, b) for a, b in product(self._letters, other._letters)
        )

    def differs_at_an_edge(self, other: "Headword") -> bool:
        """There, many languages mark a word's class, number or voice: `kiku` and `viku`."""
        return all(
            a != b and len(a) == len(b) and (a[1:] == b[1:] or a[:-2] == b[:-2])
            for a, b in product(self._letters, other._letters)
        )

    def is_sister(self, other: "Headword") -> bool:
        """`black-box test` and `white-box test`, or `hypertonic` and `hypotonic`."""
        one, two = self.words, other.words
        if len(one) == len(two) == 1 and not self.is_respelling(other):
            return Postfix.similarity(min(one), min(two)) >= 5
        return bool(one & two and one - two and two - one)

    def is_narrower(self, other: "Headword") -> bool:
        return self.words < other.words or other.words < self.words

    def is_abbreviated(self, other: "Headword") -> bool:
        """One is only the other's initials. Two terms that are both spelled out may share them by chance."""
        return any(a._initials & b.keys and not b._initials for a, b in ((self, other), (other, self)))

    def is_renumbered(self, other: "Headword") -> bool:
        return self._numbers != other._numbers


def _respelled(one: str, other: str) -> bool:
    """One letter differs, or a long sound is written twice. What is added at an edge is an affix."""
    short, long = sorted((_DOUBLED.sub(r"\1", one), _DOUBLED.sub(r"\1", other)), key=len)
    if short == long:
        return True
    affixed = long.startswith(short) or long.endswith(short)
    return len(short) > 3 and not affixed and OSA.distance(short, long, score_cutoff=1) == 1

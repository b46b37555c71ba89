"""The words and phrases of the texts that could be terms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dictemb.editing.texts.corpus import Corpus, Gap

LONGEST = 4  # words, or characters in a script without spaces
ALONE = 2  # the least uses of a phrase outside compounds
ARTICLES = "a an the each every any another its their your this"
FUNCTION_WORDS = f"""{ARTICLES} about above after again against all also although always am and are as
at be because been before being below between both but by can cannot could d did do does doesn doing don
done down during e eg either else etc even few for from g had has have having he her here him his how
however i ie if in instead into is isn it itself just least less like ll m many may me might more most
much must my neither no nor not now of off often on once one only onto or other others otherwise our out
over own per rather re s same see several shall she should since so some such t than that them then
there therefore these they those though three through thus to too two under unless until up upon us use
used uses using ve very via vs was we well were what when where whether which while who whose why will
with within without would yes yet you"""

Flags = NDArray[np.bool_]


class Words:
    """What is known of each word of a corpus. The arrays run on past it, as if a sentence had ended."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        numbers: dict[str, int] = {}
        ids = np.array([numbers.setdefault(base, len(numbers)) for base in corpus.bases], np.int64)
        self.bases, self.ids = list(numbers), _padded(ids[corpus.words], 0)
        self.counts = np.bincount(ids[corpus.words], minlength=len(numbers))  # of each of `bases`
        self.gaps, self.looks = _padded(corpus.gaps, Gap.STOP), _padded(corpus.looks, 0)
        self.is_prose = _padded(corpus.is_prose, False)
        self.is_number = self.where(lambda word: not any(map(str.isalpha, word)))
        self.is_unspaced = bool(len(corpus)) and np.mean(corpus.gaps == Gap.NOTHING) > 0.5
        self.is_function = self.among(FUNCTION_WORDS) if corpus.language == "en" else self._short_and_common()

    def where(self, test: Callable[[str], object]) -> Flags:
        corpus = self.corpus
        return _padded(np.array([bool(test(word)) for word in corpus.spellings], bool)[corpus.words], False)

    def among(self, english: str) -> Flags:
        listed = set(english.split() if self.corpus.language == "en" else ())
        return self.where(lambda word: word.lower() in listed and not word[1:].isupper())

    def _short_and_common(self) -> Flags:
        sizes, share = np.array([*map(len, self.bases)]), self.counts / max(len(self.corpus), 1)
        if self.is_unspaced:
            return (share > 0.02)[self.ids]
        is_capital = self.where(lambda word: word[1:].isupper())
        return (((sizes < 5) & (share > 0.002)) | (sizes < 3))[self.ids] & ~is_capital


@dataclass
class Phrases:
    """Those of one length."""

    length: int
    places: NDArray[np.intp]  # the word at which each use starts, by phrase
    owners: NDArray[np.intp]  # the phrase of each of `places`
    keys: list[tuple[str, ...]]  # the bases of each phrase's words
    in_code: NDArray[np.float64]  # the share of each phrase's occurrences that are code
    in_compounds: NDArray[np.float64]  # or a part of a word with a hyphen

    def __post_init__(self) -> None:
        self.counts = np.bincount(self.owners)
        self.offsets = np.append(0, self.counts.cumsum())

    def share(self, flags: NDArray) -> NDArray[np.float64]:
        """Of each phrase's uses."""
        return np.bincount(self.owners, flags) / self.counts

    def places_of(self, phrase: int) -> NDArray[np.intp]:
        return self.places[self.offsets[phrase] : self.offsets[phrase + 1]]


def phrases_of(words: Words, least: int) -> Iterator[Phrases]:
    """Those that are used at least so often, and neither start nor end with a word such as `of`."""
    gaps, at = words.gaps, np.arange(len(words.corpus))
    numbers = words.ids[at]  # the same wherever the same words start
    for length in range(1, LONGEST + 1):
        if length > 1:
            keep = (gaps[at + length - 1] <= Gap.SPACE) & (np.bincount(numbers)[numbers] >= least)
            at = at[keep]
            pairs = numbers[keep] * len(words.bases) + words.ids[at + length - 1]
            numbers = np.unique(pairs, return_inverse=True)[1]
        last = at + length - 1
        is_whole = (gaps[at] != Gap.HYPHEN) & (gaps[last + 1] != Gap.HYPHEN)
        opens = ~words.is_number[at] & (~words.is_function[at] | (gaps[at + 1] == Gap.HYPHEN))
        ends = ~(words.is_function[last] | words.is_number[last]) | (gaps[last] == Gap.HYPHEN)
        is_use = opens & ends & words.is_prose[at] & words.is_prose[last]
        # `PXE-booted` is a use of `PXE`, if that also stands alone.
        is_use &= is_whole & (np.bincount(numbers, is_use)[numbers] >= least)
        is_use &= np.bincount(numbers, is_use)[numbers] >= ALONE
        if not is_use.any():
            continue
        order = np.argsort(numbers[is_use], kind="stable")
        places = at[is_use][order]
        kept, firsts, owners = np.unique(numbers[is_use][order], return_index=True, return_inverse=True)
        keys = [tuple(words.bases[each] for each in words.ids[n : n + length]) for n in places[firsts]]
        totals = np.bincount(numbers)[kept]
        shares = (np.bincount(numbers, flags)[kept] / totals for flags in (~words.is_prose[at], ~is_whole))
        yield Phrases(length, places, owners, keys, *shares)


def _padded(values: NDArray, filling: object) -> NDArray:
    return np.append(values, np.full(LONGEST + 2, filling, values.dtype))

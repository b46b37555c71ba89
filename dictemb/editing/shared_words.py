"""What two texts share in their words, apart from what an encoder makes of them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from dictemb.text.lemmas import lemma
from dictemb.text.names import names
from dictemb.text.tokens import Tokenizer

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLAUSE = re.compile(r"(?:\([^()]*\)|(?!\.\s)[^;,/、，；])++")
# Glosses write `to cut`, `be wet` and `a pot`. These are rarely first words in other languages.
_LEAD = re.compile(r"^(?:(?:to|be|a|an|the) )+")


class ContentWords:
    def __init__(self, language: str | None) -> None:
        self._split = Tokenizer(language)
        self._lemma = cache(lambda token: lemma(token, language))

    def words(self, text: str) -> list[str]:
        """The lemmas."""
        return [self._lemma(token) for token in self._split(text)]

    def phrase(self, text: str) -> str:
        return _LEAD.sub("", " ".join(self._split(_REMARK.sub(" ", text))))

    def phrases(self, text: str) -> list[str]:
        """`to cut, slice (meat)` has two: `cut` and `slice`."""
        return list(dict.fromkeys(filter(None, map(self.phrase, clauses(text)))))


def spellings(headword: str) -> tuple[str, ...]:
    """`Access Control List (ACL)` has two."""
    found = names(headword)
    return found.sure + found.likely or (headword,)


def clauses(text: str) -> list[str]:
    return [part.strip() for part in _CLAUSE.findall(text) if part.strip()]


def runs(text: str, lengths: tuple[int, ...]) -> list[str]:
    """Its letters, so many at a time."""
    return [text[at : at + length] for length in lengths for at in range(len(text) + 1 - length)]


def incidence(groups: Iterable[Iterable[Hashable]], columns: dict[Hashable, int] | None = None) -> csr_array:
    """[groups, items] of ones. With `columns`, other items are left out."""
    known: dict[Hashable, int] = {} if columns is None else columns
    found: list[int] = []
    offsets = [0]
    for group in groups:
        if columns is None:
            found += sorted({known.setdefault(item, len(known)) for item in group})
        else:
            found += sorted({known[item] for item in group if item in known})
        offsets.append(len(found))
    ones = np.ones(len(found), np.float32)
    return csr_array((ones, np.array(found, np.int32), offsets), (len(offsets) - 1, max(len(known), 1)))


def weighted(*sides: Sequence[Iterable[Hashable]]) -> list[csr_array]:
    """Each side's groups as rows of unit length, in which a rare item counts for more."""
    ones = incidence(group for side in sides for group in side)
    used = np.bincount(ones.indices, minlength=ones.shape[1])
    rows = ones @ diags_array(np.log((ones.shape[0] + 20) / (used + 1)).astype(np.float32))
    rows = csr_array(diags_array(1 / np.sqrt(np.maximum((rows * rows).sum(1), 1e-9))) @ rows)
    ends = np.cumsum([len(side) for side in sides])
    return [rows[end - len(side) : end] for side, end in zip(sides, ends, strict=True)]


def paired(one: csr_array, other: csr_array, left: NDArray, right: NDArray) -> NDArray[np.float32]:
    """The dot product of `one[left[i]]` and `other[right[i]]` for each i."""
    parts = [slice(at, at + (1 << 16)) for at in range(0, len(left) or 1, 1 << 16)]
    return np.concatenate([(one[left[part]] * other[right[part]]).sum(1) for part in parts])

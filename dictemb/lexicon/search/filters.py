"""Which senses a search may return."""

import fnmatch
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError, check_text
from dictemb.lexicon.store.index import SenseIndex
from dictemb.text.folding import fold, plain
from dictemb.text.tags import tags_within

MAX_PATTERN = 100
_LISTED = 12
_POS_NAMES = {"n": "noun", "v": "verb", "adjective": "adj", "adverb": "adv"}


@dataclass(frozen=True)
class Filters:
    pos: str | None = None
    tag: str | None = None
    pattern: str | None = None  # `*` is any letters and `?` is one

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None:
                check_text(value, name)

    def __bool__(self) -> bool:
        return bool(self.pos or self.tag or self.pattern)

    def allowed(
        self, index: SenseIndex, spellings: Callable[[], Sequence[str]], language: str | None
    ) -> NDArray[np.bool_]:
        """A flag per sense. `spellings` gives the folded words, which take a moment to make."""
        allowed = np.ones(len(index.ranks), bool)
        if self.pos:
            pos = self.pos if self.pos in index.pos else _POS_NAMES.get(self.pos.lower(), self.pos)
            ids = [place for place, name in enumerate(index.pos) if name and fold(name) == fold(pos.strip())]
            allowed &= np.isin(index.pos_ids, ids or _refuse(pos, index.pos, "part of speech"))
        if self.tag:
            ids = tags_within(self.tag, index.tags) or _refuse(self.tag, index.tags, "tag")
            places = np.flatnonzero(np.isin(index.tag_ids, ids))
            tagged = np.zeros_like(allowed)
            tagged[np.searchsorted(index.tag_offsets, places, side="right") - 1] = True
            allowed &= tagged
        if self.pattern:
            if len(self.pattern) > MAX_PATTERN:
                raise DictembError(f"The pattern is longer than {MAX_PATTERN} characters. Shorten it.")
            fits = re.compile(
                fnmatch.translate(plain(fold(self.pattern, language)).replace("[", "[[]"))
            ).match
            counts = np.diff(index.sense_offsets)
            allowed &= np.fromiter(map(bool, map(fits, map(plain, spellings()))), bool, len(counts)).repeat(
                counts
            )
        return allowed


def _refuse(wanted: str, names: list[str], what: str) -> NoReturn:
    from difflib import get_close_matches

    key = fold(wanted.strip())
    known = sorted(filter(None, names))
    if not known:
        raise DictembError(f"No sense has the {what} {wanted[:60]!r}, or any other. Search without it.")
    if len(known) > _LISTED:
        near = [name for name in known if key in fold(name)] or get_close_matches(wanted[:60], known, _LISTED)
        listed = f"There are {len(known):,}, such as: {', '.join((near or known)[:_LISTED])}"
    else:
        listed = f"Choose from: {', '.join(known)}"
    raise DictembError(f"No sense has the {what} {wanted[:60]!r}. {listed}.")

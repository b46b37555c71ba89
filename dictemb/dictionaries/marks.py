"""What a named field says about publishing, and how a mark passes from an entry to what depends on it."""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from dictemb.dictionaries.entry import EVERY_PUBLICATION, Publications
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.marks import is_no

Key = TypeVar("Key", bound=Hashable)

# Names and values are compared in lower case, without spaces or punctuation.
_NAME_A_PUBLICATION = word_set("donotpublishin dontpublishin excludefrom withheldfrom")
_WITHHOLDING = word_set(
    "private confidential secret restricted withheld withhold hidden hide exclude excluded unpublished "
    "donotpublish dontpublish nopublish notforpublication nopub dnp noprint donotprint dontprint "
    "notforprint notpublic draft"
)
_PUBLISHING = word_set("publish published public pub print")
_STATUSES = word_set(
    "status st securitysubset security confidentiality visibility access privacy publication"
)
_MARK_FIELDS = _NAME_A_PUBLICATION | _WITHHOLDING | _PUBLISHING | _STATUSES
_CLAUSES = re.compile(r"[;,:(]|\s[-–]\s")


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def may_withhold(name: str) -> bool:
    return bare(name) in _MARK_FIELDS


def withheld_by(name: str, value: str) -> Publications:
    """The publications from which a field that is present, with this value, withholds what it belongs to."""
    name = bare(name)
    if name in _NAME_A_PUBLICATION:
        return (value.strip() or EVERY_PUBLICATION,)
    if name in _WITHHOLDING:
        is_withheld = not is_no(value) and bare(value) != "public"
    elif name in _PUBLISHING or name in _STATUSES:
        is_withheld = not _WITHHOLDING.isdisjoint(map(bare, _CLAUSES.split(value)))
        is_withheld |= name in _PUBLISHING and is_no(value)
    else:
        return ()
    return (EVERY_PUBLICATION,) * is_withheld


def together(*marks: Iterable[str]) -> Publications:
    return tuple(dict.fromkeys(name for each in marks for name in each))


def inherited(own: Mapping[Key, Publications], below: Mapping[Key, Iterable[Key]]) -> dict[Key, Publications]:
    """The marks of everything, where each passes its own to all that is below it, at any depth."""
    marks = {key: dict.fromkeys(names) for key, names in own.items()}
    waiting = [(key, name) for key, names in own.items() for name in names]
    while waiting:
        key, name = waiting.pop()
        for child in below.get(key, ()):
            if name not in marks.setdefault(child, {}):
                marks[child][name] = None
                waiting.append((child, name))
    return {key: tuple(names) for key, names in marks.items()}

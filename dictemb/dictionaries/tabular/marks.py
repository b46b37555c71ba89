"""What a cell says of its row: whether it may be published, and the term's status."""

import re
from typing import Any

from dictemb.dictionaries.entry import Status
from dictemb.dictionaries.tabular import cells
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.columns import plain

_YES = word_set("yes y true t 1 x on ok ✓ ✔ ✅ ☑ ja oui sí si sim ya tak да 是 はい wahr vrai verdadero")
_NO = word_set("no n false f 0 off none ☐ nein nee non não nao tidak nie нет 否 いいえ falsch faux falso")
_OPEN = word_set("public published publish visible open everyone all público publico öffentlich")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")

_STATUSES: dict[Status, str] = {
    "preferred": "preferred preferredterm approved recommended standard standardized accepted",
    "admitted": "admitted admittedterm allowed acceptable permitted",
    "deprecated": "deprecated deprecatedterm obsolete superseded supersededterm retired outdated avoid "
    "notrecommended discouraged",
    "forbidden": "forbidden donotuse dontuse banned prohibited rejected blocked",
    "draft": "draft proposed pending unapproved inreview underreview needsreview inprogress wip borrador "
    "brouillon entwurf rascunho bozza черновик чернетка 草稿 下書き",
}
_STATUS = {name: status for status, names in _STATUSES.items() for name in names.split()}
_NOT_FOR_READERS = word_set("private confidential secret hidden internal restricted unpublished donotpublish")
_KEPT_BACK = re.compile(
    "draft|priva|confiden|secret|hidden|internal|restricted|sensitive|embargo|unpubli|(?:no|not|nt)(?:for)?publi"
)


def is_yes(value: Any) -> bool:
    return _word(value) in _YES


def is_no(value: Any) -> bool:
    return _word(value) in _NO


def withholds(role: str, value: Any) -> bool:
    """Only a value that plainly allows it lets a row be published.

    An empty cell does so under `Private`, where the others are ticked. Under `Publish` it does not.
    """
    word = _word(value)
    if role == "private":
        return bool(word) and word not in _NO and word not in _OPEN and word != "-"
    return not (word in _YES or word in _OPEN or _DATE.match(word))


def status(text: str) -> Status | None:
    return _STATUS.get(plain(text))


def status_withholds(text: str) -> bool:
    return status(text) == "draft" or bool(_KEPT_BACK.search(plain(text)))


def is_status(text: str) -> bool:
    """True for what stands in a column that says whether its rows are ready, whatever that is called."""
    return bool(status(text) or _word(text) in _OPEN or plain(text) in _NOT_FOR_READERS)


def _word(value: Any) -> str:
    if isinstance(value, dict) and value:
        return "?"
    return " ".join(cells.texts(value)).strip(" \t\n\ufe0f").casefold().removesuffix(".0")

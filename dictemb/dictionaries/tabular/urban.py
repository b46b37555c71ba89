"""What is particular to Urban Dictionary. Its dumps are ordinary tables or JSON."""

import re
from collections.abc import Iterable

from dictemb.dictionaries.markup import without_leaked_html
from dictemb.dictionaries.tabular.columns import plain

_LINK = re.compile(r"\[([^\[\]]*)\]")
_SIGNATURES = ({"defid"}, {"thumbsup"}, {"wordid", "upvotes"}, {"up", "down"})


def has_its_columns(names: Iterable[str]) -> bool:
    keys = set(map(plain, names))
    return any(signature <= keys for signature in _SIGNATURES)


def plain_text(text: str) -> str:
    """Links are written `[like this]`."""
    return without_leaked_html("".join(_LINK.split(text)))

"""A long definition, cut to the part that says what the word means.

The rest is mostly examples, sources and remarks. It still counts, through its words' own vectors, the links
between entries and the index of terms. Saved models rely on this rule, so another would need its own setting.
"""

import re

WHOLE = 70  # characters that are always read
SHARE = 0.25  # of the others
# With the space before it. Not `(ISC)²` or `colo(u)r`, whose brackets are a part of the word.
_ASIDE = re.compile(r"\s[(\[][^()\[\]]*[)\]](?!\w)|（[^（）]*）")
_CUT_WORD = re.compile(r"\s\S{0,20}\Z")  # A longer run is of a script that has no spaces.


def abridged(definition: str) -> str:
    """Asides in brackets go first, but for one that opens the text. Then the end goes, if it must."""
    if len(definition) <= WHOLE:
        return definition
    room = WHOLE + int(SHARE * (len(definition) - WHOLE))
    text = _ASIDE.sub("", definition)
    if len(text) < WHOLE // 3:  # So the brackets held the meaning.
        text = definition
    return text if len(text) <= room else _CUT_WORD.sub("", text[: room + 1])

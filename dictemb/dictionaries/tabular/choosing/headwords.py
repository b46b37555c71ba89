"""Which column holds the headwords, where no name says so."""

from collections.abc import Iterable

from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.candidates import (
    NO_TEXT,
    OPEN,
    Candidates,
    NoChoiceError,
    in_language,
)
from dictemb.dictionaries.tabular.choosing.content import Column

LONGEST = 60  # the median width of headwords
_OTHER_NAMES = ("forms", "reading", "pronunciation", "scientific_name", "base", "id", "aside")


def headwords(known: Candidates, definition: Column | None, language: str | None, in_order: bool) -> Column:
    if citation := known.roles().get("citation"):
        return citation[0]
    worded = [each for each in known.table if each.kind not in (*NO_TEXT, "empty")]
    fullest = max((len(each.filled) for each in worded), default=0)
    usable = _without_slugs(
        [each for each in worded if each is not definition and 2 * len(each.filled) >= fullest]
    )
    if definition:
        found = _beside(known, definition, usable)
    else:
        texts = [each for each in known.having(*OPEN) if each.kind == "text"]
        found = [
            each
            for each in known.having(None, "word", "forms", "reading")
            if each in usable and _could_head(known, each, texts) and (in_order or each.width <= LONGEST)
        ]
    if not found:
        raise NoChoiceError("no column holds what could be headwords", definition=definition)
    if asked := in_language(found, language):
        return asked
    if definition:
        return found[0]
    return _shorter(known, found, texts) or (found[0] if in_order else _likeliest(known, found, texts))


def _beside(known: Candidates, definition: Column, usable: list[Column]) -> list[Column]:
    """Where the definition is known, there is little doubt that the table has headwords."""
    before = [each for each in usable if known.is_before(each, definition)]
    unknown = [each for each in known.having(None, "word") if each in usable]
    texts = [each for each in unknown if each.kind == "text"]
    others = [each for each in known.having(*_OTHER_NAMES, "tags", "status") if each in before]
    others = [each for each in others if known.role(each) != "id" or each.kind == "text"]
    tiers: Iterable[Iterable[Column]] = (
        (each for each in texts if known.role(each) == "word" and (each in before or _is_plainly_word(each))),
        (each for each in texts if each in before),
        (each for each in others if each.kind == "text" and known.role(each) in _OTHER_NAMES),
        (
            each
            for each in unknown
            if each in before and each.kind in ("code", "phonetic") and not each.is_serial
        ),
        (each for each in others if each.variety > 0.9),  # as in `Topic, Description`
        (each for each in texts if not each.is_prose),
        (each for each in before if each in unknown or each in others),
    )
    return next((found for tier in tiers if (found := list(tier))), [])


def _could_head(known: Candidates, column: Column, texts: list[Column]) -> bool:
    if column.kind == "text":
        return True
    before = [each for each in texts if known.is_before(each, column)]
    after = [each for each in texts if each not in before]
    if column.kind == "phonetic":  # A language with no spelling of its own is written so.
        return all(each.is_prose for each in before)
    is_explained = bool(after) and all(each.is_prose for each in after)
    if column.kind == "category":  # or headwords with many senses each
        is_used = any(each.mentions(column) >= 0.5 for each in texts if each.is_prose)
        return is_used or (is_explained and len(set(column.filled)) > 1 and not before)
    return column.kind == "code" and not column.is_serial and is_explained and not before


def _is_plainly_word(column: Column) -> bool:
    """`Word family` only mentions one, and `English word` may be the translation."""
    return hints.hint(column.name) == ("word", True)


def _shorter(known: Candidates, found: list[Column], texts: list[Column]) -> Column | None:
    """A list may put the meaning first. But a term is longer than its acronym too."""
    first, *others = found
    rival = next((each for each in others if not each.is_prose and known.role(each) is None), None)
    if not rival or first.width < max(20, 2.5 * rival.width) or "word" in map(known.role, found):
        return None
    return rival if first.is_prose or len(texts) == 2 else None


def _likeliest(known: Candidates, found: list[Column], texts: list[Column]) -> Column:
    """Dictionaries put the headword first. It takes evidence to pass over the first short text."""
    first, *others = found
    hinted = [each for each in found if known.role(each) == "word"]
    if plain := [
        each
        for each in hinted
        if _is_plainly_word(each) or (first.variety < 0.9 and not hints.language(each.name))
    ]:
        return first if first in hinted else plain[0]
    rival = next((each for each in others if not each.is_prose), None)
    if first in hinted or hints.language(first.name):
        return first
    if first.is_prose:
        repeating = [
            each for each in known.having(None) if each.kind == "category" and known.is_before(each, first)
        ]
        if repeating and len(set(repeating[-1].filled)) > 1:
            raise NoChoiceError.between("word", repeating[-1], first)
        return first
    if not rival or rival.script != first.script or not any(known.is_before(rival, each) for each in texts):
        return first
    # Headwords repeat, or are left blank, where they have several senses. So are categories.
    if len(set(first.filled)) > 0.75 * len(set(rival.filled)):
        return first
    uses = {each: max(text.mentions(each) for text in texts) for each in (first, rival)}
    if abs(uses[first] - uses[rival]) < 0.3:
        raise NoChoiceError.between("word", rival, first)
    return max(uses, key=uses.__getitem__)


def _without_slugs(found: list[Column]) -> list[Column]:
    """`access-control` beside `Access control` is an id."""
    bare = [each for each in found if all(map(_is_bare, each.filled))]
    others = [each for each in found if each not in bare and not each.is_prose]
    return [
        each for each in found if each not in bare or not any(each.copies(other) >= 0.7 for other in others)
    ]


def _is_bare(text: str) -> bool:
    return text.isascii() and text == text.lower() and " " not in text

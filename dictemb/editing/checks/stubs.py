"""Texts that only stand in for a definition: by a mark such as `TODO`, or by being repeated."""

import re
from collections.abc import Callable, Iterator
from itertools import compress

import numpy as np

from dictemb.editing.checks.pointers import SEE
from dictemb.editing.senses import Senses
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import Vector

REPEATS = 3  # headwords with one text
WORDS = 25  # a longer text says something
SAMPLE = 50  # headwords that a text is compared with
OWN = 0.1  # by which a definition's cosine with its own headwords exceeds that with others
COMMON, MOST = 0.02, 0.1  # shares of all senses: what few true definitions have, and what hardly a gloss has
APOLOGY = 0.5  # the cosine with one of these from which a rarer text is a stub too
GLOSS_APOLOGY = 0.67  # A true gloss such as `not yet` is near them too.
_APOLOGIES = ("This definition has not been written yet.", "Translation needed", "Work in progress, to do")
_EMPTY = re.compile(
    r"[-–—_?.*…#\s]+|\W*(?:n/a|tb[acd]|fixme|x{3,}|placeholder|no definition(?: yet| available)?"
    r"|(?:add|insert|missing|needs?) (?:a )?definition(?: here)?"
    r"|definition(?: goes)? (?:here|missing|needed|pending)"
    r"|to be (?:added|completed|defined|written)(?: later)?|coming soon)\W*",
    re.IGNORECASE,
)
# How a true definition opens, however little it says: `A surname.`, `a kind of fish`.
_GENUS = re.compile(r"(?i:an?|any|one|to|(?:kind|species|type|sort) of|un[ae]?|uma?|eine?|esp[eéè]c\w+) ")
_MARK = re.compile(r"\b(?:TODO|FIXME|TBD)\b|\?{3}|(?i:lorem ipsum)")


def is_marked(word: str, text: str, language: str | None) -> bool:
    if mark := _MARK.search(text):
        return mark[0].casefold() not in word.casefold()
    # `todo` is Spanish and Portuguese for "all".
    return bool(_EMPTY.fullmatch(text)) or (language == "en" and text.casefold() == "todo")


def stubs(senses: Senses, encoder: Callable[[], FittedEncoder | None]) -> dict[int, str]:
    """The senses that have one, each with the sign of it. The encoder is opened only for repeated texts."""
    found, groups = {}, dict[str, list[int]]()
    for row, (ref, sense) in enumerate(zip(senses.refs, senses.senses, strict=True)):
        if is_marked(ref.word, ref.definition, sense.language or senses.language):
            found[row] = "The definition is not finished."
        elif not (sense.base or SEE.match(ref.definition)) and ref.definition.count(" ") < WORDS:
            groups.setdefault(ref.definition.casefold().rstrip(".!"), []).append(row)
    repeated = [rows for rows in groups.values() if len(rows) >= REPEATS and _are_apart(senses, rows)]
    if senses.languages.bilingual:  # Many words are glossed `work` or `later`.
        repeated = [
            rows
            for rows in repeated
            if " " in senses.refs[rows[0]].definition or _is_everywhere(senses, rows)
        ]
    if repeated and (model := encoder()):
        repeated = list(compress(repeated, _say_nothing(senses, repeated, model)))
    else:
        repeated = [rows for rows in repeated if _is_everywhere(senses, rows)]
    for rows in repeated:
        found |= dict.fromkeys(
            rows, f"The same text stands for {len(rows):,} senses, and defines none of them."
        )
    return dict(sorted(found.items()))


def _are_apart(senses: Senses, rows: list[int]) -> bool:
    """The words of one synset, and listed synonyms, rightly share a text."""
    words = {senses.refs[row].word for row in rows}
    own = [senses.senses[row] for row in rows]
    ids = {sense.id or row for sense, row in zip(own, rows, strict=True) if words.isdisjoint(sense.synonyms)}
    return min(len(words), len(ids)) >= REPEATS


def _is_everywhere(senses: Senses, rows: list[int]) -> bool:
    """`kind of tree` may be common too, but only among nouns."""
    if len(rows) < max(MOST * len(senses), 3 * REPEATS):
        return False
    return not senses.languages.bilingual or len(set(senses.classes[rows].tolist()) - {0}) > 1


def _say_nothing(senses: Senses, groups: list[list[int]], model: FittedEncoder) -> Iterator[bool]:
    texts = model.encode([senses.refs[rows[0]].definition for rows in groups])
    least = GLOSS_APOLOGY if senses.languages.bilingual else APOLOGY
    apologies = (texts @ model.encode(_APOLOGIES).T).max(1) >= least
    if senses.languages.bilingual:
        yield from (
            each or _is_everywhere(senses, rows) for each, rows in zip(apologies, groups, strict=True)
        )
        return

    def closeness(text: Vector, rows: list[int]) -> float:
        words = [senses.refs[row].word for row in rows[:: len(rows) // SAMPLE + 1]]
        return float((model.encode(words) @ text).mean())

    for text, rows, apology in zip(texts, groups, apologies, strict=True):
        is_common = len(rows) >= COMMON * len(senses) and not _GENUS.match(senses.refs[rows[0]].definition)
        if apology or is_common:
            others = np.setdiff1d(np.arange(len(senses)), rows).tolist()
            yield closeness(text, rows) - (closeness(text, others) if others else OWN) < OWN * (1 + apology)
        else:
            yield False

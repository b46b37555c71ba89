"""The language of some texts, where it can be told."""

import re
from collections.abc import Iterable

from dictemb.dictionaries.languages import short_code

MAX_CHARACTERS = 200  # of each text
ENOUGH_CHARACTERS = 10_000  # of all, evenly spread
# In log-likelihood, over the next language. It was chosen on the dev set of benchmarks/languages.py.
MIN_LEAD = 15
_WORDLIKE = re.compile(r"[a-z]{2}|[^\W\d_a-z]")
_ALIKE = {"nb": "no", "wuu": "zh", "yue": "zh"}


def detect(texts: Iterable[str]) -> str | None:
    """The code of the language that most of the text is in, or None if that is unsure.

    It is sure if it leads clearly, and each half of the text alone gives the same answer.
    """
    text = _joined(texts)
    if not (ranking := _ranking(text)):
        return None
    best, score = ranking[0]
    next_score = next(other for code, other in ranking if not _same(code, best))
    halves = (_ranking(half) for half in (text[: len(text) // 2], text[len(text) // 2 :]))
    is_sure = score - next_score >= MIN_LEAD and all(half and _same(half[0][0], best) for half in halves)
    return short_code(best) if is_sure else None


def likeliest(texts: Iterable[str]) -> str | None:
    """The best guess, however unsure."""
    return next((short_code(code) for code, _ in _ranking(_joined(texts))), None)


def _joined(texts: Iterable[str]) -> str:
    cut = [each[:MAX_CHARACTERS] for each in texts]
    return " . ".join(cut[:: 1 + sum(map(len, cut)) // ENOUGH_CHARACTERS]).lower()


def _ranking(text: str) -> list[tuple[str, float]]:
    # The library names a language for anything, even for numbers and codes such as `B12`.
    if not _WORDLIKE.search(text):
        return []
    import py3langid

    return py3langid.rank(text.encode(errors="replace"))


def _same(code: str, other: str) -> bool:
    return _ALIKE.get(code, code) == _ALIKE.get(other, other)

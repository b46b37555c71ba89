"""Abbreviations and terms that definitions lean on, but that have no entry."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding
from dictemb.editing.shared_words import spellings
from dictemb.text.folding import fold
from dictemb.text.lemmas import has_lemmas, is_word

Uses = dict[str, list[int]]  # the senses that use each term

# A remark with a number is a citation. One that is a single word spells out what stands before it.
_ASIDE = re.compile(r"\((?=[^()]*\d)[^()]*\)|\(\w+\)")
# Not the `NET` of `.NET`, nor the `RFC` of `RFC 2904`.
_WORD = re.compile(r"(?<![\w.&])[^\W\d_]{2,10}(?![\w&]|\.\w|[ -]\d{2}|-\d)")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_EVERYDAY = re.compile(r"AD|[AP]M|BCE?|CE|EU|FBI|GMT|ID|OK|PC|PDF|TV|U[KNS]|US[AD]|USSR")
_PREFIXES = ("un", "non", "re", "mis", "pre")


def undefined(checked: CheckContext) -> Iterator[Finding]:
    if checked.senses.languages.bilingual:
        return
    least = max(2, math.ceil(len(checked.meanings) ** 0.2))
    # `stateful` is explained under `Stateful Apps`.
    openings = {" ".join(checked.wording.words(entry.word)[:1]) for entry in checked.senses.entries}
    for terms, weight in _abbreviations(checked), *_terms(checked, max(least, 3)):
        for term, rows in terms.items():
            users = list(dict.fromkeys(checked.refs[row].word for row in rows))
            if len(users) >= least and checked.entry_of(term) is None:
                explained = term.islower() and " ".join(checked.wording.words(term)) in openings
                # Two letters stand for too many things, most of them known to every reader.
                known = len(term) < 3 or explained or checked.is_everyday(term)
                score = weight * (1 - 0.55 * known) * (1 - 0.5 * least / len(users))
                reason = f"It has no entry, but {len(users):,} use it: {', '.join(users[:3])}."
                yield Finding("undefined", (term,), score, reason, (checked.refs[rows[0]],), term)


def _abbreviations(checked: CheckContext) -> tuple[Uses, float]:
    uses: Uses = {}
    small = Counter[str]()
    for row in checked.firsts.tolist():
        for word in set(_WORD.findall(_ASIDE.sub(" ", checked.refs[row].definition))):
            short = word.removesuffix("s")
            if not (2 * sum(map(str.isupper, short)) > max(len(short), 2) and short[0].isupper()):
                small[word.upper()] += 1
            elif fold(word) in checked.written[row]:  # and so is no part of a longer headword
                uses.setdefault(short, []).append(row)
    initials = {
        "".join(word[0] for word in words).upper()
        for entry in checked.senses.entries
        for name in spellings(entry.word)
        if len(words := name.replace("-", " ").split()) > 2
    }
    return {
        short: rows
        for short, rows in uses.items()
        # Capitals may only stress an ordinary word.
        if small[short.upper()] < len(rows)
        and not (_EVERYDAY.fullmatch(short) or short.upper() in initials or _ROMAN.fullmatch(short))
    }, 1.0


def _terms(checked: CheckContext, least: int) -> Iterator[tuple[Uses, float]]:
    """Words and pairs of words. A dictionary shows its own terms by building headwords on them."""
    language = checked.senses.language
    endings, defined = Counter[str](), set()
    for entry in checked.senses.entries:
        words = checked.wording.words(spellings(entry.word)[0])
        endings.update(" ".join(words[-size:]) for size in (1, 2) if len(words) > size)
        defined.add(" ".join(words))
    uses: Uses = {}
    spelled: dict[str, str] = {}
    for row in checked.firsts.tolist():
        text, tokens = (
            checked.refs[row].definition,
            zip(checked.tokens[row], checked.written[row], strict=True),
        )
        long = [(base, word) if len(word) > 3 and word.isalpha() else None for base, word in tokens]
        # A word that is written with a capital is a name.
        found = {pair[0]: pair[1] for pair in long if pair and pair[1] in text}
        for one, other in pairwise(long):
            if one and other and other[0] in endings and f"{one[1]} {other[1]}" in text.casefold():
                found[f"{one[0]} {other[0]}"] = f"{one[1]} {other[1]}"
        for key, spelling in found.items():
            uses.setdefault(key, []).append(row)
            # The lemma of `spoofing` is not the term.
            spelled.setdefault(key, spelling[:-1] if spelling.endswith(f"{key.split()[-1]}s") else spelling)
    built_on: Uses = {}
    unusual: Uses = {}
    ordinary: Uses = {}
    for key, rows in uses.items():
        if len(rows) < least or key in defined or checked.entry_of(key) is not None:
            continue
        first, _, second = key.partition(" ")
        if second:
            if endings[key] and len(rows) >= len(uses.get(first, ())) / 4:
                unusual[spelled[key]] = rows
        elif has_lemmas(language) and not any(
            is_word(key.removeprefix(each), language) for each in ("", *_PREFIXES)
        ):
            (built_on if endings[key] else unusual)[spelled[key]] = rows
        elif endings[key] > 1 and checked.senses.encoder and not checked.is_everyday(key):
            ordinary[spelled[key]] = rows
    yield from ((built_on, 0.9), (ordinary, 0.65), (unusual, 0.6))

"""Senses that are not finished: a text only stands in, or a part is lacking that nearly all others have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dictemb.dictionaries.cleaning import looks_like_affix
from dictemb.dictionaries.entry import DISCOURAGED, Sense
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import UNNAMED
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.stubs import is_marked
from dictemb.editing.records import Finding

NEARLY_ALL = 0.9  # of the others
LEAST = 4  # others that have a part, before it is expected


def placeholders(checked: CheckContext) -> Iterator[Finding]:
    for row, sign in checked.placeholders.items():
        yield Finding("placeholder", (checked.refs[row].word,), 0.98, sign, (checked.refs[row],))
    for ref, sense in zip(checked.refs, checked.senses.senses, strict=True):
        texts: list[tuple[str, str, str | None]]
        texts = [(f"gloss{_in(code)}", text, code) for code, text in sense.glosses if text != ref.definition]
        texts += [("example", text, None) for text in sense.examples if len(text) < 30]
        texts += [
            (f"example's translation{_in(code)}", text, code)
            for example in sense.example_details
            for code, text in example.translations
        ]
        for part, text in {
            part: text for part, text, code in texts if is_marked(ref.word, text, code)
        }.items():
            yield Finding(
                "placeholder", (ref.word,), 0.9, f"Its {part} is not finished: {text}", (ref,), part
            )


@dataclass(frozen=True, slots=True)
class _Holder:
    """A sense or an example."""

    row: int
    parts: frozenset[str]
    shown: str = "It"


def incomplete(checked: CheckContext) -> Iterator[Finding]:
    # A phrase or an affix often has no part of speech by design, so each is held to its own kind.
    peers: dict[object, list[_Holder]] = {}
    for rows in checked.meanings:
        row = rows[0]
        sense, word = checked.senses.senses[row], checked.refs[row].word
        if sense.status in DISCOURAGED or checked.only_refers(rows):
            continue
        parts = frozenset(_parts(sense, checked.senses.language))
        peers.setdefault((" " in word, looks_like_affix(word)), []).append(_Holder(row, parts))
        for example in sense.whole_examples:
            parts = frozenset(f"translation{_in(code)}" for code, _ in example.translations)
            peers.setdefault("examples", []).append(_Holder(row, parts, f"Its example {example.text[:60]!r}"))
    examples = peers.pop("examples", [])
    of_senses = _usual([holder for holders in peers.values() for holder in holders])
    for holders, usual in (*((each, of_senses) for each in peers.values()), (examples, _usual(examples))):
        own = Counter(part for holder in holders for part in holder.parts)
        expected = [part for part in usual if own[part] >= NEARLY_ALL * (len(holders) - 1) and own[part]]
        lacking = {
            (each.row, part): each
            for each in reversed(holders)
            for part in expected
            if part not in each.parts
        }
        for (row, part), holder in lacking.items():
            ref, share = checked.refs[row], usual[part]
            reason = f"{holder.shown} has no {part}, which {int(100 * share)}% of the others have."
            yield Finding("incomplete", (ref.word,), 0.8 * share**3, reason, (ref,), part)


def _usual(holders: list[_Holder]) -> dict[str, float]:
    """The parts that nearly all have, each with its share of the others."""
    counts, others = Counter(part for holder in holders for part in holder.parts), len(holders) - 1
    return {
        part: count / others for part, count in counts.items() if count >= max(NEARLY_ALL * others, LEAST)
    }


def _parts(sense: Sense, language: str) -> Iterable[str]:
    others = {
        "part of speech": sense.pos,
        "example": sense.examples,
        "tag": sense.tags,
        "pronunciation": sense.heading and sense.heading.pronunciations,
    }
    codes = {short_code(sense.language or language), *(code for code, _ in sense.glosses)}
    return [*(part for part, value in others.items() if value), *(f"gloss{_in(code)}" for code in codes)]


def _in(code: str) -> str:
    return "" if code in UNNAMED else f" in {code}"

"""The findings of `dictemb inspect`, for a person to read."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

WIDTH = 100
SENSES_SHOWN = 2
UNNAMED = (None, "und", "mis")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a file's text must not steer the terminal


def describe(found: dict[str, Any]) -> Iterator[str]:
    for label, text in _rows(found):
        lines = textwrap.wrap(
            _CONTROL.sub(" ", text), WIDTH - 13, break_long_words=False, break_on_hyphens=False
        )
        for number, line in enumerate(lines or [""]):
            yield f"{'' if number else label:<13}{line}".rstrip()


def _rows(found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Format", ", ".join(filter(None, (found["format"], found["encoding"])))
    if found["columns"]:
        yield "Read", "; ".join(f"{role}: {name}" for role, name in found["columns"].items())
    if found["unused"]:
        yield "Not read", ", ".join(found["unused"])
    yield "Language", _languages(found)
    if found["licence"]:
        yield "Licence", found["licence"]
    yield "", ""
    merging = f", from {found['entries']:,} entries (equal headwords are merged)"
    yield "Headwords", f"{found['headwords']:,}{merging * (found['entries'] != found['headwords'])}"
    yield "Senses", f"{found['senses']:,}"
    yield "Examples", f"{found['examples']:,}"
    yield "Tags", f"{found['tags']:,}" + f" ({found['distinct_tags']:,} distinct)" * bool(found["tags"])
    yield "Own entry", _coverage(found)
    for warning in found["warnings"] or ["nothing"]:
        yield "Skipped", warning.removeprefix("Skipped ")
    for note in found["notes"]:
        yield "Note", note
    yield "", ""
    for entry in found["samples"]:
        yield "Sample", _sample(entry)
    yield "", ""
    yield "Model", f"{found['model']}: {found['reason']}."


def _languages(found: dict[str, Any]) -> str:
    own, other = (
        "not stated" if found[key] in UNNAMED else found[key] for key in ("language", "definition_language")
    )
    if found["bilingual"] or own != other:
        return f"headwords: {own}; definitions: {other}"
    return own + (
        ". Set --language, so that lemmas and letter case follow its rules." * (own == "not stated")
    )


def _coverage(found: dict[str, Any]) -> str:
    if found["bilingual"]:
        return f"none of the definitions' {found['definition_words']:,} words, which are in another language"
    sampled = found["definitions_sampled"]
    where = f"a sample of {sampled:,} definitions" if sampled < found["senses"] else "the definitions"
    return (
        f"{found['defined_words']:,} of the {found['definition_words']:,} distinct words in {where} "
        f"have an entry ({found['defined_share']:.0%} of the text)"
    )


def _sample(entry: dict[str, Any]) -> str:
    parts = []
    for sense in entry["senses"][:SENSES_SHOWN]:
        labels = ", ".join(filter(None, (sense.get("pos"), *sense["tags"][:3])))
        example = f' "{_short(sense["examples"][0])}"' if sense["examples"] else ""
        parts.append(f"{f'({labels}) ' * bool(labels)}{_short(sense['definition'])}{example}")
    homograph = entry["senses"][0].get("homograph")
    return f"{_short(entry['word'])}{f' ({homograph})' if homograph else ''}: {' | '.join(parts)}"


def _short(text: str) -> str:
    return text if len(text) <= WIDTH else f"{text[: WIDTH - 3]}..."

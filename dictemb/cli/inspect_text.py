"""The findings of `dictemb inspect`, for a person to read."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from dictemb.cli.flags import as_flags
from dictemb.dictionaries.entry import EVERY_PUBLICATION
from dictemb.errors import printable
from dictemb.project.settings import Values

WIDTH = 100
LABEL_WIDTH = 13
SENSES_SHOWN = 2
UNNAMED = (None, "und", "mis")


def describe(found: dict[str, Any], file: Path, options: Values) -> Iterator[str]:
    table = Table.grid(Column(width=LABEL_WIDTH), Column(overflow="fold"))
    for label, text in _rows(found):
        table.add_row(label, Text(printable(text)))
    console = Console(width=WIDTH)
    for line in console.render_lines(table, pad=False):
        yield "".join(segment.text for segment in line).rstrip()
    # These stand outside the table, where no line break can get into a path that is to be copied.
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    source, flags = quoted([str(file)]), f" {quoted(as_flags(options))}".rstrip()
    yield ""
    yield printable(f'{"Search it":<{LABEL_WIDTH}}dictemb search {source} "a description"{flags}')
    yield printable(f"{'Keep a model':<{LABEL_WIDTH}}dictemb build {source} my-model{flags}")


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
    if found["parts"]:
        yield "Also kept", _counts(found["parts"])
    yield "Withheld", _withheld(found)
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


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(
        f"{name}: {count:,}" for name, count in sorted(counts.items(), key=lambda pair: -pair[1])
    )


def _withheld(found: dict[str, Any]) -> str:
    if not found["withheld"]:
        return "nothing"
    names = ["every publication" if name == EVERY_PUBLICATION else repr(name) for name in found["withheld"]]
    return f"{_counts(found['withheld_parts']) or 'only what has no definition'} (from {', '.join(names)})"


def _languages(found: dict[str, Any]) -> str:
    own, other = (
        "not stated" if found[key] in UNNAMED else found[key] for key in ("language", "definition_language")
    )
    if found["bilingual"] or own != other:
        return f"headwords: {own}; definitions: {other}"
    if own != "not stated":
        return own
    guess = f"; the definitions look like {found['guessed_language']}" * bool(found["guessed_language"])
    return f"{own}{guess}. Set --language, so that lemmas and letter case follow its rules."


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

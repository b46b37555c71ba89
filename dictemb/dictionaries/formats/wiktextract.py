"""Wiktionary as wiktextract's JSON Lines: a line per word, part of speech and etymology."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.formats.wiktextract_editions import edition
from dictemb.dictionaries.formats.wiktextract_links import LINKS, Links, Record, links_by_sense
from dictemb.dictionaries.io.json_values import json_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import without_leaked_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells

AFFIXES = {"affix", "prefix", "suffix", "infix", "interfix", "circumfix"}
# The `forms` list also holds an inflection table's name, transliterations and helper words.
NOT_FORMS = {"table-tags", "inflection-template", "class", "romanization", "auxiliary", "classifier"}
TAGS = ("tags", "topics", "raw_tags")
KEPT = ("word", "lang", "lang_code", "pos", "senses", "forms", "etymology_number", *LINKS)
RECORDS_SAMPLED = 100
# What an edition shows where nobody has written a definition yet, perhaps after a label.
_PLACEHOLDER = re.compile(
    r"(?:\([^()]*\) ?)*"
    r"(?:definizione mancante|Définition manquante|This term needs a (?:definition|translation))"
)


def read_wiktextract(reading: Reading) -> Iterator[Entry]:
    if not reading.source.encoding and not reading.encoding.startswith("utf"):
        reading.encoding = "utf-8"  # wiktextract writes nothing else, so the odd bytes are damage
    records = _in_one_language(reading)
    start = list(islice(records, RECORDS_SAMPLED))
    if coded := [record for _, record in start if isinstance(record.get("lang_code"), str)]:
        reading.file_says(coded[0]["lang_code"], found := edition(coded))
        if not found and not reading.source.definition_language:
            reading.note(
                f"The edition is not known, so the definitions are taken to be in {reading.language}. "
                f"If they are not, set {option('definition_language', 'CODE')}."
            )
    seen = set(KEPT)
    for line, record in chain(start, records):
        if not seen.issuperset(record):
            for key in (key for key in record if key not in seen):
                reading.report.not_kept(key)
            seen.update(record)
        try:
            yield from _entry(reading, line, record)
        except (AttributeError, TypeError, LookupError):
            reading.report.skip("record whose fields are not of wiktextract's types", line)


def _in_one_language(reading: Reading) -> Iterator[tuple[int, Record]]:
    asked = reading.source.language
    wanted = {asked, short_code(asked)} if asked else set()
    others: dict[str, None] = {}
    found = None
    for line, record in json_records(reading):
        code = record.get("lang_code")
        if "word" not in record and "redirect" in record:
            reading.report.leave_out("redirect", None)
        elif not isinstance(code, str):
            yield line, record
        elif code in wanted or not wanted:
            found, wanted = code, wanted or {code}
            yield line, record
        elif asked:
            others[code] = None
            reading.report.leave_out("record in another language", None)
        else:
            raise reading.error(
                line,
                f"the file holds words of several languages ({found}, {code}, ...). "
                f"Pick one with {option('language', 'CODE')}.",
            )
    if others and not found:
        raise reading.error(
            None,
            f"no word is in the language {asked!r}. The file has {', '.join(list(others)[:20])}. "
            f"Pick one with {option('language', 'CODE')}.",
        )


def _entry(reading: Reading, line: int, record: Record) -> Iterator[Entry]:
    word, raw = record.get("word") or "", record.get("senses") or []
    stated = {sense["glosses"][-1] for sense in raw if sense.get("glosses")} if len(raw) > 1 else ()
    has_links = "synonyms" in record or "antonyms" in record or "hypernyms" in record
    shared = links_by_sense(reading, line, record, raw) if has_links else {}
    senses = [_sense(reading, record, sense, stated, shared.get(at)) for at, sense in enumerate(raw)]
    forms = _forms(word, record["forms"]) if record.get("forms") else ()
    return reading.entry(line, word, senses, forms, record.get("pos") in AFFIXES)


def _forms(word: str, forms: list[Record]) -> list[str]:
    return [
        form["form"]
        for form in forms
        if (form.get("form") or "").strip("-–—")
        and NOT_FORMS.isdisjoint(form.get("tags", ()))
        and form["form"].count(" ") <= word.count(" ")  # not "more quickly" or "will have run"
    ]


def _sense(
    reading: Reading, record: Record, sense: Record, stated: Container[str], links: Links | None
) -> Sense:
    glosses = sense.get("glosses") or []
    if isinstance(glosses, str):
        raise TypeError
    if glosses and _PLACEHOLDER.match(glosses[-1]):
        glosses = []
    if len(glosses) > 1:
        # A path from parent to child. A parent that is a sense of its own would be read twice.
        glosses = [gloss for gloss in glosses[:-1] if gloss not in stated] + [glosses[-1]]
    parts: dict[str, Any] = links or {}
    for key, value in sense.items():  # most senses have few of these
        if not value or key == "glosses":
            continue
        if key == "examples":
            parts[key] = [without_leaked_html(example.get("text") or "") for example in value]
        elif key in LINKS:
            parts[key] = [link.get("word") or "" for link in value] + parts.get(key, [])
        elif key in TAGS:
            parts["tags"] = [*sense.get("tags", ()), *sense.get("topics", ()), *sense.get("raw_tags", ())]
        elif key == "form_of" or (key == "alt_of" and "base" not in parts):
            parts["base"] = clean(without_leaked_html(value[0].get("word", ""))) or None
        elif key == "id" or (key == "senseid" and "id" not in parts):
            parts["id"] = cells.first(value)
    if homograph := record.get("etymology_number"):
        parts["homograph"] = cells.whole_number(str(homograph))
    return reading.sense(without_leaked_html(" ".join(glosses)), pos=record.get("pos"), **parts)

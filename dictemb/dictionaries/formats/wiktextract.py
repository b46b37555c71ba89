"""Wiktionary as wiktextract's JSON Lines: a line per word, part of speech and etymology."""

from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io.json_values import json_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import without_leaked_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells

AFFIXES = {"affix", "prefix", "suffix", "infix", "interfix", "circumfix"}
# The `forms` list also holds an inflection table's name, transliterations and helper words.
NOT_FORMS = {"table-tags", "inflection-template", "class", "romanization", "auxiliary", "classifier"}
# A file does not name its edition, but only the English one writes these keys.
ENGLISH_EDITION = {"head_templates", "inflection_templates", "etymology_templates"}

Record = dict[str, Any]


def read_wiktextract(reading: Reading) -> Iterator[Entry]:
    if not reading.source.encoding and not reading.encoding.startswith("utf"):
        reading.encoding = "utf-8"  # wiktextract writes nothing else, so the odd bytes are damage
    asked = reading.source.language
    wanted = {asked, short_code(asked)} if asked else set()
    others: dict[str, None] = {}
    started = False
    for line, record in json_records(reading):
        code = record.get("lang_code")
        if "word" not in record and "redirect" in record:
            reading.report.skip("redirect", None)
        elif isinstance(code, str) and wanted and code not in wanted:
            if not asked:
                raise reading.error(
                    line,
                    f"the file holds words of several languages ({reading.language}, {code}, ...). "
                    f"Pick one with {option('language', 'CODE')}.",
                )
            others[code] = None
            reading.report.skip("record in another language", None)
        else:
            if not started and isinstance(code, str):
                started, wanted = True, wanted or {code}
                reading.file_says(code, "en" if record.keys() & ENGLISH_EDITION else None)
            try:
                yield from _entry(reading, line, record)
            except (AttributeError, TypeError, LookupError):
                reading.report.skip("record whose fields are not of wiktextract's types", line)
    if others and not started:
        raise reading.error(
            None,
            f"no word is in the language {asked!r}. The file has {', '.join(list(others)[:20])}. "
            f"Pick one with {option('language', 'CODE')}.",
        )


def _entry(reading: Reading, line: int, record: Record) -> Iterator[Entry]:
    word, raw = record.get("word") or "", record.get("senses") or []
    stated = {sense["glosses"][-1] for sense in raw if sense.get("glosses")} if len(raw) > 1 else set()
    senses = [_sense(reading, record, sense, stated, sense is raw[0]) for sense in raw]
    forms = [
        form["form"]
        for form in record.get("forms") or ()
        if (form.get("form") or "").strip("-–—")
        and NOT_FORMS.isdisjoint(form.get("tags", ()))
        and form["form"].count(" ") <= word.count(" ")  # not "more quickly" or "will have run"
    ]
    return reading.entry(line, word, senses, forms, affix=record.get("pos") in AFFIXES)


def _sense(reading: Reading, record: Record, sense: Record, stated: set[str], first: bool) -> Sense:
    glosses = sense.get("glosses") or []
    if isinstance(glosses, str):
        raise TypeError
    if len(glosses) > 1:
        # A path from parent to child. A parent that is a sense of its own would be read twice.
        glosses = [gloss for gloss in glosses[:-1] if gloss not in stated] + [glosses[-1]]
    pointers = sense.get("form_of") or sense.get("alt_of")
    homograph = record.get("etymology_number")
    identifier = sense.get("id") or sense.get("senseid")
    return reading.sense(
        without_leaked_html(" ".join(glosses)),
        examples=[without_leaked_html(example.get("text") or "") for example in sense.get("examples") or ()],
        tags=[*sense.get("tags", ()), *sense.get("topics", ()), *sense.get("raw_tags", ())],
        pos=record.get("pos"),
        id=cells.first(identifier) if identifier else None,
        homograph=cells.whole_number(str(homograph)) if homograph else None,
        synonyms=_linked(record, sense, "synonyms", first),
        antonyms=_linked(record, sense, "antonyms", first),
        hypernyms=_linked(record, sense, "hypernyms", first),
        base=(clean(without_leaked_html(pointers[0].get("word", ""))) or None) if pointers else None,
    )


def _linked(record: Record, sense: Record, kind: str, first: bool) -> list[str]:
    """The sense's own links, and the entry's: those that name its number, or all for the first sense."""
    if kind not in record and kind not in sense:
        return []
    number = sense.get("sense_index")
    shared = [
        link
        for link in record.get(kind) or ()
        if (link["sense_index"] == number if number and "sense_index" in link else first)
    ]
    return [link.get("word") or "" for link in [*(sense.get(kind) or ()), *shared]]

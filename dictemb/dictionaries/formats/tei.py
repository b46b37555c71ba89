"""TEI dictionaries: Lex-0, FreeDict, and the looser forms that the TEI Guidelines allow."""

import re
from collections import Counter
from collections.abc import Iterator

from dictemb.dictionaries import languages
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.formats import tei_parts
from dictemb.dictionaries.formats.tei_parts import DEFINITION, ORIGINAL, TRANSLATION
from dictemb.dictionaries.io.xml_records import XML_ID, XML_LANG, Element, text_of, xml_records
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

ENTRIES = ("entry", "entryFree", "superEntry", "re")
AFFIXES = ("affix", "prefix", "suffix", "infix")
_FREEDICT_TITLE = re.compile(r"(\w+) ?[-–] ?(\w+)\b.*FreeDict")

Path = tuple[Element, ...]  # from an entry down to one of its senses


def read_tei(reading: Reading) -> Iterator[Entry]:
    labels = _settle_languages(reading)
    for line, element, _ in xml_records(reading, ENTRIES):
        for entry, spellings in _entries(element, []):
            senses = [
                _sense(reading, path, labels)
                for path in _senses((entry,))
                if _is_meant(path, labels, reading, line)
            ]
            if tei_parts.meanings((entry,)):
                reading.note(
                    "A definition that stands directly in its entry, in no <sense>, counts as a sense."
                )
            if senses or not _nested(entry):  # a wrapper of homographs has no sense of its own
                kind = f"{entry.get('type', '')} {tei_parts.part_of_speech((entry,))}".lower()
                affix = any(name in kind for name in AFFIXES) or None
                yield from reading.entry(
                    line, spellings[0] if spellings else "", senses, spellings[1:], affix
                )


def _entries(entry: Element, inherited: list[str]) -> Iterator[tuple[Element, list[str]]]:
    """An entry and those inside it, each with its headword and other forms."""
    spellings = tei_parts.spellings(entry)
    if all(form.get("type") in ("inflected", "infl", "variant") for form in entry.iterfind("form")):
        spellings = inherited + spellings if entry.find("orth") is None else spellings
    yield entry, spellings
    for child in _nested(entry):
        yield from _entries(child, spellings)


def _nested(element: Element) -> list[Element]:
    inside = [_nested(child) if child.tag in ("sense", "hom") else [child] for child in element]
    return [child for children in inside for child in children if child.tag in ENTRIES]


def _senses(path: Path) -> Iterator[Path]:
    """The entry itself comes first, since it may hold a definition with no <sense> around it."""
    yield path
    for child in path[-1]:
        if child.tag in ("sense", "hom"):
            yield from _senses((*path, child))


def _is_meant(path: Path, labels: set[str], reading: Reading, line: int) -> bool:
    """True for a sense to read, or one to report as empty; false for what only groups or explains others."""
    found = {label for label, _ in tei_parts.meanings(path)}
    if found == {ORIGINAL} and ORIGINAL not in labels:
        reading.report.skip("explanation in the headwords' language, below a translation", line)
        return False
    return bool(found) or (path[-1].tag == "sense" and path[-1].find("sense") is None)


def _sense(reading: Reading, path: Path, labels: set[str]) -> Sense:
    entry, sense = path[0], path[-1]
    numbers = [whole_number(node.get("n", "")) for node in path if node.tag != "sense"]
    return reading.sense(
        "; ".join(dict.fromkeys(text for label, text in tei_parts.meanings(path) if label in labels)),
        examples=tei_parts.examples(path),
        tags=tei_parts.usage(path),
        pos=tei_parts.part_of_speech(path),
        id=sense.get(XML_ID),
        entry_id=entry.get(XML_ID) or entry.get("id"),
        homograph=next(filter(None, reversed(numbers)), None),
        synonyms=tei_parts.references(path, "syn"),
        antonyms=tei_parts.references(path, "ant"),
    )


def _settle_languages(reading: Reading) -> set[str]:
    """A first pass, to choose the language of the definitions. Returns the labels of the text to read."""
    source = target = outer = None
    scripts, labels = Counter[str](), Counter[str]()
    for _, element, context in xml_records(reading, {*ENTRIES, "teiHeader"}):
        if element.tag == "teiHeader":
            source, target = _from_header(reading, element)
            continue
        outer = context.get(XML_LANG)
        stated = [
            node.get(XML_LANG)
            for node in (*element.iterfind("form/orth"), *element.iterfind("form"), element)
        ]
        scripts.update(list(filter(None, stated))[:1])
        for entry, _ in _entries(element, []):
            for path in _senses((entry,)):
                labels.update(list(dict.fromkeys(label for label, _ in tei_parts.meanings(path))))
    source = next((tag for tag, _ in scripts.most_common(1)), None) or source
    if not source and TRANSLATION not in labels:  # above the entries, xml:lang may be the header's language
        source = outer
    own = reading.source.language or source or languages.UNNAMED_HEADWORDS
    other = target or languages.UNNAMED_DEFINITIONS
    # A definition with no language of its own goes with the translations, if those have none either.
    translated = TRANSLATION in labels or (target and labels.keys() <= {DEFINITION})
    meant = {TRANSLATION: other, DEFINITION: other if translated else own, ORIGINAL: own}
    counts = Counter[str]()
    for label, count in labels.items():
        if label != ORIGINAL or reading.source.definition_language:
            counts[meant.get(label, label)] += count
    # Unlabelled definitions are in whatever language the user says they are.
    only_unlabelled = labels.keys() == {DEFINITION}
    chosen = meant[DEFINITION] if only_unlabelled else reading.pick("definition_language", counts)
    if source or chosen != languages.UNNAMED_HEADWORDS:
        reading.file_says(languages.short_code(own), languages.short_code(chosen or own))
    return {label for label in labels if meant.get(label, label) == chosen}


def _from_header(reading: Reading, header: Element) -> tuple[str | None, str | None]:
    """The languages of the headwords and of the translations."""
    terms = [*header.iter("licence"), *header.iterfind(".//availability//ref")]
    reading.report.licence = next((text_of(each)[:200] or each.get("target") for each in terms), None)
    roles = {language.get("role"): language.get("ident") for language in header.iter("language")}
    source, target = roles.get("objectLanguage") or roles.get("sourceLanguage"), roles.get("targetLanguage")
    if match := _FREEDICT_TITLE.match(text_of(header.find(".//title"))[:200]):
        source, target = source or languages.code_for(match[1]), target or languages.code_for(match[2])
    return source, target

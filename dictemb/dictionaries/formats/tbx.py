"""TBX termbases: ISO 30042 of 2008 (`martif`) and of 2019, with data categories as attributes or as tags."""

from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.concepts import Concept, add, concept_entries
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io.xml_records import XML_LANG, text_of, xml_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading

CONCEPTS = {"conceptEntry", "termEntry"}
LANGUAGES = ("langSec", "langSet")
TERMS = ("termSec", "tig", "ntig")
TYPED = ("descrip", "termNote", "admin", "ref", "note")
LINKS = {
    "tags": "subjectfield domain",
    "hypernyms": "broaderconceptgeneric superordinateconceptgeneric",
    "antonyms": "antonymconcept antonymterm",
    "references": "crossreference see relatedconcept relatedconceptbroader relatedconceptnarrower "
    "associatedconcept broaderconceptpartitive superordinateconceptpartitive",
}
_ROLES = {name: role for role, names in LINKS.items() for name in names.split()}
STATUSES = ("administrativestatus", "normativeauthorization", "usagestatus", "status")
RANKS = {
    "preferred": 0,
    "standardized": 0,
    "deprecated": 2,
    "superseded": 2,
    "forbidden": 2,
    "not": 2,
    "obsolete": 2,
}
SHORT_FORMS = ("acronym", "abbreviation", "shortform", "initialism", "variant")


def read_tbx(reading: Reading) -> Iterator[Entry]:
    reading.report.columns = {"word": "the preferred term", "definition": "definition, else explanation"}
    concepts = []
    for line, element, context in xml_records(reading, CONCEPTS):
        concepts.append(concept := _concept(line, element, context.get(XML_LANG)))
        # A cross-reference may point at one of a concept's terms.
        ids = [part.get("id") for part in element.iter("term", *TERMS)]
        concepts += [Concept(line, id, is_entry=False, same_as=concept) for id in ids if id]
    return concept_entries(reading, concepts)


def _concept(line: int, element: Any, usual: str | None) -> Concept:
    """`usual` is the file's own language, which is that of a definition outside any language's section."""
    concept = Concept(line, element.get("id"))
    explanations: dict[str, list[str]] = {}
    sections = [child for child in element if child.tag in LANGUAGES]
    # Some tools write `en` on the root, whatever the termbase holds.
    usual = usual if short_code(usual) in {short_code(_language(part)) for part in sections} else None
    for part in (element, *sections):
        language = _language(part) or usual
        for term in sorted((child for child in part if child.tag in TERMS), key=_rank):
            add(concept.terms, language, text_of(next(term.iter("term"), None)))
            for name, item in _items(term):
                if name == "partofspeech":
                    add(concept.pos, language, text_of(item))
        for name, item in _items(part):
            own = _language(item) or language
            if name in ("definition", "explanation"):
                add(concept.definitions if name == "definition" else explanations, own, text_of(item))
            elif name in ("context", "example"):
                add(concept.examples, own, text_of(item))
            elif name in _ROLES and (item.get("target") or text_of(item)):
                concept.link(_ROLES[name], item.get("target", "").lstrip("#"), text_of(item))
    concept.definitions = explanations | concept.definitions
    return concept


def _language(element: Any) -> str | None:
    return element.get(XML_LANG) or element.get("lang")


def _items(parent: Any) -> Iterator[tuple[str, Any]]:
    """The data categories at any depth, short of another language's section."""
    for child in parent:
        if isinstance(child.tag, str) and child.tag not in LANGUAGES:
            yield (child.get("type", "") if child.tag in TYPED else child.tag).lower(), child
            yield from _items(child)


def _rank(term: Any) -> tuple[int, bool]:
    """Preferred before admitted before deprecated, and a full form before its abbreviation."""
    notes = {name: text_of(item).lower() for name, item in _items(term) if name in (*STATUSES, "termtype")}
    status = next((notes[name] for name in STATUSES if name in notes), "")
    rank = next((rank for start, rank in RANKS.items() if status.startswith(start)), 1)
    return rank, notes.get("termtype") in SHORT_FORMS

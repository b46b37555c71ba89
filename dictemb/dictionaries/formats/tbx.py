"""TBX termbases: ISO 30042 of 2008 (`martif`) and of 2019, with data categories as attributes or as tags."""

from collections.abc import Iterator
from typing import NamedTuple

from dictemb.dictionaries.concepts import Concept, Texts, add, concept_entries
from dictemb.dictionaries.entry import DISCOURAGED, Entry, Media, Note, Publications, Status, Variant
from dictemb.dictionaries.io.xml_records import XML_LANG, Element, text_of, xml_records
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS, short_code
from dictemb.dictionaries.marks import bare, together, withheld_by
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.tabular.marks import is_yes, status

CONCEPTS = {"conceptEntry", "termEntry"}
LANGUAGES = ("langSec", "langSet")
TERMS = ("termSec", "tig", "ntig")
TYPED = ("descrip", "termNote", "admin", "ref", "xref", "note", "descripNote", "adminNote")
# Tools spell a data category as `partOfSpeech` or as `Part of Speech`, so these are bare names.
CATEGORIES = {
    "definitions": "definition",
    "explanations": "explanation description descrip",
    "examples": "context example samplesentence usageexample",
    "pos": "partofspeech pos",
    "pronunciations": "pronunciation",
    "etymologies": "etymology",
    "labels": "register geographicalusage temporalqualifier",
    "pictures": "xgraphic figure graphic image",
    "sounds": "xaudio audio",
    "status": "administrativestatus normativeauthorization usagestatus status termstatus forbidden "
    "processstatus elementworkingstatus",
    "kind": "termtype",
    "tags": "subjectfield domain subject",
    "hypernyms": "broaderconceptgeneric superordinateconceptgeneric",
    "antonyms": "antonymconcept antonymterm",
    "references": "crossreference see relatedconcept relatedconceptbroader relatedconceptnarrower "
    "associatedconcept broaderconceptpartitive superordinateconceptpartitive",
    "preferred": "useinstead",
    "term": "term",
}
_ROLES = {name: role for role, names in CATEGORIES.items() for name in names.split()}
LINKS = ("tags", "hypernyms", "antonyms", "references", "preferred")
OF_ONE_TERM = ("pronunciations", "etymologies", "labels", "sounds", "preferred")  # kept for the headword
NOT_KEPT = ("transacGrp", "termCompList", "termCompSec")
UNFINISHED = ("unprocessed", "provisionallyprocessed", "starterelement", "workingelement")
SHORT_FORMS = ("acronym", "abbreviation", "shortform", "initialism", "variant")


class Item(NamedTuple):
    """A data category."""

    name: str
    role: str | None
    text: str
    element: Element
    withheld: Publications


def read_tbx(reading: Reading) -> Iterator[Entry]:
    reading.report.columns = {"word": "the preferred term", "definition": "definition, else explanation"}
    concepts = []
    for line, element, context in xml_records(reading, CONCEPTS):
        concepts.append(concept := Builder(reading.report, line, element, context.get(XML_LANG)).concept)
        # A cross-reference may point at one of a concept's terms.
        ids = [part.get("id") for part in element.iter("term", *TERMS)]
        concepts += [Concept(line, id, is_entry=False, same_as=concept) for id in ids if id]
    return concept_entries(reading, concepts)


class Builder:
    def __init__(self, report: Report, line: int, element: Element, usual: str | None) -> None:
        """`usual` is the file's own language, which is that of a definition outside a language's section."""
        self.concept, self._report = Concept(line, element.get("id")), report
        self._explanations: Texts = {}
        sections = [child for child in element if child.tag in LANGUAGES]
        # Some tools write `en` on the root, whatever the termbase holds.
        usual = usual if short_code(usual) in {short_code(_language(part)) for part in sections} else None
        self.concept.withheld = _marks(element)
        for part in (element, *sections):
            language, marks = _language(part) or usual, () if part is element else _marks(part)
            items = list(self._items(part, marks))
            if part is element and (whole := _status(items)) in (*DISCOURAGED, "draft"):
                self.concept.status = whole
            self._add_terms(part, language, marks)
            for item in items:
                self._add(item, _language(item.element) or language)
        self.concept.definitions = self._explanations | self.concept.definitions

    def _add_terms(self, section: Element, language: str | None, marks: Publications) -> None:
        terms = []
        for node in section:
            if node.tag in TERMS:
                items = list(self._items(node, together(marks, _marks(node))))
                term = next((item for item in items if item.role == "term"), None)
                kind = next((item.text for item in items if item.role == "kind"), None)
                if term and term.text:
                    terms.append((Variant(term.text, kind, _status(items), withheld=term.withheld), items))
        for at, (variant, items) in enumerate(sorted(terms, key=lambda pair: _rank(pair[0]))):
            self.concept.variants[language or UNNAMED_HEADWORDS, variant.text] = variant
            for item in items:
                is_of_another = at > 0 and item.role in OF_ONE_TERM
                self._add(
                    item._replace(role=None) if is_of_another else item, _language(item.element) or language
                )

    def _add(self, item: Item, language: str | None) -> None:
        concept, role, target = self.concept, item.role, item.element.get("target", "")
        if role in ("term", "definitions", "explanations", "examples"):
            texts = {"term": concept.terms, "explanations": self._explanations}
            add(texts[role] if role in texts else getattr(concept, role), language, item.text)
            if item.withheld:
                concept.withheld_texts[item.text] = item.withheld
            if role == "examples" and (source := _source(item.element)):
                concept.sources[item.text] = source
        elif role in ("pictures", "sounds"):
            if path := target or item.text:
                getattr(concept, role).append(Media(path, item.text if target else None, item.withheld))
        elif item.withheld:
            self._report.not_kept(f"confidential {item.name}")
        elif role in LINKS:
            if target or item.text:
                concept.link(role, target.lstrip("#"), item.text)
        elif role in ("pos", "pronunciations", "etymologies", "labels"):
            add(getattr(concept, role), language, item.text)
        elif role is None and (text := " ".join(dict.fromkeys(filter(None, (item.text, target))))):
            concept.notes.append(Note(item.name, text, short_code(language) if language else None))

    def _items(self, parent: Element, marks: Publications) -> Iterator[Item]:
        """The data categories of a concept, a language or a term, with those in its groups."""
        for child in parent:
            if child.tag in NOT_KEPT:
                self._report.not_kept(child.tag)
            elif _is_group(child):
                yield from self._items(child, together(marks, _marks(child)))
            elif child.tag not in (*LANGUAGES, *TERMS):
                name = _name(child)
                yield Item(name, _ROLES.get(bare(name)), text_of(child), child, marks)


def _is_group(element: Element) -> bool:
    return element.tag.endswith("Grp")


def _name(element: Element) -> str:
    return (element.get("type") if element.tag in TYPED else None) or element.tag


def _language(element: Element) -> str | None:
    return element.get(XML_LANG) or element.get("lang")


def _marks(parent: Element) -> Publications:
    """Such as the `securitySubset` confidential. A group that is headed by a mark marks its parent."""
    heads = (child[0] if _is_group(child) and len(child) else child for child in parent)
    within = [_marks(child) for child in parent if child.tag == "termGrp"]
    return together(*within, *(withheld_by(_name(head), head.text or "") for head in heads))


def _source(example: Element) -> str | None:
    group = example.getparent()
    beside = group if _is_group(group) else ()
    return next((text_of(each) for each in beside if bare(_name(each)) == "source"), None)


def _status(items: list[Item]) -> Status | None:
    """Of several, one that discourages counts first, and one of the workflow last."""
    found = filter(None, (_said(item) for item in items if item.role == "status"))
    return min(found, key=lambda each: (each not in DISCOURAGED, each == "draft"), default=None)


def _said(item: Item) -> Status | None:
    if bare(item.name) == "forbidden":
        return "forbidden" if is_yes(item.text) else None
    value = bare(item.text).removesuffix("admnsts").removesuffix("term")  # `preferredTerm-admn-sts`
    return "draft" if value in UNFINISHED else status(value)


def _rank(term: Variant) -> tuple[bool, bool, bool]:
    """Preferred before admitted before deprecated, and a full form before its abbreviation."""
    return term.status in DISCOURAGED, term.status != "preferred", bare(term.label or "") in SHORT_FORMS

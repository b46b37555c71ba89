"""Thesauri in SKOS and SKOS-XL, as RDF/XML or Turtle. An OWL ontology's classes are read like concepts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.concepts import ALTERNATIVE, Concept, Texts, add, concept_entries
from dictemb.dictionaries.entry import Entry, Media, Note, Variant
from dictemb.dictionaries.io.triples import Literal, local_name, turtle_triples, xml_triples
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS, short_code
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.recognise import is_xml

OTHER_TERMS = ("altLabel", "hiddenLabel", "hasExactSynonym")
DEFINITIONS = ("definition", "IAO_0000115")
# These stand in for a definition only where the thesaurus uses them more. Otherwise they are remarks on use.
NOTES = ("scopeNote", "description", "comment", "note")
REMARKS = (*NOTES, "editorialNote", "changeNote", "historyNote", "notation", "source")
PICTURES = ("depiction", "image")
LINKS = {
    "broader": "hypernyms",
    "broaderGeneric": "hypernyms",
    "subClassOf": "hypernyms",
    "related": "references",
    "subject": "tags",
    "inScheme": "tags",
}
INVERSES = {"narrower": "broader", "related": "related", "member": "subject", "hasTopConcept": "inScheme"}
GROUPS = {"ConceptScheme", "Collection", "OrderedCollection", "ConceptGroup", "Ontology", "Dataset"}
TEXT_HOLDERS = ("literalForm", "value", "label")  # a label or a note may be a resource of its own
_READ = {"type", "prefLabel", "title", "example", "deprecated", "license", *TEXT_HOLDERS}
_READ |= {*OTHER_TERMS, *DEFINITIONS, *REMARKS, *PICTURES, *LINKS}


@dataclass(slots=True)
class Resource:
    line: int
    values: dict[str, list[str | Literal]] = field(default_factory=dict)

    @property
    def kinds(self) -> set[str]:
        return {local_name(kind) for kind in self.values.get("type", ()) if isinstance(kind, str)}


def read_skos(reading: Reading) -> Iterator[Entry]:
    resources, seen = _resources(reading)
    members = {
        name: each
        for name, each in resources.items()
        if "Concept" in (kinds := each.kinds) or ("prefLabel" in each.values and not kinds & GROUPS)
    } or {name: each for name, each in resources.items() if "Class" in each.kinds and "label" in each.values}
    if not members:
        raise reading.error(
            None,
            "this is RDF, but it has no skos:Concept and no class with a label. Export it as SKOS or CSV.",
        )
    used = Counter(name for each in members.values() for name in each.values)
    usual = max((*DEFINITIONS, *NOTES), key=used.__getitem__)
    sources = list(dict.fromkeys([*DEFINITIONS, usual]))
    roles = {"word": ["prefLabel" if used["prefLabel"] else "label"], "definition": sources}
    roles |= {"forms": [*OTHER_TERMS], "examples": ["example"], "pictures": [*PICTURES]}
    roles["notes"] = [name for name in REMARKS if name not in sources]
    for name, role in LINKS.items():
        roles.setdefault(role, []).append(name)
    reading.report.use(
        {role: found for role, names in roles.items() if (found := [name for name in names if used[name]])},
        [name for name in seen if name not in (*TEXT_HOLDERS, *INVERSES, "type", "deprecated", "license")],
    )
    # One scheme that holds everything says nothing about a concept's domain.
    has_schemes = len({value for each in members.values() for value in each.values.get("inScheme", ())}) > 1
    concepts = []
    for name, each in resources.items():
        concept = Concept(each.line, name, is_entry=name in members)
        if concept.is_entry and any(map(_is_true, each.values.get("deprecated", ()))):
            reading.report.leave_out("deprecated concept", each.line)
            concept.is_entry = False
        _fill(concept, each, resources, sources, has_schemes)
        concepts.append(concept)
    return concept_entries(reading, concepts)


def _resources(reading: Reading) -> tuple[dict[str, Resource], list[str]]:
    """What is said of each resource, and the names of all properties."""
    resources: dict[str, Resource] = {}
    seen: dict[str, None] = {}
    inverse = []
    for line, subject, name, value in (xml_triples if is_xml(reading.head) else turtle_triples)(reading):
        seen[name] = None
        if name in INVERSES and isinstance(value, str):
            inverse.append((value, INVERSES[name], subject))
        if name == "license" and not reading.report.licence:
            reading.report.licence = value if isinstance(value, str) else value.text
        elif name in _READ:
            resources.setdefault(subject, Resource(line)).values.setdefault(name, []).append(value)
    for subject, name, value in inverse:
        if subject in resources:
            resources[subject].values.setdefault(name, []).append(value)
    return resources, list(seen)


def _fill(
    concept: Concept, own: Resource, resources: dict[str, Resource], sources: list[str], has_schemes: bool
) -> None:
    def texts(name: str) -> Texts:
        found: Texts = {}
        for value in dict.fromkeys(own.values.get(name, ())):
            held = resources[value].values if isinstance(value, str) and value in resources else {}
            for each in next((held[key][:100] for key in TEXT_HOLDERS if key in held), [value]):
                if isinstance(each, Literal):
                    add(found, each.language, each.text)
        return found

    concept.terms = texts("title") | texts("label") if "prefLabel" not in own.values else texts("prefLabel")
    if not concept.is_entry:
        return
    for name in OTHER_TERMS:
        for language, found in texts(name).items():
            known = set(terms := concept.terms.setdefault(language, []))
            for text in (text for text in found if text not in known):
                terms.append(text)
                concept.variants[language, text] = Variant(text, ALTERNATIVE, hidden=name == "hiddenLabel")
    for name in (name for name in REMARKS if name in own.values and name not in sources):
        for tag, found in texts(name).items():
            code = None if tag == UNNAMED_HEADWORDS else short_code(tag)
            concept.notes += [Note(name, clean(plain_text(text)), code) for text in found]
    paths = (value for name in PICTURES for value in own.values.get(name, ()))
    concept.pictures = [Media(path if isinstance(path, str) else path.text) for path in paths]
    for name in reversed(sources):
        concept.definitions |= {tag: [*map(plain_text, found)] for tag, found in texts(name).items()}
    concept.examples = texts("example")
    for name, role in LINKS.items():
        for value in dict.fromkeys(own.values.get(name, ())) if has_schemes or name != "inScheme" else ():
            if isinstance(value, Literal):
                concept.link(role, text=value.text)
            elif name != "subClassOf" or "Restriction" not in resources.get(value, own).kinds:
                concept.link(role, value)


def _is_true(value: str | Literal) -> bool:
    return (value if isinstance(value, str) else value.text).strip().lower() in ("true", "1")

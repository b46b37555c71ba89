"""Entries from concepts, which is how termbases, thesauri and ontologies are organised."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.entry import (
    Entry,
    Example,
    Heading,
    Media,
    Note,
    Pronunciation,
    Publications,
    Sense,
    Status,
    Variant,
)
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS as UNTAGGED
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.marks import together
from dictemb.dictionaries.reading import Reading

Texts = dict[str, list[str]]  # by language tag
ALTERNATIVE = "alternative"  # the label of a term that is the headword only if there is no other
UNDEFINED_SHARE = 0.1


@dataclass(slots=True)
class Concept:
    line: int | None
    id: str | None = None
    terms: Texts = field(default_factory=dict)  # the preferred one first
    definitions: Texts = field(default_factory=dict)
    examples: Texts = field(default_factory=dict)
    pos: Texts = field(default_factory=dict)
    # By the field of Sense that they fill: the id of a concept, and the text to use if there is none.
    links: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    variants: dict[tuple[str, str], Variant] = field(default_factory=dict)  # by language and term
    pronunciations: Texts = field(default_factory=dict)
    etymologies: Texts = field(default_factory=dict)
    labels: Texts = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # by example
    notes: list[Note] = field(default_factory=list)
    pictures: list[Media] = field(default_factory=list)
    sounds: list[Media] = field(default_factory=list)
    status: Status | None = None  # of the whole concept
    withheld: Publications = ()
    withheld_texts: dict[str, Publications] = field(default_factory=dict)  # terms, definitions, examples
    is_entry: bool = True  # or it only lends its name to links
    same_as: "Concept | None" = None  # for a second id of one concept

    def marks(self, text: str) -> Publications:
        return self.withheld_texts.get(text, ())

    def link(self, role: str, target: str = "", text: str = "") -> None:
        self.links.setdefault(role, []).append((target, text))


def add(texts: Texts, language: str | None, text: str) -> None:
    if text.strip():
        texts.setdefault(language or UNTAGGED, []).append(text)


def concept_entries(reading: Reading, concepts: list[Concept]) -> Iterator[Entry]:
    """A concept is an entry under its preferred term. Its other terms are that entry's forms."""
    entries = [concept for concept in concepts if concept.is_entry]
    language, gloss = _languages(reading, entries)
    targets = {each.id: each.same_as or each for each in concepts if each.id}
    definitions = [_definition(concept, language, gloss) for concept in entries]
    # A thesaurus names many concepts that it does not define. In a glossary, one is an oversight.
    is_glossary = sum(not texts for texts in definitions) <= UNDEFINED_SHARE * len(entries) + 1
    for concept, texts in zip(entries, definitions, strict=True):
        variants = _variants(concept, language)
        if concept.terms and all(each.hidden for each in variants):
            reading.report.leave_out(f"concept without a term in {language}", concept.line)
            continue
        if variants and not texts and not is_glossary:
            reading.report.leave_out(f"entry without {reading.lacking}", concept.line)
            reading.report.undefined.append(variants[0].text)
            continue
        head, *others = variants or [Variant("")]
        separator = " " if _in(concept.definitions, gloss) else "; "
        sense = _sense(reading, concept, separator.join(texts), head, (language, gloss), targets)
        spoken = [Pronunciation(text) for text in distinct(_in(concept.pronunciations, language))]
        heading = Heading(
            (*spoken, *[Pronunciation(sounds=tuple(concept.sounds))] * bool(concept.sounds)),
            tuple(others),
            "; ".join(distinct(_in(concept.etymologies, language))) or None,
            withheld=together(concept.withheld, head.withheld, *map(concept.marks, texts)),
        )
        yield from reading.entry(concept.line, head.text, [sense], heading=heading)


def _definition(concept: Concept, language: str, gloss: str) -> tuple[str, ...]:
    """Its definitions, or else its terms in the other language. One that is withheld is the last resort."""
    texts = distinct(_in(concept.definitions, gloss))
    if not texts and not _same(gloss, language):
        texts = distinct(each.text for each in _variants(concept, gloss) if not each.hidden)
    return tuple(text for text in texts if not concept.marks(text)) or texts


def _variants(concept: Concept, language: str) -> list[Variant]:
    """The terms. The first is the headword, which is hidden or withheld only if all are."""
    variants = [
        concept.variants.get((tag, text)) or Variant(text)
        for tag in _tags(concept.terms, language)
        for text in concept.terms[tag]
    ]
    variants.sort(key=lambda each: (each.hidden, bool(each.withheld), each.label == ALTERNATIVE))
    return [replace(each, label=None) if each.label == ALTERNATIVE else each for each in variants]


def _sense(
    reading: Reading,
    concept: Concept,
    definition: str,
    head: Variant,
    languages: tuple[str, str],
    targets: dict[str, Concept],
) -> Sense:
    language, gloss = languages
    links: dict[str, Any] = {}
    for role, found in concept.links.items() if definition else ():
        for target, text in found:
            other = targets.get(target)
            names = _variants(other, language) if other else []
            name = names[0] if names and not names[0].hidden else Variant(text)
            marks = together(other.withheld, name.withheld) if other else concept.marks(text)
            if not 0 < len(name.text) <= limits.MAX_HEADWORD:
                reading.report.leave_out(
                    "link to a concept that has no term in this file or language", concept.line
                )
            elif not (marks and role == "tags"):
                links.setdefault(role, []).append(name.text)
                links.setdefault("withheld_links", []).extend((clean(name.text), mark) for mark in marks)
    links["withheld_links"] = tuple(dict.fromkeys(links.get("withheld_links", ())))
    return reading.sense(
        definition,
        examples=[
            Example(text, source=concept.sources.get(text), withheld=concept.marks(text))
            for text in _in(concept.examples, language)
        ],
        pos=next(iter(_in(concept.pos, language)), None),
        id=concept.id,
        glosses=[(gloss, definition), *_translations(concept, language, gloss)],
        labels=_in(concept.labels, language),
        pictures=tuple(concept.pictures),
        notes=tuple(dict.fromkeys(concept.notes)),
        status=concept.status or head.status,
        preferred=next(iter(links.pop("preferred", ())), None),
        **links,
    )


def _languages(reading: Reading, concepts: list[Concept]) -> tuple[str, str]:
    """By default the language with most terms among those that are well defined. English wins a tie."""
    terms = Counter(tag for each in concepts for tag in each.terms)
    defined = Counter(tag for each in concepts for tag in _defined(each))
    most, usual = max(defined.values(), default=0), dict[str, str]()
    for tag in sorted(terms, key=lambda tag: (-terms[tag], short_code(tag) != "en")):
        if 2 * defined[tag] >= most:
            usual.setdefault(short_code(tag), tag)
    choices = terms if reading.source.language else Counter({tag: terms[tag] for tag in usual.values()})
    language = reading.pick("language", choices) or UNTAGGED
    gloss = language
    if reading.source.definition_language or not defined[language]:
        # With no definitions of its own, a term is explained by those of another language, or by its terms.
        counts = Counter(tag for each in concepts for tag in each.definitions)
        if reading.source.definition_language or not counts:
            counts |= Counter({tag: count for tag, count in terms.items() if not _same(tag, language)})
        gloss = reading.pick("definition_language", counts) or language
    if language == UNTAGGED:  # labels are often left bare beside definitions that state their language
        language = gloss
    reading.file_says(*(None if tag == UNTAGGED else short_code(tag) for tag in (language, gloss)))
    if _same(language, gloss) and not reading.source.definition_language:
        reading.definition_language = reading.language
    if len(terms) > 1:
        reading.lacking = f"a definition in {gloss}"
    return language, gloss


def _defined(concept: Concept) -> list[str]:
    codes = set(map(short_code, concept.definitions))
    return [tag for tag in concept.terms if short_code(tag) in codes or UNTAGGED in codes]


def _same(tag: str, other: str) -> bool:
    return short_code(tag) == short_code(other)


def _tags(texts: Texts, language: str) -> list[str]:
    """This very tag, then its other regions, then no tag."""
    near = [tag for tag in texts if _same(tag, language)]
    return [tag for tag in dict.fromkeys([language, *near, UNTAGGED]) if tag in texts]


def _in(texts: Texts, language: str) -> list[str]:
    return [text for tag in _tags(texts, language) for text in texts[tag]] if texts else []


def _translations(concept: Concept, language: str, gloss: str) -> Iterator[tuple[str, str]]:
    """What the other languages say: their terms, and their definitions. A gloss can bear no mark."""
    for tag, terms in concept.terms.items():
        if tag != UNTAGGED and not _same(tag, language):
            variants = (concept.variants.get((tag, text)) or Variant(text) for text in terms)
            yield (
                tag,
                "; ".join(each.text for each in variants if not (each.hidden or concept.marks(each.text))),
            )
    for tag, texts in concept.definitions.items():
        if tag != UNTAGGED and not _same(tag, gloss):
            yield tag, " ".join(text for text in texts if not concept.marks(text))

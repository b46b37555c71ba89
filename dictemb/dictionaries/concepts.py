"""Entries from concepts, which is how termbases, thesauri and ontologies are organised."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import distinct
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS as UNTAGGED
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading

Texts = dict[str, list[str]]  # by language tag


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
    is_entry: bool = True  # or it only lends its name to links
    same_as: "Concept | None" = None  # for a second id of one concept

    def link(self, role: str, target: str = "", text: str = "") -> None:
        self.links.setdefault(role, []).append((target, text))


def add(texts: Texts, language: str | None, text: str) -> None:
    if text.strip():
        texts.setdefault(language or UNTAGGED, []).append(text)


def concept_entries(reading: Reading, concepts: list[Concept]) -> Iterator[Entry]:
    """A concept is an entry under its preferred term. Its other terms are that entry's forms."""
    entries = [concept for concept in concepts if concept.is_entry]
    language, gloss = _languages(reading, entries)
    names = {each.id: _in(each.terms, language)[:1] for each in concepts if each.id and not each.same_as}
    names |= {each.id: names.get(each.same_as.id or "", []) for each in concepts if each.id and each.same_as}
    for concept in entries:
        word, *others = _in(concept.terms, language) or [""]
        if concept.terms and not word:
            reading.report.skip(f"concept without a term in {language}", concept.line)
            continue
        definition = " ".join(distinct(_in(concept.definitions, gloss)))
        if not definition and not _same(gloss, language):
            definition = "; ".join(distinct(_in(concept.terms, gloss)))
        links = concept.links.items() if definition else ()
        sense = reading.sense(
            definition,
            examples=_in(concept.examples, language),
            pos=next(iter(_in(concept.pos, language)), None),
            id=concept.id,
            glosses=[(gloss, definition), *_translations(concept, language, gloss)],
            **{role: list(_named(reading, concept, found, names)) for role, found in links},
        )
        yield from reading.entry(concept.line, word, [sense], others)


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


def _in(texts: Texts, language: str) -> list[str]:
    """The texts with this very tag, then those of its other regions, then those with no tag."""
    near = [tag for tag in texts if _same(tag, language)]
    return [text for tag in dict.fromkeys([language, *near, UNTAGGED]) for text in texts.get(tag, ())]


def _named(
    reading: Reading, concept: Concept, links: list[tuple[str, str]], names: dict[str, list[str]]
) -> Iterator[str]:
    for target, text in links:
        word = next(iter(names.get(target, ())), text)
        if 0 < len(word) <= limits.MAX_HEADWORD:
            yield word
        else:
            reading.report.skip("link to a concept that has no term in this file or language", concept.line)


def _translations(concept: Concept, language: str, gloss: str) -> list[tuple[str, str]]:
    """What the other languages say: their terms, and their definitions."""
    terms = [(tag, "; ".join(found)) for tag, found in concept.terms.items() if not _same(tag, language)]
    texts = [(tag, " ".join(found)) for tag, found in concept.definitions.items() if not _same(tag, gloss)]
    return [(tag, text) for tag, text in terms + texts if tag != UNTAGGED]

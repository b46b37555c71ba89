"""WN-LMF, the Global WordNet Association's XML. Definitions belong to synsets, which follow the entries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from dictemb.dictionaries import languages
from dictemb.dictionaries.entry import Entry, Heading, Media, Note, Pronunciation, Sense
from dictemb.dictionaries.io.xml_records import (
    Element,
    Record,
    attribute,
    children,
    list_unkept,
    text_of,
    xml_records,
)
from dictemb.dictionaries.reading import Reading

POS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
HYPONYMS = "hyponyms"  # a wordnet need state only one direction, so these give the other
RELATIONS = {
    **dict.fromkeys(("antonym", "anto_gradable", "anto_simple", "anto_converse"), "antonyms"),
    **dict.fromkeys(("hypernym", "instance_hypernym"), "hypernyms"),
    **dict.fromkeys(("hyponym", "instance_hyponym"), HYPONYMS),
    **dict.fromkeys(("eq_synonym", "ir_synonym"), "synonyms"),
    "also": "references",
}
KEPT = {
    "LexicalEntry": ("Lemma", "Form", "Sense"),
    "Lemma": ("Pronunciation",),
    "Form": (),
    "Sense": ("SenseRelation", "Example"),
    "Synset": ("Definition", "ILIDefinition", "SynsetRelation", "Example"),
}

Targets = dict[str, list[str]]  # ids, by role


class Link(NamedTuple):
    """A sense: it ties a word to a synset."""

    id: str | None
    synset: str
    examples: list[str]
    senses: Targets
    line: int
    note: str | None


class Lemma(NamedTuple):
    line: int
    id: str | None
    word: str
    language: str
    pos: str
    forms: list[str]
    links: list[Link]
    pronunciations: tuple[Pronunciation, ...]


@dataclass(slots=True)
class Synset:
    definitions: dict[str, str] = field(default_factory=dict)  # by language
    examples: list[str] = field(default_factory=list)
    tag: str = ""
    synsets: Targets = field(default_factory=dict)
    ili: str = ""  # the same concept has the same one in every wordnet
    words: list[str] = field(default_factory=list)
    note: str | None = None


def read_lmf(reading: Reading) -> Iterator[Entry]:
    lemmas: list[Lemma] = []
    synsets: defaultdict[str, Synset] = defaultdict(Synset)
    licences = {}
    for record in xml_records(reading, {"LexicalEntry", "Synset", "ExternalLexicalEntry"}):
        language = record.context.get("language") or languages.UNNAMED_HEADWORDS
        licences[language] = record.context.get("license")
        if record.element.tag in KEPT:
            _list_unkept(reading, record.element)
        if record.element.tag == "Synset":
            synsets[record.element.get("id", "")] = _synset(record.element, language)
        elif record.element.tag == "LexicalEntry":
            lemmas.append(_lemma(record, language))
        else:
            reading.report.leave_out("entry that extends one in another file", record.line)
    language = reading.pick("language", Counter(lemma.language for lemma in lemmas)) or ""
    if len(licences) > 1:
        _share_definitions(synsets.values())
    for name, synset in list(synsets.items()):
        for below in synset.synsets.pop(HYPONYMS, ()):
            synsets[below].synsets.setdefault("hypernyms", []).append(name)
    words: dict[str | None, str] = {}
    glosses: list[str] = []
    for lemma in lemmas:
        for link in lemma.links if lemma.language == language else ():
            words[link.id] = lemma.word
            synsets[link.synset].words.append(lemma.word)
            glosses += synsets[link.synset].definitions
    if not glosses and any(synset.ili for synset in synsets.values()):
        raise reading.error(
            None,
            "its synsets have no definitions. They are in another wordnet, with the same `ili` numbers. "
            "Copy that wordnet's <Lexicon> into this file, and they are read from there.",
        )
    gloss = reading.pick("definition_language", Counter(glosses)) or ""
    reading.file_says(languages.short_code(language), languages.short_code(gloss))
    reading.report.licence = licences.get(language)
    for lemma in lemmas:
        if lemma.language == language:
            senses = [_sense(reading, lemma, link, synsets, words, gloss) for link in lemma.links]
            yield from reading.entry(
                lemma.line, lemma.word, senses, lemma.forms, heading=Heading(lemma.pronunciations)
            )
        else:
            reading.report.leave_out("record in another language", None)


def _list_unkept(reading: Reading, element: Element) -> None:
    list_unkept(reading.report, element, KEPT)
    for relation in element.iter("SenseRelation", "SynsetRelation"):
        if (kind := relation.get("relType")) not in RELATIONS:
            reading.report.not_kept(f"relation {kind}")


def _share_definitions(synsets: Collection[Synset]) -> None:
    by_concept = defaultdict[str, dict[str, str]](dict)
    for synset in synsets:
        if synset.ili:
            by_concept[synset.ili].update(synset.definitions)
    for synset in synsets:
        for language, text in by_concept.get(synset.ili, {}).items():
            synset.definitions.setdefault(language, text)


def _sense(
    reading: Reading,
    lemma: Lemma,
    link: Link,
    synsets: defaultdict[str, Synset],
    words: dict[str | None, str],
    gloss: str,
) -> Sense:
    synset = synsets[link.synset]
    related = {role: [words.get(target, "") for target in ids] for role, ids in link.senses.items()}
    for role, ids in synset.synsets.items():
        related.setdefault(role, []).extend(word for other in ids for word in synsets[other].words)
    related.pop(HYPONYMS, None)
    related["synonyms"] = [
        word for word in (*synset.words, *related.get("synonyms", ())) if word != lemma.word
    ]
    return reading.glossed(
        list(synset.definitions.items()),
        gloss,
        examples=[*link.examples, *synset.examples],
        tags=[synset.tag],
        pos=POS.get(lemma.pos, lemma.pos),
        id=link.id,
        entry_id=lemma.id,
        notes=tuple(Note("note", text) for text in (link.note, synset.note) if text),
        place=reading.place(link.line),
        **related,
    )


def _lemma(record: Record, language: str) -> Lemma:
    entry = record.element
    parts = children(entry)
    lemma = parts["Lemma"][0] if parts["Lemma"] else {}
    links = [
        Link(
            sense.get("id"),
            sense.get("synset", ""),
            _examples(own),
            _targets(own["SenseRelation"]),
            record.line_of(sense),
            sense.get("note"),
        )
        for sense in parts["Sense"]
        for own in [children(sense)]
    ]
    forms = [form.get("writtenForm", "") for form in parts["Form"]]
    word, pos = lemma.get("writtenForm", ""), lemma.get("partOfSpeech", "")
    spoken = tuple(
        Pronunciation(text_of(each), tuple(Media(path) for path in [each.get("audio")] if path))
        for each in entry.iterfind("Lemma/Pronunciation")
    )
    return Lemma(record.line, entry.get("id"), word, language, pos, forms, links, spoken)


def _synset(element: Element, language: str) -> Synset:
    texts, parts = defaultdict(list), children(element)
    # The format's forerunner, which some wordnets still use, keeps its text in attributes.
    for definition in parts["Definition"] or parts["ILIDefinition"]:
        if text := definition.get("gloss") or text_of(definition):
            usual = language if definition.tag == "Definition" else "en"
            texts[definition.get("language") or usual].append(text)
    examples = _examples(parts) + [each.get("example", "") for each in element.iter("Statement")]
    tag = element.get("lexfile") or attribute(element, "subject") or ""
    definitions = {key: "; ".join(found) for key, found in texts.items()}
    ili = element.get("ili", "")  # `in` marks a concept that has no number yet
    targets = _targets(parts["SynsetRelation"])
    return Synset(definitions, examples, tag, targets, "" if ili == "in" else ili, note=element.get("note"))


def _examples(parts: dict[str, list[Element]]) -> list[str]:
    texts = map(text_of, parts.get("Example", ()))
    return [text[1:-1] if text.startswith('"') and text.endswith('"') else text for text in texts]


def _targets(relations: list[Element]) -> Targets:
    found: Targets = {}
    for relation in relations:
        if role := RELATIONS.get(relation.get("relType")):
            found.setdefault(role, []).append(relation.get("target", ""))
    return found

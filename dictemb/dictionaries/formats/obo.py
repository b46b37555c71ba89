"""Ontologies in the OBO flat file format, versions 1.0 to 1.4."""

import re
from collections.abc import Iterator

from dictemb.dictionaries import limits
from dictemb.dictionaries.concepts import Concept, add, concept_entries
from dictemb.dictionaries.entry import Entry, Note
from dictemb.dictionaries.reading import Reading

KEPT = ("id", "alt_id", "name", "namespace", "def", "comment", "is_a", "instance_of", "relationship")
_STANZA = re.compile(r"\[(\w+)\]\s*(?:!.*)?")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_COMMENT = re.compile(r"(?:^|\s)!")
_MODIFIERS = re.compile(r'\s\{[\w:./#-]+ ?=(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}$')
_ESCAPE = re.compile(r"\\(.)")
_LICENCE = re.compile(r'\S*[:/]license\s+"?([^\s"]+)')

Stanza = tuple[int, str, list[tuple[str, str]]]  # its line, its kind, and its tags with their values


def read_obo(reading: Reading) -> Iterator[Entry]:
    reading.report.columns = {"word": "name", "definition": "def", "forms": "exact synonyms"}
    concepts, namespace = [], ""
    for line, kind, pairs in _stanzas(reading):
        values = dict(pairs)
        if not kind:
            namespace = _plain(values.get("default-namespace", ""))
            licences = (_LICENCE.match(value) for tag, value in pairs if tag == "property_value")
            reading.report.licence = next((match[1] for match in licences if match), None)
        elif kind not in ("Term", "Instance"):
            reading.report.leave_out("stanza that is not a term", line)
        elif _plain(values.get("is_obsolete", "")) == "true":
            reading.report.leave_out("obsolete term", line)
        else:
            concepts.append(concept := _concept(line, pairs))
            for name in values:
                if name not in KEPT and not name.endswith("synonym"):
                    reading.report.not_kept(name)
            ids = [_plain(value) for tag, value in pairs if tag == "alt_id"]
            concepts += [Concept(line, id, is_entry=False, same_as=concept) for id in ids]
            if tag := _plain(values.get("namespace", "")) or namespace[: limits.MAX_HEADWORD]:
                concept.link("tags", text=tag)
    return concept_entries(reading, concepts)


def _concept(line: int, pairs: list[tuple[str, str]]) -> Concept:
    concept, others = Concept(line), []
    for tag, value in pairs:
        if tag == "id":
            concept.id = _plain(value) or None
        elif tag == "name":
            add(concept.terms, None, _plain(value))
        elif tag == "def":
            add(concept.definitions, None, _quoted(value)[0])
        elif tag == "comment":
            concept.notes.append(Note(tag, _plain(value)))
        elif tag.endswith("synonym"):
            text, scope = _quoted(value)
            if scope == "EXACT" or tag == "exact_synonym":
                others.append(text)
            elif text:  # broader, narrower or merely related, so not another name for this term
                concept.link("synonyms", text=text)
        elif tag in ("is_a", "instance_of", "relationship") and " xsd" not in value:  # a type is no term
            # The comment after a link repeats the other term's name, even if another ontology defines it.
            target, name = _plain(value).rpartition(" ")[2], "".join(_COMMENT.split(value, 1)[1:])
            concept.link("references" if tag == "relationship" else "hypernyms", target, name.strip())
    for text in others if concept.terms else ():
        add(concept.terms, None, text)
    return concept


def _stanzas(reading: Reading) -> Iterator[Stanza]:
    stanza: Stanza = (1, "", [])
    size = 0
    for number, line in enumerate(map(str.strip, reading.lines()), 1):
        tag, colon, value = line.partition(":")
        if line.startswith("[") and (match := _STANZA.fullmatch(line)):
            yield stanza
            stanza, size = (number, match[1], []), 0
        elif colon and not line.startswith("!") and " " not in tag.strip():
            stanza[2].append((tag.strip(), value.strip()))
            if (size := size + len(line)) > limits.MAX_RECORD:
                raise limits.too_large(reading.path, stanza[0])
        elif line and not line.startswith("!"):
            reading.report.skip("line that is not a tag with its value", number)
    yield stanza


def _plain(value: str) -> str:
    return _unescaped(_MODIFIERS.sub("", _COMMENT.split(value, 1)[0].rstrip()))


def _quoted(value: str) -> tuple[str, str]:
    """The text, and the word after it."""
    match = _QUOTED.match(value)
    return (_unescaped(match[1]), match[2]) if match else (_plain(value), "")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "nWt" else match[1], text)

"""LIFT, as FieldWorks, WeSay and The Combine write it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from dictemb.dictionaries.entry import Entry, Example, Heading, Pronunciation, Publications, Sense, Variant
from dictemb.dictionaries.formats import lift_parts as lift
from dictemb.dictionaries.formats.lift_index import Index, Target, ids
from dictemb.dictionaries.formats.lift_parts import Parts, forms, name_of, value_of
from dictemb.dictionaries.io.xml_records import Element, Record, children, xml_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.marks import bare, together
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

# The roles of traits and fields, by the start of their name. Any other is a note.
ROLES = {
    "tags": ("semanticdomain", "domaintype"),
    "labels": ("usagetype", "dialectlabels"),
    "scientific_name": ("scientificname",),
    "forms": ("plural", "singular"),
    "kind": ("morphtype",),
}
# By the start of their type. Any other relation is a cross-reference.
RELATIONS = {
    "synonyms": ("syn", "sin"),
    "antonyms": ("anton", "antôn", "antón", "opposite"),
    "hypernyms": ("hypern", "generic"),
}
_EXTRAS = ("note", "field", "trait", "relation")
_OF_A_SENSE = (*_EXTRAS, "gloss", "definition", "example", "reversal", "illustration", "subsense")
# The children that are read. Those of any other are not looked into.
KEPT = {
    "entry": (*_EXTRAS, "lexical-unit", "citation", "pronunciation", "variant", "etymology", "sense"),
    "sense": (*_OF_A_SENSE, "grammatical-info"),
    "subsense": (*_OF_A_SENSE, "grammatical-info"),
    "example": ("form", "translation"),
    "pronunciation": ("form", "media"),
    "variant": ("form", "pronunciation"),
    "etymology": ("form", "gloss"),
    "reversal": ("form",),
    "grammatical-info": (),
    "relation": ("trait",),
}


def read_lift(reading: Reading) -> Iterator[Entry]:
    index = Index(reading)
    reader = Lift(reading, index)
    for number, record in enumerate(xml_records(reading, {"entry"})):
        if record.element.get("dateDeleted"):
            reading.report.leave_out("deleted entry", record.line)
        elif index.entries[number].is_variant:
            reader.pass_over(record.element)
        else:
            yield from reader.entry(number, record)
    if variants := sum(entry.is_variant for entry in index.entries):
        reading.note(f"Variant entries with no meaning of their own ({variants:,}) are read as forms.")
    if reader.restricted:
        reading.note(
            f"Restrictions notes ({reader.restricted:,}) withhold nothing, as in FieldWorks. "
            "To keep an entry from a site, clear its Publish In field there."
        )


class Lift:
    def __init__(self, reading: Reading, index: Index) -> None:
        self._reading, self._index = reading, index
        self._script = reading.pick("language", index.scripts) or ""
        self._gloss = reading.pick("definition_language", index.glosses) or ""
        self.restricted = 0
        reading.file_says(short_code(self._script), short_code(self._gloss))
        reading.report.columns = {
            "word": "citation, else lexical-unit",
            "definition": "definition, else gloss",
        }

    def pass_over(self, variant: Element) -> None:
        """Of an entry that is read as a form, only the spelling is kept."""
        for child in variant:
            if child.tag in ("pronunciation", "etymology", "note", "field", "variant"):
                self._reading.report.not_kept(f"variant entry/{child.tag}")

    def entry(self, number: int, record: Record) -> Iterator[Entry]:
        entry, listed = record.element, self._index.entries[number]
        parts = children(entry)
        self._list_unkept(entry)
        extras = self._extras(parts)
        heading = Heading(
            tuple(dict.fromkeys(self._pronunciations(parts))),
            tuple(dict.fromkeys(self._variants(number, parts, extras["forms"]))),
            "; ".join(
                filter(
                    None, (lift.etymology(each, self._gloss) for each in self._unmarked(parts["etymology"]))
                )
            )
            or None,
            None if listed.parent is None else self._word(listed.parent),
            tuple(lift.notes([*extras["notes"], *extras["scientific_name"]])),
            self._index.marks(Target(number)),
        )
        shared = {
            "entry_id": next(ids(entry), None),
            "homograph": (whole_number(order) or None) if (order := entry.get("order")) else None,
        }
        # The entry's relations, domains and labels hold for each of its senses.
        above = {"relation": parts["relation"], "trait": [*extras["tags"], *extras["labels"]]}
        senses = [sense for node in parts["sense"] for sense in self._senses(record, node, above, (), shared)]
        affix = value_of(extras["kind"][0]).endswith(("fix", "clitic")) if extras["kind"] else None
        return self._reading.entry(record.line, self._word(number), senses, affix=affix, heading=heading)

    def _extras(self, parts: Parts) -> Parts:
        """Traits, fields and notes by their role."""
        extras = defaultdict(list, notes=list(parts["note"]))
        self.restricted += sum(name_of(note) == "restrictions" for note in parts["note"])
        for node in (*parts["field"], *parts["trait"]):
            if not lift.is_mark(node):
                extras[_role_of_extra(name_of(node))].append(node)
        return extras

    def _pronunciations(self, parts: Parts) -> Iterator[Pronunciation]:
        yield from lift.pronunciations(parts["pronunciation"], self._gloss)
        written = forms(parts["citation"]) or forms(parts["lexical-unit"])
        for script, text in written.items():
            if lift.PHONETIC.search(script) and script != self._script and len(written) > 1:
                yield Pronunciation(text)
        if sounds := lift.recordings([*parts["citation"], *parts["lexical-unit"]]):
            yield Pronunciation(sounds=sounds)
        for variant in parts["variant"]:
            for each in lift.pronunciations(variant.findall("pronunciation"), self._gloss):
                yield Pronunciation(each.text, each.sounds, together(each.withheld, self._marks_of(variant)))

    def _variants(self, number: int, parts: Parts, inflections: list[Element]) -> Iterator[Variant]:
        listed = self._index.entries[number]
        yield from map(Variant, (*listed.spellings.values(), *forms(parts["lexical-unit"]).values()))
        for node in parts["variant"]:
            yield from (Variant(text, withheld=self._marks_of(node)) for text in forms([node]).values())
        for node in inflections:
            yield Variant(forms([node]).get(self._script, ""), name_of(node).lower())
        for other, label in listed.variants:
            for text in self._index.entries[other].spellings.values():
                yield Variant(text, label, withheld=self._index.marks(Target(other)))

    def _marks_of(self, link: Element) -> Publications:
        """Those of a relation or a variant, with those of what it points at."""
        target = self._index.targets.get(link.get("ref", ""))
        return together(lift.marks(children(link)), self._index.link_marks(target) if target else ())

    def _senses(
        self, record: Record, sense: Element, above: Parts, marks: Publications, shared: dict[str, Any]
    ) -> Iterator[Sense]:
        """The sense and its subsenses. It inherits `marks`, and the elements in `above`."""
        parts = children(sense)
        grammar, meanings = (
            parts["grammatical-info"] or above.get("grammatical-info", []),
            lift.meanings(parts),
        )
        marks = together(marks, lift.marks(parts))
        if meanings or not parts["subsense"]:
            parts["trait"] += above["trait"]
            extras = self._extras(parts)
            yield self._reading.glossed(
                meanings,
                self._gloss,
                examples=[example for node in parts["example"] for example in self._example(node)],
                tags=map(value_of, extras["tags"]),
                labels=map(value_of, extras["labels"]),
                pos=grammar[0].get("value") if grammar else None,
                id=sense.get("id"),
                pictures=tuple(lift.media(parts["illustration"], self._gloss)),
                reversals=[
                    pair for node in self._unmarked(parts["reversal"]) for pair in forms([node]).items()
                ],
                scientific_name="; ".join(map(value_of, extras["scientific_name"])) or None,
                notes=tuple(lift.notes([*extras["notes"], *extras["forms"]])),
                withheld=marks,
                place=self._reading.place(record.line_of(sense)),
                **self._links([*parts["relation"], *above["relation"]]),
                **shared,
            )
        for subsense in parts["subsense"]:
            if not meanings:  # a mere heading of subsenses, to the first of which its own parts go
                subsense.extend([node for node in sense if node.tag in (*_EXTRAS, "example", "illustration")])
            yield from self._senses(record, subsense, {**above, "grammatical-info": grammar}, marks, shared)

    def _links(self, relations: list[Element]) -> dict[str, Any]:
        links, withheld = defaultdict[str, list[str]](list), list[tuple[str, str]]()
        for relation in relations:
            role, ref = _role_of_relation(name_of(relation)), relation.get("ref", "")
            if target := self._index.targets.get(ref):
                links[role].append(word := self._word(target.entry))
                withheld += [(word, name) for name in self._marks_of(relation)]
            elif role == "references":  # it leads nowhere, which an editor wants to know
                links[role].append(ref)
        return {**links, "withheld_links": tuple(dict.fromkeys(withheld))} if withheld else links

    def _example(self, node: Element) -> Iterator[Example]:
        parts, texts = children(node), forms([node])
        translations = tuple(
            pair for each in self._unmarked(parts["translation"]) for pair in forms([each]).items()
        )
        if len(texts) > 1:
            self._reading.report.not_kept("example in a second writing system")
        if not texts and translations:
            self._reading.report.not_kept("translation of an empty example")
        references = (value_of(note) for note in parts["note"] if name_of(note) == "reference")
        source = node.get("source") or next(references, None) or None
        text = lift.preferring(self._script, texts)
        yield Example(text, translations, source, lift.recordings([node]), lift.marks(parts))

    def _unmarked(self, nodes: list[Element]) -> Iterator[Element]:
        """For the parts that an entry holds as bare text, which can bear no mark."""
        for node in nodes:
            if node.find("trait") is not None and lift.marks(children(node)):
                self._reading.report.not_kept(f"withheld {node.tag}")
            else:
                yield node

    def _word(self, number: int) -> str:
        return lift.preferring(self._script, self._index.entries[number].spellings)

    def _list_unkept(self, parent: Element) -> None:
        kept = KEPT[parent.tag]
        for child in parent:
            if child.tag not in kept:
                if not _is_kept_by_name(parent, child):
                    self._reading.report.not_kept(f"{parent.tag}/{name_of(child) or child.tag}")
            elif child.tag in KEPT:
                self._list_unkept(child)


def _is_kept_by_name(parent: Element, child: Element) -> bool:
    if parent.tag == "etymology":
        return lift.is_in_etymology(child)
    return lift.is_mark(child) or (parent.tag, name_of(child)) == ("example", "reference")


@lru_cache(maxsize=256)
def _role_of_relation(kind: str) -> str:
    return next((role for role, starts in RELATIONS.items() if kind.lower().startswith(starts)), "references")


@lru_cache(maxsize=256)
def _role_of_extra(name: str) -> str:
    return next((role for role, starts in ROLES.items() if bare(name).startswith(starts)), "notes")
